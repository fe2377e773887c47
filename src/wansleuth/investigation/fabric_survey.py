"""Reads how the fabric is now, from the Manager's own records. No router is asked."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wansleuth.facts.status import FabricStatus
from wansleuth.investigation.reads import Reads
from wansleuth.investigation.records import Records, some
from wansleuth.investigation.site_survey import RECENT_SECONDS
from wansleuth.network.alarm import Alarm
from wansleuth.network.health import Tunnel, fits
from wansleuth.network.history import LONGEST_LAG, Sample, Window
from wansleuth.network.inventory import Inventory
from wansleuth.status.episodes import tunnel_episodes
from wansleuth.status.fabric import controller_problems, grouped
from wansleuth.status.now import current_problems
from wansleuth.status.problem import DOWN, POOR, Gap, Problem, state_of, worst_first
from wansleuth.status.routers import Routers
from wansleuth.vmanage import health
from wansleuth.vmanage.query import FULL_PAGE

_MOST_ROWS = 10


@dataclass(frozen=True)
class FabricSurvey:
    """`problems` has each site's own, before those that many share are made one."""

    sites: int
    problems: list[Problem]
    gaps: tuple[Gap, ...]

    def status(self, color: str | None = None, without: str | None = None) -> FabricStatus:
        """Trouble on another color still shows, after that of the color asked for."""
        found = [one for one in self.problems if without is None or one.site != without]
        problems = sorted(worst_first(grouped(found)), key=lambda one: not fits(one.color or color, color))
        return FabricStatus(
            state_of(problems, self.gaps),
            self.sites - (without is not None),
            len({one.site for one in found if one.site and one.trouble}),
            color,
            tuple(problems[:_MOST_ROWS]),
            max(len(problems) - _MOST_ROWS, 0),
            self.gaps,
        )


async def survey_fabric(records: Records, reads: Reads, inventory: Inventory) -> FabricSurvey:
    now = time.time()
    routers, alarms = await asyncio.gather(
        records.routers(reads, inventory, None), records.open_alarms(reads, inventory)
    )
    reads.require_an_answer()
    tunnels, samples = await asyncio.gather(
        _sessions(records, reads, routers),
        reads.get("statistics", records.fabric_samples(routers, Window(now - RECENT_SECONDS, now)), needed=True),
    )
    problems, gaps = await asyncio.to_thread(_assess, routers, tunnels, samples or [], alarms, now)
    reads.note(gaps)
    return FabricSurvey(len({routers.site_of(edge) for edge in routers.edges()}), problems, reads.gaps)


async def _sessions(records: Records, reads: Reads, routers: Routers) -> list[Tunnel]:
    """Read only if some may be down, and all may fit one page. Otherwise alarms and counts must do."""
    devices = [routers[edge] for edge in routers.edges()]
    if all(device.sessions_down == 0 for device in devices):
        return []
    if sum(device.sessions or 2 * len(devices) for device in devices) > FULL_PAGE:
        return []
    stored = await reads.get("sessions", health.stored_sessions(records.manager), needed=True) or []
    # A multi-tenant Manager may name a router by an address of its own.
    return [replace(tunnel, edge=edge.system_ip) for tunnel in stored if (edge := routers.inventory.edge(tunnel.edge))]


def _assess(
    routers: Routers, tunnels: list[Tunnel], samples: list[Sample], alarms: Sequence[Alarm], now: float
) -> tuple[list[Problem], list[Gap]]:
    problems = current_problems(routers, tunnels, alarms)
    down = {(one.system_ip, one.color) for one in problems if one.kind in DOWN}
    fresh = {sample.tunnel.edge for sample in samples if sample.window.until >= now - LONGEST_LAG}
    fresh_and_up = {edge for edge in fresh if routers[edge].reachable}
    problems += [
        one
        for one in tunnel_episodes(samples, alarms, routers)
        if one.kind in POOR
        and one.until is None
        and one.system_ip in fresh_and_up
        and (one.system_ip, one.color) not in down
    ]
    reachable = (routers[edge] for edge in routers.edges() if routers[edge].reachable)
    silent = [one.name for one in reachable if one.system_ip not in fresh and one.sessions_up != 0]
    gaps = (
        [Gap("statistics", "partial" if fresh else "stale", some(silent) if fresh else "")]
        if samples and silent
        else []
    )
    return [*problems, *controller_problems(routers, alarms)], gaps
