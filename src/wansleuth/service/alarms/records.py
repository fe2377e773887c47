"""The notes in which alarms are kept, and those of format 1, which are read until their site next alarms."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from wansleuth.investigation.locator import Request
from wansleuth.network.alarm import Alarm
from wansleuth.plain import dump, load
from wansleuth.report.alarms import background
from wansleuth.report.reply import Line
from wansleuth.report.wording import Words
from wansleuth.service.alarms.incident import Incident, Site
from wansleuth.service.alarms.outage import Board
from wansleuth.service.alarms.thread import Thread
from wansleuth.store.notes import Notes


@dataclass(frozen=True)
class Topic:
    """What a follow-up in an alarm's thread is about: the place, and lines that tell of the alarms."""

    subject: Request | None = None
    lines: tuple[Line, ...] = ()

    @classmethod
    def of(cls, incident: Incident, words: Words) -> "Topic":
        line = background(incident.first, incident.began_at, (incident.raised, incident.cleared), incident.open, words)
        return cls(place(next(iter(incident.open), incident.first)), (line,))


def place(alarm: Alarm) -> Request | None:
    return Request(alarm.site, alarm.vpn) if alarm.site else None


class Records:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes

    async def due_at(self) -> float | None:
        at: float | None = await self._notes.get("alarms-due")
        return at

    async def board(self) -> Board:
        return load(Board, await self._notes.get("alarms-board") or {})

    async def sites(self, keys: Collection[str]) -> dict[str, Site]:
        """One for each key, empty if it has had no alarm."""
        found = await self._found("alarms-site:", keys)
        sites = {key: load(Site, found.get(key, {})) for key in keys}
        old_ids = await self._found("site:", sites.keys() - found.keys())
        old = await self._found("incident:", old_ids.values())
        return sites | {key: Site([_of_format_1(old[id])]) for key, id in old_ids.items() if id in old}

    async def device_sites(self, system_ips: Collection[str]) -> dict[str, str]:
        """The site that each device's earlier alarms were filed under."""
        return await self._found("alarms-device:", system_ips)

    async def save(
        self,
        board: Board,
        sites: Mapping[str, Site],
        *,
        devices: Mapping[str, str] = {},
        topics: Mapping[str, Topic] = {},
    ) -> None:
        """All or nothing. It also notes on the board when each of these sites is next due."""
        for key, site in sites.items():
            board.due.pop(key, None)
            if times := [at for incident in site.incidents if (at := incident.due_at()) is not None]:
                board.due[key] = min(times)
        await self._notes.put_many(
            {"alarms-board": dump(board), "alarms-due": board.due_at()}
            | {f"alarms-site:{key}": dump(site) for key, site in sites.items()}
            | {f"alarms-device:{system_ip}": site for system_ip, site in devices.items()}
            | {f"alarms-topic:{root}": dump(topic) for root, topic in topics.items()}
        )

    async def topic(self, conversation: str, words: Words) -> Topic:
        """Empty for a thread that no alarm began."""
        keys = f"alarms-topic:{conversation}", f"alarm-thread:{conversation}"
        topic, old_id = map((await self._notes.get_many(keys)).get, keys)
        if not topic and old_id and (old := await self._notes.get(f"incident:{old_id}")):
            return Topic.of(_of_format_1(old), words)
        return load(Topic, topic or {})

    async def _found(self, prefix: str, keys: Collection[str]) -> dict[str, Any]:
        found = await self._notes.get_many([prefix + key for key in keys])
        return {key.removeprefix(prefix): value for key, value in found.items()}


def _of_format_1(saved: dict[str, Any]) -> Incident:
    """It kept the first alarm whole, and of the others only a topic and a tunnel."""
    first, told = load(Alarm, saved["first"]), [topic for topic, _ in saved.get("told", [])]
    faults = []
    for uuid, (topic, tunnel) in saved.get("open", {}).items():
        type, system_ip, interface = (None if word == "None" else word for word in topic.rsplit(" ", 2))
        color, _, peer = tunnel.partition(" ")
        fault = replace(
            first, uuid=uuid, system_ip=system_ip, interface=interface, color=color or None, peer=peer or None
        )
        faults.append(fault if type == first.type else replace(fault, type=type or "", title=type or "", state=None))
    # Its recoveries were told but not kept, so once one was, what is still open cannot be known.
    if any(topic.split()[0].endswith("_up") for topic in told):
        faults = []
    # The plane of a TLOC, node or site alarm is known only from its title.
    faults = [fault for fault in faults if fault.plane or not fault.type.endswith("_down")]
    return Incident(
        saved["id"],
        first,
        saved.get("began_at", 0),
        saved.get("last_at", 0),
        alarms=faults,
        raised=saved.get("alarms", 0),
        cleared=saved.get("cleared", 0),
        thread=Thread(saved.get("root"), posts=len(told)),
        told=sorted({fault.subject for fault in faults}) or None,
        check="done" if saved.get("checked") else "none",
    )
