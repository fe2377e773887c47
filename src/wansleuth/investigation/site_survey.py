"""Reads how one site is now."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wansleuth.bulk import in_bulk
from wansleuth.facts.status import RouterState, Share, SiteStatus
from wansleuth.investigation.reads import Reads
from wansleuth.investigation.records import MOST_ROUTERS, Records
from wansleuth.investigation.site_neighbors import read_site_neighbors
from wansleuth.investigation.site_tunnels import SiteTunnels, read_tunnels
from wansleuth.network.alarm import Alarm
from wansleuth.network.health import Health, Tunnel, fits
from wansleuth.network.history import LONGEST_LAG, Load, PortSample, Window
from wansleuth.network.interface import Interface, SigTunnel
from wansleuth.network.inventory import Inventory
from wansleuth.status import load, open_alarms, ports
from wansleuth.status.blame import Evidence
from wansleuth.status.circuits import CircuitState, circuit_states
from wansleuth.status.cut_off import cutting_off, isolated_sites, with_cut_off
from wansleuth.status.ends import both_ends
from wansleuth.status.episodes import latest, tunnel_episodes
from wansleuth.status.now import alarm_problem, current_problems, still_forwarding
from wansleuth.status.problem import POOR, Gap, Problem, state_of, worst_first
from wansleuth.status.routers import Routers
from wansleuth.status.tunnels import fastest, symptoms
from wansleuth.vmanage import statistics
from wansleuth.vmanage.neighbors import neighbors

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
    others_alike: dict[str | None, int]
    gaps: tuple[Gap, ...]
    old_alarms: list[Problem]
    ports_up: int
    sig_up: int
    unchecked: tuple[Gap, ...]

    def status(self, color: str | None = None) -> SiteStatus:
        """Trouble on another color still shows, after that of the color asked for."""
        problems = sorted(
            self.problems, key=lambda one: not (one.trouble and (not one.color or fits(one.color, color, one.carrier)))
        )
        circuits = [circuit for circuit in self.circuits if fits(circuit.color, color, circuit.carrier)]
        known = not color or circuits or any(fits(one.color, color, one.carrier) for one in problems)
        # It is a fault even where a router was not read, and so the site cannot be called cut off.
        none_up = self.circuits and not any(circuit.up for circuit in self.circuits)
        state = "fault" if none_up else state_of(problems, self.gaps)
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
            self.others_alike.get(problems[0].color, 0) if problems else 0,
            self.gaps,
            tuple(self.old_alarms[:_MOST_ROWS]),
            self.ports_up,
            self.sig_up,
            unchecked=self.unchecked,
        )


@dataclass(frozen=True)
class _Ports:
    """The site's ports now, what is wrong with them, and the load of its WAN ports and of the peers that were asked."""

    states: dict[load.Port, Interface]
    colors: dict[load.Port, str]
    loads: list[Load]
    problems: list[Problem]

    def up(self, *roles: str) -> int:
        return sum(bool(one.up) and one.in_use and one.role in roles for one in self.states.values())


async def survey_site(records: Records, reads: Reads, inventory: Inventory, site: str) -> SiteSurvey:
    now = time.time()
    recent = Window(now - RECENT_SECONDS, now)
    routers, raised, sig_tunnels = await asyncio.gather(
        records.routers(reads, inventory, site),
        records.open_alarms(reads, inventory, site),
        records.sig_tunnels(reads, inventory, site),
    )
    edges = routers.edges(site)
    reachable = [edge for edge in edges if routers[edge].reachable]
    asked = reachable[:MOST_ROUTERS]
    reads.note(Gap("sessions", "partial", routers[edge].name) for edge in reachable[MOST_ROUTERS:])
    tunnels, devices, listed, routing = await asyncio.gather(
        read_tunnels(records, reads, routers, site, asked, recent),
        asyncio.gather(*(_with_control(records, reads, routers[edge]) for edge in asked)),
        asyncio.gather(*(records.interfaces(reads, edge, routers[edge].name) for edge in asked)),
        read_site_neighbors(records.manager, reads, routers, asked),
    )
    reads.require_any_answer()
    routers.health |= {device.system_ip: device for device in devices}
    samples = await _port_samples(records, reads, routers, tunnels, recent)
    site_ports = _ports([one for own in listed for one in own], samples, sig_tunnels, tunnels, routers, now)
    reads.note(
        Gap("rate", "disproved", f"{routers[one.edge].name} {color}")
        for one in site_ports.loads
        if (color := site_ports.colors.get(one.port))
        and load.exceeds(one.kbps, inventory.circuits.of(one.edge, color).mbps)
    )
    alarms = open_alarms.review(raised, routers, tunnels.own + tunnels.theirs, ports.failures(site_ports.states), now)
    reads.note(open_alarms.unconfirmed_gaps(alarms.unconfirmed, routers, site))
    episodes = await _from_statistics(records, reads, routers, site, tunnels, alarms.current, recent)
    rows = len(tunnels.own) + len(tunnels.theirs)
    problems = await in_bulk(rows, _problems, routers, site, tunnels, alarms.current, site_ports, routing.problems)
    problems = load.with_loads(_dated(problems, episodes), site_ports.loads, site_ports.colors, routers, asked)
    full = [one.system_ip for one in problems if one.side == "own_load" and one.system_ip]
    hour = Window(now - LONGEST_LAG, now)
    applications = await reads.get("apps", records.applications(full, hour), needed=True) if full else None

    def of_site(some: Sequence[Alarm]) -> list[Problem]:
        return [alarm_problem(alarm, routers) for alarm in some if set(routers.concerned(alarm)) & set(edges)]

    return SiteSurvey(
        site=site,
        site_name=routers.site_name(site),
        problems=worst_first(problems),
        routers=[_router(routers[edge], now) for edge in edges],
        circuits=circuit_states(tunnels.own, site_ports.loads, site_ports.colors, routers),
        alarms=of_site(alarms.current),
        applications=applications or (),
        others_alike=_others_alike(problems, alarms.current, routers, site),
        gaps=reads.gaps,
        old_alarms=of_site(alarms.outdated),
        ports_up=site_ports.up("wan", "lan"),
        sig_up=max(site_ports.up("sig"), sum(bool(one.up) for one in sig_tunnels)),
        unchecked=tuple(routing.unchecked),
    )


