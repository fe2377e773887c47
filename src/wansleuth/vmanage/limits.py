"""Keeps one process within the Manager's limits on calls, past which it answers 429."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar

from aiolimiter import AsyncLimiter

from wansleuth.vmanage.right_of_way import RIGHT_OF_WAY

_CONNECTIONS = 8
_STATISTICS_AT_ONCE = 2
_BULK_CALLS, _BULK_SECONDS = 48, 60
_BACKGROUND_PERIOD = 0.25

_background = ContextVar("background", default=False)


@contextmanager
def in_background() -> Iterator[None]:
    """The calls made within, and by tasks started within, leave half of the limits to other people's questions."""
    token = _background.set(True)
    try:
        yield
    finally:
        _background.reset(token)


class Limits:
    def __init__(self, calls_per_second: float) -> None:
        # The limiter would let a whole second's calls through at once, so this one counts in shorter periods.
        period = max(_BACKGROUND_PERIOD, 2 / calls_per_second)
        self._background_pace = AsyncLimiter(max(1, calls_per_second / 2 * period), period)
        self._background = asyncio.Semaphore(_CONNECTIONS // 2)
        self._pace = AsyncLimiter(calls_per_second, 1)
        self._bulk = asyncio.Semaphore(_BULK_CALLS)
        self._statistics = asyncio.Semaphore(_STATISTICS_AT_ONCE)
        # Reads that wait for dead routers must leave room for the calls that the Manager answers itself.
        self._routers, self._others = asyncio.Semaphore(_CONNECTIONS), asyncio.Semaphore(_CONNECTIONS)

    @asynccontextmanager
    async def admitted(self, path: str) -> AsyncIterator[None]:
        if not _background.get():
            with RIGHT_OF_WAY.taken():
                async with self._admitted(path):
                    yield
            return
        await RIGHT_OF_WAY.give_way()
        async with self._background, self._background_pace, self._admitted(path):
            yield

    @asynccontextmanager
    async def _admitted(self, path: str) -> AsyncIterator[None]:
        lane = self._others
        if path.startswith("/dataservice/data/device/"):
            await self._bulk.acquire()
            asyncio.get_running_loop().call_later(_BULK_SECONDS, self._bulk.release)
        elif path.startswith("/dataservice/statistics/"):
            lane = self._statistics
        elif path.startswith(("/dataservice/device/", "/dataservice/template/config/")):
            lane = self._routers
        async with lane, self._pace:
            yield
