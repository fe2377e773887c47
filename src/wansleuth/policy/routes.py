"""One router's routes in one VPN, indexed so that a look-up does not grow with the table."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace

from wansleuth.network.edge_policy import NextHop, lan_extents
from wansleuth.network.inventory import Inventory, Port, network
from wansleuth.network.spans import Span, Spans, common, extent, without
from wansleuth.policy.routers import Router


class Routes:
    """Unless `complete`, they are pieced together from the config, OMP and the inventory, and prove nothing."""

    def __init__(self, router: Router, inventory: Inventory, vpn: str) -> None:
        self._router, self._vpn = router, vpn
        table = [route for route in router.table or () if route.vpn == vpn]
        configured = [route for route in router.config.routes if route.vpn == vpn]
        own = list(_connected(inventory.ports_of(router.edge.system_ip), vpn))
        self.complete = bool(table)
        # How a table shows a route to SIG has not been seen, so the config's counts even if the table lacks it.
        routes = [*table, *(route for route in configured if route.kind == "sig")] if table else [*configured, *own]
        routes += [route for route in router.omp or () if route.vpn == vpn and route.installed]
        if not table and router.omp is None:
            others = (port for port in inventory.ports if inventory.site_of(port.system_ip) != router.edge.site)
            routes += _connected(others, vpn, overlay=True)
        local = [route for route in (*routes, *configured, *own) if route.kind == "lan"]
        self._subnets = [route for route in local if route.interface and not route.via]
        self._configured = {route.extent: route for route in configured}
        self._all = _Index(routes)
        self._lans = _Index(route for route in routes if route.kind == "lan")
        self.lans = lan_extents(route for route in routes if route.kind == "lan" and not self.leaked_from(route.extent))

    def lookup(self, wanted: Spans) -> Iterator[tuple[Spans, NextHop | None]]:
        """By the longest match."""
        return ((part, self._resolved(found) if found else None) for part, found in self._all.longest(wanted))

    def behind(self, wanted: Spans) -> Iterator[tuple[Spans, str | None]]:
        """Those of the addresses that lie on a LAN side, with the interface."""
        return ((part, self._resolved(found).interface) for part, found in self._lans.longest(wanted) if found)

    def has(self, prefix: Span) -> bool:
        return prefix in self._all.by_extent

    def missing_way_out(self, wanted: Spans) -> NextHop | None:
        """A route out of the VPN that the config has for some of the addresses, and the table lacks."""
        translates = any(interface.nat_outside for interface in self._router.config.interfaces)
        kinds = ("internet", "other") if translates else ("other",)
        ways_out = (route for route in self._configured.values() if route.kind in kinds)
        return next((route for route in ways_out if common(wanted, (route.extent,))), None)

    def leaked_from(self, prefix: Span) -> str | None:
        """The VPN of the interface that the route to one of its prefixes leaves by, if that is another."""
        interface = self._router.config.interface(self._resolved(self._all.by_extent[prefix]).interface)
        return interface.vpn if interface and interface.vpn != self._vpn else None

    def _resolved(self, routes: list[NextHop]) -> NextHop:
        """Of the routes to one prefix, the table's comes first."""
        route, configured = routes[0], self._configured.get(routes[0].extent)
        if configured and configured.kind != "lan" and route.kind in ("null", "other"):
            return configured
        if configured and configured.kind == "sig":
            return configured
        if route.kind == "overlay" and routes[1:]:
            peers = (peer for one in routes if one.kind == "overlay" for peer in one.via)
            return replace(route, via=tuple(dict.fromkeys(peers)))
        if route.kind != "lan" or route.interface:
            return route
        # A table names a static route's next hop, and not its interface. A leaked route's is in another VPN.
        low, high = extent(route.via[0]) if route.via and network(route.via[0]) else route.extent
        elsewhere = (one for one in self._router.config.routes if one.interface and not one.via)
        holding = (one for one in (*self._subnets, *elsewhere) if one.extent[0] <= low <= high <= one.extent[1])
        return replace(route, interface=next((one.interface for one in holding), None))


class _Index:
    def __init__(self, routes: Iterable[NextHop]) -> None:
        self.by_extent: dict[Span, list[NextHop]] = {}
        for route in routes:
            self.by_extent.setdefault(route.extent, []).append(route)
        self._extents = sorted(self.by_extent)
        self._sizes = {high - low + 1 for low, high in self._extents}

    def longest(self, wanted: Spans) -> Iterator[tuple[Spans, list[NextHop]]]:
        """Each part of the addresses with the routes to its longest prefix, and last what no prefix holds."""
        touched = {prefix for span in wanted for prefix in self._touching(span)}
        for prefix in sorted(touched, key=lambda prefix: (prefix[1] - prefix[0], prefix)):
            if part := common(wanted, (prefix,)):
                yield part, self.by_extent[prefix]
                if not (wanted := without(wanted, part)):
                    return
        yield wanted, []

    def _touching(self, span: Span) -> Iterator[Span]:
        """A prefix holds the span's first address, or starts inside the span."""
        low, high = span
        holding = ((low - low % size, low - low % size + size - 1) for size in self._sizes)
        yield from (prefix for prefix in holding if prefix in self.by_extent)
        yield from self._extents[bisect_left(self._extents, (low, 0)) : bisect_left(self._extents, (high + 1, 0))]


def _connected(ports: Iterable[Port], vpn: str, *, overlay: bool = False) -> Iterator[NextHop]:
    for port in ports:
        if port.vpn == vpn and port.prefix and overlay:
            yield NextHop(vpn, extent(port.prefix), "overlay", via=(port.system_ip,))
        elif port.vpn == vpn and port.prefix:
            yield NextHop(vpn, extent(port.prefix), "lan", port.name)
