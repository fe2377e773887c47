"""Keeps a post from being made again and again when its outcome is unknown. Webex has no idempotency key.

The intent is stored before each attempt. Webex announces the bot's own posts as it does anyone's, and such an event
tells that an attempt arrived although its answer was lost, or the process died.
"""

import asyncio
import hashlib
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from wansleuth.plain import dump, load
from wansleuth.service.lanes import Lanes
from wansleuth.service.presence import Replica, SoleProcess
from wansleuth.store.errors import when_available
from wansleuth.store.inbox import Inbox, Item
from wansleuth.store.notes import Notes
from wansleuth.store.posts import Post, Posts
from wansleuth.webex.client import Draft, Sender, WebexClient
from wansleuth.webex.errors import WebexError
from wansleuth.webex.events import Event
from wansleuth.webex.ids import is_same

log = logging.getLogger(__name__)

# How long the event of a post is waited for: after no answer, and after an answer that says that it failed.
EVENT_SECONDS = 15.0
EVENT_SECONDS_AFTER_ERROR = 5.0
# Events that came while no process ran need a moment to be taken in.
EVENT_SECONDS_AFTER_START = 3.0
_LOOK_SECONDS = 0.25
_LANES = "posted "
_MOST_DOUBTS = 2
_MOST_SENDS = 5
_SAYS_IT_FAILED = (500, 502)
_EVENT_LIFE_SECONDS = 600
_HEARD = "own-posts-heard"
_HEARD_RENEWAL_SECONDS = 3600
_HEARD_LIFE_SECONDS = 86400


class Unconfirmed(WebexError):
    """A post may or may not have arrived, and is not sent again."""


class Undecided(WebexError):
    """It is too early to tell whether a post has arrived."""


