"""Reads what happened at a site, or in the fabric, during a window."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from wansleuth.facts.history import History, PortPeak
from wansleuth.facts.status import Share
from wansleuth.investigation.circuit_colors import read_colors
from wansleuth.investigation.reads import Reads, some
from wansleuth.investigation.records import Live, Records
from wansleuth.investigation.site_tunnels import MOST_PEERS
from wansleuth.investigation.timelines import read_logs, runs_to_now, timeline_of
from wansleuth.investigation.zoom import sharpen_loads
from wansleuth.network.health import fits
from wansleuth.network.history import PERIOD, Load, Sample, Window
from wansleuth.network.inventory import Inventory
from wansleuth.status import load
from wansleuth.status.circuits import Steps, circuit_pasts
from wansleuth.status.ends import both_ends, with_far_figures
from wansleuth.status.episodes import aligned, holes, latest, load_episodes, since_last_sample, troubled_span
from wansleuth.status.fabric import grouped
from wansleuth.status.ports import down_port_episodes, erring_ports, failures, port_colors, port_states
from wansleuth.status.problem import POOR, Gap, Problem, state_of, worst_first
from wansleuth.status.routers import Routers
from wansleuth.status.tunnels import doubtful_peers
from wansleuth.vmanage import statistics

_MOST_ENTRIES, _MOST_CHANGES, _MOST_CIRCUITS = 12, 4, 6
_MOST_ASKED, _MOST_BUSY = 2, 50


class _Choice:
    """The circuits of the color or carrier that was asked for. One that no circuit has chooses all of them."""

    def __init__(self, color: str | None, samples: Sequence[Sample], routers: Routers) -> None:
        self.color, self._contracts = color, routers.inventory.circuits
        if color and not any(self.takes(*circuit) for circuit in {one.tunnel.near for one in samples}):
            self.color = None

    def takes(self, edge: str | None, color: str | None) -> bool:
        """What has no color, such as a reboot, concerns every circuit."""
        return not color or fits(color, self.color, self._contracts.of(edge or "", color).carrier)

    def among(self, entries: list[Problem]) -> list[Problem]:
        return [one for one in entries if self.takes(one.system_ip, one.color)]


async def fabric_history(
    records: Records, reads: Reads, inventory: Inventory, window: Window, color: str | None
) -> History:
    routers = await records.routers(reads, inventory, None)
    logs, samples, (ports, colors) = await asyncio.gather(
        read_logs(records, reads, inventory, window, None),
        records.fabric_samples(reads, routers, window),
        _busy_ports(records, reads, routers, window),
    )
    reads.require_an_answer()
    entries = await timeline_of(records, reads, logs, samples, window, routers, None, {})
    busy = {edge for edge, _ in ports}
    at_busy = _with_load([one for one in entries if one.system_ip in busy], ports, colors, routers, window)
    entries = [*(one for one in entries if one.system_ip not in busy), *at_busy]
    if samples and (gaps := _unexplained(list(holes(samples, routers.edges(), window, routers)), entries, routers)):
        reads.note([Gap("statistics", "partial", some(gap.subject for gap in gaps))])
    choice = _Choice(color, samples, routers)
    return replace(
        _history(records, None, "", window, grouped(choice.among(entries)), samples, reads.gaps), color=choice.color
    )


async def _busy_ports(
    records: Records, reads: Reads, routers: Routers, window: Window
) -> tuple[dict[load.Port, list[Load]], dict[load.Port, str]]:
    """The loads and colors of the routers that may have had a full link. One read has each WAN port's peak."""
    peaks = await reads.rows("load", statistics.transport_samples(records.manager, window, None, "max"), needed=True)
    full = [peak for peak, *_ in load.wan_loads(peaks, routers).values() if load.may_be_full(peak, routers)]
    busy = list(dict.fromkeys(peak.edge for peak in sorted(full, key=load.busyness, reverse=True)))
    if not busy:
        return {}, {}
    reads.note([Gap("load", "truncated")] if len(busy) > _MOST_BUSY else [])
    samples, found = await asyncio.gather(
        reads.rows("load", statistics.port_samples(records.manager, busy[:_MOST_BUSY], window), needed=True),
        read_colors(records, reads.apart(), routers, window, busy[:_MOST_BUSY]),
    )
    measured = await sharpen_loads(records, reads, load.wan_loads(samples, routers), window, routers)
    return _rated(measured, found.of_port, routers), found.of_port


