"""Changed lines of configuration: the recent ones, the one that began a fault, and how to take it back."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from wansleuth.diagnosis.finding import Finding
from wansleuth.facts.fact import Fact
from wansleuth.facts.fix import transaction
from wansleuth.facts.prediction import same_drop
from wansleuth.network.config_change import ChangedBlock, lines_with
from wansleuth.network.edge_policy import Management
from wansleuth.network.overlay import Change
from wansleuth.network.trace import Scope
from wansleuth.policy.fates import Block
from wansleuth.policy.undo import Effects
from wansleuth.policy.verdict import Verdict

Search = Literal[
    "found", "no_fault", "not_by_config", "not_now", "unread", "no_earlier", "none_passes", "unclear", "no_copy"
]


@dataclass(frozen=True)
class ConfigChange:
    """`at` is when the Manager stored it. One that it did not store was made after `since`, at a time not known."""

    device: str
    blocks: tuple[ChangedBlock, ...]
    at: float | None = None
    user: str | None = None
    since: float | None = None


@dataclass(frozen=True)
class ConfigChanges(Fact):
    """The newest first. `left_out` counts further versions, and `unread` says why some could not be compared."""

    KIND, SOURCE = "config_changes", "the Manager's stored configs"

    changes: tuple[ConfigChange, ...]
    left_out: int = 0
    unread: str = ""

    def values(self) -> dict[str, Any]:
        return {"changes": list(map(_contract, self.changes)), "left_out": self.left_out, "unread": self.unread}


@dataclass(frozen=True)
class ChangeSearch(Fact):
    """The search for the change that began a fault on `device`. Only when `found` is there a `change`.

    Of its `versions`, `tried` were read, and `later` ones came after the change. A `central` rule has our copies for
    versions. `texts` name the two that it lies between. `logged` is the newest audit entry about centralized policy,
    which is all that there is to go by with `no_copy`. With `another_since`, the rule that drops it today came later.
    """

    KIND, SOURCE = "change_search", "the Manager's stored configs and audit log"

    outcome: Search
    device: str = ""
    culprit: Block | None = None
    change: ConfigChange | None = None
    versions: int = 0
    tried: int = 0
    later: int = 0
    texts: tuple[str, ...] = ()
    logged: Change | None = None
    detail: str = ""
    read_at: float = 0
    scope: Scope | None = None
    another_since: bool = False

    @property
    def central(self) -> bool:
        return self.culprit is not None and is_central(self.culprit)

    def is_about(self, cause: Finding) -> bool:
        return self.culprit is not None and same_drop(self.culprit, cause)

    def top_level(self) -> dict[str, Any]:
        return {"change": self.change and _contract(self.change)}

    def values(self) -> dict[str, Any]:
        counts = {"versions": self.versions, "tried": self.tried, "later": self.later}
        return {"outcome": self.outcome, "device": self.device, **counts, **self.top_level()}


def is_central(culprit: Block) -> bool:
    return (culprit.kind == "data_policy_drop" and culprit.variant != "no_nat") or culprit.variant == "breakout"


def _contract(change: ConfigChange) -> dict[str, Any]:
    at = change.at and datetime.fromtimestamp(int(change.at), UTC).isoformat()
    lines = {"added": lines_with("+", change.blocks), "removed": lines_with("-", change.blocks)}
    return {"device": change.device, "at": at, "user": change.user, **lines}


@dataclass(frozen=True)
class Undo(Fact):
    """The `lines` take back those of a change that cause the drop, and `redo` makes it again.

    `after` is the verdict on the failing traffic with that done. `shared` has the other places that use the policy, and
    `group` the policy group that holds it.
    """

    KIND, SOURCE = "undo", "running configs, stored configs and routing tables"

    culprit: Block
    lines: tuple[str, ...]
    redo: tuple[str, ...]
    effects: Effects
    after: Verdict
    shared: str = ""
    management: Management | None = None
    group: str = ""

    @property
    def by_cli(self) -> bool:
        return not is_central(self.culprit) and (self.management is None or self.management.by == "cli")

    @property
    def commands(self) -> tuple[str, ...]:
        return transaction(self.lines) if self.by_cli else ()

    @property
    def rollback(self) -> tuple[str, ...]:
        return transaction(self.redo) if self.by_cli else ()

    def values(self) -> dict[str, Any]:
        plain = super().values()
        lines = {"commands": list(self.commands), "rollback": list(self.rollback)}
        return {"device": self.culprit.device, **lines, **plain["effects"], "after": plain["after"]}