class Outbox:
    def __init__(
        self, webex: WebexClient, posts: Posts, notes: Notes, inbox: Inbox, presence: SoleProcess | Replica
    ) -> None:
        self._webex, self._posts, self._notes, self._presence = webex, posts, notes, presence
        self.lanes = Lanes(inbox, presence, _LANES, self._recognise_all)
        self._inbox = inbox
        self._confirmed: deque[str] = deque(maxlen=200)
        self._started, self._heard_at = time.time(), 0.0

    def sender(self, key: str, *, waits: bool = True, repeats: bool = True) -> Sender:
        """For posts whose text is the same at each attempt. Each text arrives once under one `key`."""
        return lambda draft, create: self._send(f"{key} {_digest(draft.markdown)}", draft, create, waits, repeats)

    def sender_of_state(self, key: str) -> Sender:
        """For one post that tells how things are now. If it has arrived with an older text, it is edited."""
        return lambda draft, create: self._send(key, draft, create, False, True)

    async def accept(self, event: Event, at: float) -> None:
        """Takes Webex's event about one of our own posts. Raises StoreError."""
        if event.id not in self._confirmed or at - self._heard_at > _HEARD_RENEWAL_SECONDS:
            await self.lanes.store(event.room_id, Item(_digest(f"posted {event.id}"), dump(event), at))

    async def _send(
        self, key: str, draft: Draft, create: Callable[[], Awaitable[str]], waits: bool, repeats: bool
    ) -> str:
        post = Post(key, draft.room_id, draft.parent_id, "", time.time())
        attempt = _with_attempt(post, draft)
        if earlier := await when_available(partial(self._posts.add, attempt)):
            post = await self._settled(earlier, waits) if repeats else earlier
            if post.message_id:
                return await self._corrected(post, post.message_id, draft)
            await self._check_may_repeat(post, repeats)
            attempt = _with_attempt(post, draft)
            await when_available(partial(self._posts.record_attempts, attempt))
        self._presence.check()
        try:
            id = await create()
        except WebexError as error:
            after = await self._after_failure(attempt, error) if error.may_have_acted else post
            await when_available(partial(self._posts.record_attempts, after))
            raise
        await when_available(partial(self._posts.confirm, key, id))
        # Only now may its event be ignored: until the id is stored, a kill would leave nothing else to go by.
        self._confirmed.append(id)
        return id

    async def _settled(self, post: Post, waits: bool) -> Post:
        """The post, once its event has come or is overdue."""
        overdue_at = max(post.not_before, self._started + EVENT_SECONDS_AFTER_START)
        while post.sends and not post.message_id and (time.time() < overdue_at or await self._has_unread_events()):
            if not waits:
                raise Undecided("Webex has not yet told whether the post arrived.", temporary=True)
            await asyncio.sleep(_LOOK_SECONDS)
            stored = await when_available(partial(self._posts.get, post.key))
            post = stored or post
        # The event may have been dealt with between the last two looks.
        latest = await when_available(partial(self._posts.get, post.key))
        return latest or post

    async def _has_unread_events(self) -> bool:
        """On a busy day, or while Webex fails, the event may have come and still be waiting."""
        return any(lane.startswith(_LANES) for lane in await when_available(self._inbox.lanes))

    async def _check_may_repeat(self, post: Post, repeats: bool) -> None:
        if not post.sends:
            return
        if not repeats or post.doubts >= _MOST_DOUBTS or post.sends >= _MOST_SENDS:
            raise Unconfirmed(f"Webex did not confirm any of {post.sends} attempts, so no other is made.")
        # The attempt that is left must not be spent while Webex still fails.
        await self._webex.check_posting(post.room)

    async def _after_failure(self, attempt: Post, error: WebexError) -> Post:
        log.warning("It is not known whether a post arrived. %s", error)
        if error.status not in _SAYS_IT_FAILED:
            return replace(attempt, not_before=time.time() + EVENT_SECONDS)
        # Where the events of our posts do come, an error and no event are two signs that nothing was stored.
        heard_at = await when_available(partial(self._notes.get, _HEARD)) or 0
        doubts = attempt.doubts - 1 if time.time() - heard_at < _HEARD_LIFE_SECONDS else attempt.doubts
        return replace(attempt, doubts=doubts, not_before=time.time() + EVENT_SECONDS_AFTER_ERROR)

    async def _corrected(self, post: Post, id: str, draft: Draft) -> str:
        if set(post.digests.split()) != {_digest(draft.markdown)}:
            try:
                await self._webex.edit(id, post.room, draft.markdown)
            except WebexError as error:
                if error.temporary:
                    raise
        return id

    async def _recognise_all(self, items: list[Item]) -> list[Item]:
        """Returns the events that need no further look."""
        if time.time() - self._heard_at > _HEARD_RENEWAL_SECONDS:
            await self._notes.put(_HEARD, time.time())
            self._heard_at = time.time()
        done = []
        for item in items:
            try:
                await self._recognise(load(Event, item.body), item.at)
            except WebexError as error:
                if error.temporary and time.time() - item.at < _EVENT_LIFE_SECONDS:
                    continue
            done.append(item)
        return done

    async def _recognise(self, event: Event, at: float) -> None:
        waiting = [post for post in await self._posts.unconfirmed() if is_same(post.room, event.room_id)]
        if not waiting or event.id in self._confirmed:
            return
        known = await self._posts.confirmed_ids(waiting[0].room, at - 2 * _EVENT_LIFE_SECONDS)
        if any(is_same(id, event.id) for id in known):
            return
        try:
            message = await self._webex.message(event.id, event.url)
        except WebexError as error:
            if error.status not in (403, 404):
                raise
            # A bot may be refused its own message in a group room. Then only a lone, recent attempt is beyond doubt.
            recent = [post for post in waiting if at - post.at < _EVENT_LIFE_SECONDS]
            if len(recent) == 1 and recent[0].at <= at:
                await self._posts.confirm(recent[0].key, event.id)
            return
        for post in reversed(waiting):
            if post.parent == message.parent_id and _digest(message.markdown) in post.digests:
                await self._posts.confirm(post.key, message.id)
                return


def _with_attempt(post: Post, draft: Draft) -> Post:
    now, digests = time.time(), f"{post.digests} {_digest(draft.markdown)}".strip()
    counts = post.sends + 1, post.doubts + 1
    return Post(post.key, draft.room_id, draft.parent_id, digests, now, now + EVENT_SECONDS, *counts)


def _digest(text: str) -> str:
    """Webex may give a text back with other white space."""
    return hashlib.sha256("".join(text.split()).encode(errors="replace")).hexdigest()[:16]
