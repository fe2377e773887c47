"""One read of the Manager, shared by all who need it at about the same time."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Cached(Generic[T]):
    """Each read is a task of its own, so that a caller who stops waiting takes it from nobody."""

    def __init__(self, read: Callable[[], Awaitable[T]]) -> None:
        self._read = read
        self._latest: tuple[float, T] | None = None
        self._reading: asyncio.Task[T] | None = None

    @property
    def latest(self) -> T | None:
        return self._latest[1] if self._latest else None

    @property
    def age(self) -> float:
        return time.monotonic() - self._latest[0] if self._latest else float("inf")

    async def get(self, max_age: float) -> T:
        """The result of a read that began at most `max_age` seconds ago. All who wait for a read share its failure."""
        oldest = time.monotonic() - max_age
        while self._latest is None or self._latest[0] < oldest:
            await asyncio.shield(self.refresh())
        return self._latest[1]

    def refresh(self) -> asyncio.Task[T]:
        """The read that is under way, or else a new one. Nobody has to wait for it."""
        if self._reading is None or self._reading.done():
            self._reading = asyncio.create_task(self._keep())
            self._reading.add_done_callback(lambda read: read.cancelled() or read.exception())
        return self._reading

    async def _keep(self) -> T:
        self._latest = time.monotonic(), await self._read()
        return self._latest[1]
