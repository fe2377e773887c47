"""The notes in which alarms are kept. Each site and outage has its own, so an alarm costs the same anywhere."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from wansleuth.investigation.locator import Request
from wansleuth.network.alarm import Alarm
from wansleuth.plain import dump, load
from wansleuth.report.alarms import background
from wansleuth.report.reply import Line
from wansleuth.report.wording import Words
from wansleuth.service.alarms.grouping import Overview
from wansleuth.service.alarms.incident import Incident
from wansleuth.service.alarms.outage import Outage
from wansleuth.service.alarms.site import Site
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

    async def overview(self) -> Overview:
        return load(Overview, await self._notes.get("alarms-overview") or {})

    async def sites(self, keys: Collection[str]) -> dict[str, Site]:
        """One for each key, empty if it has had no alarm."""
        found = await self._found("alarms-site:", keys)
        return {key: load(Site, found.get(key, {})) for key in keys}

    async def all_sites(self) -> list[Site]:
        return [load(Site, saved) for saved in (await self._notes.with_prefix("alarms-site:")).values()]

    async def outages(self, ids: Collection[str]) -> dict[str, Outage]:
        """One that has been pruned is left out."""
        return {id: load(Outage, saved) for id, saved in (await self._found("alarms-outage:", ids)).items()}

    async def device_sites(self, system_ips: Collection[str]) -> dict[str, str]:
        """The site that each device's earlier alarms were filed under."""
        return await self._found("alarms-device:", system_ips)

    async def save(
        self,
        overview: Overview,
        *,
        sites: Mapping[str, Site] = {},
        outages: Mapping[str, Outage] = {},
        devices: Mapping[str, str] = {},
        topics: Mapping[str, Topic] = {},
    ) -> None:
        """Writes all in one transaction. It also notes in the overview when each site and outage is next due."""
        for key, site in sites.items():
            _set_due(overview.due, key, [incident.due_at() for incident in site.incidents])
        for id, outage in outages.items():
            _set_due(overview.outages_due, id, [outage.due_at()])
        await self._notes.put_many(
            {"alarms-overview": dump(overview), "alarms-due": overview.due_at()}
            | {f"alarms-site:{key}": dump(site) for key, site in sites.items()}
            | {f"alarms-outage:{id}": dump(outage) for id, outage in outages.items()}
            | {f"alarms-device:{system_ip}": site for system_ip, site in devices.items()}
            | {f"alarms-topic:{root}": dump(topic) for root, topic in topics.items()}
        )

    async def topic(self, conversation: str) -> Topic:
        """It is empty for a thread that no alarm began."""
        return load(Topic, await self._notes.get(f"alarms-topic:{conversation}") or {})

    async def _found(self, prefix: str, keys: Collection[str]) -> dict[str, Any]:
        found = await self._notes.get_many([prefix + key for key in keys])
        return {key.removeprefix(prefix): value for key, value in found.items()}


def _set_due(due: dict[str, float], key: str, times: list[float | None]) -> None:
    due.pop(key, None)
    if known := [at for at in times if at is not None]:
        due[key] = min(known)
