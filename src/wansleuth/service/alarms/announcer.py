"""Brings the alert room's threads up to date, and starts their checks."""

import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from wansleuth.report import alarms as wording
from wansleuth.report.markdown import markdown
from wansleuth.report.outage import outage_background, outage_reply
from wansleuth.report.reply import Reply
from wansleuth.service.alarms.check import AlertRoom, Checks, Job
from wansleuth.service.alarms.incident import Incident
from wansleuth.service.alarms.outage import Board, Outage
from wansleuth.service.alarms.records import Records, Topic, place
from wansleuth.service.alarms.thread import MOST_EDITS, Thread
from wansleuth.service.presence import Replica, SoleProcess
from wansleuth.store.errors import when_available
from wansleuth.webex.client import WebexClient
from wansleuth.webex.errors import WebexError

log = logging.getLogger(__name__)

_RETRY_SECONDS = 3
_REFUSED_SECONDS = 60


class Announcer:
    """What could not be posted stays due, so the next attempt tells the state as it is by then."""

    def __init__(
        self,
        webex: WebexClient,
        room: AlertRoom,
        records: Records,
        checks: Checks,
        presence: SoleProcess | Replica,
    ) -> None:
        self._webex, self._room, self._records, self._checks = webex, room.id, records, checks
        self._presence, self._words = presence, room.words
        self._resting_until: dict[str, float] = {}

    async def announce(self, board: Board) -> None:
        self._resting_until = {id: at for id, at in self._resting_until.items() if at > time.time()}
        for outage in board.outages:
            if await self._if_due(outage, partial(self._tell_outage, outage)):
                subject = place(outage.samples[0]) if outage.samples else None
                topics = _topics(outage.thread, Topic(subject, outage_background(outage.summary(), self._words)))
                await when_available(partial(self._records.save, board, {}, topics=topics))
        sites = await self._records.sites([key for key, at in board.due.items() if at <= time.time()])
        for key, site in sites.items():
            topics = {}
            for incident in site.incidents:
                if await self._if_due(incident, partial(self._tell_incident, incident)):
                    topics |= _topics(incident.thread, Topic.of(incident, self._words))
            await when_available(partial(self._records.save, board, {key: site}, topics=topics))

    async def _if_due(self, what: Incident | Outage, tell: Callable[[], Awaitable[None]]) -> bool:
        due_at = what.due_at()
        if due_at is None or due_at > time.time() or self._resting_until.keys() & {what.id, "all"}:
            return False
        try:
            await tell()
        except WebexError as error:
            log.error("An alarm could not be posted, and will be tried again. %s", error)
            seconds = error.retry_after or (_RETRY_SECONDS if error.temporary else _REFUSED_SECONDS)
            self._resting_until["all" if error.temporary else what.id] = time.time() + seconds
        return True

    async def _tell_incident(self, incident: Incident) -> None:
        thread, words, first = incident.thread, self._words, incident.first
        if incident.outage:
            await self._post(thread, Reply(words("outage.referral")))
            incident.referred = True
            return
        if thread.root is None:
            await self._post(thread, wording.opening(first, None, words))
            incident.told, thread.live = [first.subject] * first.open, None
        assert thread.root
        if (due_at := incident.state_due_at()) is not None and due_at <= time.time():
            delay = thread.longest_delay if thread.slowing > 1 else None
            reply = wording.state(incident.alarms, incident.told, delay, words)
            if incident.has_room or not await self._edit_live(thread, reply):
                await self._post(thread, reply)
            incident.told, thread.stale_since = incident.subjects, 0
        if count := incident.count:
            incident.count = None
            with suppress(WebexError):
                await self._webex.edit(thread.root, self._room, markdown(wording.opening(first, count, words)))
        if alarm := incident.to_check:
            await self._start_check(incident.id, Job(alarm, thread.root, incident=incident.id))
            incident.check = "running"

    async def _tell_outage(self, outage: Outage) -> None:
        thread, words = outage.thread, self._words
        if thread.root is None:
            await self._post(thread, outage_reply(outage.summary(), None, words))
            outage.ended, thread.stale_since = outage.over, 0
        elif thread.stale_since and (thread.update_at <= time.time() or (outage.ended and not outage.over)):
            await self._update_summary(outage)
        assert thread.root
        while outage.checks < len(outage.samples) and not outage.over:
            # One trace is enough, and leaves the slots to the people who are asking.
            traced = any(alarm.data_plane for alarm in outage.samples[: outage.checks])
            job = Job(outage.samples[outage.checks], thread.root, outage=outage.id, traces=not traced)
            await self._start_check(f"{outage.id}-{outage.checks}", job)
            outage.checks += 1

    async def _update_summary(self, outage: Outage) -> None:
        thread, words = outage.thread, self._words
        reply = outage_reply(outage.summary(), thread.longest_delay if thread.slowing > 1 else None, words)
        # The last edit is kept to say where the summary has gone.
        if thread.edits < MOST_EDITS - 1 and await self._edit_live(thread, reply):
            if outage.ended != outage.over:
                # An edit alerts nobody.
                await self._post(replace(thread), Reply(reply.headline if outage.over else words("outage.again")))
        else:
            old = replace(thread)
            await self._post(thread, reply)
            with suppress(WebexError):
                await self._edit_live(old, Reply(words("outage.moved", began=words.time(outage.began_at))))
        outage.ended, thread.stale_since = outage.over, 0

    async def _start_check(self, id: str, job: Job) -> None:
        await when_available(partial(self._checks.start, id, job))

    async def _post(self, thread: Thread, reply: Reply) -> None:
        self._presence.check()
        thread.posted(await self._webex.post(self._room, markdown(reply), thread.root))

    async def _edit_live(self, thread: Thread, reply: Reply) -> bool:
        """False if the message cannot be edited any more, as when somebody has deleted it."""
        if thread.live is None or thread.edits >= MOST_EDITS:
            return False
        self._presence.check()
        try:
            await self._webex.edit(thread.live, self._room, markdown(reply))
        except WebexError as error:
            if error.temporary:
                raise
            return False
        thread.edits += 1
        return True


def _topics(thread: Thread, topic: Topic) -> dict[str, Topic]:
    return {thread.root: topic} if thread.root else {}
