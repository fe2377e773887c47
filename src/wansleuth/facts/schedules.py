"""What the bot has been asked to do later. Who asked stays in the store, and so out of models and LangSmith."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from wansleuth.facts.fact import Fact
from wansleuth.facts.status import for_json
from wansleuth.network.schedule import Kind, Schedule
from wansleuth.network.trace import Scope
from wansleuth.status.problem import Problem

_REMEMBERED = 10


@dataclass(frozen=True)
class Scheduled(Fact):
    """A notification or a mute lasts until `due_at`, which is also when a digest is next sent.

    A notification waits on the block of `scope`, or on the `troubles`.
    """

    KIND, SOURCE = "scheduled", "wansleuth"

    what: Kind
    due_at: float
    site: str = ""
    site_name: str = ""
    clock: str = ""
    scope: Scope | None = None
    troubles: tuple[Problem, ...] = ()
    replaces: "Scheduled | None" = None

    @classmethod
    def of(cls, schedule: Schedule) -> "Scheduled":
        site, name = schedule.site, schedule.site_name
        return cls(schedule.kind, schedule.due_at, site, name, schedule.clock, schedule.awaited.scope)

    def values(self) -> dict[str, Any]:
        return dict(for_json(super().values())) | {"due_at": datetime.fromtimestamp(int(self.due_at), UTC).isoformat()}


@dataclass(frozen=True)
class ScheduleList(Fact):
    KIND, SOURCE = "schedules", "wansleuth"

    schedules: tuple[Scheduled, ...] = ()
    more: int = 0

    def values(self) -> dict[str, Any]:
        return {"schedules": [one.values() for one in self.schedules], "more": self.more}

    def remembered(self) -> "ScheduleList":
        return ScheduleList(self.schedules[:_REMEMBERED], self.more + len(self.schedules[_REMEMBERED:]))
