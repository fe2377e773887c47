"""Reads how the fabric is now, from the Manager's own records. No router is asked."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass

from wansleuth.facts.status import FabricStatus
from wansleuth.investigation.fabric_ports import FabricPorts, read_fabric_ports
from wansleuth.investigation.reads import Reads, some
from wansleuth.investigation.records import Records
from wansleuth.investigation.site_survey import RECENT_SECONDS
from wansleuth.network.alarm import Alarm
from wansleuth.network.health import Tunnel, fits
from wansleuth.network.history import LONGEST_LAG, PERIOD, Sample, Window
from wansleuth.network.inventory import Inventory
from wansleuth.status import load, open_alarms
from wansleuth.status.blame import Evidence
from wansleuth.status.cut_off import isolated_sites, with_cut_off, with_own_cut_off
from wansleuth.status.episodes import latest, tunnel_episodes
from wansleuth.status.fabric import controller_problems, grouped
from wansleuth.status.now import current_problems, still_forwarding
from wansleuth.status.problem import DOWN, POOR, Gap, Problem, state_of, worst_first
from wansleuth.status.routers import Routers
from wansleuth.vmanage import health
from wansleuth.vmanage.query import FULL_PAGE

_MOST_ROWS = 10
_MOST_LOST = 50


@dataclass(frozen=True)
class FabricSurvey:
    """`problems` has each site's own, before those that many share are made one. `cut_off` sites have no tunnel."""

    sites: int
    problems: list[Problem]
    gaps: tuple[Gap, ...]
    cut_off: set[str]
    coarse: bool
    old_alarms: int
    data_until: float | None

    def status(self, color: str | None = None, without: str | None = None) -> FabricStatus:
        """Trouble on another color still shows, after that of the color asked for."""
        found = [one for one in self.problems if without is None or one.site != without]
        problems = sorted(worst_first(grouped(found)), key=lambda one: not fits(one.color or color, color, one.carrier))
        return FabricStatus(
            state_of(problems, self.gaps),
            self.sites - (without is not None),
            len({one.site for one in found if one.site and one.trouble} | self.cut_off - {without}),
            color,
            tuple(problems[:_MOST_ROWS]),
            max(len(problems) - _MOST_ROWS, 0),
            self.gaps,
            self.coarse,
            self.old_alarms,
            self.data_until,
        )


async def survey_fabric(records: Records, reads: Reads, inventory: Inventory) -> FabricSurvey:
    now = time.time()
    recent = Window(now - RECENT_SECONDS, now)
    routers, raised = await asyncio.gather(
        records.routers(reads, inventory, None), records.open_alarms(reads, inventory, None)
    )
    reads.require_any_answer()
    tunnels, samples, ports, bgp_down = await asyncio.gather(
        _sessions(records, reads, routers),
        records.fabric_samples(reads, routers, recent),
        read_fabric_ports(records, reads, routers, raised, recent),
        records.stored_bgp_down(reads, inventory),
    )
    reached = [tunnel for tunnel in tunnels if routers[tunnel.edge].reachable]
    alarms = open_alarms.review(raised, routers, reached, ports.failures, now)
    witnesses = reached or await _heard_since_lost(records, reads, routers, alarms.current, recent)
    forwarding = still_forwarding(routers, witnesses, alarms.current)
    problems, cut_off = await asyncio.to_thread(_assess, routers, tunnels, samples, alarms.current, ports, forwarding)
    reads.note([*_unmeasured(routers, samples, now), *open_alarms.unconfirmed_gaps(alarms.unconfirmed, routers, None)])
    reads.note(_doubted_neighbors(bgp_down, problems, routers))
    return FabricSurvey(
        sites=len({routers.site_of(edge) for edge in routers.edges()}),
        problems=problems,
        gaps=reads.gaps,
        cut_off=cut_off,
        coarse=any(sample.overall for sample in samples),
        old_alarms=len(alarms.outdated),
        data_until=_measured_until(routers, samples, now),
    )


