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
# On average. A login alone stays below this, and says nothing about an MTU.
_LARGE_BYTES = 500
# A loss rate or a delay has changed once it has doubled or halved.
_NOTABLE = 2


def signature(flow: Flow, cause: Finding) -> int:
    """What a later flow must share with this one to count as another try.

    A block may be meant for one client, so only the same two hosts can show it gone. A poor path treats a subnet alike.
    """
    return _digest(flow, exact=cause.fatal, large=cause.kind == "mtu_drop")


def signatures(flow: Flow) -> set[int]:
    """All that this flow is a try of, and the colors that it crossed."""
    hops = flow.upstream + flow.downstream
    large = any(hop.octets is None or hop.octets > _LARGE_BYTES * (hop.packets or 0) for hop in hops)
    tries = {_digest(flow, exact=exact, large=size) for exact in (True, False) for size in {False, large}}
    return tries | {_checksum(hop.color) for hop in hops if hop.color}


def in_light_of(before: Diagnosis, after: Diagnosis) -> Diagnosis:
    """Other flows that work say nothing about the ones that failed. A fault that was not tried again stays open."""
    tried, remaining = set(after.tried), _culprits(after)
    gone = [cause for cause in (*before.causes, *before.untried) if _culprit(cause) not in remaining]
    untried = tuple(cause for cause in gone if tried.isdisjoint(cause.signatures))
    if after.verdict == "inconclusive" or not gone:
        return after
    if untried:
        flow = before.witness if untried[0] in before.causes[:1] else None
        place = ", ".join(filter(None, [untried[0].device, untried[0].policy]))
        subject = f"{flow.source} → {flow.destination} {flow.protocol}/{flow.port}" if flow else place
        verdict = after.verdict if after.causes else "inconclusive"
        gap = Gap("not_retried_large" if untried[0].kind == "mtu_drop" else "not_retried", subject)
        return replace(after, verdict=verdict, gaps=(gap, *after.gaps), untried=untried)
    left = {one for cause in gone if cause.fatal for one in cause.signatures} - tried
    gaps = [Gap("partly_retried", str(len(left)))] if left else []
    avoided = dict.fromkeys(cause.color for cause in gone if cause.color and _checksum(cause.color) not in tried)
    return replace(after, gaps=(*gaps, *(Gap("other_color", color) for color in avoided), *after.gaps))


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
    return set(map(_culprit, diagnosis.causes))


def _culprit(cause: Finding) -> tuple[str | None, ...]:
    return cause.kind, cause.system_ip, cause.policy, cause.sequence


def _digest(flow: Flow, *, exact: bool, large: bool) -> int:
    """Conversations store these, so the recipe must not change."""
    port = None if flow.protocol == "udp" and (flow.port or 0) >= _FIRST_MEDIA_PORT else flow.port
    ends = f"{flow.source} {flow.destination}" if exact else flow.destination.rpartition(".")[0] or flow.destination
    return _checksum(f"{ends} {flow.protocol} {port} {large}")


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def _shifted(before: Finding, after: Finding) -> bool:
    if before.fatal or before.kind != after.kind:
        return False
    pairs = ((before.facts.get(key), after.facts.get(key)) for key in ("rate", "latency"))
    figures = [sorted((float(one), float(other))) for one, other in pairs if one and other]
    return any(0 < _NOTABLE * low <= high for low, high in figures[:1])
