"""Reads how one site is now."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wansleuth.facts.status import RouterState, Share, SiteStatus
from wansleuth.investigation.reads import Reads
from wansleuth.investigation.records import Live, Records
from wansleuth.network.alarm import Alarm
from wansleuth.network.health import Health, Tunnel, fits
from wansleuth.network.history import LONGEST_LAG, Load, Window
from wansleuth.network.inventory import Inventory
from wansleuth.status import load
from wansleuth.status.circuits import CircuitState, circuit_states
from wansleuth.status.episodes import latest, tunnel_episodes
from wansleuth.status.now import alarm_problem, current_problems
from wansleuth.status.problem import POOR, Gap, Problem, state_of, worst_first
from wansleuth.status.routers import Routers
from wansleuth.status.tunnels import doubtful_peers
from wansleuth.vmanage import health, statistics

MOST_ROUTERS, MOST_PEERS = 4, 2
RECENT_SECONDS = 2 * LONGEST_LAG
_MOST_ROWS = 8


@dataclass(frozen=True)
class SiteSurvey:
    """All that was found, before it is cut to a color and to size."""

    site: str
    site_name: str
    problems: list[Problem]
    routers: list[RouterState]
    circuits: list[CircuitState]
    alarms: list[Problem]
    applications: tuple[Share, ...]
    others_alike: int
    gaps: tuple[Gap, ...]

    def status(self, color: str | None = None) -> SiteStatus:
        """Trouble on another color still shows, after that of the color asked for."""
        problems = sorted(
            self.problems, key=lambda one: not (one.trouble and (not one.color or fits(one.color, color)))
        )
        circuits = [circuit for circuit in self.circuits if fits(circuit.color, color)]
        known = not color or circuits or any(fits(one.color, color) for one in problems)
        cut_off = self.circuits and not any(circuit.up for circuit in self.circuits)
        state = "fault" if cut_off else state_of(problems, self.gaps)
        return SiteStatus(
            self.site,
            self.site_name,
            "inconclusive" if state == "healthy" and not known else state,
            color,
            tuple(problems[:_MOST_ROWS]),
            max(len(problems) - _MOST_ROWS, 0),
            tuple(self.routers[:_MOST_ROWS]),
            tuple((circuits if known else self.circuits)[:_MOST_ROWS]),
            tuple(self.alarms[:_MOST_ROWS]),
            self.applications,
            self.others_alike,
            self.gaps,
        )


async def survey_site(records: Records, reads: Reads, inventory: Inventory, site: str) -> SiteSurvey:
    now = time.time()
    recent = Window(now - RECENT_SECONDS, now)
    routers, alarms = await asyncio.gather(
        records.routers(reads, inventory, site), records.open_alarms(reads, inventory)
    )
    edges = routers.edges(site)
    reachable = [edge for edge in edges if routers[edge].reachable]
    asked = reachable[:MOST_ROUTERS]
    reads.note(Gap("sessions", "partial", routers[edge].name) for edge in reachable[MOST_ROUTERS:])
    lives, devices = await asyncio.gather(
        asyncio.gather(*(records.live(reads, edge, routers[edge].name) for edge in asked)),
        asyncio.gather(*(_with_control(records, reads, routers[edge]) for edge in asked)),
    )
    reads.require_an_answer()
    routers.health |= {device.system_ip: device for device in devices}
    own = [tunnel for live in lives for tunnel in live.tunnels]
    peers = [peer for peer in doubtful_peers(own, routers) if routers[peer].reachable][:MOST_PEERS]
    theirs, (loads, colors) = await asyncio.gather(
        asyncio.gather(*(records.peer(reads, peer, inventory) for peer in peers)),
        _loads(records, reads, routers, dict(zip(asked, lives, strict=True)), peers, recent),
    )
    tunnels = own + [tunnel for live in theirs for tunnel in live.tunnels]
    problems = current_problems(routers, tunnels, alarms, site)
    unmeasured = _unmeasured(own, asked)
    reads.note(Gap("quality", "partial", f"{routers[edge].name} {color}") for edge, color in unmeasured if color)
    if unmeasured or any(problem.kind in POOR for problem in problems):
        # The statistics date a loss, and stand in for figures that a router did not give.
        samples = await reads.get("statistics", records.samples(routers, asked, recent), needed=True) or []
        own = _filled(own, latest(samples, now))
        problems = current_problems(routers, own + [one for one in tunnels if one.edge not in asked], alarms, site)
        problems = _dated(problems, tunnel_episodes(samples, alarms, routers, site))
    problems = load.with_loads(problems, loads, colors, routers, asked)
    full = [one.system_ip for one in problems if one.side == "own_load" and one.system_ip]
    hour = Window(now - LONGEST_LAG, now)
    applications = await reads.get("apps", records.applications(full, hour), needed=True) if full else None
    return SiteSurvey(
        site,
        routers.site_name(site),
        worst_first(problems),
        [_router(routers[edge], now) for edge in edges],
        circuit_states(own, loads, colors, routers),
        [alarm_problem(alarm, routers) for alarm in alarms if set(routers.concerned(alarm)) & set(edges)],
        applications or (),
        _others_alike(problems, alarms, routers, site),
        reads.gaps,
    )


async def _with_control(records: Records, reads: Reads, device: Health) -> Health:
    """The health list has these counts too, so the router is asked only where it does not."""
    if device.control_up is not None and device.control:
        return device
    found = await reads.get("control", health.control_connections(records.manager, device.system_ip), device.name)
    reads.note([Gap("control", "empty", device.name)] if found == (0, 0) else [])
    return replace(device, control_up=found[0], control=found[1]) if found and found[1] else device


async def _loads(
    records: Records, reads: Reads, routers: Routers, lives: dict[str, Live], peers: list[str], window: Window
) -> tuple[list[Load], dict[load.Port, str]]:
    if not lives:
        return [], {}
    recorded, ports = await asyncio.gather(
        reads.get("load", statistics.loads(records.manager, [*lives, *peers], window)),
        asyncio.gather(*(records.ports(reads, edge, routers[edge].name, live) for edge, live in lives.items())),
    )
    loads = load.present(load.by_port(recorded or (), routers), [one for now, _ in ports for one in now], window.until)
    measured = {one.edge for one in loads}
    reads.note(
        Gap("load", "empty", routers[edge].name) for edge in lives if recorded is not None and edge not in measured
    )
    return loads, {port: color for _, colors in ports for port, color in colors.items()}


def _unmeasured(tunnels: Sequence[Tunnel], edges: Sequence[str]) -> list[tuple[str, str]]:
    """The circuits that are up but have no figures. An empty color is a router with none at all."""
    measured = {tunnel.near for tunnel in tunnels if tunnel.loss is not None}
    up = {tunnel.near for tunnel in tunnels if tunnel.up}
    return sorted(up - measured) + [(edge, "") for edge in edges if all(tunnel.edge != edge for tunnel in tunnels)]


def _filled(live: list[Tunnel], recorded: list[Tunnel]) -> list[Tunnel]:
    known = {(tunnel.near, tunnel.far): tunnel for tunnel in recorded if tunnel.up}
    filled = [known.get((one.near, one.far), one) if one.up and one.loss is None else one for one in live]
    heard = {tunnel.edge for tunnel in live}
    return filled + [tunnel for tunnel in known.values() if tunnel.edge not in heard]


def _dated(problems: list[Problem], episodes: list[Problem]) -> list[Problem]:
    ongoing = {(one.kind, one.system_ip, one.color): one for one in episodes if one.until is None}
    return [
        replace(one, since=episode.since, earlier=episode.earlier)
        if one.kind in POOR and (episode := ongoing.get((one.kind, one.system_ip, one.color)))
        else one
        for one in problems
    ]


def _router(device: Health, now: float) -> RouterState:
    """The figures of a router that is out of reach are its last, and would mislead."""
    if not device.reachable:
        return RouterState(device.name, False, device.release)
    hours = device.booted_at and round(max(now - device.booted_at, 0) / 3600, 1)
    return RouterState(
        device.name,
        True,
        device.release,
        device.booted_at,
        hours,
        device.cpu,
        device.memory,
        device.control_up,
        device.control,
    )


def _others_alike(problems: list[Problem], alarms: Sequence[Alarm], routers: Routers, site: str) -> int:
    colors = {one.color for one in problems if one.kind == "circuit_down" and one.color}
    alike = (alarm for alarm in alarms if alarm.plane == "control" and alarm.color in colors and not alarm.suppressed)
    return len({routers.site_of(edge) for alarm in alike for edge in routers.concerned(alarm)} - {site})
