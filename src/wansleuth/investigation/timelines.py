"""Reads the Manager's logs for a window, and joins them with the statistics into one timeline."""

import asyncio
import math
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace

from wansleuth.investigation.reads import Reads
from wansleuth.investigation.records import Records
from wansleuth.investigation.zoom import sharpen_episodes
from wansleuth.network.alarm import Alarm
from wansleuth.network.history import PERIOD, Drop, Reboot, Sample, Window
from wansleuth.network.inventory import Inventory
from wansleuth.network.overlay import Change
from wansleuth.status import open_alarms, timeline
from wansleuth.status.episodes import tunnel_episodes
from wansleuth.status.load import Port
from wansleuth.status.problem import Problem
from wansleuth.status.routers import Routers
from wansleuth.vmanage import logs

# An alarm that began this long before a window, and ended inside it, is still found.
_ALARMS_BEFORE = 86400


@dataclass(frozen=True)
class Logs:
    alarms: list[Alarm]
    events: list[Drop | Reboot]
    changes: list[Change]


def runs_to_now(window: Window) -> bool:
    return time.time() - window.until < PERIOD


def open_ended(window: Window) -> Window:
    """A window that ends now takes in whatever is dated later, since a router's clock may be fast too."""
    return Window(window.since, math.inf) if time.time() - window.until < 120 else window


async def read_logs(
    records: Records,
    reads: Reads,
    inventory: Inventory,
    window: Window,
    site: str | None,
    *,
    events: bool = True,
    changes: bool = True,
) -> Logs:
    manager, edges, window = records.manager, Routers(inventory).edges(site) if site else [], open_ended(window)
    earlier = Window(window.since - _ALARMS_BEFORE, window.until)
    alarms, active, found_events, found_changes = await asyncio.gather(
        reads.rows("alarms", logs.alarms(manager, earlier, edges), about=edges or None),
        records.active_alarms(reads, inventory, site),
        reads.rows("events", logs.events(manager, window, edges)) if events else asyncio.sleep(0, []),
        reads.rows("audit", logs.changes(manager, window)) if changes else asyncio.sleep(0, []),
    )
    return Logs(alarms + active, found_events, found_changes)


async def timeline_of(
    records: Records,
    reads: Reads,
    found: Logs,
    samples: list[Sample],
    window: Window,
    routers: Routers,
    site: str | None,
    failed_ports: Mapping[Port, bool],
) -> list[Problem]:
    faults = await _faults(records, reads, found.alarms, window, routers, site, failed_ports)
    peers = timeline.peers_of(samples)
    reboots = [event for event in found.events if isinstance(event, Reboot)]
    told = timeline.alarm_entries(faults, peers, routers, site)
    told += timeline.reboot_entries(reboots, found.alarms, routers.edges(site), open_ended(window), routers)
    episodes = timeline.without_repeats(await asyncio.to_thread(tunnel_episodes, samples, faults, routers, site), told)
    episodes = await sharpen_episodes(records, reads, episodes, samples, window, routers)
    if runs_to_now(window):
        told += timeline.strain_entries(faults, routers, site)
    else:
        episodes = [
            replace(one, until=window.until, later=True) if one.since and not one.until else one for one in episodes
        ]
    # Outages at other sites account for the tunnels that were lost here.
    outages = told + timeline.alarm_entries(faults, peers, routers, None) if site else told
    drops = [event for event in found.events if isinstance(event, Drop)]
    flaps = timeline.flap_entries(drops, outages + episodes, peers, routers, site)
    return [*told, *episodes, *flaps, *timeline.change_entries(found.changes, routers, site)]


async def _faults(
    records: Records,
    reads: Reads,
    alarms: list[Alarm],
    window: Window,
    routers: Routers,
    site: str | None,
    ports: Mapping[Port, bool],
) -> list[Alarm]:
    """A fault that has no end on record lasts until now only if the live data agrees. Otherwise it is a moment."""

    def reviewed(rows: list[Alarm]) -> tuple[list[Alarm], open_alarms.AlarmReview]:
        faults = timeline.faults_in(rows, open_ended(window))
        return faults, open_alarms.review(
            [one for one in faults if not one.cleared_at], routers, (), ports, time.time()
        )

    faults, review = reviewed(alarms)
    # The log was read for the window alone, and a recovery may lie before or after it.
    early = [one for one in review.current + review.unconfirmed if (one.at or 0) < window.since - _ALARMS_BEFORE]
    late = [] if runs_to_now(window) else [one for one in faults if not one.cleared_at and one not in early]
    if recoveries := await records.recoveries(reads, early + late, routers, site):
        faults, review = reviewed(alarms + recoveries)
    before = [one for one in review.unconfirmed if (one.at or 0) < window.since]
    reads.note(open_alarms.unconfirmed_gaps(before, routers, site))
    raised_within = [one for one in (*review.outdated, *review.unconfirmed) if (one.at or 0) >= window.since]
    ended = [one for one in faults if one.cleared_at] + [replace(one, cleared_at=one.at) for one in raised_within]
    return sorted(ended + review.current, key=lambda alarm: alarm.at or 0)
