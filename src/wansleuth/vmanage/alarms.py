"""Alarms as types. A webhook's body and a row of `/alarms` have the same shape."""

from typing import Any

from wansleuth.network.alarm import Alarm
from wansleuth.vmanage import wire
from wansleuth.vmanage.devices import service_vpn
from wansleuth.vmanage.wire import Json

_STATE_KEYS = ("new-state", "new-admin-state", "cpu-status", "memory-status", "disk-status")
_MOST_CLEARS = 200
# In the year 2286. A later time is no time, and could not be printed.
_LAST_MILLISECOND = 1e13


def read_alarms(reply: Any) -> list[Alarm]:
    return list(filter(None, map(read_alarm, wire.rows(reply))))


def read_alarm(data: Any) -> Alarm | None:
    """None when the body is no alarm."""
    row = wire.record(data)
    uuid = wire.text(row.get("uuid"))
    # On TLOC, node and site alarms, `eventname` is the word "rulename".
    type = _first(row, "type", "rulename", "eventname")
    if not uuid or not type:
        return None
    values: Json = {key.replace("_", "-"): row.get(key) for key in ("system_ip", "host_name", "site_id")}
    for key in ("devices", "values_short_display", "values"):
        entry = next(filter(None, wire.records(row.get(key))), {})
        values |= {name: value for name, value in entry.items() if wire.text(value)}
    site = wire.identifier(values["site-id"]) or None
    # A site alarm's `devices` may list a router, but the alarm is not about it.
    of_a_site = site and type.lower() in ("site_down", "site_up")
    at = _seconds(row.get("entry_time"))
    return Alarm(
        uuid=uuid,
        type=type,
        title=_first(row, "message", "rule_name_display") or type,
        severity=wire.text(row.get("severity")),
        active=wire.flag(row.get("active")) is not False,
        system_ip=None if of_a_site else _first(values, "system-ip"),
        device=None if of_a_site else _first(values, "host-name"),
        site=site,
        vpn=service_vpn(values.get("vpn-id")),
        interface=_first(values, "if-name"),
        state=(_first(values, *_STATE_KEYS) or "").lower() or None,
        clears=tuple(filter(None, map(wire.text, wire.items(row.get("cleared_events"))[:_MOST_CLEARS]))),
        color=wire.color(_first(values, "local-color", "color")),
        peer=_first(values, "remote-system-ip"),
        name=wire.text(row.get("rule_name_display")),
        component=wire.text(row.get("component")),
        at=at,
        cleared_at=_seconds(row.get("cleared_time")) or (at if wire.text(row.get("cleared_by")) else None),
        part=_first(values, "filesystem", "tracker-name"),
        suppressed=wire.flag(row.get("suppressed")) is True,
    )


def _first(row: Json, *keys: str) -> str | None:
    return next(filter(None, (wire.text(row.get(key)) for key in keys)), None)


def _seconds(milliseconds: Any) -> float | None:
    number = wire.number(milliseconds)
    return number / 1000 if number and number < _LAST_MILLISECOND else None
