"""From an alarm to a thread in the alert room, and for the data plane to a look at what it affects."""

import time
from contextlib import suppress
from dataclasses import asdict, replace

from wansleuth.agents.lookups import tunnels
from wansleuth.agents.replies import trouble
from wansleuth.agents.state import dump, load
from wansleuth.agents.visit import Desk
from wansleuth.diagnosis.finding import BLOCKS, Diagnosis
from wansleuth.investigation.investigator import trace_name
from wansleuth.investigation.locator import Request
from wansleuth.investigation.slots import CannotTrace
from wansleuth.network.alarm import Alarm
from wansleuth.network.slot import Claim
from wansleuth.network.trace import Scope
from wansleuth.report.handover import moment
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words
from wansleuth.service.durable import Durable, Json
from wansleuth.service.incidents import QUIET_SECONDS, Incident, with_alarm
from wansleuth.service.posting import Address, Poster, Posting, short
from wansleuth.service.watches import unprompted
from wansleuth.store.notes import Notes
from wansleuth.vmanage.errors import ManagerError

_COOL_DOWN_SECONDS = 900
_TRACE_SECONDS = 45
_MOST_TUNNEL_LINES = 5
# A message can be edited ten times, so the first one's count is brought up to date only at these.
_COUNTS_SHOWN = (2, 3, 4, 5, 10, 25, 50, 200, 1000)


