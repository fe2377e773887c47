"""Reads what it takes to rank circuits, from the Manager's own records. No router is asked."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from wansleuth.facts.ranking import CircuitRanking
from wansleuth.investigation.circuit_colors import CircuitColors, read_colors
from wansleuth.investigation.reads import Reads, some
from wansleuth.investigation.records import Records
from wansleuth.investigation.timelines import read_logs, timeline_of
from wansleuth.network.health import Circuit, Tunnel, fits
from wansleuth.network.history import LONGEST_LAG, PERIOD, Load, PortSample, Window
from wansleuth.network.inventory import Inventory
from wansleuth.status import load, ranking
from wansleuth.status.circuits import CircuitPast, Steps
from wansleuth.status.ends import both_ends
from wansleuth.status.problem import Gap
from wansleuth.status.ranking import By, CircuitRank, Downtime, mbps
from wansleuth.status.routers import Routers
from wansleuth.vmanage import statistics

_CHARTED = 4
_MOST_SERIES_READS = 4
_ENOUGH_DATA = 0.9
# Where the mean is this close to the peak, the percentile lies between them.
_STEADY = 0.99


@dataclass
class _Line:
    """One circuit while its figures are gathered. One whose port has no known color has an empty color."""

    edge: str
    color: str
    interface: str = ""
    mean: Load | None = None
    peak: Load | None = None
    records: int | None = None
    quality: Tunnel | None = None
    series: list[Load] = field(default_factory=list)

    @property
    def circuit(self) -> Circuit:
        return self.edge, self.color

    @property
    def p95(self) -> Load | None:
        if self.series:
            return ranking.p95(self.series)
        steady = self.mean and self.peak and (self.mean.kbps or 0) >= _STEADY * (self.peak.kbps or 0)
        return self.peak if steady else None


async def rank(
    records: Records, reads: Reads, inventory: Inventory, by: By, site: str | None, color: str | None, window: Window
) -> CircuitRanking:
    routers = await records.routers(reads.apart(), inventory, site)
    edges = routers.edges(site) if site else []
    colors, means, (downtime, flaps_read) = await asyncio.gather(
        read_colors(records, reads, routers, window, edges),
        reads.rows("load", statistics.transport_samples(records.manager, window, None, "avg", edges), needed=True),
        _downtime(records, reads, routers, site, window, with_flaps=by == "downtime"),
    )
    reads.require_an_answer()
    every = _lines(by, routers, site, colors, means, downtime)
    lines = [one for one in every if fits(one.color, color, inventory.circuits.of(*one.circuit).carrier)]
    if by == "load":
        await _add_loads(records, reads, routers, lines, edges, window)
    elif by == "loss":
        await _add_quality(records, reads, lines, edges, window)
    rows = {_row(one, routers, window, downtime, flaps_read): one for one in lines}
    ordered = ranking.worst_first(rows, by)
    reads.note(_gaps(by, ordered, window) if means else ())
    if colors.of_edge and (silent := set(routers.edges(site)) - {line.edge for line in every}):
        reads.note([Gap("statistics", "partial", some(sorted(routers[edge].name for edge in silent)))])
    steps = Steps.of(window)
    charted = await _charted(records, reads, by, [rows[row] for row in ordered[:_CHARTED]], window, downtime, routers)
    known = [row.availability for row in ordered if row.availability is not None]
    return CircuitRanking(
        by=by,
        site=site,
        site_name=routers.site_name(site) if site else "",
        since=window.since,
        until=window.until,
        state=ranking.state_of(ordered, by, reads.gaps),
        count=len(ordered),
        troubled=sum(ranking.is_troubled(row, by) for row in ordered),
        color=color,
        availability=int(1e3 * fmean(known)) / 1e3 if known else None,
        rows=tuple(ordered),
        charted=tuple(charted),
        series_since=steps.start,
        step_seconds=steps.seconds,
        unused_rows=() if site else tuple(inventory.circuits.unused_given(colors.of_edge)),
        gaps=reads.gaps,
    )


async def _downtime(
    records: Records, reads: Reads, routers: Routers, site: str | None, window: Window, *, with_flaps: bool
) -> tuple[Downtime | None, bool]:
    """None where the alarms were not read. And whether the events were."""
    own = reads.apart()
    logs = await read_logs(records, own, routers.inventory, window, site, events=with_flaps, changes=False)
    if not logs.alarms and not own.gaps:
        # Every Manager has some alarms, if only of its own housekeeping.
        own.note([Gap("alarms", "empty")])
    unread = {gap.read for gap in own.gaps}
    # Which peers a circuit has tells its own flaps from a peer's.
    last_hours = Window(window.until - 2 * LONGEST_LAG, window.until)
    samples = await records.samples(reads.apart(), routers, routers.edges(site), last_hours) if site else []
    peers = [replace(one, tunnel=Tunnel(*one.tunnel.near, *one.tunnel.far)) for one in samples]
    entries = await timeline_of(records, own, logs, peers, window, routers, site, {})
    reads.note(gap for gap in own.gaps if gap.read != "old_alarm")
    return None if "alarms" in unread else Downtime(entries, window, routers), with_flaps and "events" not in unread


def _lines(
    by: By,
    routers: Routers,
    site: str | None,
    colors: CircuitColors,
    means: list[PortSample],
    downtime: Downtime | None,
) -> list[_Line]:
    circuits = {(edge, color) for edge, own in colors.of_edge.items() for color in own}
    found = {circuit: _Line(*circuit) for circuit in circuits | (downtime.circuits if downtime else set())}
    uncolored: list[_Line] = []
    counts = {(one.load.edge, one.load.interface): one.records for one in means}
    most_records: dict[str, int] = defaultdict(int)
    for (edge, name), (mean, *_) in load.wan_loads(means, routers).items():
        most_records[edge] = max(most_records[edge], counts[edge, name] or 0)
        color = colors.of_port.get((edge, name), "")
        line = _Line(edge, color, name, load.rated(mean, routers, color), records=counts[edge, name])
        if color:
            found[edge, color] = line
        elif mean.kbps and (edge not in colors.of_edge or edge in colors.unplaced):
            uncolored.append(line)
    for line in (line for line in found.values() if not line.interface):
        line.records = most_records[line.edge] if means else None
    # Ranked by load, a port of unknown color stands in for its router's circuits that have no known port.
    stood_in = {line.edge for line in uncolored} if by == "load" else set()
    lines = [line for line in found.values() if line.interface or line.edge not in stood_in]
    wanted = set(routers.edges(site))
    return [line for line in lines + (uncolored if by == "load" else []) if line.edge in wanted]


async def _add_loads(
    records: Records, reads: Reads, routers: Routers, lines: list[_Line], edges: Sequence[str], window: Window
) -> None:
    """A percentile needs every sample, so it is read for the circuits that may be the busiest, as many as fit."""
    by_port = {(line.edge, line.interface): line for line in lines if line.mean}
    read = statistics.transport_samples(records.manager, window, None, "max", edges)
    for one in await reads.rows("load", read, needed=True):
        if line := by_port.get((one.load.edge, one.load.interface)):
            line.peak = load.rated(one.load, routers, line.color)

    def promise(line: _Line) -> tuple[float, float]:
        figures = [load.busyness(one) for one in (line.mean, line.peak) if one]
        return sum(percent for percent, _ in figures), sum(kbps for _, kbps in figures)

    ordered = sorted(by_port.values(), key=promise, reverse=True)
    wanted = [line for place, line in enumerate(ordered) if place < _CHARTED or line.p95 is None]
    size = max(int(statistics.MOST_BUCKETS * PERIOD / max(window.seconds, PERIOD) / 2), 1)
    for start in range(0, min(len(wanted), _MOST_SERIES_READS * size), size):
        batch = {(line.edge, line.interface): line for line in wanted[start : start + size]}
        samples = await reads.rows("load", statistics.samples_of_ports(records.manager, batch, window), needed=True)
        for one in samples:
            line = batch[one.load.edge, one.load.interface]
            line.series.append(load.rated(one.load, routers, line.color))
        if not samples:
            break


async def _add_quality(
    records: Records, reads: Reads, lines: list[_Line], edges: Sequence[str], window: Window
) -> None:
    near, far = await asyncio.gather(
        reads.rows("statistics", statistics.circuit_averages(records.manager, window, edges), needed=True),
        reads.rows("far_end", statistics.circuit_averages(records.manager, window, edges, far_end=True), needed=True),
    )
    measured = {sample.tunnel.near: sample.tunnel for sample in both_ends(near, far)}
    for line in lines:
        line.quality = measured.get(line.circuit)


def _row(line: _Line, routers: Routers, window: Window, downtime: Downtime | None, flaps_read: bool) -> CircuitRank:
    device, contract, p95 = routers[line.edge], routers.inventory.circuits.of(*line.circuit), line.p95
    loss, latency = (line.quality.loss, line.quality.latency_ms) if line.quality else (None, None)
    row = CircuitRank(
        device=device.name,
        site=device.site or None,
        site_name=routers.site_name(device.site),
        color=line.color or None,
        interface=line.interface,
        carrier=contract.carrier,
        circuit_id=contract.circuit_id,
        rate_mbps=contract.mbps or mbps(line.mean.bandwidth_kbps if line.mean else None),
        p95_percent=_rounded(p95.percent if p95 else None, 1),
        p95_mbps=mbps(p95.kbps if p95 else None),
        mean_mbps=mbps(line.mean.kbps if line.mean else None),
        peak_percent=_rounded(line.peak.percent if line.peak else None, 1),
        peak_mbps=mbps(line.peak.kbps if line.peak else None),
        loss=_rounded(loss, 4),
        latency_ms=_rounded(latency, 0),
        data_percent=None if line.records is None else min(round(100 * line.records * PERIOD / window.seconds, 1), 100),
    )
    return downtime.counted(row, line.circuit, flaps_read=flaps_read) if downtime and line.color else row


def _rounded(value: float | None, digits: int) -> float | None:
    return None if value is None else round(value, digits)


def _gaps(by: By, rows: Sequence[CircuitRank], window: Window) -> list[Gap]:
    def names(own: Sequence[CircuitRank]) -> str:
        return some(f"{row.device} {row.color or row.interface}" for row in own)

    lag = max(LONGEST_LAG - (time.time() - window.until), 0)
    expected = _ENOUGH_DATA * (window.seconds - lag)
    thin = [row for row in rows if (row.data_percent or 0) / 100 * window.seconds + (row.down_seconds or 0) < expected]
    gaps = [Gap("load", "incomplete", names(thin))] if thin else []
    if by == "loss" and (unmeasured := [row for row in rows if row.loss is None and not row.down_now]):
        gaps.append(Gap("statistics", "partial", names(unmeasured)))
    if by == "load" and (unrated := [row for row in rows if row.rate_mbps is None and row.mean_mbps is not None]):
        gaps.append(Gap("rate", "unconfigured", names(unrated)))
    if wrong := [row for row in rows if load.exceeds(1000 * (row.peak_mbps or 0), row.rate_mbps)]:
        gaps.append(Gap("rate", "disproved", names(wrong)))
    # A circuit that was never busy has no busy percentile either.
    maybe_busy = (row for row in rows if row.peak_percent is None or row.peak_percent >= ranking.BUSY)
    if by == "load" and (unread := [row for row in maybe_busy if row.p95_mbps is None and not row.down_now]):
        gaps.append(Gap("percentile", "truncated" if unread[0].mean_mbps is not None else "partial", names(unread)))
    return gaps


async def _charted(
    records: Records,
    reads: Reads,
    by: By,
    lines: list[_Line],
    window: Window,
    downtime: Downtime | None,
    routers: Routers,
) -> list[CircuitPast]:
    steps, samples = Steps.of(window), []
    if by == "loss" and lines:
        read = statistics.tunnel_samples(records.manager, {line.edge for line in lines}, window, 0, by_circuit=True)
        samples = await reads.apart().rows("statistics", read)
    found = []
    for line in lines:
        past = CircuitPast(routers[line.edge].name, line.color or line.interface, None, None, None, None, None)
        if own := [one for one in samples if one.tunnel.near == line.circuit]:
            loss = steps.peaks((one.window, one.tunnel.loss) for one in own)
            past = replace(
                past, loss_series=loss, latency_series=steps.peaks((one.window, one.tunnel.latency_ms) for one in own)
            )
        found.append(
            past.with_load(line.series, steps).with_outages(downtime.outages(line.circuit) if downtime else [], steps)
        )
    return found
