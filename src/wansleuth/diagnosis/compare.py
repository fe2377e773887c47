"""Before and after: what a second trace of the same traffic says about the first."""

from typing import Literal

from wansleuth.diagnosis.finding import Diagnosis

Outcome = Literal["fixed", "unchanged", "changed", "no_traffic", "unclear", "unexercised"]


def compare(before: Diagnosis, after: Diagnosis) -> Outcome:
    if not after.asked:
        return "no_traffic"
    if after.verdict == "inconclusive":
        return "unclear"
    if after.verdict == "healthy" and before.causes:
        # Some other flow that works says nothing about the one that failed.
        failed = before.witness
        return "fixed" if not failed or (failed.protocol, failed.port) in after.services else "unexercised"
    return "unchanged" if (before.verdict, _culprits(before)) == (after.verdict, _culprits(after)) else "changed"


def _culprits(diagnosis: Diagnosis) -> set[tuple[str | None, ...]]:
    return {(cause.kind, cause.system_ip, cause.policy, cause.sequence) for cause in diagnosis.causes}
