"""A look at what an alarm affects: the site's state, the last changes, and a short trace."""

import time
from contextlib import suppress
from dataclasses import dataclass, field, replace

from wansleuth.diagnosis.finding import BLOCKS, Diagnosis
from wansleuth.investigation.investigator import trace_name
from wansleuth.investigation.slots import CannotTrace
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.network.alarm import Alarm
from wansleuth.network.schedule import Address
from wansleuth.network.slot import Claim
from wansleuth.network.trace import Scope
from wansleuth.plain import dump, load
from wansleuth.report.alarms import open_lines
from wansleuth.report.facts.wording import worded
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words
from wansleuth.service.alarms.outage import Outage
from wansleuth.service.alarms.records import Records
from wansleuth.service.alarms.site import Site
from wansleuth.service.durable import Durable, Json
from wansleuth.service.posting import Poster, Posting, short
from wansleuth.service.watches import unprompted
from wansleuth.store.inbox import Inbox, Item
from wansleuth.store.notes import Notes
from wansleuth.toolkit.context import Services
from wansleuth.toolkit.failures import failure_text
from wansleuth.vmanage.errors import ManagerError

LANE = "alarms"

_COOL_DOWN_SECONDS = 900
_TRACE_SECONDS = 45
_MOST_STATUS_LINES = 8
_MOST_CHANGES = 2
_POSTS_BEFORE_A_PICTURE = 2


@dataclass(frozen=True)
class Job:
    """A check for the thread `root`, which is an incident's or an outage's."""

    alarm: Alarm
    root: str
    incident: str | None = None
    outage: str | None = None
    traces: bool = True


@dataclass(frozen=True)
class Report:
    """From a check back to its incident: its posts, and the subjects that they call open. Or to its outage: changes."""

    site: str | None = None
    incident: str | None = None
    posts: int = 0
    told: list[str] | None = None
    outage: str | None = None
    changes: list[tuple[float, str]] = field(default_factory=list)

    def apply(self, sites: dict[str, Site], outages: dict[str, Outage], now: float) -> None:
        if self.site and self.incident and (incident := sites[self.site].incident(self.incident)):
            # The check is now the thread's last word, so the next change needs a message after it.
            incident.check, incident.told, incident.thread.live = "done", self.told, None
            incident.thread.posts += self.posts
        if (outage := outages.get(self.outage or "")) and self.changes != outage.changes:
            outage.changes = self.changes
            outage.thread.change(now)


@dataclass(frozen=True)
class AlertRoom:
    """Where alarms are told and in which words, and how many of their checks may trace in an hour."""

    id: str
    words: Words
    hourly_traces: int


