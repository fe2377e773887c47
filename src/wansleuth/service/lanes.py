"""Works off the inbox: each lane in order and on one replica at a time, and different lanes side by side."""

import asyncio
import contextvars
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager

from wansleuth.service.presence import Replica, SoleProcess
from wansleuth.store.errors import is_unavailable, reason
from wansleuth.store.inbox import Inbox, Item

log = logging.getLogger(__name__)

_BATCH = 50
_LOCK_ATTEMPTS = 5
_LOCK_PAUSE_SECONDS = 0.1


class Lanes:
    """Works off the lanes whose names begin with `prefix`.

    `handle` returns the items that it is done with, and is given the others again at the next sweep. A crash repeats a
    batch, so it must bear seeing an item twice.
    """

    def __init__(
        self,
        inbox: Inbox,
        presence: SoleProcess | Replica,
        prefix: str,
        handle: Callable[[list[Item]], Awaitable[list[Item]]],
    ) -> None:
        self._inbox, self._presence, self._prefix, self._handle = inbox, presence, prefix, handle
        self._workers: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()
        self._open = False

    async def store(self, name: str, item: Item) -> None:
        """Returns once the item is on disk. Raises StoreError."""
        await self._inbox.store(self._prefix + name, item)
        self._wake(self._prefix + name)

    def resume(self, waiting: Iterable[str]) -> None:
        for lane in waiting:
            if lane.startswith(self._prefix) and lane not in self._workers:
                self._wake(lane)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._open = True
        try:
            yield
        finally:
            self._open = False
            for worker in self._workers.values():
                worker.cancel()
            await asyncio.gather(*self._workers.values(), return_exceptions=True)

    def _wake(self, lane: str) -> None:
        self._woken.add(lane)
        if self._open and lane not in self._workers:
            self._workers[lane] = asyncio.create_task(self._work(lane), context=contextvars.Context())

    async def _work(self, lane: str) -> None:
        try:
            while lane in self._woken:
                await self._take_turn(lane)
        except Exception as error:
            if is_unavailable(error):
                log.warning("Events are waiting for the database: %s", reason(error))
            else:
                log.exception("Events could not be handled, and will be tried again")
        finally:
            self._woken.discard(lane)
            del self._workers[lane]

    async def _take_turn(self, lane: str) -> None:
        """The replica that has the lane may have looked just before our item came, so the lock is tried again."""
        self._woken.discard(lane)
        for _ in range(_LOCK_ATTEMPTS):
            async with self._presence.holding(lane) as held:
                if held:
                    return await self._handle_all(lane)
            await asyncio.sleep(_LOCK_PAUSE_SECONDS)
        return None

    async def _handle_all(self, lane: str) -> None:
        postponed, more = 0, True
        while more and (items := await self._inbox.pending(lane, _BATCH, skip=postponed)):
            if done := await self._handle(items):
                await self._inbox.done(done)
                # Another replica may have given up waiting for the lane meanwhile.
                if isinstance(self._presence, Replica):
                    self._woken.add(lane)
            postponed, more = postponed + len(items) - len(done), len(items) == _BATCH


async def sweep(inbox: Inbox, *all_lanes: Lanes) -> None:
    """Finds what a crash, a dead replica or a failure left waiting, and what was postponed."""
    waiting = await inbox.lanes()
    for lanes in all_lanes:
        lanes.resume(waiting)
