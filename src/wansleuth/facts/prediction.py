"""What the configuration and the routes say would happen to some traffic."""

from dataclasses import dataclass
from typing import Any

from wansleuth.diagnosis.finding import BEYOND_THE_EDGE, Diagnosis, Finding
from wansleuth.facts.fact import Fact
from wansleuth.network.policy import is_named
from wansleuth.network.trace import Scope
from wansleuth.policy.fates import Block, Doubt
from wansleuth.policy.verdict import Outcome, Verdict

_PREDICTABLE = ("acl_drop", "data_policy_drop", "firewall_drop", "no_route", "routing_loop")


@dataclass(frozen=True)
class Prediction(Fact):
    KIND = "prediction"
    SOURCE = "running configs, routing tables and centralized policy"

    scope: Scope
    verdict: Verdict
    read_at: float = 0

    @property
    def outcome(self) -> Outcome:
        return self.verdict.outcome

    @property
    def blocks(self) -> tuple[Block, ...]:
        return self.verdict.blocks

    @property
    def tells_nothing(self) -> bool:
        return self.outcome == "unknown" and not (self.blocks or self.verdict.possible or self.verdict.allowed_via)

    @property
    def by_port(self) -> bool:
        """Only some ports are blocked, and nobody said which one matters."""
        return not self.scope.port and any(doubt.reason == "depends_on_traffic" for doubt in self.verdict.doubts)

    def contract(self) -> dict[str, Any]:
        """The `prediction` of `--json`."""
        keys = ("kind", "device", "interface", "policy", "sequence", "direction")
        first = {key: getattr(self.blocks[0], key) if self.blocks else None for key in keys}
        return {"outcome": self.outcome, **first, "unchecked": list(map(_brief, self.verdict.doubts))}

    def values(self) -> dict[str, Any]:
        plain = super().values()
        return {"scope": plain["scope"], **plain["verdict"]}

    def explains(self, cause: Finding) -> bool:
        return any(same_drop(block, cause) for block in self.blocks)

    def disagrees(self, diagnosis: Diagnosis) -> bool:
        """Whether the trace showed what this rules out. An `unknown` rules nothing out, and nor does a part."""
        drops = [cause for cause in diagnosis.causes if cause.kind in _PREDICTABLE and cause.fatal]
        if self.outcome == "allowed":
            return any(cause.proven and cause.variant not in ("implicit", "sig") for cause in drops)
        if self.outcome == "unknown" or self.verdict.partly:
            return False
        if any(map(self.explains, drops)):
            return False
        delivered = any(cause.proven and cause.kind in BEYOND_THE_EDGE for cause in diagnosis.causes)
        arrived = diagnosis.worked > 0 or (delivered and self.blocks[0].direction == "upstream")
        return arrived or any(cause.proven for cause in drops)


def same_drop(block: Block, cause: Finding) -> bool:
    named = not (block.policy and cause.policy) or is_named(cause.policy, block.policy)
    return named and (block.kind, block.system_ip) == (cause.kind, cause.system_ip)


def _brief(doubt: Doubt) -> str:
    place = " ".join(filter(None, (doubt.device, doubt.policy, doubt.sequence)))
    return ": ".join(filter(None, (place, doubt.reason.replace("_", " "), doubt.detail)))
