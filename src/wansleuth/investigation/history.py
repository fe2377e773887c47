"""Reads what happened at a site, or in the fabric, during a window."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wansleuth.facts.history import History, PortPeak
from wansleuth.investigation.reads import Reads
from wansleuth.investigation.records import Live, Records, some
from wansleuth.investigation.site_survey import MOST_PEERS
from wansleuth.network.alarm import Alarm
from wansleuth.network.history import LONGEST_LAG, PERIOD, Drop, Load, Reboot, Sample, Window
from wansleuth.network.inventory import Inventory
from wansleuth.network.overlay import Change
from wansleuth.status import load, timeline
from wansleuth.status.circuits import circuit_pasts, steps
from wansleuth.status.episodes import aligned, holes, latest, load_episodes, troubled_span, tunnel_episodes
from wansleuth.status.fabric import grouped
from wansleuth.status.problem import POOR, Gap, Problem, state_of, worst_first
from wansleuth.status.routers import Routers
from wansleuth.status.tunnels import doubtful_peers
from wansleuth.vmanage import logs, statistics

_MOST_ENTRIES, _MOST_CHANGES, _MOST_CIRCUITS = 12, 4, 6
# An alarm that began this long before a window, and ended inside it, is still found.
_ALARMS_BEFORE = 86400


@dataclass(frozen=True)
class _Logs:
    alarms: list[Alarm]
    events: list[Drop | Reboot]
    changes: list[Change]


async def fabric_history(records: Records, reads: Reads, inventory: Inventory, window: Window) -> History:
    routers = await records.routers(reads, inventory, None)
    found, samples = await asyncio.gather(
        _logs(records, reads, inventory, window, ()),
        reads.get("statistics", records.fabric_samples(routers, window), needed=True),
    )
    reads.require_an_answer()
    entries = await asyncio.to_thread(_entries, found, samples or [], window, routers, None)
    if gaps := _unexplained(list(holes(samples, routers.edges(), window, routers)), entries) if samples else []:
        reads.note([Gap("statistics", "partial", some(gap.subject for gap in gaps))])
    return _history(None, "", window, grouped(entries), samples or [], reads.gaps)


async def site_history(records: Records, reads: Reads, inventory: Inventory, site: str, window: Window) -> History:
    edges = Routers(inventory).edges(site)
    (routers, recorded), found, measured = await asyncio.gather(
        _samples(records, reads, inventory, site, window),
        _logs(records, reads, inventory, window, edges),
        reads.get("load", statistics.loads(records.manager, edges, window), needed=True),
    )
    reads.require_an_answer()
    ports = load.by_port(measured or (), routers)
    full = [edge for (edge, _), loads in ports.items() if any(map(load.is_full, loads))][:1]
    present = _runs_to_now(window)
    asked = [edge for edge in dict.fromkeys(full + edges * present) if routers[edge].reachable][:2]
    lives = await asyncio.gather(*(records.quality(reads.unnoted(), edge) for edge in asked))
    peers = doubtful_peers([sample.tunnel for sample in recorded], routers)[:MOST_PEERS]
    span = troubled_span(recorded)
    of_peers = await reads.get(None, records.peer_samples(routers, peers, span)) if span and peers else None
    theirs = aligned(of_peers or [], recorded)
    colors: dict[load.Port, str] = {}
    if full and full == asked[:1]:
        _, colors = await records.ports(reads, asked[0], routers[asked[0]].name, lives[0])

    samples = recorded + theirs + (_since_last_sample(recorded, theirs, lives, window) if present else [])
    entries = await asyncio.to_thread(_entries, found, samples, window, routers, site)
    entries = _with_load(entries, ports, colors, routers, window)
    reads.note(_unexplained(list(holes(recorded, edges, window, routers)), entries) if recorded else [])
    busy = next((one for one in worst_first(entries) if one.side == "own_load" and one.system_ip), None)
    applications = None
    if busy and busy.system_ip:
        applications = await reads.get("apps", records.applications([busy.system_ip], _span(busy, window)), needed=True)
    start, step, _ = steps(window, recorded)
    circuits = sorted(circuit_pasts(recorded, window, routers), key=lambda circuit: -(circuit.worst_loss or 0))
    return replace(
        _history(site, routers.site_name(site), window, entries, recorded, reads.gaps),
        circuits=tuple(circuits[:_MOST_CIRCUITS]),
        peaks=tuple(_peak(loads, colors, routers) for loads in list(ports.values())[:_MOST_CIRCUITS]),
        applications=applications or (),
        series_since=start,
        step_seconds=step,
    )


async def _logs(records: Records, reads: Reads, inventory: Inventory, window: Window, edges: Sequence[str]) -> _Logs:
    manager, earlier = records.manager, Window(window.since - _ALARMS_BEFORE, window.until)
    alarms, active, events, changes = await asyncio.gather(
        reads.listed("alarms", logs.alarms(manager, earlier, edges)),
        records.active_alarms(reads, inventory),
        reads.listed("events", logs.events(manager, window, edges)),
        reads.listed("audit", logs.changes(manager, window)),
    )
    return _Logs(alarms + active, events, changes)


async def _samples(
    records: Records, reads: Reads, inventory: Inventory, site: str, window: Window
) -> tuple[Routers, list[Sample]]:
    routers = await records.routers(reads, inventory, site)
    found = await reads.get("statistics", records.samples(routers, routers.edges(site), window), needed=True)
    return routers, found or []


def _since_last_sample(
    recorded: Sequence[Sample], peers: Sequence[Sample], lives: Sequence[Live], window: Window
) -> list[Sample]:
    """The statistics lag, so the routers' live figures stand for the rest of a window that runs to now."""
    last = max((sample.window.until for sample in recorded), default=0)
    rest = Window(max(last, window.since, window.until - LONGEST_LAG), max(last, window.until) + 1)
    measured = [tunnel for live in lives for tunnel in live.tunnels if tunnel.loss is not None]
    return [Sample(rest, tunnel) for tunnel in (*measured, *latest(peers, window.until))] if measured else []


