"""Reads a snapshot of the whole fabric as walks need it, and holds no more of it than they do."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar

from wansleuth.investigation.notes import Notes
from wansleuth.investigation.predictor import MOST_ROUTERS, likely_routers
from wansleuth.investigation.router_reads import or_error, router_of
from wansleuth.investigation.stored_configs import StoredConfigs
from wansleuth.network.edge_policy import CentralPolicy, lan_extents
from wansleuth.network.inventory import Edge, Inventory
from wansleuth.network.spans import Spans, common, spans, without
from wansleuth.network.trace import Scope
from wansleuth.policy.fabric import Fabric
from wansleuth.policy.removal import Without
from wansleuth.policy.routers import Router
from wansleuth.policy.verdict import Verdict, predict
from wansleuth.vmanage import policies, policy_groups, wire
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.errors import ManagerError

T = TypeVar("T")


class _Once:
    """Each read is made once, however many sites wait for it."""

    def __init__(self) -> None:
        self._tasks: dict[Hashable, asyncio.Future[Any]] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._tasks

    async def get(self, key: Hashable, read: Callable[[], Awaitable[T]]) -> T:
        if key not in self._tasks:
            self._tasks[key] = asyncio.ensure_future(read())
        found: T = await self._tasks[key]
        return found

    def cancel(self) -> None:
        for task in self._tasks.values():
            if not task.cancel() and not task.cancelled():
                task.exception()


class Snapshot:
    """Use it with `async with`.

    Of a client's router only the routes `toward` the servers are kept, and only while its site is walked. Hubs and the
    servers' routers are read whole, once.
    """

    def __init__(self, manager: Manager, notes: Notes, inventory: Inventory, toward: Spans | None) -> None:
        self._manager, self._toward, self.inventory = manager, toward, inventory
        self._configs, self._shared = StoredConfigs(manager, notes), _Once()
        self._fabric = Fabric(inventory, {})
        self._central: CentralPolicy | ManagerError = CentralPolicy()
        self._devices: dict[str, wire.Json] = {}
        self._servers_routers: dict[Hashable, list[Edge]] = {}

    async def __aenter__(self) -> "Snapshot":
        self._central, self._devices, _ = await asyncio.gather(
            or_error(policies.active_policy(self._get)),
            policy_groups.device_rows(self._get),
            self._configs.list_versions(self.inventory),
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        self._shared.cancel()

    async def _get(self, path: str, params: dict[str, str] | None) -> Any:
        """A call with parameters is about one site, and is not kept."""
        if params:
            return await self._manager.session.get(path, params)
        return await self._shared.get(path, lambda: self._manager.session.get(path))

    def servers_routers(self, scope: Scope) -> list[Edge]:
        key = scope.vpn, scope.destination, scope.servers, scope.toward
        if key not in self._servers_routers:
            self._servers_routers[key] = likely_routers(replace(scope, site=""), self.inventory, ())
        return self._servers_routers[key]

    async def site(self, site: str) -> "SiteWalks":
        routers = [await self._client_router(edge) for edge in self.inventory.sites[site]]
        return SiteWalks(self, self._fabric, {router.edge.system_ip: router for router in routers})

    async def _client_router(self, edge: Edge) -> Router:
        return await (self.whole(edge) if (edge, False) in self._shared else self._read(edge, self._toward))

    async def whole(self, edge: Edge, *, with_omp: bool = False) -> Router:
        async def read() -> Router:
            return await self.with_omp(await self.whole(edge)) if with_omp else await self._read(edge, None)

        return await self._shared.get((edge, with_omp), read)

    async def whole_without(self, edge: Edge, removal: Without, *, with_omp: bool) -> Router:
        async def changed() -> Router:
            return removal.router(await self.whole(edge, with_omp=with_omp))

        return await self._shared.get((edge, with_omp, removal), changed)

    async def with_omp(self, router: Router) -> Router:
        omp = await or_error(policies.omp_table(self._manager, router.edge)) if router.edge.reachable else None
        if omp is None or isinstance(omp, ManagerError):
            return router
        wanted = router.toward and spans([*router.toward, *lan_extents(router.table or ())])
        return replace(router, omp=tuple(route for route in omp if not wanted or common(wanted, (route.extent,))))

    async def _read(self, edge: Edge, toward: Spans | None) -> Router:
        """A call to a router that is unreachable would only wait for its time limit."""
        member = await policy_groups.membership(self._get, edge, self._devices)
        name = member.management and member.management.policy_group
        group = None
        if name:
            group = await self._shared.get(
                ("group", name), lambda: or_error(policy_groups.policy_group(self._get, name))
            )
        if not edge.reachable:
            lost = ManagerError("unreachable", "the Manager cannot reach it")
            return router_of(edge, lost, lost, self._central, member, group)
        config, table = await asyncio.gather(
            or_error(self._configs.config(edge, in_sync=policy_groups.is_in_sync(edge, self._devices))),
            or_error(policies.routing_table(self._manager, edge, toward)),
        )
        return replace(router_of(edge, config, table, self._central, member, group), toward=toward)


class SiteWalks:
    """One site's predictions. Each gets the routers, and the OMP routes, that the predictor would read for it."""

    def __init__(self, snapshot: Snapshot, fabric: Fabric, own: dict[str, Router]) -> None:
        self._snapshot, self._fabric, self.own = snapshot, fabric, own
        self._variants: dict[tuple[str, bool, bool], Router] = {}
        self._others: list[Edge] = []

    async def predict(self, scope: Scope, removal: Without | None = None) -> Verdict:
        inventory = self._snapshot.inventory
        likely = [*(one.edge for one in self.own.values()), *self._snapshot.servers_routers(scope)][:MOST_ROUTERS]
        # The last service's hub is likely to serve this one too, which saves a walk.
        edges = {edge.system_ip: edge for edge in (*likely, *self._others)}
        needed, with_omp = {edge.system_ip for edge in likely}, set[str]()
        while True:
            routers = {ip: await self._router(edge, ip in with_omp, removal) for ip, edge in edges.items()}
            fabric = self._fabric.of(routers, removal.removal.switched_off if removal else frozenset())
            verdict, needs = predict(scope, fabric), fabric.needs
            missed = list(needs.missed.values())[: max(MOST_ROUTERS - len(needed), 0)]
            if not (missed or needs.trimmed or needs.unrouted - with_omp):
                self._others = [edge for edge in edges.values() if edge.site != scope.site][-MOST_ROUTERS:]
                return verdict
            edges |= {edge.system_ip: edge for edge in missed}
            needed |= {edge.system_ip for edge in missed}
            with_omp |= needs.unrouted
            for system_ip in needs.trimmed:
                self.own[system_ip] = await self._snapshot.whole(inventory.edges[system_ip])

    def lans_only_on(self, routers: frozenset[str], site: str, vpn: str) -> Spans:
        return without(self._fabric.of(self.own).lans(site, vpn), self._fabric.of(self.own, routers).lans(site, vpn))

    async def _router(self, edge: Edge, with_omp: bool, removal: Without | None) -> Router:
        own = self.own.get(edge.system_ip)
        if own is None or own.toward is None:
            if own is not None and not (with_omp or removal):
                return own
            if removal:
                return await self._snapshot.whole_without(edge, removal, with_omp=with_omp)
            return await self._snapshot.whole(edge, with_omp=with_omp)
        key = edge.system_ip, with_omp, removal is not None
        if key not in self._variants and removal:
            self._variants[key] = removal.router(await self._router(edge, with_omp, None))
        elif key not in self._variants:
            self._variants[key] = await self._snapshot.with_omp(own) if with_omp else own
        return self._variants[key]
