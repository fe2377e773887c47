"""Before and after: what a second trace of the same traffic says about the first."""

import zlib
from dataclasses import replace
from typing import Literal

from wansleuth.diagnosis.finding import Diagnosis, Finding
from wansleuth.network.evidence import Gap
from wansleuth.network.flow import Flow

Outcome = Literal["fixed", "unchanged", "changed", "no_traffic", "unclear", "unexercised"]

# Each call picks a new port from here up.
_FIRST_MEDIA_PORT = 16384
# A loss rate or a delay has changed once it has doubled or halved.
_NOTABLE = 2


def signature(flow: Flow, *, exact: bool) -> int:
    """What a later flow must share with this one to count as another try.

    A block may be meant for one client, so only the same two hosts can show it gone. A poor path treats a subnet alike.
    """
    port = None if flow.protocol == "udp" and (flow.port or 0) >= _FIRST_MEDIA_PORT else flow.port
    ends = f"{flow.source} {flow.destination}" if exact else flow.destination.rpartition(".")[0] or flow.destination
    return zlib.crc32(f"{ends} {flow.protocol} {port}".encode(errors="replace"))


def in_light_of(before: Diagnosis, after: Diagnosis) -> Diagnosis:
    """Other flows that work say nothing about the ones that failed, so such a trace is inconclusive."""
    passed = set(after.passed)
    untried = [cause for cause in before.causes if passed.isdisjoint(cause.signatures)]
    if after.verdict != "healthy" or not untried:
        return after
    flow = before.witness if untried[0] is before.causes[0] else None
    gap = Gap("not_retried", f"{flow.source} → {flow.destination} {flow.protocol}/{flow.port}" if flow else "")
    return replace(after, verdict="inconclusive", gaps=(gap, *after.gaps))


def compare(before: Diagnosis, after: Diagnosis) -> Outcome:
    """`after` has been through `in_light_of`."""
    if not after.asked:
        return "no_traffic"
    if after.verdict == "inconclusive":
        return "unexercised" if after.unexercised else "unclear"
    if after.verdict == "healthy" and before.causes:
        return "fixed"
    same = (before.verdict, _culprits(before)) == (after.verdict, _culprits(after))
    return "unchanged" if same and not any(map(_shifted, before.causes[:1], after.causes)) else "changed"


def _culprits(diagnosis: Diagnosis) -> set[tuple[str | None, ...]]:
    return {(cause.kind, cause.system_ip, cause.policy, cause.sequence) for cause in diagnosis.causes}


def _shifted(before: Finding, after: Finding) -> bool:
    if before.fatal or before.kind != after.kind:
        return False
    pairs = ((before.facts.get(key), after.facts.get(key)) for key in ("rate", "latency"))
    figures = [sorted((float(one), float(other))) for one, other in pairs if one and other]
    return any(0 < _NOTABLE * low <= high for low, high in figures[:1])
