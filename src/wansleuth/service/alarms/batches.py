"""Stores alarms as they come, and folds them into incidents and outages in batches."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from wansleuth.investigation.locator import Locator
from wansleuth.network.alarm import Alarm
from wansleuth.network.inventory import Edge, Inventory
from wansleuth.plain import dump, load
from wansleuth.service.alarms.announcer import Announcer
from wansleuth.service.alarms.check import LANE, Report
from wansleuth.service.alarms.incident import Site
from wansleuth.service.alarms.outage import Board, Label
from wansleuth.service.alarms.records import Records
from wansleuth.service.durable import Durable, Json
from wansleuth.service.posting import short
from wansleuth.store.inbox import Inbox, Item
from wansleuth.vmanage.errors import ManagerError

log = logging.getLogger(__name__)

_BATCH = 1000
# Webhooks are acknowledged in between.
_ALARMS_AT_A_STRETCH = 50
# For the first inventory, which has the site of an alarm that names only a router. No line waits longer than this.
_INVENTORY_SECONDS = 1


class Alarms:
    def __init__(
        self,
        inbox: Inbox,
        durable: Durable,
        records: Records,
        announcer: Announcer,
        locator: Locator,
        is_hub: Callable[[Edge], bool],
    ) -> None:
        self._inbox, self._presence, self._records = inbox, durable.presence, records
        self._announcer, self._locator, self._is_hub = announcer, locator, is_hub
        durable.define("alarm", self._take_over)

    async def accept(self, alarm: Alarm, at: float) -> bool:
        """Returns once the alarm is stored, or raises StoreError. Housekeeping is taken, and starts nothing."""
        if not alarm.housekeeping:
            await self._inbox.store(LANE, Item(short(f"{alarm.uuid} {alarm.active}"), {"alarm": dump(alarm)}, at))
        return True

    async def work(self) -> None:
        """Folds in what has come, and posts what is due. One replica does so at a time."""
        due_at = await self._records.due_at()
        if (due_at is None or due_at > time.time()) and not await self._inbox.pending(LANE, 1):
            return
        async with self._presence.holding(LANE) as held:
            if not held:
                return
            board = await self._records.board()
            while items := await self._inbox.pending(LANE, _BATCH):
                await self._fold(board, items)
                await self._inbox.done(items)
                if len(items) < _BATCH:
                    break
            await self._announcer.announce(board)

    async def _take_over(self, given: Json) -> None:
        """Format 1 ran a workflow for each alarm, and may have left some unfinished."""
        await self.accept(load(Alarm, given["alarm"]), given["at"])

    async def _fold(self, board: Board, items: list[Item]) -> None:
        seen, board.folded = set(board.folded), [item.id for item in items]
        items = [item for item in items if item.id not in seen]
        given = [(load(Alarm, item.body["alarm"]), item) for item in items if "alarm" in item.body]
        reports = [load(Report, item.body["report"]) for item in items if "report" in item.body]
        filed = await self._records.device_sites({alarm.system_ip for alarm, _ in given if alarm.system_ip})
        unplaced = any(alarm.system_ip and not alarm.site and alarm.system_ip not in filed for alarm, _ in given)
        inventory = await self._inventory(_INVENTORY_SECONDS if unplaced else 0)

        devices, alarms = dict(filed), []
        for alarm, item in given:
            edge = inventory.edge(alarm.system_ip or "")
            at_site = edge.site if edge else alarm.site or devices.get(alarm.system_ip or "")
            if at_site and alarm.system_ip:
                devices[alarm.system_ip] = at_site
            placed = replace(alarm, site=at_site, device=edge.name if edge else alarm.device, at=alarm.at or item.at)
            alarms.append((placed, item))
        moved = {system_ip: site for system_ip, site in devices.items() if system_ip not in filed}
        keys = {_key(alarm) for alarm, _ in alarms} | {report.site for report in reports if report.site}
        sites = await self._records.sites(keys | board.lone.keys() | moved.keys() | set(moved.values()))
        for system_ip, site in moved.items():
            _move(board, sites, system_ip, site)

        for number, (alarm, item) in enumerate(alarms):
            if number % _ALARMS_AT_A_STRETCH == 0:
                await asyncio.sleep(0)
            key = _key(alarm)
            incident = sites[key].add(alarm, item.id, item.at, board.ended(sites[key]))
            if incident and not incident.outage:
                board.lone[key] = incident.id, item.at
        for report in reports:
            report.apply(board, sites, time.time())
        board.group(sites, partial(self._label, inventory, sites), items[-1].at if items else time.time())
        new_devices = {system_ip: site for system_ip, site in devices.items() if filed.get(system_ip) != site}
        await self._records.save(board, sites, devices=new_devices)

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


def _key(alarm: Alarm) -> str:
    return alarm.site or alarm.system_ip or alarm.device or "unknown"


def _move(board: Board, sites: dict[str, Site], system_ip: str, site: str) -> None:
    """Alarms that came while their device's site was unknown join that site's, where their recoveries will go."""
    if not sites[system_ip].incidents:
        del sites[system_ip]
        return
    merged = sites[site].incidents + sites[system_ip].incidents
    sites[site], sites[system_ip] = Site(sorted(merged, key=lambda incident: incident.began_at)), Site()
    if lone := board.lone.pop(system_ip, None):
        board.lone.setdefault(site, lone)
    for outage in board.outages:
        outage.members.pop(system_ip, None)