def _rated(
    measured: dict[load.Port, list[Load]], colors: dict[load.Port, str], routers: Routers
) -> dict[load.Port, list[Load]]:
    return {port: [load.rated(one, routers, colors.get(port)) for one in loads] for port, loads in measured.items()}


async def site_history(
    records: Records, reads: Reads, inventory: Inventory, site: str, window: Window, color: str | None
) -> History:
    edges = Routers(inventory).edges(site)
    (routers, own, recorded), logs, port_samples = await asyncio.gather(
        _samples(records, reads, inventory, site, window),
        read_logs(records, reads, inventory, window, site),
        reads.rows("load", statistics.port_samples(records.manager, edges, window), needed=True),
    )
    reads.require_an_answer()
    measured = await sharpen_loads(records, reads, load.wan_loads(port_samples, routers), window, routers)
    full = [port for port, loads in measured.items() if any(load.may_be_full(one, routers) for one in loads)]
    wanted = [edge for edge, _ in full] + (edges if runs_to_now(window) else [])
    asked = [edge for edge in dict.fromkeys(wanted) if routers[edge].reachable]
    # Only the live figures cover the last minutes. For an earlier window they merely give a port its color.
    live = reads if runs_to_now(window) else reads.apart()
    answers = await asyncio.gather(*(records.quality(live, edge, routers[edge].name) for edge in asked[:_MOST_ASKED]))
    lives = dict(zip(asked, answers, strict=False))
    samples, colors = await asyncio.gather(
        _with_peers_and_present(records, reads, routers, own, recorded, lives, window),
        _colors(records, reads, routers, recorded, lives, full),
    )
    ports = _rated(measured, colors, routers)
    failed = failures(port_states((), port_samples, routers))
    entries = await timeline_of(records, reads, logs, samples, window, routers, site, failed)
    entries = [*_with_load(entries, ports, colors, routers, window), *erring_ports(port_samples, routers)]
    entries += down_port_episodes(port_samples, entries, routers)
    reads.note(_unexplained(list(holes(own, edges, window, routers)), entries, routers) if own else [])
    choice = _Choice(color, recorded, routers)
    entries = choice.among(entries)
    applications = await _applications(records, reads, entries, window)
    steps = Steps.of(window, max((one.window.seconds for one in recorded), default=PERIOD))
    by_circuit = {(port[0], colors[port]): loads for port, loads in ports.items() if port in colors}
    circuits = circuit_pasts(
        [one for one in recorded if choice.takes(*one.tunnel.near)], entries, by_circuit, window, steps, routers
    )
    circuits.sort(key=lambda circuit: (-circuit.down_seconds, -(circuit.worst_loss or 0)))
    used = [loads for port, loads in ports.items() if port in colors or any(any(load.busyness(one)) for one in loads)]
    used = [loads for loads in used if choice.takes(loads[0].edge, colors.get(loads[0].port))]
    return replace(
        _history(records, site, routers.site_name(site), window, entries, recorded, reads.gaps),
        circuits=tuple(circuits[:_MOST_CIRCUITS]),
        peaks=tuple(_peak(loads, colors, routers) for loads in used[:_MOST_CIRCUITS]),
        color=choice.color,
        applications=applications,
        series_since=steps.start,
        step_seconds=steps.seconds,
    )


async def _samples(
    records: Records, reads: Reads, inventory: Inventory, site: str, window: Window
) -> tuple[Routers, list[Sample], list[Sample]]:
    """The site's own samples, and the same with the peers' measurements taken in."""
    routers, far_reads = await records.routers(reads, inventory, site), reads.apart()
    own, far = await asyncio.gather(
        records.samples(reads, routers, routers.edges(site), window),
        records.far_samples(far_reads, routers, routers.edges(site), window),
    )
    reads.note(far_reads.gaps if own else ())
    return routers, own, await asyncio.to_thread(both_ends, own, far)


async def _with_peers_and_present(
    records: Records,
    reads: Reads,
    routers: Routers,
    own: list[Sample],
    recorded: list[Sample],
    lives: dict[str, Live],
    window: Window,
) -> list[Sample]:
    """Adds the other tunnels of the peers that may be to blame, and live figures for the time since the last sample."""
    peers = doubtful_peers([sample.tunnel for sample in recorded], routers)[:MOST_PEERS]
    span = troubled_span(recorded)
    of_peers = await records.peer_samples(reads, routers, peers, span) if span and peers else []
    theirs = aligned(of_peers, recorded)
    live = [tunnel for one in lives.values() for tunnel in one.tunnels if tunnel.loss is not None]
    if not (live and runs_to_now(window)):
        return recorded + theirs
    # The site's routers cannot speak for what only their peers measured, so there the last sample stands.
    alone = set(latest(own, window.until))
    live = with_far_figures(live, (tunnel for tunnel in latest(recorded, window.until) if tunnel not in alone))
    return recorded + theirs + since_last_sample(recorded, [*live, *latest(theirs, window.until)], window)


