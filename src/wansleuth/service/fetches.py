"""Fetches what a room's events announce, so that one that Webex will not hand over holds up no other for long."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from wansleuth.store.inbox import Item
from wansleuth.webex.errors import WebexError

log = logging.getLogger(__name__)

T = TypeVar("T")

# How long the later events of a room wait for an attempt, to keep their order.
HOLD_SECONDS = 3.0
# Webex may announce a message before it can be read.
NOT_FOUND_SECONDS = 60.0
_PATIENCE_SECONDS = 24 * 3600
_SHORTEST_PAUSE, _LONGEST_PAUSE = 1, 30
_FORGOTTEN_SECONDS = 2 * 3600


class Postponed(Exception):
    """The event stays in the inbox, and is tried again."""


@dataclass
class _Attempt(Generic[T]):
    """`retry_at` is set once it is known to have failed."""

    task: asyncio.Future[T | None]
    began: float
    first_began: float
    retry_at: float | None = None


class Fetches(Generic[T]):
    def __init__(self, fetch: Callable[[Item], Awaitable[T | None]]) -> None:
        self._fetch = fetch
        self._attempts: dict[str, _Attempt[T]] = {}

    @property
    def failing(self) -> int:
        return sum(one.retry_at is not None or one.began > one.first_began for one in self._attempts.values())

    def start(self, items: list[Item]) -> None:
        """If any is new or due, all are tried side by side, so that they are in order once Webex is back."""
        now = time.time()
        # Another replica may have finished an event that failed here.
        self._attempts = {id: one for id, one in self._attempts.items() if now - one.began < _FORGOTTEN_SECONDS}
        earlier = [self._attempts.get(item.id) for item in items]
        if any(one is None or (one.retry_at is not None and one.retry_at <= now) for one in earlier):
            for item, one in zip(items, earlier, strict=True):
                if one is None or one.retry_at is not None:
                    task = asyncio.ensure_future(self._fetch(item))
                    self._attempts[item.id] = _Attempt(task, now, one.first_began if one else now)

    async def result(self, item: Item) -> T | None:
        """None if there is nothing to fetch, or no hope. Raises Postponed. A slow attempt goes on meanwhile."""
        attempt = self._attempts[item.id]
        await asyncio.wait([attempt.task], timeout=max(0, attempt.began + HOLD_SECONDS - time.time()))
        if attempt.retry_at is not None or not attempt.task.done():
            raise Postponed
        error, age = attempt.task.exception(), time.time() - attempt.first_began
        if isinstance(error, WebexError) and age < _patience(error):
            log.warning("An event could not be fetched, and is tried again while later ones go on. %s", error)
            pause = min(max(age / 5, _SHORTEST_PAUSE), _LONGEST_PAUSE)
            attempt.retry_at = time.time() + max(pause, error.retry_after or 0)
            raise Postponed
        del self._attempts[item.id]
        if isinstance(error, WebexError):
            log.error("An event that Webex announced could not be fetched, and is skipped. %s", error)
            return None
        return attempt.task.result()

    async def close(self) -> None:
        for attempt in self._attempts.values():
            attempt.task.cancel()
        await asyncio.gather(*(attempt.task for attempt in self._attempts.values()), return_exceptions=True)


def _patience(error: WebexError) -> float:
    """An operator can replace a token that Webex refuses."""
    if error.temporary or error.status == 401:
        return _PATIENCE_SECONDS
    return NOT_FOUND_SECONDS if error.status == 404 else 0