class Alarms:
    def __init__(
        self, desk: Desk, durable: Durable, poster: Poster, notes: Notes, room: str, hourly_traces: int
    ) -> None:
        self._desk, self._durable, self._poster, self._notes = desk, durable, poster, notes
        self._room, self._hourly_traces, self._words = room, hourly_traces, Words("en")
        durable.define("alarm", self._run)
        durable.define("alarm_check", self._run_check)

    async def accept(self, alarm: Alarm, at: float) -> None:
        """Returns once the alarm is stored. One partition, because a site is known only after a look-up."""
        id = f"alarm-{short(f'{alarm.uuid} {alarm.active}')}"
        await self._durable.enqueue("alarm", id, "alarms", {"alarm": dump(alarm), "at": at})

    async def _run(self, given: Json) -> None:
        found = await self._durable.step(self._place, load(Alarm, given["alarm"]), given["at"], name="place")
        alarm, before = load(Alarm, found["alarm"]), load(Incident, found["incident"])
        after = with_alarm(before, alarm, given["at"])
        if after.told != before.told or not after.root:
            id = await self._poster.deliver(Address(self._room, after.root), Posting(self._line(alarm)))
            after = replace(after, root=after.root or id)
        await self._durable.step(self._save, after, alarm, name="save")
        if after.checked and not before.checked:
            job = {"alarm": dump(alarm), "root": after.root}
            await self._durable.enqueue("alarm_check", f"check-{after.id}", after.id, job)

    async def _place(self, alarm: Alarm, at: float) -> Json:
        with suppress(ManagerError):
            edge = (await self._desk.investigator.locator.inventory()).edges.get(alarm.system_ip or "")
            alarm = replace(alarm, site=edge.site, device=edge.name) if edge else alarm
        cleared = [await self._notes.get(f"alarm:{uuid}") for uuid in (alarm.uuid, *alarm.clears[:20])]
        id = next(filter(None, cleared), None) or await self._notes.get(_site_key(alarm))
        saved = await self._notes.get(f"incident:{id}")
        # However late a clearing alarm comes, it belongs to the thread of the alarm that it clears.
        ongoing = saved and (any(cleared) or at - saved.get("last_at", 0) < QUIET_SECONDS)
        return {"alarm": dump(alarm), "incident": saved if ongoing else dump(Incident(short(alarm.uuid), alarm))}

    async def _save(self, incident: Incident, alarm: Alarm) -> None:
        await self._notes.put(f"incident:{incident.id}", dump(incident))
        if alarm.active:
            await self._notes.put(_site_key(alarm), incident.id)
            await self._notes.put(f"alarm:{alarm.uuid}", incident.id)
        if incident.root:
            await self._notes.put(f"alarm-thread:{incident.root}", incident.id)
        if incident.root and incident.total in _COUNTS_SHOWN:
            count = Line("", _count(incident, self._words))
            await self._poster.edit(
                Address(self._room), incident.root, replace(self._line(incident.first), lines=(count,))
            )

    def _line(self, alarm: Alarm) -> Reply:
        return Reply(_announcement(alarm, self._words))

    async def _run_check(self, given: Json) -> None:
        address = Address(self._room, given["root"])
        posting = await self._durable.step(self._check, load(Alarm, given["alarm"]), address, name="check")
        await self._poster.deliver(address, load(Posting, posting))

    async def _check(self, alarm: Alarm, address: Address) -> Json:
        words, lines = self._words, list[Line]()
        try:
            lines = await self._state(alarm)
            traced = await self._trace(alarm, address)
        except (ManagerError, CannotTrace) as error:
            traced = trouble(error, words).headline
        if isinstance(traced, str):
            return dump(Posting(Reply(words("alarm.checked"), (*lines, Line("", traced)))))
        await self._notes.put(f"news:{address.conversation}", dump(traced))
        blocked = any(cause.kind in BLOCKS for cause in traced.causes[:1])
        reply = unprompted(traced, "alarm.unrelated" if blocked else "alarm.impact", self._desk, words).reply
        return dump(Posting(replace(reply, lines=(*reply.lines, *lines))))

    async def _state(self, alarm: Alarm) -> list[Line]:
        """The site's tunnels, worst first, and the last hour's changes."""
        investigator, lines = self._desk.investigator, list[Line]()
        edges = (await investigator.locator.inventory()).sites.get(alarm.site or "", [])
        with suppress(ManagerError):
            if edges := [edge for edge in edges if edge.system_ip == alarm.system_ip] or edges[:1]:
                state = await tunnels(investigator, edges, self._words)
                lines += [Line("", state.headline), *state.lines[:_MOST_TUNNEL_LINES]]
        with suppress(ManagerError):
            changes = [change for change in await investigator.manager.changes(1) if change.at > time.time() - 3600]
            lines += [
                Line(self._words("label.changed"), f"{moment(change.at)}: {change.message}") for change in changes[:2]
            ]
        return lines

    async def _trace(self, alarm: Alarm, address: Address) -> Diagnosis | str:
        """The diagnosis, or why there is none."""
        investigator, site, name = self._desk.investigator, alarm.site or "", trace_name(f"alarm {alarm.uuid}")
        vpn = alarm.vpn or next(iter((await investigator.locator.inventory()).vpns_at(site)), None)
        if site in self._desk.confirm_sites:
            return self._words("alarm.needs_approval")
        if vpn is None:
            return self._words("alarm.no_vpn")
        rested = await self._notes.admit(f"alarm-traces:{site}", name, 1, _COOL_DOWN_SECONDS)
        if not (rested and await self._notes.admit("alarm-traces", name, self._hourly_traces, 3600)):
            return self._words("alarm.resting")
        seconds = min(_TRACE_SECONDS, investigator.pace.capture)
        claim = Claim(
            name, Scope(site, vpn), seconds, f"alarm {alarm.type}", address.conversation, background=True, patience=0
        )
        return await investigator.investigate(claim)


async def origin(notes: Notes, conversation: str) -> tuple[Request | None, list[Line]]:
    """For a thread that an alarm began: where the alarm is, and a line about it."""
    id = await notes.get(f"alarm-thread:{conversation}")
    if not (saved := id and await notes.get(f"incident:{id}")):
        return None, []
    incident, words = load(Incident, saved), Words("en")
    first, count = incident.first, _count(incident, words) if incident.total > 1 else ""
    told = f"{moment(incident.began_at)} {_announcement(first, words)}. {count}".strip()
    return Request(first.site, first.vpn) if first.site else None, [Line(words("label.alarm"), told)]


def _count(incident: Incident, words: Words) -> str:
    return words("alarm.count", total=incident.total, count=incident.alarms, cleared=incident.cleared)


def _announcement(alarm: Alarm, words: Words) -> str:
    return words("alarm.raised" if alarm.active else "alarm.cleared", **asdict(alarm))


def _site_key(alarm: Alarm) -> str:
    return f"site:{alarm.site or alarm.system_ip}"
