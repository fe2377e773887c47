"""The Manager's store of each router's configs, and who pushed one. No router is asked."""

import json
from typing import Any

from wansleuth.network.config_change import Version
from wansleuth.network.history import Window
from wansleuth.network.inventory import Edge
from wansleuth.vmanage import wire
from wansleuth.vmanage.client import Manager, if_supported, listing
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.policies import quoted
from wansleuth.vmanage.query import during, last_hours, moment, search

_HISTORY = "/device/history/config"
FULL_HISTORY = 1000
# A push and its version are seconds apart. The wider window is only for a row that names the version.
_PUSH_SECONDS, _AUDIT_SECONDS = 120, 900
_OTHER_BUSINESS = ("user", "nwpi", "stream", "tools", "certificate", "software")


async def versions(manager: Manager, edge: Edge) -> list[Version]:
    """Newest first."""
    reply = await manager.session.get(_HISTORY, {"deviceId": manager.device_id(edge.system_ip)})
    own = {"", edge.system_ip, edge.device_id}
    found = [Version(one.id, edge.system_ip, one.at) for one in _versions(manager, reply) if one.system_ip in own]
    return sorted(found, key=lambda version: -version.at)


async def recent_versions(manager: Manager, any_edge: Edge, hours: int) -> list[Version]:
    """Every router's, newest first. The call wants a device, and ignores it. A full page lacks the oldest."""
    query = {
        "query": {"condition": "AND", "rules": [last_hours(hours)]},
        "fields": ["entry_time", "config_id", "system_ip"],
        "size": FULL_HISTORY,
    }
    params = {"deviceId": manager.device_id(any_edge.system_ip), "query": json.dumps(query)}
    found = _versions(manager, await manager.session.get(_HISTORY, params))
    newest_first = sorted(found, key=lambda version: -version.at)
    if len(found) >= FULL_HISTORY and found != newest_first:
        raise ManagerError("too_large", "the history is cut short, and not at its oldest end")
    return newest_first


def _versions(manager: Manager, reply: Any) -> list[Version]:
    found = []
    for row in manager.clock.corrected(wire.rows(listing(reply))):
        id, at = wire.text(row.get("config_id")), moment(row.get("entry_time"))
        if not id or at is None:
            raise ManagerError("malformed", "a stored version has no id or no time")
        found.append(Version(id, wire.text(row.get("system_ip")), at))
    return found


async def version_text(manager: Manager, version: Version) -> str:
    """It holds secrets, so it must go to `shown_lines` and nowhere else."""
    rows = wire.listed(await manager.session.get(f"{_HISTORY}/{quoted(version.id)}")) or []
    # The row is in a list of its own.
    row = next((one for item in rows for one in wire.records(item if isinstance(item, list) else [item])), {})
    if not isinstance(text := row.get("configuration"), str):
        raise ManagerError("malformed", "the Manager has no text of that version")
    return text


async def version_texts(manager: Manager, old: Version, new: Version) -> tuple[str, str]:
    """They hold secrets too."""
    reply = await if_supported(
        manager.session.get(f"{_HISTORY}/diff/list", {"config_id1": old.id, "config_id2": new.id})
    )
    texts = {key: value for row in wire.rows(reply) for key, value in row.items() if isinstance(value, str)}
    if texts.keys() >= {"config_1", "config_2"}:
        return texts["config_1"], texts["config_2"]
    return await version_text(manager, old), await version_text(manager, new)


async def author(manager: Manager, edge: Edge, version: Version) -> str | None:
    """None unless the audit log ties the version to one person. A version does not name its user."""
    window = Window(version.at - _AUDIT_SECONDS, version.at + _AUDIT_SECONDS)
    rows = (await search(manager, "/auditlog", during(window, manager))).rows
    named = [row for row in rows if wire.record(row.get("auditextras")).get("config_id_1") == version.id]
    near = [row for row in rows if _may_be_the_push(row, edge, version)]
    users = {wire.text(row.get("loguser")) for row in named or near} - {"", "system"}
    return users.pop() if len(users) == 1 else None


def _may_be_the_push(row: wire.Json, edge: Edge, version: Version) -> bool:
    """A row that names another version is another push."""
    return (
        wire.text(row.get("logdeviceid")) in filter(None, (edge.system_ip, edge.device_id))
        and abs((moment(row.get("entry_time")) or 0) - version.at) <= _PUSH_SECONDS
        and wire.text(row.get("logmodule")).lower() not in _OTHER_BUSINESS
        and not wire.record(row.get("auditextras")).get("config_id_1")
    )