def _entries(found: _Logs, samples: list[Sample], window: Window, routers: Routers, site: str | None) -> list[Problem]:
    faults, peers = timeline.faults_in(found.alarms, window), timeline.peers_of(samples)
    reboots = [event for event in found.events if isinstance(event, Reboot)]
    drops = [event for event in found.events if isinstance(event, Drop)]
    told = timeline.alarm_entries(faults, peers, routers, site)
    told += timeline.reboot_entries(reboots, found.alarms, routers.edges(site), window, routers)
    # Outages at other sites account for the tunnels that were lost here.
    outages = told + timeline.alarm_entries(faults, peers, routers, None) if site else told
    episodes = timeline.without_repeats(tunnel_episodes(samples, faults, routers, site), told)
    if not _runs_to_now(window):
        episodes = [
            replace(one, until=window.until, later=True) if one.since and not one.until else one for one in episodes
        ]
    flaps = timeline.flap_entries(drops, outages + episodes, peers, routers, site)
    return [*told, *episodes, *flaps, *timeline.change_entries(found.changes, routers, site)]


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


def _runs_to_now(window: Window) -> bool:
    return time.time() - window.until < PERIOD


def _span(problem: Problem, window: Window) -> Window:
    return Window(problem.since or window.since, problem.until or window.until)


def _unexplained(gaps: list[Gap], entries: Sequence[Problem]) -> list[Gap]:
    """A router or circuit that is down reports nothing, and the timeline says so already."""
    down = {one.device for one in entries if one.kind in ("site_down", "router_down")}
    down |= {f"{one.device} {one.color}" for one in entries if one.kind == "circuit_down"}
    return [gap for gap in gaps if gap.subject not in down]


def _peak(loads: list[Load], colors: dict[load.Port, str], routers: Routers) -> PortPeak:
    edge, interface = loads[0].edge, loads[0].interface
    return PortPeak(
        routers[edge].name, interface, colors.get((edge, interface)), round(max(one.percent or 0 for one in loads))
    )


def _history(
    site: str | None, name: str, window: Window, entries: list[Problem], samples: list[Sample], gaps: tuple[Gap, ...]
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
    )
