"""Stores alarms as they come, and folds them into incidents and outages in batches."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from wansleuth.investigation.locator import Locator
from wansleuth.network.alarm import Alarm
from wansleuth.network.inventory import Edge, Inventory
from wansleuth.network.schedule import Schedules
from wansleuth.plain import dump, load
from wansleuth.service.alarms.announcer import Announcer
from wansleuth.service.alarms.check import LANE, Report
from wansleuth.service.alarms.grouping import Overview
from wansleuth.service.alarms.incident import QUIET_SECONDS
from wansleuth.service.alarms.outage import Label, Outage
from wansleuth.service.alarms.records import Records
from wansleuth.service.alarms.site import Site
from wansleuth.service.alarms.timeline import Arrival
from wansleuth.service.posting import short
from wansleuth.service.presence import Replica, SoleProcess
from wansleuth.store.inbox import Inbox, Item
from wansleuth.vmanage.errors import ManagerError

log = logging.getLogger(__name__)

_BATCH = 1000
# Webhooks are acknowledged in between.
_ALARMS_AT_A_STRETCH = 50
# For the first inventory, which has the site of an alarm that names only a router. No line waits longer than this.
_INVENTORY_SECONDS = 1
_GROUPING_SECONDS = 5
_TAKE_OVER_SECONDS = 10


def item_of(arrival: Arrival, at: float) -> Item:
    """An alarm has the same id by webhook and in the Manager's list, so it counts once."""
    return Item(short(f"{arrival.alarm.uuid} {arrival.alarm.active}"), dump(arrival), at)


class Alarms:
    def __init__(
        self,
        inbox: Inbox,
        presence: SoleProcess | Replica,
        records: Records,
        announcer: Announcer,
        locator: Locator,
        is_hub: Callable[[Edge], bool],
        schedules: Schedules,
    ) -> None:
        self._inbox, self._presence, self._records = inbox, presence, records
        self._announcer, self._locator, self._is_hub = announcer, locator, is_hub
        self._schedules, self._look_at = schedules, 0.0

    async def accept(self, alarm: Alarm, at: float) -> bool:
        """Returns once the alarm is stored, or raises StoreError. Housekeeping is taken, and starts nothing."""
        if not alarm.housekeeping:
            await self._inbox.store(LANE, item_of(Arrival(alarm), at))
        return True

    async def work(self) -> None:
        """Folds in what has come, and posts what is due. One replica does so at a time."""
        if not (await self._inbox.pending(LANE, 1) or await self._is_due()):
            return
        async with self._presence.holding(LANE) as held:
            if not held:
                return
            self._look_at = 0
            overview, muted = await self._records.overview(), await self._schedules.muted_sites()
            while items := await self._inbox.pending(LANE, _BATCH):
                await self._fold(overview, items, muted)
                await self._inbox.done(items)
                if len(items) < _BATCH:
                    break
            await self._announcer.announce(overview, muted)
            self._look_at = self._next_look(overview.due_at())

    async def _is_due(self) -> bool:
        if time.time() < self._look_at:
            return False
        self._look_at = self._next_look(await self._records.due_at())
        return self._look_at <= time.time()

    def _next_look(self, due_at: float | None) -> float:
        """Only another replica can have made something due that we do not know of, and it posts that itself."""
        latest = time.time() + _TAKE_OVER_SECONDS
        return latest if due_at is None else min(due_at, latest)

    async def _fold(self, overview: Overview, items: list[Item], muted: Collection[str]) -> None:
        seen, overview.folded = set(overview.folded), [item.id for item in items]
        items = [item for item in items if item.id not in seen]
        reports = [load(Report, item.body["report"]) for item in items if "report" in item.body]
        unmuted = {item.body["unmuted"] for item in items if "unmuted" in item.body} - set(muted)
        items = [item for item in items if "alarm" in item.body]
        arrivals = [load(Arrival, item.body) for item in items]
        filed = await self._records.device_sites({one.alarm.system_ip for one in arrivals if one.alarm.system_ip})
        unplaced = {one.alarm.system_ip for one in arrivals if not one.alarm.site} - {None, *filed}
        inventory = await self._inventory(_INVENTORY_SECONDS if unplaced else 0)
        overview.usual.fabric_sites = len(inventory.sites) or overview.usual.fabric_sites
        devices = dict(filed)
        arrivals = [_at_its_site(one, item.at, inventory, devices) for one, item in zip(arrivals, items, strict=True)]
        moved = {system_ip: site for system_ip, site in devices.items() if system_ip not in filed}

        began = min((item.at for item in items), default=time.time())
        keys = {_key(one.alarm) for one in arrivals} | moved.keys() | set(moved.values())
        keys |= {report.site for report in reports if report.site} | unmuted
        if overview.may_group(len(arrivals), began):
            keys |= overview.lone.keys()
        sites = await self._records.sites(keys)
        ids = _outages_of(sites, began) | {overview.taking_in(began), *(report.outage for report in reports)}
        outages = await self._records.outages(list(filter(None, ids)))
        for system_ip, site in moved.items():
            _move(overview, sites, outages, system_ip, site)

        label = partial(self._label, inventory, sites)
        await _add_all(list(zip(arrivals, items, strict=True)), overview, sites, outages, label, muted)
        for key in unmuted:
            sites[key].release()
        for report in reports:
            report.apply(sites, outages, time.time())
        parts = [(one.began_at, key, one.outage) for key, site in sites.items() for one in site.incidents if one.outage]
        for _, key, id in sorted(parts):
            if id in outages:
                outages[id].update(key, sites[key], label(key), max((item.at for item in items), default=began))
        new_devices = {system_ip: site for system_ip, site in devices.items() if filed.get(system_ip) != site}
        await self._records.save(overview, sites=sites, outages=outages, devices=new_devices)

    async def _inventory(self, seconds: float) -> Inventory:
        locator = self._locator
        if locator.known() is None and seconds:
            with suppress(ManagerError, TimeoutError):
                await asyncio.wait_for(locator.inventory(), seconds)
        return locator.known() or Inventory()

    def _label(self, inventory: Inventory, sites: dict[str, Site], key: str) -> Label:
        edges = inventory.sites.get(key, [])
        names = [name for edge in edges for name in (edge.site_name, edge.name)]
        names += [incident.first.device or "" for incident in sites[key].incidents]
        # A site that nobody has named is called SITE_42.
        name = next((name for name in names if name and name != f"SITE_{key}"), "")
        return Label(f"{key} ({name})" if name and name != key else key, any(map(self._is_hub, edges)))