async def _sessions(records: Records, reads: Reads, routers: Routers) -> list[Tunnel]:
    """Read only if some may be down, and all may fit one page. Otherwise alarms and counts must do."""
    devices = [routers[edge] for edge in routers.edges()]
    if all(device.sessions_down == 0 and device.reachable for device in devices):
        return []
    if sum(device.sessions or 2 * len(devices) for device in devices) > FULL_PAGE:
        if uncounted := [one.name for one in devices if one.reachable and one.sessions_down is None]:
            reads.note([Gap("sessions", "partial", some(uncounted))])
        return []
    own = reads.apart()
    stored = await own.rows("sessions", health.stored_sessions(records.manager), needed=True)
    reads.note(own.gaps)
    if any(gap.reason == "truncated" for gap in own.gaps):
        return []
    if stored and all(one.up for one in stored) and any(one.reachable and one.sessions_down for one in devices):
        reads.note([Gap("sessions", "incomplete")])
    return [tunnel for tunnel in stored if routers[tunnel.edge].site]


async def _heard_since_lost(
    records: Records, reads: Reads, routers: Routers, alarms: Sequence[Alarm], recent: Window
) -> list[Tunnel]:
    """The peers' tunnels to routers that are out of reach, where statistics from after the loss have them."""
    silent = Evidence.of(alarms, routers).silent
    lost_at = {
        edge: alarm.at
        for alarm in alarms
        if alarm.plane == "control" and not alarm.color and alarm.at
        for edge in routers.concerned(alarm)
        if not routers[edge].reachable and (edge, "") not in silent
    }
    if not lost_at:
        return []
    far = await records.far_samples(reads.apart(), routers, list(lost_at)[:_MOST_LOST], recent)
    since = [one for one in far if one.tunnel.peer and one.window.since > lost_at[one.tunnel.edge] + PERIOD]
    return [tunnel.turned() for tunnel in latest(since, recent.until)]


def _assess(
    routers: Routers,
    tunnels: list[Tunnel],
    samples: list[Sample],
    alarms: Sequence[Alarm],
    ports: FabricPorts,
    forwarding: dict[str, list[str]],
) -> tuple[list[Problem], set[str]]:
    problems = current_problems(routers, tunnels, alarms, None, ports.problems, ports.colors, forwarding)
    down = {(one.system_ip, one.color) for one in problems if one.kind in DOWN}
    fresh = {edge for edge in _fresh(samples, time.time()) if routers[edge].reachable}
    poor = [
        one
        for one in tunnel_episodes(samples, alarms, routers)
        if one.kind in POOR and one.until is None and one.system_ip in fresh and (one.system_ip, one.color) not in down
    ]
    problems += load.with_full_links(poor, ports.full, ports.colors, routers)
    isolated = isolated_sites(routers, tunnels, Evidence.of(alarms, routers))
    problems, cut_off = with_cut_off(problems, isolated, tunnels or (sample.tunnel for sample in samples), routers)
    problems = with_own_cut_off(problems, set(isolated) - cut_off, routers)
    return [*problems, *controller_problems(routers, alarms)], cut_off


def _doubted_neighbors(down: set[str], problems: Sequence[Problem], routers: Routers) -> list[Gap]:
    """Only the router knows whether the Manager's copy still holds, and the fabric's status asks none."""
    told = {one.system_ip for one in problems if one.alarm.lower().startswith("bgp")}
    edges = sorted({edge for edge in down if routers[edge].site and routers[edge].reachable} - told)
    return [Gap("bgp", "listed_down", some(routers[edge].name for edge in edges))] if edges else []


def _fresh(samples: Sequence[Sample], now: float) -> set[str]:
    return {sample.tunnel.edge for sample in samples if sample.window.until >= now - LONGEST_LAG}


def _measured_until(routers: Routers, samples: Sequence[Sample], now: float) -> float | None:
    """A record may cover the minutes before its time, so only the start of each router's last one is sure.

    An average over the whole window does not tell where its data ends, and a router with nothing recent is a gap.
    """
    ends: dict[str, float] = {}
    for sample in (sample for sample in samples if not sample.overall and routers[sample.tunnel.edge].reachable):
        ends[sample.tunnel.edge] = max(ends.get(sample.tunnel.edge, 0), sample.window.since)
    return min((end for end in ends.values() if end + PERIOD >= now - LONGEST_LAG), default=None)


def _unmeasured(routers: Routers, samples: Sequence[Sample], now: float) -> list[Gap]:
    fresh, reachable = _fresh(samples, now), (routers[edge] for edge in routers.edges() if routers[edge].reachable)
    silent = [one.name for one in reachable if one.system_ip not in fresh and one.sessions_up != 0]
    if not (samples and silent):
        return []
    return [Gap("statistics", "partial", some(silent)) if fresh else Gap("statistics", "stale")]
