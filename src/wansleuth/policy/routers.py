"""What is known of each router, and where it sends an address."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from wansleuth.network.inventory import Edge, Inventory, Port, network
from wansleuth.network.policy import Applied, Binding, EdgePolicy, Management, NextHop, Policy, PolicyKind, Side
from wansleuth.network.spans import Spans, common, extent, only, spans, without
from wansleuth.policy.packets import ANY_ADDRESS

Read = Literal["config", "routes", "central_policy"]


@dataclass(frozen=True)
class Router:
    """`table` is its routing table and `omp` its installed OMP routes, each None unless read.

    `unread` says why a read failed.
    """

    edge: Edge
    config: EdgePolicy = field(default_factory=EdgePolicy)
    table: tuple[NextHop, ...] | None = None
    omp: tuple[NextHop, ...] | None = None
    applied: tuple[Applied, ...] = ()
    management: Management | None = None
    unread: dict[Read, str] = field(default_factory=dict)

    def acls(self, interface: str | None, side: Side) -> Iterator[tuple[Binding, Policy]]:
        """A list that is bound but not defined filters nothing."""
        for binding in self.config.bindings:
            bound = (binding.interface, binding.side, binding.ipv6) == (interface, side, False)
            if bound and (acl := self.config.acl(binding)) and not acl.ipv6:
                yield binding, acl

    def central(self, kind: PolicyKind, vpn: str, origin: str | None = None) -> Policy | None:
        for applied in self.applied:
            here = applied.policy.kind == kind and vpn.isdecimal() and common(applied.vpns, only(int(vpn)))
            if here and (origin is None or applied.direction in (origin, "all")):
                return applied.policy
        return None


class Routes:
    """One router's routes in one VPN. Unless `complete`, they are pieced together, and a missing one proves nothing."""

    def __init__(self, router: Router, inventory: Inventory, vpn: str) -> None:
        table = [route for route in router.table or () if route.vpn == vpn]
        configured = [route for route in router.config.routes if route.vpn == vpn]
        own = list(_connected(inventory.ports_of(router.edge.system_ip), vpn))
        self.complete = bool(table)
        self.guessed = not table and router.omp is None
        routes = table or [*configured, *own]
        routes += [route for route in router.omp or () if route.vpn == vpn]
        if self.guessed:
            others = (port for port in inventory.ports if inventory.site_of(port.system_ip) != router.edge.site)
            routes += _connected(others, vpn, overlay=True)
        self._subnets = [route for route in (*routes, *configured, *own) if route.kind == "lan" and route.interface]
        self._configured = {route.extent: route for route in configured}
        # The sort is stable, so of two routes to one prefix the table's comes first.
        self._routes = sorted(routes, key=lambda route: route.extent[1] - route.extent[0])

    def lookup(self, wanted: Spans) -> Iterator[tuple[Spans, NextHop | None]]:
        """By the longest match."""
        return self._longest(self._routes, wanted)

    def behind(self, wanted: Spans) -> Iterator[tuple[Spans, str | None]]:
        """Those of the addresses that lie on a LAN side, with the interface."""
        for part, route in self._longest([route for route in self._routes if route.kind == "lan"], wanted):
            if route:
                yield part, route.interface

    def lans(self) -> Spans:
        return spans(route.extent for route in self._routes if route.kind == "lan" and (route.extent,) != ANY_ADDRESS)

    def _longest(self, routes: list[NextHop], wanted: Spans) -> Iterator[tuple[Spans, NextHop | None]]:
        for route in routes:
            low, high = route.extent
            if low <= wanted[-1][1] and high >= wanted[0][0] and (part := common(wanted, (route.extent,))):
                yield part, self._resolved(route)
                if not (wanted := without(wanted, part)):
                    return
        yield wanted, None

    def _resolved(self, route: NextHop) -> NextHop:
        configured = self._configured.get(route.extent)
        if route.kind in ("null", "other") and configured and configured.kind != "lan":
            return configured
        if route.kind == "overlay":
            same = (one for one in self._routes if one.extent == route.extent and one.kind == "overlay")
            return replace(route, via=tuple(dict.fromkeys(peer for one in same for peer in one.via)))
        if route.kind != "lan" or route.interface:
            return route
        # A table names a static route's next hop, and not its interface.
        low, high = extent(route.via[0]) if route.via and network(route.via[0]) else route.extent
        holding = (one for one in self._subnets if not one.via and one.extent[0] <= low <= high <= one.extent[1])
        return replace(route, interface=next((one.interface for one in holding), None))


def _connected(ports: Iterable[Port], vpn: str, *, overlay: bool = False) -> Iterator[NextHop]:
    for port in ports:
        if port.vpn == vpn and port.prefix:
            subnet = extent(port.prefix)
            yield (
                NextHop(vpn, subnet, "overlay", via=(port.system_ip,))
                if overlay
                else NextHop(vpn, subnet, "lan", port.name)
            )


class Fabric:
    """The routers read so far.

    A walk notes what more to read: the routers that it `missed`, and the `unrouted` ones, whose table lacked a route.
    """

    def __init__(self, inventory: Inventory, routers: dict[str, Router], vpn: str) -> None:
        self.inventory, self.routers, self.vpn = inventory, routers, vpn
        self.missed: dict[str, Edge] = {}
        self.unrouted: set[str] = set()
        self._routes: dict[str, Routes] = {}

    def router(self, edge: Edge) -> Router | None:
        if edge.system_ip not in self.routers:
            self.missed[edge.system_ip] = edge
        return self.routers.get(edge.system_ip)

    def at(self, site: str) -> list[Router]:
        return [router for edge in self.inventory.sites.get(site, []) if (router := self.router(edge))]

    def routes(self, router: Router) -> Routes:
        if router.edge.system_ip not in self._routes:
            self._routes[router.edge.system_ip] = Routes(router, self.inventory, self.vpn)
        return self._routes[router.edge.system_ip]

    def lans(self, site: str) -> Spans:
        return spans(span for router in self.at(site) for span in self.routes(router).lans())
