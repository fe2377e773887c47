"""Circuits side by side over a window: by load, by loss or by downtime."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from wansleuth.network.health import Circuit
from wansleuth.network.history import Load, Window
from wansleuth.status.circuits import outages_of
from wansleuth.status.problem import OUTAGES, Gap, Problem, State
from wansleuth.status.routers import Routers
from wansleuth.status.tunnels import LOSSY

By = Literal["load", "loss", "downtime"]

# A circuit that is this busy for a twentieth of the time has no room left for its peaks.
BUSY = 80


@dataclass(frozen=True)
class CircuitRank:
    """A figure is None where it is not known, and a percentage also where the circuit's rate is not.

    Load is that of the busier direction. `loss` is the mean of the tunnels that were up, from the worse end. `flaps`
    are drops too short for an alarm. `data_percent` is the share of the window for which there are statistics.
    For `cut_off_seconds` it carried nothing because its hub was down, which is no outage of its own.
    """

    device: str
    site: str | None
    site_name: str = ""
    color: str | None = None
    interface: str = ""
    carrier: str = ""
    circuit_id: str = ""
    rate_mbps: float | None = None
    p95_percent: float | None = None
    p95_mbps: float | None = None
    mean_mbps: float | None = None
    peak_percent: float | None = None
    peak_mbps: float | None = None
    loss: float | None = None
    latency_ms: float | None = None
    availability: float | None = None
    outages: int | None = None
    down_seconds: int | None = None
    longest_seconds: int | None = None
    down_now: bool = False
    flaps: int | None = None
    data_percent: float | None = None
    cut_off_seconds: int = 0


def p95(loads: Sequence[Load]) -> Load:
    """The sample that only the busiest twentieth exceed, as carriers bill it."""
    ordered = sorted(loads, key=lambda load: (load.percent or 0, load.kbps or 0))
    return ordered[math.ceil(0.95 * len(ordered)) - 1]


def mbps(kbps: float | None) -> float | None:
    return None if kbps is None else round(kbps / 1000, 2)


class Downtime:
    """When each circuit was down, by the timeline. An outage of its hub is not a spoke's circuit's."""

    def __init__(self, entries: Iterable[Problem], window: Window, routers: Routers) -> None:
        self._window, self._routers = window, routers
        self._by_site: dict[str | None, list[Problem]] = defaultdict(list)
        self._by_hubs: dict[str | None, list[Problem]] = defaultdict(list)
        self.circuits: set[Circuit] = set()
        for one in (one for one in entries if one.kind in (*OUTAGES, "flaps", "tunnels_down")):
            if one.side == "peer" or one.kind == "tunnels_down":
                self._by_hubs[one.site].append(one)
                continue
            self._by_site[one.site].append(one)
            if one.system_ip and one.color:
                self.circuits.add((one.system_ip, one.color))

    def outages(self, circuit: Circuit) -> list[Window]:
        return outages_of(circuit, self._by_site[self._routers.site_of(circuit[0])], self._window, self._routers)

    def counted(self, row: CircuitRank, circuit: Circuit, *, flaps_read: bool) -> CircuitRank:
        outages, entries = self.outages(circuit), self._by_site[row.site]
        down = sum(one.seconds for one in outages)
        flaps = (one.count or 0 for one in entries if one.kind == "flaps" and (one.system_ip, one.color) == circuit)
        ongoing = outages_of(circuit, (one for one in entries if one.until is None), self._window, self._routers)
        cut_off = outages_of(circuit, self._by_hubs[row.site], self._window, self._routers)
        return replace(
            row,
            # Rounded down, so that a circuit that was down at all is never at 100%.
            availability=math.floor(1e5 * (1 - down / self._window.seconds)) / 1e3,
            outages=len(outages),
            down_seconds=round(down),
            longest_seconds=round(max((one.seconds for one in outages), default=0)),
            down_now=bool(ongoing),
            flaps=sum(flaps) if flaps_read else None,
            cut_off_seconds=round(sum(one.seconds for one in cut_off)),
        )


def _lowest_if_unknown(*figures: float | None) -> tuple[float, ...]:
    return tuple(-1 if figure is None else figure for figure in figures)


_WEIGHTS: dict[By, Callable[[CircuitRank], tuple[float, ...]]] = {
    "load": lambda row: _lowest_if_unknown(row.p95_percent, row.p95_mbps, row.peak_percent, row.mean_mbps),
    "loss": lambda row: _lowest_if_unknown(row.loss, row.down_seconds),
    "downtime": lambda row: _lowest_if_unknown(row.down_seconds, row.outages, row.flaps),
}


def worst_first(rows: Iterable[CircuitRank], by: By) -> list[CircuitRank]:
    return sorted(sorted(rows, key=lambda row: (row.device, row.color or "")), key=_WEIGHTS[by], reverse=True)


def is_troubled(row: CircuitRank, by: By) -> bool:
    if by == "load":
        return (row.p95_percent or 0) >= BUSY
    return (row.loss or 0) >= LOSSY if by == "loss" else bool(row.outages or row.flaps)


def state_of(rows: Sequence[CircuitRank], by: By, gaps: Sequence[Gap]) -> State | None:
    """A mean hides a short fault, and one figure hides the others, so there is no state while any of them is off."""
    if by == "downtime" and any(row.down_now for row in rows):
        return "fault"
    if any(is_troubled(row, by) for row in rows):
        return "degraded"
    if gaps or not rows:
        return "inconclusive"
    off = (row.outages or row.cut_off_seconds or row.loss or (row.peak_percent or 0) >= BUSY for row in rows)
    return None if any(off) else "healthy"