def _problems(
    routers: Routers, site: str, tunnels: SiteTunnels, alarms: list[Alarm], own: _Ports, routing: list[Problem]
) -> list[Problem]:
    every = tunnels.own + tunnels.theirs
    forwarding = still_forwarding(routers, tunnels.theirs, alarms)
    problems = current_problems(routers, every, alarms, site, own.problems + routing, own.colors, forwarding)
    isolated = isolated_sites(routers, every, Evidence.of(alarms, routers))
    if site in isolated:
        return [cutting_off(one, [site], routers) if one.side == "peer" and one.trouble else one for one in problems]
    return with_cut_off(problems, isolated, [*every, *(sample.tunnel for sample in tunnels.far)], routers)[0]


async def _from_statistics(
    records: Records,
    reads: Reads,
    routers: Routers,
    site: str,
    tunnels: SiteTunnels,
    alarms: list[Alarm],
    recent: Window,
) -> list[Problem]:
    """The statistics stand in for figures that a router did not give, and their episodes date a loss."""
    asked, best = list(tunnels.lives), fastest(tunnels.own)
    unmeasured = _unmeasured(tunnels.own, asked)
    reads.note(Gap("quality", "partial", f"{routers[edge].name} {color}") for edge, color in unmeasured if color)
    if not unmeasured and not any(tunnel.up and symptoms(tunnel, best) for tunnel in tunnels.own):
        return []
    own = await records.samples(reads, routers, asked, recent)

    def read() -> list[Problem]:
        samples = both_ends(own, tunnels.far)
        tunnels.own = _filled(tunnels.own, [one for one in latest(samples, recent.until) if one.edge in asked])
        return tunnel_episodes(samples, alarms, routers, site)

    return await in_bulk(len(own) + len(tunnels.far), read)


async def _with_control(records: Records, reads: Reads, device: Health) -> Health:
    """The health list has these counts too, so the router is asked only where it does not."""
    if device.control_up is not None and device.control:
        return device
    found = await reads.rows(
        "control", neighbors(records.manager, device.system_ip, "control"), device.name, needed=True
    )
    return (
        replace(device, control_up=sum(one.up is not False for one in found), control=len(found)) if found else device
    )


async def _port_samples(
    records: Records, reads: Reads, routers: Routers, tunnels: SiteTunnels, recent: Window
) -> list[PortSample]:
    if not tunnels.lives:
        return []
    own = reads.apart()
    read = statistics.port_samples(records.manager, [*tunnels.lives, *tunnels.peers], recent)
    samples = await own.rows("load", read, about=tunnels.lives)
    fresh = {one.load.edge for one in samples if one.load.window.until >= recent.until - LONGEST_LAG}
    reads.note(own.gaps or [Gap("load", "empty", routers[edge].name) for edge in tunnels.lives if edge not in fresh])
    return samples


def _ports(
    listed: list[Interface],
    samples: list[PortSample],
    sig_tunnels: Sequence[SigTunnel],
    tunnels: SiteTunnels,
    routers: Routers,
    now: float,
) -> _Ports:
    own = [sample for sample in samples if sample.load.edge in tunnels.lives]
    states = ports.port_states(listed, own, routers)
    colors: dict[load.Port, str] = {}
    for edge, live in tunnels.lives.items():
        known = [one for one in listed if one.edge == edge] or routers.inventory.interfaces_of(edge).values()
        colors |= ports.port_colors(known, {tunnel.color for tunnel in live.tunnels}, live.sources)
    wan = {(one.edge, one.name): one for one in listed if one.role == "wan"}
    instant = [Load(Window(now, now), one.edge, one.name, one.percent, one.kbps) for one in wan.values()]
    present = load.present(load.wan_loads(samples, routers), instant, now)
    loads = [load.rated(one, routers, colors.get(one.port), wan.get(one.port)) for one in present]
    erring = (replace(one, until=None) for one in ports.erring_ports(own, routers))
    down = ports.down_ports(states.values(), sig_tunnels, routers)
    return _Ports(states, colors, loads, [*down, *erring, *ports.half_duplex_ports(listed, routers)])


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


def _others_alike(
    problems: list[Problem], alarms: Sequence[Alarm], routers: Routers, site: str
) -> dict[str | None, int]:
    """For each color that is down here, at how many other sites it is."""
    sites: dict[str | None, set[str]] = {
        one.color: set() for one in problems if one.kind == "circuit_down" and one.color
    }
    for alarm in (alarm for alarm in alarms if alarm.plane == "control" and not alarm.suppressed):
        sites.get(alarm.color, set()).update(map(routers.site_of, routers.concerned(alarm)))
    return {color: len(alike - {site}) for color, alike in sites.items()}
