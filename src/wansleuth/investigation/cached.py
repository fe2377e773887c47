"""One read of the Manager, shared by all who need it at about the same time."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from wansleuth.vmanage.errors import ManagerError

T = TypeVar("T")


class Cached(Generic[T]):
    def __init__(self, read: Callable[[], Awaitable[T]]) -> None:
        self._read = read
        self._lock = asyncio.Lock()
        self._latest: tuple[float, T] | None = None
        self._failure: tuple[float, ManagerError] | None = None

    async def get(self, max_age: float, *, or_stale: bool = False) -> T:
        """The result of a read that began at most `max_age` seconds ago."""
        asked = time.monotonic()
        if self._latest and self._latest[0] >= asked - max_age:
            return self._latest[1]
        async with self._lock:
            if self._latest and self._latest[0] >= asked - max_age:
                return self._latest[1]
            # Those who queued behind a read that failed do not each repeat it.
            if not self._failure or self._failure[0] < asked:
                began = time.monotonic()
                try:
                    self._latest = began, await self._read()
                    return self._latest[1]
                except ManagerError as error:
                    self._failure = time.monotonic(), error
            if or_stale and self._latest:
                return self._latest[1]
            raise self._failure[1]