class Checks:
    def __init__(
        self,
        services: Services,
        durable: Durable,
        poster: Poster,
        notes: Notes,
        inbox: Inbox,
        room: AlertRoom,
    ) -> None:
        self._services, self._durable, self._poster, self._notes = services, durable, poster, notes
        self._inbox, self._room, self._words, self._records = inbox, room, room.words, Records(notes)
        durable.define("alarm_check", self._run)

    async def start(self, id: str, job: Job) -> None:
        await self._durable.enqueue("alarm_check", f"check-{id}", id, dump(job))

    async def _run(self, given: Json) -> None:
        job = load(Job, given)
        address = Address(self._room.id, job.root)
        if (found := await self._durable.step(self._check, job, address, name="check")) is None:
            return
        posting = load(Posting, found)
        await self._poster.deliver(address, posting)
        if job.incident:
            report = Report(job.alarm.site, job.incident, 2 if posting.picture else 1, found.get("told"))
            await self._durable.step(self._report, job, report, name="report")

    async def _report(self, job: Job, report: Report) -> None:
        id = short(f"report {job.root} {job.alarm.site}")
        await self._inbox.store(LANE, Item(id, {"report": dump(report)}, time.time()))

    async def _check(self, job: Job, address: Address) -> Json | None:
        """A posting, with what it has `told` to be open. None if the thread has moved on, and needs it no more."""
        posting, site = await self._look(job, address), job.alarm.site or ""
        if job.outage:
            outage = (await self._records.outages([job.outage])).get(job.outage)
            return dump(Posting(posting.reply)) if outage and not outage.over else None
        incident = (await self._records.sites([site]))[site].incident(job.incident or "")
        if incident is None:
            return dump(posting)
        if incident.outage:
            return None
        reply = replace(posting.reply, lines=(*posting.reply.lines, *open_lines(incident.open, self._words)))
        picture = posting.picture if incident.thread.posts <= _POSTS_BEFORE_A_PICTURE else None
        return dump(Posting(reply, picture)) | {"told": incident.subjects or None}

    async def _look(self, job: Job, address: Address) -> Posting:
        words, alarm, lines = self._words, job.alarm, list[Line]()
        checked = words("outage.checked", site=alarm.site) if job.outage else words("alarm.checked")
        try:
            lines = await self._changes(job)
            traced = await self._trace(alarm, address) if job.traces and alarm.data_plane else ""
        except (ManagerError, CannotTrace) as error:
            traced = failure_text(error, words)
        try:
            # After the trace, during which the fault may have ended.
            lines = [*await self._state(alarm), *lines]
        except ManagerError as error:
            traced = traced or failure_text(error, words)
        if isinstance(traced, str):
            return Posting(Reply(checked, (*lines, Line("", traced))))
        await self._notes.put(f"news:{address.conversation}", dump(traced))
        blocked = any(cause.kind in BLOCKS for cause in traced.causes[:1])
        posting = unprompted(traced, "alarm.unrelated" if blocked else "alarm.impact", self._services, words)
        lines = [Line("", checked), *lines] if job.outage else lines
        return replace(posting, reply=replace(posting.reply, lines=(*posting.reply.lines, *lines)))

    async def _changes(self, job: Job) -> list[Line]:
        """The last hour's. An outage has them in its summary."""
        changes = []
        with suppress(ManagerError):
            listed = await self._services.investigator.manager.changes(1)
            changes = [(one.at, one.message) for one in listed if one.at > time.time() - 3600][:_MOST_CHANGES]
        if job.outage and changes:
            await self._report(job, Report(outage=job.outage, changes=changes))
            return []
        return [Line(self._words("label.changed"), f"{self._words.time(at)}: {text}") for at, text in changes]

    async def _state(self, alarm: Alarm) -> list[Line]:
        """The site's status, with whose trouble it is: ours or the carrier's."""
        if alarm.site is None or alarm.site not in (await self._services.investigator.locator.inventory()).sites:
            return []
        status = worded(await self._services.shared(Surveyor).site(alarm.site, alarm.color), self._words)
        return [Line("", status.headline), *status.lines[:_MOST_STATUS_LINES]]

    async def _trace(self, alarm: Alarm, address: Address) -> Diagnosis | str:
        """The diagnosis, or why there is none."""
        investigator, site, name = self._services.investigator, alarm.site or "", trace_name(f"alarm {alarm.uuid}")
        vpn = alarm.vpn or next(iter((await investigator.locator.inventory()).vpns_at(site)), None)
        if site in self._services.confirm_sites:
            return self._words("alarm.needs_approval")
        if vpn is None:
            return self._words("alarm.no_vpn")
        rested = await self._notes.admit(f"alarm-traces:{site}", name, 1, _COOL_DOWN_SECONDS)
        if not (rested and await self._notes.admit("alarm-traces", name, self._room.hourly_traces, 3600)):
            return self._words("alarm.resting")
        seconds = min(_TRACE_SECONDS, investigator.pace.capture)
        claim = Claim(
            name, Scope(site, vpn), seconds, f"alarm {alarm.type}", address.conversation, background=True, patience=0
        )
        return await investigator.investigate(claim)
