"""A site's routing neighbors and control connections."""

from dataclasses import dataclass, replace
from typing import Any

from wansleuth.facts.fact import Fact
from wansleuth.facts.status import MOST_LISTED, for_json
from wansleuth.network.neighbor import ControlFailure, Neighbor, NeighborProtocol
from wansleuth.status.problem import Gap, Problem, State


@dataclass(frozen=True)
class NeighborRow(Neighbor):
    """A neighbor of a `device`. It is `contested` where two routers are both master of one VRRP group."""

    device: str = ""
    contested: bool = False

    @property
    def trouble(self) -> bool:
        return self.up is False or self.contested


@dataclass(frozen=True)
class LostControl:
    """A router that lacks `missing` of its control connections, or with None all of them, or has not `joined` yet.

    `failure` is the best evidence of why. With none, `unheard` says that no controller has turned it away either.
    `steps` are the Manager's own words for the steps of its bring-up that have not succeeded.
    """

    device: str
    missing: int | None = None
    joined: bool = True
    failure: ControlFailure | None = None
    unheard: bool = False
    steps: tuple[str, ...] = ()


@dataclass(frozen=True)
class Neighbors(Fact):
    """Trouble comes first among the `count` rows. `unused` are the protocols of which no router lists a neighbor.

    `alarms` are the open ones about a neighbor, which may have left its router's list.
    """

    KIND, SOURCE = "neighbors", "the site's routers; Manager: health, events and certificates"

    site: str | None
    site_name: str
    state: State
    count: int = 0
    up: int = 0
    rows: tuple[NeighborRow, ...] = ()
    lost: tuple[LostControl, ...] = ()
    alarms: tuple[Problem, ...] = ()
    unused: tuple[NeighborProtocol, ...] = ()
    gaps: tuple[Gap, ...] = ()

    def values(self) -> dict[str, Any]:
        return dict(for_json(super().values()))

    def remembered(self) -> "Neighbors":
        return replace(self, rows=self.rows[:MOST_LISTED])
