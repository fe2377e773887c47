"""Reads the list of routers and controllers. Only for a site are routers asked, and only why they last rebooted."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from wansleuth.facts.routers import RouterList
from wansleuth.investigation.reads import Reads, some
from wansleuth.investigation.records import MOST_ROUTERS, Records
from wansleuth.network.device import Device, Registration, Restarts
from wansleuth.network.health import Health
from wansleuth.network.history import Reboot, Window
from wansleuth.network.inventory import Inventory
from wansleuth.status import router_rows
from wansleuth.status.problem import Gap, Read, State
from wansleuth.status.router_rows import Concern, ReleaseFilter, RouterRow, Sort
from wansleuth.status.routers import Routers
from wansleuth.status.timeline import reboot_entries
from wansleuth.vmanage import logs, registry


@dataclass(frozen=True)
class RouterSurvey:
    """Every device that was asked about, before the list is filtered and sorted."""

    site: str | None
    site_name: str
    rows: list[RouterRow]
    unused_serials: int
    gaps: tuple[Gap, ...]

    def listed(self, release: ReleaseFilter | None, sort: Sort | None) -> RouterList:
        among = [row for row in self.rows if release is None or release.is_about(row)]
        rows = router_rows.in_order((row for row in among if release is None or release.takes(row)), sort)
        edges = [row for row in self.rows if not row.controller and row.system_ip]
        controllers = [row for row in self.rows if row.controller]
        return RouterList(
            site=self.site,
            site_name=self.site_name,
            state=self._state(rows, release, sort),
            routers=len(edges),
            controllers=len(controllers),
            count=len(rows),
            among=len(among),
            attention=sum(bool(row.concerns) for row in rows),
            expiring=len(router_rows.with_certificate_trouble(rows)),
            release=release,
            sort=sort,
            releases=router_rows.tallies(edges, lambda row: router_rows.short_release(row.release)),
            models=router_rows.tallies(edges, lambda row: row.model),
            controller_releases=router_rows.tallies(controllers, lambda row: row.release),
            unused_serials=self.unused_serials,
            rows=tuple(rows),
            gaps=self.gaps,
        )

    def _state(self, rows: list[RouterRow], release: ReleaseFilter | None, sort: Sort | None) -> State | None:
        kinds = {one.kind for row in rows for one in row.concerns}
        if release:
            return "inconclusive" if any(gap.read == "devices" for gap in self.gaps) else None
        if sort == "certificate" and kinds:
            about = kinds.intersection(router_rows.ABOUT_CERTIFICATES)
            return "fault" if "expired" in about else "degraded" if about else "inconclusive" if self.gaps else None
        if kinds:
            return "fault" if kinds & {"unreachable", "expired"} else "degraded"
        return "inconclusive" if self.gaps else "healthy"


async def survey_routers(records: Records, reads: Reads, inventory: Inventory, site: str | None) -> RouterSurvey:
    manager, now = records.manager, time.time()
    week = Window(now - router_rows.REBOOT_DAYS * 86400, now)
    about = Routers(inventory).edges(site) if site else None
    routers, devices, (registered, unclaimed), restarts, events = await asyncio.gather(
        records.routers(reads, inventory, site),
        reads.rows("devices", registry.devices(manager, site), needed=True, about=about),
        _registrations(records, reads, site),
        reads.rows("restarts", registry.restarts(manager), needed=True, about=about),
        reads.rows("events", logs.reboots(manager, week, about or ())),
    )
    reads.require_an_answer()
    routers.health = {health.system_ip: health for _, health in devices} | routers.health
    controllers = [] if site else [ip for ip, health in routers.health.items() if health.controller]
    every = [*routers.edges(site), *controllers]
    reasons = await _reboot_reasons(records, reads, routers, site)
    files = _Files(routers, devices, registered, restarts, now)
    this_week = Counter(one.system_ip for one in reboot_entries(events, (), every, week, routers))
    rows = [files.row(one, this_week[one], reasons.get(one)) for one in every]
    reads.note(_lacking(rows, {gap.read for gap in reads.gaps if gap.reason not in ("no_field", "new_word")}))
    if unclaimed > len(router_rows.with_certificate_trouble(rows)):
        reads.note([Gap("certificates", "incomplete")])
    waiting = [one for one in files.unmatched if one.name and site in (None, one.site)]
    rows += [_never_joined(one, routers) for one in waiting]
    unused = 0 if site else sum(not one.name for one in files.unmatched)
    return RouterSurvey(site, routers.site_name(site) if site else "", rows, unused, reads.gaps)


async def _registrations(records: Records, reads: Reads, site: str | None) -> tuple[list[Registration], int]:
    """And for the fabric, how many certificates the Manager itself warns of."""
    of_edges = reads.rows("certificates", registry.edge_registrations(records.manager), needed=True)
    if site:
        return await of_edges, 0
    edges, controllers, warnings = await asyncio.gather(
        of_edges,
        reads.rows("controller_certificates", registry.controller_registrations(records.manager), needed=True),
        reads.apart().rows("certificates", registry.certificate_warnings(records.manager)),
    )
    spare_ones = sum(bool(one.certificate_state) and not one.system_ip for one in edges)
    return edges + controllers, sum(warnings) - spare_ones


async def _reboot_reasons(records: Records, reads: Reads, routers: Routers, site: str | None) -> dict[str, Reboot]:
    asked = [edge for edge in routers.edges(site) if routers[edge].reachable][:MOST_ROUTERS] if site else []
    histories = await asyncio.gather(
        *(
            reads.rows("reboots", registry.reboots(records.manager, edge), routers[edge].name, needed=True)
            for edge in asked
        )
    )
    return {history[0].edge: history[0] for history in histories if history}


class _Files:
    """The Manager's lists, joined by system IP, or else by name or chassis."""

    def __init__(
        self,
        routers: Routers,
        devices: Sequence[tuple[Device, Health]],
        registered: Iterable[Registration],
        restarts: Iterable[Restarts],
        now: float,
    ) -> None:
        self._routers, self._now = routers, now
        self._devices = {device.system_ip: (device, health) for device, health in devices}
        self._restarts = {one.system_ip: one for one in restarts}
        known = {edge.uuid: ip for ip, edge in routers.inventory.edges.items() if edge.uuid}
        known |= {name: ip for ip in (*routers.edges(), *routers.health) for name in (routers[ip].name, ip)}
        self._registered: dict[str, Registration] = {}
        self.unmatched: list[Registration] = []
        # A router's replacement may wait in the list under the same name, with no certificate yet.
        for one in sorted(registered, key=lambda one: one.certificate_until is not None):
            if owner := known.get(one.system_ip) or known.get(one.chassis) or known.get(one.name):
                self._registered[owner] = one
            else:
                self.unmatched.append(one)

    def row(self, system_ip: str, reboots_this_week: int, last_reboot: Reboot | None) -> RouterRow:
        health = self._routers[system_ip]
        device, listed = self._devices.get(system_ip, (Device(system_ip, ""), health))
        registered = self._registered.get(system_ip, Registration(""))
        restarts = self._restarts.get(system_ip, Restarts(system_ip, None, None))
        row = RouterRow(
            device=health.name,
            site=None if health.controller else health.site,
            site_name="" if health.controller else self._routers.site_name(health.site),
            system_ip=system_ip,
            controller=health.controller,
            model=device.model or registered.model,
            serial=device.chassis or registered.chassis,
            board_serial=device.board_serial,
            release=health.release or listed.release,
            reachable=health.reachable,
            reboot_reason=last_reboot.reason if last_reboot else "",
            reboots=restarts.reboots,
            reboots_this_week=reboots_this_week,
            crashes=restarts.crashes,
            site_circuits=None if health.controller else self._circuits_at(health.site),
            certificate_until=registered.certificate_until,
        )
        # The figures of a router that is out of reach are its last, and would mislead.
        if health.reachable:
            booted_at = health.booted_at or listed.booted_at or (last_reboot and last_reboot.at) or None
            hours = booted_at and round(max(self._now - booted_at, 0) / 3600, 1)
            row = replace(row, booted_at=booted_at, uptime_hours=hours, cpu=health.cpu, memory=health.memory)
        concerns = router_rows.concerns_of(row, registered.certificate_state, registered.config_state, self._now)
        return replace(row, concerns=tuple(concerns))

    def _circuits_at(self, site: str) -> int | None:
        counts = [self._routers[edge].circuits for edge in self._routers.edges(site)]
        return None if None in counts else sum(filter(None, counts))


def _never_joined(one: Registration, routers: Routers) -> RouterRow:
    site_name, concerns = routers.site_name(one.site), (Concern("never_joined"),)
    return RouterRow(
        one.name, one.site or None, site_name, model=one.model, serial=one.chassis, reachable=False, concerns=concerns
    )


def _lacking(rows: Sequence[RouterRow], unread: set[Read]) -> list[Gap]:
    """A list that came, but leaves a device out, says nothing about that device."""
    undated = [row for row in rows if row.certificate_until is None]
    lacking: dict[Read, list[RouterRow]] = {
        "certificates": [row for row in undated if not row.controller],
        "controller_certificates": [row for row in undated if row.controller],
        "restarts": [row for row in rows if row.reachable and row.crashes is None],
        "devices": [row for row in rows if not row.release],
        "health": [row for row in rows if row.reachable and not row.controller and row.site_circuits is None],
    }
    return [
        Gap(read, "partial", some(row.device for row in own))
        for read, own in lacking.items()
        if own and read not in unread
    ]