async def _colors(
    records: Records,
    reads: Reads,
    routers: Routers,
    samples: list[Sample],
    lives: dict[str, Live],
    full: list[load.Port],
) -> dict[load.Port, str]:
    """From the inventory. A router is asked for its ports only where that leaves a full link without its color."""
    found: dict[load.Port, str] = {}
    circuits = {sample.tunnel.near for sample in samples} | {
        one.near for live in lives.values() for one in live.tunnels
    }
    for edge in sorted({edge for edge, _ in circuits}):
        colors, sources = {color for owner, color in circuits if owner == edge}, lives.get(edge, Live()).sources
        found |= port_colors(routers.inventory.interfaces_of(edge).values(), colors, sources)
        if edge in lives and any(port[0] == edge and port not in found for port in full):
            found |= port_colors(await records.interfaces(reads, edge, routers[edge].name), colors, sources)
    return found


async def _applications(records: Records, reads: Reads, entries: list[Problem], window: Window) -> tuple[Share, ...]:
    busy = next((one for one in worst_first(entries) if one.side == "own_load"), None)
    if not (busy and busy.system_ip):
        return ()
    return await reads.get("apps", records.applications([busy.system_ip], _span(busy, window)), needed=True) or ()


def _with_load(
    entries: list[Problem],
    ports: dict[load.Port, list[Load]],
    colors: dict[load.Port, str],
    routers: Routers,
    window: Window,
) -> list[Problem]:
    found = [
        load.attributed(one, load.usual(ports, _span(one, window)), colors, routers) if one.kind in POOR else one
        for one in entries
    ]
    ours = [one for one in found if one.side == "own_load"]
    return found + [
        full
        for full in load_episodes(ports, colors, routers)
        if not any(
            one.interface == full.interface and _span(one, window).overlaps(full.since, full.until) for one in ours
        )
    ]


def _span(problem: Problem, window: Window) -> Window:
    return Window(problem.since or window.since, problem.until or window.until)


def _unexplained(gaps: list[Gap], entries: Sequence[Problem], routers: Routers) -> list[Gap]:
    """A router or circuit that is down reports nothing, and the timeline says so already."""
    down = {one.device for one in entries if one.kind in ("site_down", "router_down")}
    sites = {one.site for one in entries if one.kind == "site_down" and one.site}
    down |= {routers[edge].name for site in sites for edge in routers.edges(site)}
    down |= {f"{one.device} {one.color}" for one in entries if one.kind == "circuit_down"}
    return [gap for gap in gaps if gap.subject not in down]


def _peak(loads: list[Load], colors: dict[load.Port, str], routers: Routers) -> PortPeak:
    peak = max(loads, key=load.busyness)
    port = routers[peak.edge].name, peak.interface, colors.get((peak.edge, peak.interface))
    if peak.percent is None:
        return PortPeak(*port, None, round((peak.kbps or 0) / 1000, 1))
    return PortPeak(*port, round(peak.percent))


def _history(
    records: Records,
    site: str | None,
    name: str,
    window: Window,
    entries: list[Problem],
    samples: list[Sample],
    gaps: tuple[Gap, ...],
) -> History:
    changes = sorted(
        (one for one in entries if one.kind == "change"), key=lambda one: (not one.site, -(one.since or 0))
    )
    others = worst_first(one for one in entries if one.kind != "change")
    kept = others[: _MOST_ENTRIES - min(len(changes), _MOST_CHANGES)]
    kept += changes[: _MOST_ENTRIES - len(kept)]
    ends = [sample.window.until for sample in samples if not sample.overall]
    return History(
        site,
        name,
        window.since,
        window.until,
        state_of(entries, gaps),
        tuple(sorted(kept, key=lambda one: one.since or 0)),
        len(entries) - len(kept),
        data_until=min(max(ends), window.until) if ends else None,
        gaps=gaps,
        coarse=any(not sample.tunnel.peer for sample in samples),
        clock_minutes=records.manager.clock.offset // 60,
    )
