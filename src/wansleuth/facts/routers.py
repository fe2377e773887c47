"""The routers and controllers, with their releases, certificates and restarts."""

from dataclasses import dataclass, replace
from typing import Any

from wansleuth.facts.fact import Fact
from wansleuth.facts.status import MOST_LISTED, for_json
from wansleuth.status.problem import Gap, State
from wansleuth.status.router_rows import ReleaseFilter, RouterRow, Sort, Tally


@dataclass(frozen=True)
class RouterList(Fact):
    """`count` of the `routers` and `controllers` fit the `release` filter, and `attention` of those have a concern.

    `among` is how many the filter is about. `expiring` counts those whose certificate needs attention. There is no
    `state` where other trouble lies beside a narrow question.
    """

    KIND, SOURCE = "routers", "Manager: device list, health, certificates and counters"

    site: str | None
    site_name: str
    state: State | None
    routers: int
    controllers: int
    count: int
    among: int
    attention: int
    expiring: int
    release: ReleaseFilter | None = None
    sort: Sort | None = None
    releases: tuple[Tally, ...] = ()
    models: tuple[Tally, ...] = ()
    controller_releases: tuple[Tally, ...] = ()
    unused_serials: int = 0
    rows: tuple[RouterRow, ...] = ()
    gaps: tuple[Gap, ...] = ()

    def values(self) -> dict[str, Any]:
        return dict(for_json(super().values()))

    def remembered(self) -> "RouterList":
        most = MOST_LISTED
        return replace(self, rows=self.rows[:most], releases=self.releases[:most], models=self.models[:most])
