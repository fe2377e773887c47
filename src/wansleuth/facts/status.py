"""How a site or the fabric is now, and whose fault a circuit's trouble is."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from wansleuth.facts.fact import Fact
from wansleuth.network.schedule import Trouble
from wansleuth.status.awaited import troubles_of
from wansleuth.status.circuits import CircuitState
from wansleuth.status.compare import Difference
from wansleuth.status.problem import Confidence, Gap, Problem, Side, State

_TIMES = frozenset(
    {
        "since",
        "until",
        "booted_at",
        "data_until",
        "series_since",
        "certificate_until",
        "last_error_at",
        "at",
        "muted_until",
    }
)
_IN_EVERY_PROBLEM = frozenset({"site", "device", "color", "side", "confidence", "since", "until"})
# A message shows this many rows of a long list, and a conversation keeps as many.
MOST_LISTED = 10
_RECORDS = "Manager: health, alarms and statistics"


def for_json(values: Any) -> Any:
    """Times as ISO 8601, and each problem without the many fields that do not apply to its kind."""
    if isinstance(values, list):
        return list(map(for_json, values))
    if not isinstance(values, dict):
        return values
    return {
        key: datetime.fromtimestamp(int(value), UTC).isoformat() if key in _TIMES and value else for_json(value)
        for key, value in values.items()
        if "kind" not in values or key in _IN_EVERY_PROBLEM or value or type(value) is float
    }


@dataclass(frozen=True)
class RouterState:
    """`control_up` of its `control` connections are up."""

    device: str
    reachable: bool
    release: str = ""
    booted_at: float | None = None
    uptime_hours: float | None = None
    cpu: float | None = None
    memory: float | None = None
    control_up: int | None = None
    control: int | None = None


@dataclass(frozen=True)
class Share:
    """An application's or a host's part of the traffic."""

    name: str
    percent: float
    megabytes: float


@dataclass(frozen=True)
class SiteStatus(Fact):
    """With a `color` the circuits are only those that fit it. Problems come worst first, and `more` were left out.

    `alarms` are all the open ones, also those that a problem already tells. `applications` are those on a full link.
    `others_alike` counts the other sites whose circuit of the same color is down too. `old_alarms` were never
    ended, but the live data speaks against them. `ports_up` counts the ports in use, and `sig_up` the SIG tunnels.
    `unchecked` are the tables of routing neighbors that a router does not have or did not give.
    """

    KIND, SOURCE = "site_status", f"{_RECORDS}; the site's routers"

    site: str
    site_name: str
    state: State
    color: str | None = None
    problems: tuple[Problem, ...] = ()
    more: int = 0
    routers: tuple[RouterState, ...] = ()
    circuits: tuple[CircuitState, ...] = ()
    alarms: tuple[Problem, ...] = ()
    applications: tuple[Share, ...] = ()
    others_alike: int = 0
    gaps: tuple[Gap, ...] = ()
    old_alarms: tuple[Problem, ...] = ()
    ports_up: int = 0
    sig_up: int = 0
    muted_until: float | None = None
    unchecked: tuple[Gap, ...] = ()

    @property
    def has_no_tunnel(self) -> bool:
        """Only where all of the site's circuits are here, and none of them has a tunnel up."""
        unseen = any(gap.read == "sessions" for gap in self.gaps) or any(
            one.kind == "control_lost" for one in self.problems
        )
        return bool(self.circuits) and not (self.color or unseen or any(one.up for one in self.circuits))

    @property
    def troubles(self) -> tuple[Trouble, ...]:
        """As a notification waits on them."""
        return troubles_of(self.problems, cut_off=self.has_no_tunnel)

    @property
    def unread(self) -> tuple[Gap, ...]:
        return self.gaps + self.unchecked

    def values(self) -> dict[str, Any]:
        return dict(for_json(super().values()))


@dataclass(frozen=True)
class SiteGlance(Fact):
    """A site's status in a sentence or two: its worst problem, or else how many of its tunnels are up."""

    KIND, SOURCE = "site_glance", SiteStatus.SOURCE

    site: str
    site_name: str
    state: State
    up: int = 0
    tunnels: int = 0
    problem: Problem | None = None

    def values(self) -> dict[str, Any]:
        return dict(for_json(super().values()))


@dataclass(frozen=True)
class Attribution(Fact):
    """Us or the carrier. With no `problem`, the tunnels' own probes show nothing, and `side` is None."""

    KIND, SOURCE = "attribution", SiteStatus.SOURCE

    site: str
    site_name: str
    color: str | None = None
    side: Side | None = None
    confidence: Confidence | None = None
    problem: Problem | None = None
    circuits: tuple[CircuitState, ...] = ()
    applications: tuple[Share, ...] = ()
    gaps: tuple[Gap, ...] = ()

    def values(self) -> dict[str, Any]:
        return dict(for_json(super().values()))


@dataclass(frozen=True)
class FabricStatus(Fact):
    """`troubled` of the `sites` have a problem, or are cut off. Problems come worst first, less `more`.

    A `coarse` status has each circuit's average, and not every tunnel. `old_alarms` counts those that were set aside.
    Every router's statistics reach `data_until`, where that is known.
    """

    KIND, SOURCE = "fabric_status", _RECORDS

    state: State
    sites: int
    troubled: int
    color: str | None = None
    problems: tuple[Problem, ...] = ()
    more: int = 0
    gaps: tuple[Gap, ...] = ()
    coarse: bool = False
    old_alarms: int = 0
    data_until: float | None = None

    def values(self) -> dict[str, Any]:
        return dict(for_json(super().values()))


@dataclass(frozen=True)
class Comparison(Fact):
    """A site beside `other`, or else beside all the `other_sites`, of which `other_troubled` have trouble.

    `shared` has the problems of the site that the other side has too.
    """

    KIND, SOURCE = "comparison", SiteStatus.SOURCE

    site: str
    site_name: str
    state: State
    other: str | None
    other_name: str
    other_state: State
    only_here: tuple[Problem, ...] = ()
    shared: tuple[Problem, ...] = ()
    only_there: tuple[Problem, ...] = ()
    differences: tuple[Difference, ...] = ()
    other_sites: int = 0
    other_troubled: int = 0
    gaps: tuple[Gap, ...] = ()

    def values(self) -> dict[str, Any]:
        return dict(for_json(super().values()))
