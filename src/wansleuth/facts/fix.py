"""A change for a person to make, or why there is none."""

from dataclasses import dataclass
from typing import Any

from wansleuth.diagnosis.finding import Finding
from wansleuth.facts.fact import Fact
from wansleuth.network.edge_policy import Management
from wansleuth.policy.edit import Problem
from wansleuth.policy.fates import Block
from wansleuth.policy.fix import Proposal


@dataclass(frozen=True)
class Fix(Fact):
    """`others` counts the trace's further causes, and `partial` says that more traffic failed than this lets through.

    `management` is None when the Manager does not say who writes the router's config.
    """

    KIND = "fix"
    SOURCE = "running configs, routing tables and centralized policy"

    proposal: Proposal
    proven: bool
    management: Management | None = None
    others: int = 0
    partial: bool = False

    @property
    def device(self) -> str:
        return self.proposal.block.device

    @property
    def central(self) -> bool:
        return self.proposal.block.kind == "data_policy_drop"

    @property
    def policy_group(self) -> str:
        """The group that holds the rule, which is so for its traffic policy and for its firewall."""
        management = self.management
        if self.proposal.block.kind == "firewall_drop" and management and not management.without_firewall:
            return management.policy_group
        return self.proposal.group

    @property
    def managed_by(self) -> str | None:
        """The object to edit in the Manager, where a change on the router would be lost."""
        if self.policy_group:
            return f"policy group {self.policy_group}"
        if self.central:
            return f"centralized policy {self.proposal.block.policy}"
        if self.management is None or self.management.by == "cli":
            return None
        kind = "template" if self.management.by == "template" else "configuration group"
        return f"{kind} {self.management.name}".strip()

    @property
    def commands(self) -> tuple[str, ...]:
        return () if self.managed_by else transaction(self.proposal.lines)

    @property
    def rollback(self) -> tuple[str, ...]:
        return () if self.managed_by else transaction(self.proposal.undo)

    def contract(self) -> dict[str, Any]:
        """The `fix` of `--json`."""
        lines = {"commands": list(self.commands), "rollback": list(self.rollback)}
        return {"device": self.device, **lines, "opens": "; ".join(self.proposal.opens), "managed_by": self.managed_by}

    def values(self) -> dict[str, Any]:
        plain = super().values()
        proposal = {key: value for key, value in plain.pop("proposal").items() if key not in ("lines", "undo")}
        return proposal | plain | self.contract()


@dataclass(frozen=True)
class NoCommands(Fact):
    """`cause` is the trace's finding, whose usual remedy is then all that can be offered.

    `then` would still drop the traffic after the change that was turned down. `others` are the further causes, of which
    the asker may have meant one.
    """

    KIND = "no_commands"
    SOURCE = "the thread's fault"

    problem: Problem
    device: str = ""
    detail: str = ""
    cause: Finding | None = None
    then: tuple[Block, ...] = ()
    others: tuple[Finding, ...] = ()

    def values(self) -> dict[str, Any]:
        return {"problem": self.problem, "device": self.device, "detail": self.detail}


def transaction(lines: tuple[str, ...]) -> tuple[str, ...]:
    """An edge in controller mode has no `configure terminal`."""
    return "config-transaction", *lines, "commit"
