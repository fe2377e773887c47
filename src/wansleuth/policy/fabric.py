"""A snapshot of the fabric: the routers that were read, with their configs, centralized policy and routes."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import IPv4Address
from typing import Self

from wansleuth.network.inventory import Edge, Inventory, Port
from wansleuth.network.spans import PRIVATE, Spans, extent, spans, without
from wansleuth.policy.routers import Router
from wansleuth.policy.routes import Routes


@dataclass
class Needs:
    """What a walk would have liked to have read, by system IP.

    It `missed` some routers altogether. The `unrouted` ones lacked a route that OMP may have, and of the `trimmed` ones
    it needed more of the table than was kept.
    """

    missed: dict[str, Edge] = field(default_factory=dict)
    unrouted: set[str] = field(default_factory=set)
    trimmed: set[str] = field(default_factory=set)


class Fabric:
    """Routers that are `removed` are taken to be switched off."""

    def __init__(self, inventory: Inventory, routers: Mapping[str, Router]) -> None:
        self.inventory, self.routers, self.removed = inventory, routers, frozenset[str]()
        self.needs = Needs()
        self._ports: dict[int, list[Port]] = {}

    def of(self, routers: Mapping[str, Router], removed: frozenset[str] = frozenset()) -> Self:
        """Another snapshot of the same inventory, which shares its index and notes its own needs."""
        twin = copy.copy(self)
        twin.routers, twin.removed, twin.needs = routers, removed, Needs()
        return twin

    def with_routers(self, changed: Mapping[str, Router]) -> Self:
        """The same moment with some routers changed. What its walks need is noted here."""
        twin = self.of({**self.routers, **changed}, self.removed)
        twin.needs = self.needs
        return twin

    def with_none_removed(self) -> Self:
        twin = self.of(self.routers)
        twin.needs = self.needs
        return twin

    def at(self, site: str) -> list[Router]:
        edges = [edge for edge in self.inventory.sites.get(site, []) if edge.system_ip not in self.removed]
        self.needs.missed |= {edge.system_ip: edge for edge in edges if edge.system_ip not in self.routers}
        return [self.routers[edge.system_ip] for edge in edges if edge.system_ip in self.routers]

    def routes(self, router: Router, vpn: str) -> Routes:
        if vpn not in router.indexes:
            router.indexes[vpn] = Routes(router, self.inventory, vpn)
        routes: Routes = router.indexes[vpn]
        return routes

    def lans(self, site: str, vpn: str) -> Spans:
        return spans(span for router in self.at(site) for span in self.routes(router, vpn).lans)

    def ports_holding(self, hosts: Spans) -> list[Port]:
        """The LAN interfaces, in any VPN, whose subnet holds all of the addresses."""
        low = hosts[0][0]
        if low not in self._ports:
            self._ports[low] = self.inventory.connected(str(IPv4Address(low)))
        return [port for port in self._ports[low] if port.prefix and hosts[-1][1] <= extent(port.prefix)[1]]

    def sites_holding(self, hosts: Spans) -> set[str]:
        return {self.inventory.edges[port.system_ip].site for port in self.ports_holding(hosts)}

    def is_private_lan(self, hosts: Spans) -> bool:
        """Such hosts can be reached only through their site's routers."""
        return not without(hosts, PRIVATE) and bool(self.ports_holding(hosts))