async def _add_all(
    arrivals: list[tuple[Arrival, Item]],
    overview: Overview,
    sites: dict[str, Site],
    outages: dict[str, Outage],
    label: Callable[[str], Label],
    muted: Collection[str],
) -> None:
    """A batch from the Manager's list may span hours, so bursts are looked for as its time goes by."""
    group = partial(overview.group, sites, outages, label)
    grouped_at = previous_at = arrivals[0][1].at if arrivals else time.time()
    for number, (arrival, item) in enumerate(arrivals):
        if number % _ALARMS_AT_A_STRETCH == 0:
            await asyncio.sleep(0)
        if abs(item.at - grouped_at) > _GROUPING_SECONDS:
            group(previous_at)
            grouped_at = item.at
        key, previous_at = _key(arrival.alarm), item.at
        running = [id for id, outage in outages.items() if not outage.ended]
        incident = sites[key].add(arrival, item.id, item.at, running)
        if incident and not incident.outage and key not in muted:
            overview.lone[key] = incident.id, item.at
    group(previous_at)


def _at_its_site(arrival: Arrival, at: float, inventory: Inventory, devices: dict[str, str]) -> Arrival:
    """`devices` has each known device's site, and learns this one's."""
    alarm = arrival.alarm
    if edge := inventory.edge(alarm.system_ip or ""):
        alarm = replace(alarm, site=edge.site, device=edge.name, system_ip=edge.system_ip)
    site = alarm.site or devices.get(alarm.system_ip or "")
    if site and arrival.alarm.system_ip:
        devices[arrival.alarm.system_ip] = site
    return replace(arrival, alarm=replace(alarm, site=site, at=alarm.at or at))


def _outages_of(sites: dict[str, Site], now: float) -> set[str | None]:
    """Those that an alarm at these sites can still change."""
    incidents = (incident for site in sites.values() for incident in site.incidents)
    return {one.outage for one in incidents if one.is_open or now - one.last_at < QUIET_SECONDS}


def _key(alarm: Alarm) -> str:
    return alarm.site or alarm.system_ip or alarm.device or "unknown"


def _move(overview: Overview, sites: dict[str, Site], outages: dict[str, Outage], system_ip: str, site: str) -> None:
    """Alarms that came while their device's site was unknown join that site's, where their recoveries will go."""
    device = sites[system_ip]
    if not device.incidents:
        del sites[system_ip]
        return
    merged = sorted(sites[site].incidents + device.incidents, key=lambda incident: incident.began_at)
    sites[site], sites[system_ip] = Site(merged, sites[site].history | device.history), Site()
    if lone := overview.lone.pop(system_ip, None):
        overview.lone.setdefault(site, lone)
    for outage in outages.values():
        outage.members.pop(system_ip, None)
