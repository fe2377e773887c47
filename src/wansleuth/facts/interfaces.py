"""A site's interfaces."""

from dataclasses import dataclass, replace
from typing import Any

from wansleuth.facts.fact import Fact
from wansleuth.facts.status import MOST_LISTED, for_json
from wansleuth.status.interface_rows import InterfaceRow
from wansleuth.status.problem import Gap, State


@dataclass(frozen=True)
class InterfaceList(Fact):
    """`troubled` of the `count` rows have trouble, and come first. Errors, drops and flaps are counted from `since`.

    With a `name` the rows are those that fit it, or all of them if it is `unmatched`.
    """

    KIND, SOURCE = "interfaces", "the site's routers; Manager: statistics, alarms and events"

    site: str
    site_name: str
    state: State
    since: float
    count: int
    up: int
    troubled: int
    name: str | None = None
    unmatched: bool = False
    rows: tuple[InterfaceRow, ...] = ()
    gaps: tuple[Gap, ...] = ()

    def values(self) -> dict[str, Any]:
        return dict(for_json(super().values()))

    def remembered(self) -> "InterfaceList":
        return replace(self, rows=self.rows[:MOST_LISTED])
