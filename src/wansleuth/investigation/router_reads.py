"""Reads all that bears on a router's forwarding, at once. A read that fails leaves a note, and the rest stands."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from wansleuth.investigation.cached import Cached
from wansleuth.network.inventory import Edge
from wansleuth.network.policy import EdgePolicy
from wansleuth.policy.routers import Read, Router
from wansleuth.vmanage import policies
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.errors import ManagerError

T = TypeVar("T")

_KEPT_SECONDS = 30


@dataclass(frozen=True)
class Window:
    """Reads that began after `since` will do, and none is awaited past `until`. Both are on the monotonic clock."""

    since: float
    until: float

    @classmethod
    def of(cls, max_age: float, seconds: float) -> "Window":
        now = time.monotonic()
        return cls(now - max_age, now + seconds)


class RouterReads:
    """Those who ask at about the same time share each read."""

    def __init__(self, manager: Manager) -> None:
        self._manager = manager
        self._reads: dict[Hashable, tuple[float, Cached[Any]]] = {}

    async def router(self, edge: Edge, window: Window, *, listing: bool = False) -> Router:
        """A `listing` needs no routes, but the names of application lists and SLA classes."""
        manager = self._manager
        unread: dict[Read, str] = {}

        async def noted(what: Read | None, read: Awaitable[T]) -> T | None:
            try:
                async with asyncio.timeout(window.until - time.monotonic()):
                    return await read
            except (ManagerError, TimeoutError) as error:
                unread.update({what: str(error) or "no answer in time"} if what else {})
                return None

        def get(path: str) -> Awaitable[Any]:
            return self._shared(path, window, lambda: manager.session.get(path))

        def own(read: Callable[[Manager, Edge], Awaitable[T]]) -> Awaitable[T]:
            return self._of_edge(read, edge, window)

        config, table, applied, management = await asyncio.gather(
            noted("config", own(policies.edge_policy)),
            noted("routes", asyncio.sleep(0, ()) if listing else own(policies.routing_table)),
            noted("central_policy", policies.applied_at(get, edge.site, names=listing)),
            noted(None, own(policies.management)),
        )
        return Router(edge, config or EdgePolicy(), table, None, applied or (), management, unread)

    async def with_omp(self, router: Router, window: Window) -> Router:
        """A second opinion on a missing route. A hub's OMP table is large, so it is not read for nothing."""
        try:
            async with asyncio.timeout(window.until - time.monotonic()):
                return replace(router, omp=await self._of_edge(policies.omp_table, router.edge, window))
        except (ManagerError, TimeoutError):
            return router

    async def _of_edge(self, read: Callable[[Manager, Edge], Awaitable[T]], edge: Edge, window: Window) -> T:
        return await self._shared((read, edge), window, lambda: read(self._manager, edge))

    async def _shared(self, key: Hashable, window: Window, read: Callable[[], Awaitable[T]]) -> T:
        now = time.monotonic()
        _, cached = self._reads.pop(key, (now, Cached(read)))
        # The least recently used come first.
        while self._reads and next(iter(self._reads.values()))[0] < now - _KEPT_SECONDS:
            del self._reads[next(iter(self._reads))]
        self._reads[key] = now, cached
        found: T = await cached.get(now - window.since)
        return found
