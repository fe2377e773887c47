"""The Manager's logs over a window: alarms, events and the audit log."""

import time
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from wansleuth.network.alarm import Alarm
from wansleuth.network.health import Tunnel
from wansleuth.network.history import Drop, Reboot, Window
from wansleuth.network.overlay import Change
from wansleuth.vmanage import wire
from wansleuth.vmanage.alarms import read_alarms
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.devices import read_changes
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.listing import Listing, Shape
from wansleuth.vmanage.query import among, during, last_hours, moment, search
from wansleuth.vmanage.wire import Json

_TEN_YEARS = 10 * 365 * 24
_EVENTS = ("bfd-state-change", "system-reboot-issued", "system-reboot-complete")
_MOST_FILTERED_DEVICES = 500
_ALARM = Shape(texts=("uuid", "type|rulename|eventname", "rule_name_display"), numbers=("entry_time",))
_EVENT = Shape(texts=("eventname", "system_ip"), numbers=("entry_time",))
_BFD_EVENT = Shape(words={"new-state": ("up", "down", "init")})
_PORT_EVENT = Shape(texts=("if-name",), words={"new-state": ("up", "down")})
_AUDIT_ENTRY = Shape(texts=("logmessage", "loguser"), numbers=("entry_time",), optional=("logmessage", "loguser"))


def _active(value: str) -> Json:
    return {"field": "active", "type": "boolean", "operator": "equal", "value": [value]}


async def active_alarms(manager: Manager) -> Listing[Alarm]:
    """However old. A Manager may look back only half an hour unless told, or may refuse to look back so far."""
    try:
        found = await search(manager, "/alarms", _active("true"), last_hours(_TEN_YEARS))
    except ManagerError as error:
        if error.trouble != "refused" and error.status != 500:
            raise
        found = await search(manager, "/alarms", _active("true"))
    return _alarms(manager, found)


async def recoveries(manager: Manager, faults: Sequence[Alarm]) -> Listing[Alarm]:
    """The inactive rows that may end these faults. The Manager often leaves a fault active after its recovery."""
    now = time.time()
    oldest = min(alarm.at or now for alarm in faults)
    names = {name for alarm in faults for name in (alarm.name, alarm.name.replace("_Down", "_Up"))}
    devices = {alarm.system_ip or "" for alarm in faults}
    rules = [_active("false"), during(Window(oldest - 600, now), manager)]
    if "" not in names:
        rules.append(among("rule_name_display", sorted(names)))
    if "" not in devices and len(devices) <= _MOST_FILTERED_DEVICES:
        rules.append(among("system_ip", manager.addresses(sorted(devices))))
    return _alarms(manager, await search(manager, "/alarms", *rules))


async def alarms(manager: Manager, window: Window, edges: Collection[str]) -> Listing[Alarm]:
    """The whole fabric's, as a site's alarm has no system IP and a router's may have no site. Too many: the edges'."""
    found = await search(manager, "/alarms", during(window, manager))
    if edges and not found.complete:
        own = await search(manager, "/alarms", during(window, manager), among("system_ip", manager.addresses(edges)))
        found = Listing(own.rows + found.rows, own.complete)
    return _alarms(manager, found)


def _alarms(manager: Manager, found: Listing[Json]) -> Listing[Alarm]:
    alarms = [
        replace(alarm, system_ip=manager.system_ip(alarm.system_ip)) if alarm.system_ip else alarm
        for alarm in read_alarms(found.rows)
    ]
    return Listing(alarms, found.complete, _ALARM.doubts(found.rows))


async def events(manager: Manager, window: Window, edges: Collection[str]) -> Listing[Drop | Reboot]:
    only = among("system_ip", manager.addresses(edges)) if edges else among("eventname", _EVENTS)
    found = await search(manager, "/event", during(window, manager), only)
    rows = [row | {"system_ip": manager.system_ip(wire.text(row.get("system_ip")))} for row in found.rows]
    about_bfd = (row | details_of(row) for row in rows if row.get("eventname") == "bfd-state-change")
    within = [event for event in read_events(rows) if window.overlaps(event.at, event.at)]
    return Listing(within, found.complete, _EVENT.doubts(rows) + _BFD_EVENT.doubts(about_bfd))


async def reboots(manager: Manager, window: Window, edges: Collection[str]) -> Listing[Reboot]:
    found = await _named_events(manager, window, edges, _EVENTS[1:])
    return Listing([one for one in read_events(found.rows) if isinstance(one, Reboot)], found.complete, found.doubts)


async def port_drops(manager: Manager, window: Window, edges: Collection[str]) -> Listing[tuple[str, str]]:
    """The router and the port, once for each time that a port went down."""
    found = await _named_events(manager, window, edges, ("interface-state-change",))
    rows = [row | details_of(row) for row in found.rows]
    drops = [(row["system_ip"], wire.text(row.get("if-name"))) for row in rows if row.get("new-state") == "down"]
    return Listing(drops, found.complete, found.doubts + _PORT_EVENT.doubts(rows))


async def _named_events(
    manager: Manager, window: Window, edges: Collection[str], names: Collection[str]
) -> Listing[Json]:
    only = [among("system_ip", manager.addresses(edges))] if edges else []
    found = await search(manager, "/event", during(window, manager), among("eventname", names), *only)
    rows = [
        row | {"system_ip": manager.system_ip(wire.text(row.get("system_ip")))}
        for row in found.rows
        if row.get("eventname") in names and (moment(row.get("entry_time")) or window.since) >= window.since
    ]
    return Listing(rows, found.complete, _EVENT.doubts(found.rows))


def read_events(rows: list[Json]) -> Iterator[Drop | Reboot]:
    for row in rows:
        at, edge = moment(row.get("entry_time")), wire.text(row.get("system_ip"))
        name, details = wire.text(row.get("eventname")).lower(), details_of(row)
        if not at or not edge:
            continue
        if name == "bfd-state-change" and details.get("new-state", "").lower() == "down" and not _is_birth(details):
            color, far = (wire.color(details.get(key)) or "" for key in ("local-color", "remote-color"))
            yield Drop(at, Tunnel(edge, color, wire.text(details.get("remote-system-ip")), far, up=False))
        elif "reboot" in name and "abort" not in name:
            yield Reboot(at, edge, wire.text(details.get("reboot-reason")))


def _is_birth(details: dict[str, str]) -> bool:
    """A new session first logs `down` with no reason, and `up` a moment later."""
    return details.get("flap-reason", "").lower() == "na" and not wire.flag(details.get("deleted"))


def details_of(event: Json) -> dict[str, str]:
    """`key=value; key=value`, which can be longer than `wire.text` keeps."""
    text = event.get("details")
    pairs = (part.partition("=") for part in text.split(";")) if isinstance(text, str) else ()
    return {key.strip(): value.strip() for key, _, value in pairs}


async def changes(manager: Manager, window: Window) -> Listing[Change]:
    found = await search(manager, "/auditlog", during(window, manager))
    # A change made while the question was on its way is no less recent.
    within = [one for one in read_changes(found.rows) if window.overlaps(one.at - 60, one.at)]
    return Listing(within, found.complete, _AUDIT_ENTRY.doubts(found.rows))
