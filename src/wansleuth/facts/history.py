"""What happened in a window: the timeline, the top applications, and the changes."""

from dataclasses import dataclass
from typing import Any

from wansleuth.facts.fact import Fact
from wansleuth.facts.status import Share, for_json
from wansleuth.status.circuits import CircuitPast
from wansleuth.status.problem import Gap, Problem, State


@dataclass(frozen=True)
class PortPeak:
    """`mbps` stands in for `percent` where the circuit's rate is unknown."""

    device: str
    interface: str
    color: str | None
    percent: int | None
    mbps: float | None = None


@dataclass(frozen=True)
class History(Fact):
    """With no `site` it is the fabric's. `problems` is the timeline, oldest first, less the `more` that matter least.

    The statistics reach to `data_until`. The series begin at `series_since`, with a point every `step_seconds`. A
    `coarse` history has circuits' averages, and not every tunnel. The Manager's clock is `clock_minutes` ahead of ours.
    """

    KIND, SOURCE = "history", "Manager: alarms, events, audit log and statistics"

    site: str | None
    site_name: str
    since: float
    until: float
    state: State
    problems: tuple[Problem, ...] = ()
    more: int = 0
    circuits: tuple[CircuitPast, ...] = ()
    peaks: tuple[PortPeak, ...] = ()
    applications: tuple[Share, ...] = ()
    data_until: float | None = None
    series_since: float = 0
    step_seconds: int = 0
    gaps: tuple[Gap, ...] = ()
    coarse: bool = False
    clock_minutes: int = 0
    color: str | None = None

    def values(self) -> dict[str, Any]:
        return dict(for_json(super().values()))


@dataclass(frozen=True)
class TopApplications(Fact):
    """With neither applications nor gaps, the routers reported none."""

    KIND, SOURCE = "top_applications", "Manager: application statistics"

    site: str
    site_name: str
    since: float
    until: float
    applications: tuple[Share, ...] = ()
    talkers: tuple[Share, ...] = ()
    gaps: tuple[Gap, ...] = ()

    def values(self) -> dict[str, Any]:
        return dict(for_json(super().values()))


@dataclass(frozen=True)
class Changes(Fact):
    """Newest first, less the `more` oldest. With no `site` they are the fabric's, and with no `since` of a day."""

    KIND, SOURCE = "changes", "Manager: audit log"

    site: str | None
    site_name: str
    changes: tuple[Problem, ...] = ()
    more: int = 0
    since: float | None = None
    until: float | None = None
    gaps: tuple[Gap, ...] = ()

    def values(self) -> dict[str, Any]:
        return dict(for_json(super().values()))
