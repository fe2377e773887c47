"""The one wrapper that shares a read of the Manager among all who want it, and holds each of them to a time limit."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, Generic, TypeVar

from wansleuth.vmanage.errors import ManagerError

T = TypeVar("T")

# Askers that wake at the same tick are a few turns of the event loop apart, so a read waits this long for them.
_GATHERING_SECONDS = 0.002


class SharedRead(Generic[T]):
    """Each read is a task of its own, so that an asker who stops waiting takes it from nobody."""

    def __init__(self, read: Callable[[], Awaitable[T]]) -> None:
        self._read = read
        self._latest: tuple[float, T] | None = None
        self._reading: asyncio.Task[T] | None = None

    @property
    def latest(self) -> T | None:
        return self._latest[1] if self._latest else None

    @property
    def age(self) -> float:
        return time.monotonic() - self._latest[0] if self._latest else math.inf

    async def get(self, max_age: float, seconds: float | None = None) -> T:
        """The result of a read that began at most `max_age` seconds ago. All who wait for a read share its failure.

        After `seconds` it raises ManagerError, and later askers no longer queue behind the read that hangs.
        """
        oldest, awaited = time.monotonic() - max_age, None
        try:
            async with asyncio.timeout(seconds):
                while self._latest is None or self._latest[0] < oldest:
                    awaited = self.refresh()
                    await asyncio.shield(awaited)
        except TimeoutError:
            if self._reading is awaited:
                self._reading = None
            raise ManagerError.too_slow() from None
        return self._latest[1]

    def refresh(self) -> asyncio.Task[T]:
        """The read that is under way, or else a new one. Nobody has to wait for it."""
        if self._reading is None or self._reading.done():
            self._reading = asyncio.create_task(self._read_and_keep())
            self._reading.add_done_callback(lambda read: read.cancelled() or read.exception())
        return self._reading

    async def _read_and_keep(self) -> T:
        await asyncio.sleep(_GATHERING_SECONDS)
        began, result = time.monotonic(), await self._read()
        if self._latest is None or self._latest[0] < began:
            self._latest = began, result
        return result


class SharedReads:
    """A shared read for each key. One that nobody waits for is forgotten once it is too old for all who asked."""

    def __init__(self) -> None:
        self._reads: dict[Hashable, SharedRead[Any]] = {}
        self._waiting: dict[Hashable, int] = {}
        self._wanted_until: dict[Hashable, float] = {}
        self._expiries: dict[Hashable, asyncio.TimerHandle] = {}

    async def get(
        self, key: Hashable, read: Callable[[], Awaitable[T]], max_age: float = 0, seconds: float | None = None
    ) -> T:
        shared: SharedRead[T] = self._reads.setdefault(key, SharedRead(read))
        self._waiting[key] = self._waiting.get(key, 0) + 1
        if expiry := self._expiries.pop(key, None):
            expiry.cancel()
        try:
            return await shared.get(max_age, seconds)
        finally:
            loop = asyncio.get_running_loop()
            self._wanted_until[key] = max(self._wanted_until.get(key, 0), loop.time() + max_age)
            self._waiting[key] -= 1
            if not self._waiting[key]:
                self._expiries[key] = loop.call_at(self._wanted_until[key], self._forget, key)

    def _forget(self, key: Hashable) -> None:
        del self._reads[key], self._waiting[key], self._wanted_until[key], self._expiries[key]
