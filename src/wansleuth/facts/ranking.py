"""Circuits ranked over a window."""

from dataclasses import dataclass, replace
from typing import Any

from wansleuth.facts.fact import Fact
from wansleuth.facts.status import MOST_LISTED, for_json
from wansleuth.network.circuit_book import UnusedRow
from wansleuth.status.circuits import CircuitPast
from wansleuth.status.problem import Gap, State
from wansleuth.status.ranking import By, CircuitRank


@dataclass(frozen=True)
class CircuitRanking(Fact):
    """`troubled` of the `count` circuits are over the mark of what they are ranked `by`. The worst comes first.

    `color` is the color or carrier that was asked for. `availability` is the mean of all rows. `charted` has the
    series of the first few, from `series_since` in steps of `step_seconds`. `unused_rows` are the circuits file's.
    """

    KIND, SOURCE = "circuit_ranking", "Manager: statistics, alarms and events"

    by: By
    site: str | None
    site_name: str
    since: float
    until: float
    state: State | None
    count: int
    troubled: int
    color: str | None = None
    availability: float | None = None
    rows: tuple[CircuitRank, ...] = ()
    charted: tuple[CircuitPast, ...] = ()
    series_since: float = 0
    step_seconds: int = 0
    unused_rows: tuple[UnusedRow, ...] = ()
    gaps: tuple[Gap, ...] = ()

    def values(self) -> dict[str, Any]:
        return dict(for_json(super().values()))

    def remembered(self) -> "CircuitRanking":
        return replace(self, rows=self.rows[:MOST_LISTED], unused_rows=self.unused_rows[:MOST_LISTED])
