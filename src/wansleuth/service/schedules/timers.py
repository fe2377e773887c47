"""Each schedule's timer is a delayed workflow, whose id makes it run once. One schedule's workflows run in order."""

import logging
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from wansleuth.facts.schedules import Scheduled
from wansleuth.network.schedule import Address, Schedule
from wansleuth.plain import dump, load
from wansleuth.report.facts.schedules import details
from wansleuth.report.facts.wording import worded
from wansleuth.report.reply import Reply
from wansleuth.report.wording import Words
from wansleuth.service.alarms.check import LANE, AlertRoom
from wansleuth.service.durable import Durable, Json
from wansleuth.service.logs import turn_id
from wansleuth.service.posting import Poster, Posting, short
from wansleuth.service.schedules.messages import last_word, with_status
from wansleuth.store.errors import is_unavailable
from wansleuth.store.inbox import Inbox, Item
from wansleuth.store.schedules import ScheduleStore
from wansleuth.toolkit.context import Services
from wansleuth.toolkit.digests import read_digest
from wansleuth.toolkit.schedules import next_time
from wansleuth.webex.client import WebexClient
from wansleuth.webex.errors import WebexError
from wansleuth.webex.ids import is_same

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Firing:
    """It is void if the schedule is no longer due at `due_at`. `news` is a notification's message."""

    id: str
    due_at: float
    event: Literal["muted", "due", "news"]
    news: Reply | None = None


@dataclass(frozen=True)
class _Outcome:
    """What to post where, and what becomes of the schedule afterwards."""

    schedule: Schedule
    address: Address
    posting: Posting
    then: Schedule | None = None


class Timers:
    def __init__(
        self,
        services: Services,
        store: ScheduleStore,
        durable: Durable,
        poster: Poster,
        webex: WebexClient,
        inbox: Inbox,
        alerts: AlertRoom,
    ) -> None:
        self._services, self._store, self._durable, self._poster = services, store, durable, poster
        self._webex, self._inbox, self._alerts = webex, inbox, alerts
        durable.define("schedule", self._run)

    async def arm(self) -> None:
        for schedule in await self._store.unarmed():
            if schedule.kind == "mute" and self._alerts.id and schedule.due_at > time.time():
                await self._enqueue(_Firing(schedule.id, schedule.due_at, "muted"), schedule)
            await self._enqueue(_Firing(schedule.id, schedule.due_at, "due"), schedule, schedule.due_at - time.time())
            await self._store.mark_armed(schedule)

    async def tell(self, notification: Schedule, news: Reply) -> None:
        """Posts a notification's one message, and ends it."""
        await self._enqueue(_Firing(notification.id, notification.due_at, "news", news), notification)

    async def leave(self, room: str) -> None:
        """Ends what a room has asked for. Its mutes end as usual, so that the alert room hears what is down."""
        for schedule in await self._store.all():
            if is_same(schedule.address.room, room):
                is_mute = schedule.kind == "mute"
                ended = replace(schedule, due_at=min(schedule.due_at, time.time())) if is_mute else None
                await self._store.advance(schedule, ended)

    async def _enqueue(self, firing: _Firing, schedule: Schedule, delay: float = 0) -> None:
        id = short(f"{firing.id} {schedule.created_at} {firing.due_at} {firing.event}")
        await self._durable.enqueue("schedule", f"schedule-{id}", short(firing.id), dump(firing), delay=delay)

    async def _run(self, given: Json) -> None:
        firing = load(_Firing, given)
        if (prepared := await self._durable.step(self._prepare, firing, name="prepare")) is None:
            return
        outcome = load(_Outcome, prepared)
        delivered = await self._poster.deliver(outcome.address, outcome.posting)
        if delivered is None and outcome.schedule.kind == "mute" and self._alerts.id:
            await self._tell_who_asked(outcome)
        if firing.event != "muted":
            await self._durable.step(self._finish, outcome, delivered is not None, name="finish")

    async def _tell_who_asked(self, outcome: _Outcome) -> None:
        """What the alert room would not take."""
        reply = replace(
            outcome.posting.reply, footer=self._services.words(outcome.schedule.language)("mute.no_alert_room")
        )
        await self._poster.deliver(outcome.schedule.address, Posting(reply))

    async def _prepare(self, firing: _Firing) -> Json | None:
        schedule = await self._store.get(firing.id)
        if schedule is None or schedule.due_at != firing.due_at:
            return None
        words = self._services.words(schedule.language)
        try:
            return dump(await self._outcome(firing, schedule, words))
        except Exception as error:
            if is_unavailable(error):
                raise
            # A mute must end all the same, and a digest come again tomorrow.
            log.exception("A %s could not be worded", schedule.kind)
            apology = Posting(Reply(words("refusal.failed", reference=turn_id.get())))
            then = self._next(schedule) if schedule.kind == "digest" else None
            return dump(_Outcome(schedule, schedule.address, apology, then))

    async def _outcome(self, firing: _Firing, schedule: Schedule, words: Words) -> _Outcome:
        if schedule.kind == "mute":
            return await self._mute_message(schedule, begins=firing.event == "muted")
        if schedule.kind == "digest":
            return await self._digest(schedule, words)
        reply = firing.news or await last_word(self._services, schedule, words)
        return _Outcome(schedule, schedule.address, Posting(reply, language=words.language))

    async def _mute_message(self, mute: Schedule, *, begins: bool) -> _Outcome:
        address, words = mute.address, self._services.words(mute.language)
        if self._alerts.id:
            address, words = Address(self._alerts.id), self._alerts.words
        named = details(Scheduled.of(mute), words)
        if begins:
            reply = Reply(words("mute.announced", by=mute.by, reason=mute.reason, **named))
        else:
            reply = await with_status(self._services, mute.site, words("mute.over", by=mute.ended_by, **named), words)
        return _Outcome(mute, address, Posting(reply))

    async def _digest(self, schedule: Schedule, words: Words) -> _Outcome:
        digest = await read_digest(self._services, schedule, time.time())
        # A night that could not be read is a part of the next digest.
        covered_until = digest.until if digest.covers_its_time else digest.since
        then = replace(self._next(schedule), covered_until=covered_until, reachable=digest.reachable)
        posting = Posting(worded(digest, words), language=words.language)
        return _Outcome(schedule, Address(schedule.address.room), posting, then)

    def _next(self, digest: Schedule) -> Schedule:
        """However many were missed, one is sent, and the next is the first that lies ahead."""
        return replace(digest, due_at=next_time(digest.clock, max(time.time(), digest.due_at), self._services.zone))

    async def _finish(self, outcome: _Outcome, delivered: bool) -> None:
        schedule = outcome.schedule
        if schedule.kind == "mute" and self._alerts.id:
            id = short(f"unmuted {schedule.site} {schedule.due_at}")
            await self._inbox.store_all(LANE, [Item(id, {"unmuted": schedule.site}, time.time())])
        await self._store.advance(schedule, outcome.then)
        if not delivered:
            # A team that registers its own webhooks may never tell us that the bot was removed.
            with suppress(WebexError):
                if not await self._webex.is_in_room(outcome.address.room):
                    await self.leave(outcome.address.room)
