"""The Manager's lists of all its devices: models, serial numbers, certificates and restarts."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from wansleuth.network.device import Device, Registration, Restarts
from wansleuth.network.health import Health
from wansleuth.network.history import Reboot
from wansleuth.vmanage import wire
from wansleuth.vmanage.client import Manager, if_supported, listing
from wansleuth.vmanage.health import read_health
from wansleuth.vmanage.listing import Listing, Shape, cut_short
from wansleuth.vmanage.query import moment
from wansleuth.vmanage.wire import Json

_DEVICE = Shape(texts=("host-name", "version", "device-model", "uuid"), optional=("device-model", "uuid"))
_REGISTERED = Shape(texts=("configStatusMessage",), optional=("configStatusMessage",))
_COUNTERS = Shape(texts=("system-ip",), numbers=("rebootCount", "crashCount"))
_REBOOT = Shape(numbers=("reload-time-date|reboot_date_time-date",), texts=("reload-desc|reboot_reason",))
_SUMMARY = ("invalid", "warning", "revoked")
_SYSTEM_IPS = ("local-system-ip", "system-ip", "configuredSystemIP", "deviceIP")


async def devices(manager: Manager, site: str | None) -> Listing[tuple[Device, Health]]:
    reply = listing(await manager.session.get("/device", {"site-id": site} if site else None))
    rows = manager.clock.corrected(wire.rows(reply))
    pairs = [(_device(row, health.system_ip), health) for row in rows for health in read_health([row])]
    return Listing(pairs, not cut_short(reply), _DEVICE.doubts(rows))


def _device(row: Json, system_ip: str) -> Device:
    role = wire.text(row.get("personality") or row.get("device-type")).lower()
    chassis, board_serial = wire.text(row.get("uuid")), wire.text(row.get("board-serial"))
    return Device(system_ip, role, _model(row.get("device-model")), chassis, board_serial)


def _model(value: object) -> str:
    """The Manager puts `vedge-` before the name of every edge's model."""
    name = wire.text(value)
    return name.removeprefix("vedge-") if name[len("vedge-") :][:1].isupper() else name


async def edge_registrations(manager: Manager) -> Listing[Registration]:
    """The first list came with 20.18."""
    reply = await if_supported(manager.session.get("/certificate/data/vedge/list"))
    if not wire.rows(reply):
        reply = listing(await manager.session.get("/system/device/vedges"))
    found = read_registrations(manager, reply)
    return replace(found, doubts=_REGISTERED.doubts(row for row in wire.rows(reply) if row.get("reachability")))


async def controller_registrations(manager: Manager) -> Listing[Registration]:
    return read_registrations(manager, listing(await manager.session.get("/certificate/stats/detail")))


def read_registrations(manager: Manager, reply: object) -> Listing[Registration]:
    """`serialNumber` is never read: for a device that has not joined it is the token with which anyone could."""
    found = [
        Registration(
            chassis=wire.text(row.get("uuid")),
            name=wire.text(row.get("host-name")),
            system_ip=manager.system_ip(next(filter(None, (wire.text(row.get(key)) for key in _SYSTEM_IPS)), "")),
            site=wire.identifier(row.get("site-id")),
            model=_model(row.get("deviceModel")),
            certificate_until=moment(row.get("expirationDateLong")) or _date(wire.text(row.get("expirationDate"))),
            certificate_state=_unless(row, "validity", "valid") or _unless(row, "expirationStatus", "normal"),
            config_state=_unless(row, "configStatusMessage", "in sync"),
        )
        for row in wire.rows(reply)
    ]
    return Listing(found, not cut_short(reply))


def _unless(row: Json, key: str, usual: str) -> str:
    word = wire.text(row.get(key))
    return "" if word.lower() == usual else word


def _date(text: str) -> float | None:
    with suppress(ValueError):
        return datetime.strptime(text, "%b %d %H:%M:%S %Y %Z").replace(tzinfo=UTC).timestamp()
    return None


async def certificate_warnings(manager: Manager) -> Listing[int]:
    """How many certificates the Manager itself calls invalid, revoked or about to end."""
    rows = wire.rows(listing(await manager.session.get("/certificate/stats/summary")))
    counts = [sum(wire.integer(row.get(key)) or 0 for key in _SUMMARY) for row in rows]
    return Listing(counts, True, Shape(numbers=_SUMMARY).doubts(rows))


async def restarts(manager: Manager) -> Listing[Restarts]:
    reply = listing(await manager.session.get("/device/counters"))
    rows = wire.rows(reply)
    counts = [
        Restarts(
            manager.system_ip(wire.text(row.get("system-ip"))),
            wire.integer(row.get("rebootCount")),
            wire.integer(row.get("crashCount")),
        )
        for row in rows
    ]
    return Listing(counts, not cut_short(reply), _COUNTERS.doubts(rows))


async def reboots(manager: Manager, system_ip: str) -> Listing[Reboot]:
    """From the router, newest first. The severity `abnormal` is no crash: a factory reset has it too."""
    rows = wire.rows(await manager.live("reboothistory", system_ip))
    found = [
        Reboot(at, system_ip, wire.text(row.get("reload-desc") or row.get("reboot_reason")))
        for row in rows
        if (at := moment(row.get("reload-time-date") or row.get("reboot_date_time-date")))
    ]
    return Listing(sorted(found, key=lambda one: -one.at), True, _REBOOT.doubts(rows))
