"""The Manager's logs over a window: alarms, events and the audit log. Each read also says whether it got them all."""

from collections.abc import Collection, Iterator

from wansleuth.network.alarm import Alarm
from wansleuth.network.health import Tunnel
from wansleuth.network.history import Drop, Reboot, Window
from wansleuth.network.overlay import Change
from wansleuth.vmanage import wire
from wansleuth.vmanage.alarms import read_alarms
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.devices import read_changes
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.query import FULL_PAGE, among, during, last_hours, moment, search
from wansleuth.vmanage.wire import Json

_ACTIVE = {"field": "active", "type": "boolean", "operator": "equal", "value": ["true"]}
_TEN_YEARS = 10 * 365 * 24
_EVENTS = ("bfd-state-change", "system-reboot-issued", "system-reboot-complete")


async def active_alarms(manager: Manager) -> tuple[list[Alarm], bool]:
    """However old. A Manager may look back only half an hour unless told, or may refuse to look back so far."""
    try:
        rows = await search(manager, "/alarms", _ACTIVE, last_hours(_TEN_YEARS))
    except ManagerError as error:
        if error.trouble != "refused" and error.status != 500:
            raise
        rows = await search(manager, "/alarms", _ACTIVE)
    return read_alarms(rows), len(rows) < FULL_PAGE


async def alarms(manager: Manager, window: Window, edges: Collection[str]) -> tuple[list[Alarm], bool]:
    """The whole fabric's, as a site's alarm has no system IP and a router's may have no site. Too many: the edges'."""
    rows = await search(manager, "/alarms", during(window))
    if len(rows) >= FULL_PAGE and edges:
        rows = await search(manager, "/alarms", during(window), among("system_ip", edges))
    return read_alarms(rows), len(rows) < FULL_PAGE


async def events(manager: Manager, window: Window, edges: Collection[str]) -> tuple[list[Drop | Reboot], bool]:
    only = among("system_ip", edges) if edges else among("eventname", _EVENTS)
    rows = await search(manager, "/event", during(window), only)
    return [event for event in read_events(rows) if window.overlaps(event.at, event.at)], len(rows) < FULL_PAGE


def read_events(rows: list[Json]) -> Iterator[Drop | Reboot]:
    for row in rows:
        at, edge = moment(row.get("entry_time")), wire.text(row.get("system_ip"))
        name, details = wire.text(row.get("eventname")).lower(), _details(row.get("details"))
        if not at or not edge:
            continue
        if name == "bfd-state-change" and details.get("new-state", "").lower() == "down":
            color, far = (wire.color(details.get(key)) or "" for key in ("local-color", "remote-color"))
            yield Drop(at, Tunnel(edge, color, details.get("remote-system-ip", ""), far, up=False))
        elif "reboot" in name and "abort" not in name:
            yield Reboot(at, edge, details.get("reboot-reason", ""))


def _details(value: object) -> dict[str, str]:
    """`key=value; key=value`, which can be longer than `wire.text` keeps."""
    pairs = (part.partition("=") for part in value.split(";")) if isinstance(value, str) else ()
    return {key.strip(): wire.text(text) for key, _, text in pairs}


async def changes(manager: Manager, window: Window) -> tuple[list[Change], bool]:
    rows = await search(manager, "/auditlog", during(window))
    # A change made while the question was on its way is no less recent.
    return [one for one in read_changes(rows) if window.overlaps(one.at - 60, one.at)], len(rows) < FULL_PAGE
