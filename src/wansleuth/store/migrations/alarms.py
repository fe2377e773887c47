"""Format 1 kept a note for each incident, and format 2 kept all outages in one note."""

import time
from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, delete, insert, or_, select

from wansleuth.network.alarm import Alarm, decisive
from wansleuth.plain import load
from wansleuth.store.database import notes

Json = dict[str, Any]

_PREFIXES_OF_FORMAT_1 = ("incident:", "site:", "alarm:", "alarm-thread:")


def convert_incidents(connection: Connection, notifications: list[Json]) -> None:
    """`notifications` are all that format 1 received, as far as they are still stored."""
    saved = connection.scalars(select(notes.c.value).where(notes.c.key.startswith("incident:"))).all()
    by_uuid = {alarm.uuid: alarm for alarm in map(_alarm, notifications) if alarm.active}
    recoveries: dict[str, list[Alarm]] = {}
    for alarm in map(_alarm, notifications):
        if not alarm.open:
            recoveries.setdefault(_site_key(alarm), []).append(alarm)
    for old in sorted(saved, key=lambda old: old.get("began_at", 0)):
        first = _alarm(old["first"])
        key = f"alarms-site:{_site_key(first)}"
        incidents = (_get(connection, key) or {}).get("incidents", [])
        # Format 2 converted a site's latest incident when that site next alarmed.
        if all(incident["id"] != old["id"] for incident in incidents):
            incidents.append(_incident(old, first, by_uuid, recoveries.get(_site_key(first), [])))
            _put(connection, key, {"incidents": sorted(incidents, key=lambda incident: incident["began_at"])})
        if old.get("root") and not _get(connection, f"alarms-topic:{old['root']}"):
            _put(connection, f"alarms-topic:{old['root']}", _topic(first, old.get("began_at", 0)))
    if saved:
        connection.execute(delete(notes).where(or_(*map(notes.c.key.startswith, _PREFIXES_OF_FORMAT_1))))


def split_board(connection: Connection) -> None:
    if (board := _get(connection, "alarms-board")) is None:
        return
    outages = board.pop("outages", [])
    for outage in outages:
        _put(connection, f"alarms-outage:{outage['id']}", outage)
    if outages:
        board |= {"latest": [outages[-1]["id"], outages[-1]["began_at"]], "burst_at": outages[-1].get("joined_at", 0)}
        # The service works out for itself whether one has something to post.
        board["outages_due"] = {outage["id"]: 0 for outage in outages}
        _put(connection, "alarms-due", 0)
    _put(connection, "alarms-overview", board)
    connection.execute(delete(notes).where(notes.c.key == "alarms-board"))


def _incident(old: Json, first: Alarm, by_uuid: dict[str, Alarm], recoveries: list[Alarm]) -> Json:
    """Format 1 did not see that a `tloc_up` ends a `tloc_down`, so it calls faults open that are not.

    A fault stays open unless its recovery is found. The Manager's list of alarms settles the others later.
    """
    faults = [
        by_uuid.get(uuid) or _remembered(first, uuid, topic, tunnel, old.get("began_at", 0))
        for uuid, (topic, tunnel) in old.get("open", {}).items()
    ]
    subjects = {fault.subject for fault in faults}
    alarms = decisive([*faults, *(recovery for recovery in recoveries if recovery.subject in subjects)])
    if not recoveries and old.get("cleared", 0) >= old.get("alarms", 0):
        alarms = []
    return {
        "id": old["id"],
        "first": old["first"],
        "began_at": old.get("began_at", 0),
        "last_at": old.get("last_at", 0),
        "alarms": [asdict(alarm) for alarm in alarms or [replace(first, active=False)]],
        "raised": old.get("alarms", 0),
        "cleared": old.get("cleared", 0),
        "thread": {"root": old.get("root"), "posts": len(old.get("told", []))},
        "told": sorted({alarm.subject for alarm in alarms if alarm.open}),
        "check": "done",
    }


def _remembered(first: Alarm, uuid: str, topic: str, tunnel: str, at: float) -> Alarm:
    """The incident kept its first alarm whole, and of the others only a topic and a tunnel."""
    type, system_ip, interface = (None if word == "None" else word for word in topic.rsplit(" ", 2))
    color, _, peer = tunnel.partition(" ")
    where = {"system_ip": system_ip, "interface": interface, "color": color or None, "peer": peer or None}
    fault = _alarm(asdict(first) | where | {"uuid": uuid, "at": at, "active": True})
    return fault if type == first.type else replace(fault, type=type or "", title=type or "", state=None)


def _topic(first: Alarm, began_at: float) -> Json:
    """Format 1 spoke of alarms in English and in UTC."""
    when = datetime.fromtimestamp(began_at, UTC).strftime("%Y-%m-%d %H:%M UTC")
    where = ", ".join(filter(None, [first.site and f"site {first.site}", first.device, first.color, first.interface]))
    line = {"label": "Alarm", "text": f"{when} {first.severity} alarm ({where}): {first.title}."}
    return {"subject": {"site": first.site, "vpn": first.vpn} if first.site else None, "lines": [line]}


def _alarm(saved: Json) -> Alarm:
    return load(Alarm, saved)


def _site_key(alarm: Alarm) -> str:
    return alarm.site or alarm.system_ip or alarm.device or "unknown"


def _get(connection: Connection, key: str) -> Any:
    return connection.scalar(select(notes.c.value).where(notes.c.key == key))


def _put(connection: Connection, key: str, value: object) -> None:
    connection.execute(delete(notes).where(notes.c.key == key))
    connection.execute(insert(notes).values(key=key, value=value, updated_at=time.time()))
