"""Brings the alert room's threads up to date, and starts their checks."""

import logging
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from wansleuth.report import alarms as wording
from wansleuth.report.markdown import markdown
from wansleuth.report.outage import outage_background, outage_reply
from wansleuth.report.reply import Reply
from wansleuth.service.alarms.check import AlertRoom, Checks, Job
from wansleuth.service.alarms.grouping import Overview
from wansleuth.service.alarms.incident import Incident
from wansleuth.service.alarms.outage import Outage
from wansleuth.service.alarms.records import Records, Topic, place
from wansleuth.service.alarms.site import Site
from wansleuth.service.alarms.thread import MOST_EDITS, Thread
from wansleuth.service.outbox import Outbox, Unconfirmed, Undecided
from wansleuth.service.presence import Replica, SoleProcess
from wansleuth.store.errors import when_available
from wansleuth.webex.client import WebexClient
from wansleuth.webex.errors import WebexError

log = logging.getLogger(__name__)

_RETRY_SECONDS = 3
_REFUSED_SECONDS = 40
_UNCONFIRMED_SECONDS = 600
_LATE_SECONDS = 300
_ALL = "all"

Save = Callable[[], Awaitable[None]]


class Announcer:
    """What could not be posted stays due, so the next attempt tells the state as it is by then."""

    def __init__(
        self,
        webex: WebexClient,
        outbox: Outbox,
        room: AlertRoom,
        records: Records,
        checks: Checks,
        presence: SoleProcess | Replica,
    ) -> None:
        self._webex, self._room, self._records, self._checks = webex, room.id, records, checks
        self._outbox, self._presence, self._words = outbox, presence, room.words
        self._resting_until: dict[str, float] = {}

    async def announce(self, overview: Overview, muted: Collection[str]) -> None:
        self._resting_until = {id: at for id, at in self._resting_until.items() if at > time.time()}
        due = _due(overview.outages_due)
        outages = await self._records.outages(due)
        for id in due:
            await self._announce_outage(overview, id, outages.get(id))
        for key, site in (await self._records.sites(_due(overview.due))).items():
            if key in muted:
                site.hold()
            await self._announce_site(overview, key, site)

    async def _announce_outage(self, overview: Overview, id: str, outage: Outage | None) -> None:
        if outage is None:
            del overview.outages_due[id]
            await self._records.save(overview)
            return
        save = partial(self._records.save, overview, outages={id: outage})
        if await self._if_due(outage, partial(self._tell_outage, outage, save)):
            subject = place(outage.samples[0]) if outage.samples else None
            topic = Topic(subject, outage_background(outage.summary(), self._words))
            await when_available(partial(save, topics=_topics(outage.thread, topic)))

    async def _announce_site(self, overview: Overview, key: str, site: Site) -> None:
        save = partial(self._records.save, overview, sites={key: site})
        topics: dict[str, Topic] = {}
        for incident in site.incidents:
            if await self._if_due(incident, partial(self._tell_incident, incident, save)):
                topics |= _topics(incident.thread, Topic.of(incident, self._words))
        await when_available(partial(save, topics=topics))

    async def _if_due(self, what: Incident | Outage, tell: Callable[[], Awaitable[None]]) -> bool:
        due_at = what.due_at()
        if due_at is None or due_at > time.time() or self._resting_until.keys() & {what.id, _ALL}:
            return False
        try:
            await tell()
        except Undecided:
            return False
        except Unconfirmed as error:
            # An alarm that nobody hears of is worse than one that is told again, but not at once.
            log.error("An alarm may not have been posted, and will be told again later. %s", error)
            what.thread.number += 1
            self._resting_until[what.id] = time.time() + _UNCONFIRMED_SECONDS
        except WebexError as error:
            log.error("An alarm could not be posted, and will be tried again. %s", error)
            seconds = error.retry_after or (_RETRY_SECONDS if error.temporary else _REFUSED_SECONDS)
            # It rests for longer than the others, so that one post that Webex fails at does not hold them up.
            self._resting_until[what.id] = time.time() + 1.5 * seconds
            if error.temporary:
                self._resting_until[_ALL] = time.time() + seconds
        return True

    async def _tell_incident(self, incident: Incident, save: Save) -> None:
        thread, words, first = incident.thread, self._words, incident.first
        if incident.outage:
            await self._post(incident, Reply(words("outage.referral")), save)
            incident.referred = True
            return
        if thread.root is None:
            incident.late = time.time() - incident.began_at > _LATE_SECONDS
        late_since = incident.began_at if incident.late else None
        if thread.root is None:
            thread.posted(await self._post(incident, wording.opening(first, None, late_since, words), save))
            incident.told, thread.live = [first.subject] if first.open else [], None
        assert thread.root
        if (due_at := incident.state_due_at()) is not None and due_at <= time.time():
            delay = thread.longest_delay if thread.slowing > 1 else None
            reply = wording.state(incident.alarms, incident.told, delay, words)
            reply = replace(
                reply, lines=(*reply.lines, *wording.came_and_went(incident.missed, incident.subjects, words))
            )
            if thread.sending or incident.has_room or not await self._edit_live(thread, reply):
                thread.posted(await self._post(incident, reply, save))
            incident.told, incident.missed, thread.stale_since = incident.subjects, [], 0
        if count := incident.count:
            incident.count = None
            with suppress(WebexError):
                opening = wording.opening(first, count, late_since, words)
                await self._webex.edit(thread.root, self._room, markdown(opening))
        if alarm := incident.to_check:
            await self._start_check(incident.id, Job(alarm, thread.root, incident=incident.id))
            incident.check = "running"

    async def _tell_outage(self, outage: Outage, save: Save) -> None:
        thread, words = outage.thread, self._words
        has_changed = thread.stale_since and (thread.update_at <= time.time() or (outage.ended and not outage.over))
        if thread.root is None:
            thread.posted(await self._post(outage, outage_reply(outage.summary(), None, words), save))
            outage.ended, thread.stale_since = outage.over, 0
        elif thread.sending or has_changed:
            await self._update_summary(outage, save)
        assert thread.root
        while outage.checks < len(outage.samples) and not outage.over:
            # One trace is enough, and leaves the slots to the people who are asking.
            traced = any(alarm.data_plane for alarm in outage.samples[: outage.checks])
            job = Job(outage.samples[outage.checks], thread.root, outage=outage.id, traces=not traced)
            await self._start_check(f"{outage.id}-{outage.checks}", job)
            outage.checks += 1

    async def _update_summary(self, outage: Outage, save: Save) -> None:
        thread, words = outage.thread, self._words
        reply = outage_reply(outage.summary(), thread.longest_delay if thread.slowing > 1 else None, words)
        # The last edit is kept to say where the summary has gone.
        if thread.edits < MOST_EDITS - 1 and await self._edit_live(thread, reply):
            if thread.sending or outage.ended != outage.over:
                # An edit alerts nobody.
                await self._post(outage, Reply(reply.headline if outage.over else words("outage.again")), save)
        else:
            old = replace(thread)
            thread.posted(await self._post(outage, reply, save))
            with suppress(WebexError):
                await self._edit_live(old, Reply(words("outage.moved", began=words.time(outage.began_at))))
        outage.ended, thread.stale_since = outage.over, 0

    async def _start_check(self, id: str, job: Job) -> None:
        await when_available(partial(self._checks.start, id, job))

    async def _post(self, what: Incident | Outage, reply: Reply, save: Save) -> str:
        thread = what.thread
        if thread.root and not thread.sending:
            # If the state goes back before we learn that this post arrived, the post must still be put right.
            thread.sending = True
            await when_available(save)
        sender = self._outbox.sender_of_state(f"{type(what).__name__} {what.id} {thread.number}")
        id = await self._webex.post_one(self._room, markdown(reply), thread.root, sender)
        thread.number, thread.sending = thread.number + 1, False
        return id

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


def _due(times: dict[str, float]) -> list[str]:
    return sorted((key for key, at in times.items() if at <= time.time()), key=times.__getitem__)


def _topics(thread: Thread, topic: Topic) -> dict[str, Topic]:
    return {thread.root: topic} if thread.root else {}
