"""Keeps one process within the Manager's limits on calls, past which it answers 429."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiolimiter import AsyncLimiter

_CONNECTIONS = 8
_STATISTICS_AT_ONCE = 2
_BULK_CALLS, _BULK_SECONDS = 48, 60


class Limits:
    def __init__(self, calls_per_second: float) -> None:
        self._pace = AsyncLimiter(calls_per_second, 1)
        self._bulk = asyncio.Semaphore(_BULK_CALLS)
        self._statistics = asyncio.Semaphore(_STATISTICS_AT_ONCE)
        # Reads that wait for dead routers must leave room for the calls that the Manager answers itself.
        self._routers, self._others = asyncio.Semaphore(_CONNECTIONS), asyncio.Semaphore(_CONNECTIONS)

    @asynccontextmanager
    async def admitted(self, path: str) -> AsyncIterator[None]:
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
