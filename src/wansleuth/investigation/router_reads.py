"""Reads all that bears on a router's forwarding, at once. A read that fails leaves a note, and the rest stands."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from wansleuth.investigation.shared_reads import SharedReads
from wansleuth.network.edge_policy import CentralPolicy, ConfigText, EdgePolicy, NextHop
from wansleuth.network.inventory import Edge
from wansleuth.network.spans import holds, numbers
from wansleuth.policy.routers import Read, Router
from wansleuth.vmanage import policies, policy_groups
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.policy_groups import Membership, PolicyGroup

T = TypeVar("T")
Config = tuple[ConfigText, EdgePolicy]


@dataclass(frozen=True)
class ReadLimits:
    """Reads that began after `since` will do, and none is awaited past `until`. Both are on the monotonic clock."""

    since: float
    until: float

    @classmethod
    def of(cls, max_age: float, seconds: float) -> "ReadLimits":
        now = time.monotonic()
        return cls(now - max_age, now + seconds)


async def or_error(read: Awaitable[T]) -> T | ManagerError:
    try:
        return await read
    except ManagerError as error:
        return error


def router_of(
    edge: Edge,
    config: Config | ManagerError,
    table: tuple[NextHop, ...] | ManagerError,
    central: CentralPolicy | ManagerError,
    member: Membership,
    group: PolicyGroup | ManagerError | None,
) -> Router:
    """From the result of each read, or its failure."""
    reads: dict[Read, object] = {"config": config, "routes": table, "central_policy": central, "policy_group": group}
    unread = {name: str(result) for name, result in reads.items() if isinstance(result, ManagerError)}
    if member.unread:
        unread["policy_group"] = member.unread
    source, policy = (ConfigText(), EdgePolicy()) if isinstance(config, ManagerError) else config
    central = CentralPolicy() if isinstance(central, ManagerError) else central
    for sites, why in central.gaps:
        if not sites or holds(sites, edge.site):
            unread["central_policy"] = why
    applied = tuple(one for one in central.applied if one.regions or holds(one.sites, edge.site))
    control = tuple(one for one in central.control if one.side == "in" or not one.sites or holds(one.sites, edge.site))
    management = member.management
    if management and isinstance(group, PolicyGroup):
        applied, management = (*applied, *group.applied), replace(management, without_firewall=not group.has_firewall)
    routes = None if isinstance(table, ManagerError) else table
    return Router(edge, policy, routes, None, applied, control, management, unread, source, None, member.topology_group)


class RouterReads:
    """Those who ask at about the same time share each read."""

    def __init__(self, manager: Manager) -> None:
        self._manager = manager
        self._reads = SharedReads()

    async def router(self, edge: Edge, limits: ReadLimits, *, listing: bool = False) -> Router:
        """A `listing` needs no routes, but the names of application lists and SLA classes."""
        get = self.getter(limits)
        site = numbers([edge.site]) if edge.site.isdecimal() else None
        config, table, central, (member, group) = await asyncio.gather(
            or_error(self._of_edge(policies.edge_config, edge, limits)),
            asyncio.sleep(0, ()) if listing else or_error(self._of_edge(policies.routing_table, edge, limits)),
            or_error(policies.active_policy(get, site, names=listing)),
            _group_of(get, edge),
        )
        return router_of(edge, config, table, central, member, group)

    async def with_omp(self, router: Router, limits: ReadLimits) -> Router:
        """A second opinion on a missing route. A hub's OMP table is large, so it is not read for nothing."""
        omp = await or_error(self._of_edge(policies.omp_table, router.edge, limits))
        return router if isinstance(omp, ManagerError) else replace(router, omp=omp)

    def getter(self, limits: ReadLimits) -> policies.Get:
        def get(path: str, params: dict[str, str] | None) -> Awaitable[Any]:
            key = path, *(params or {}).items()
            return self._shared(key, lambda: self._manager.session.get(path, params), limits)

        return get

    async def _of_edge(self, read: Callable[[Manager, Edge], Awaitable[T]], edge: Edge, limits: ReadLimits) -> T:
        return await self._shared((read, edge), lambda: read(self._manager, edge), limits)

    async def _shared(self, key: Hashable, read: Callable[[], Awaitable[T]], limits: ReadLimits) -> T:
        now = time.monotonic()
        return await self._reads.get(key, read, max_age=now - limits.since, seconds=limits.until - now)


async def _group_of(get: policies.Get, edge: Edge) -> tuple[Membership, PolicyGroup | ManagerError | None]:
    member = await policy_groups.membership(get, edge, await policy_groups.device_rows(get, edge))
    name = member.management and member.management.policy_group
    return member, await or_error(policy_groups.policy_group(get, name)) if name else None
