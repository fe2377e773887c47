"""From what a person said to a site and a VPN, or to the one question that would settle them."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from wansleuth.investigation.shared_reads import SharedRead
from wansleuth.names.circuits_file import circuit_book
from wansleuth.network.circuit_book import Contract
from wansleuth.network.inventory import Edge, Inventory, Port, network, within
from wansleuth.network.trace import Scope
from wansleuth.network.vpn_names import vpns_called
from wansleuth.vmanage import health
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.errors import ManagerError, before

log = logging.getLogger(__name__)

_INVENTORY_SECONDS = 300
_PARTIAL_SECONDS = 60
_RECHECK_SECONDS = 20
_LONGEST_RECHECK = 2
_MOST_DEVICE_CALLS = 3

Location = tuple[str, str]


@dataclass(frozen=True)
class Request:
    """The traffic to trace, as far as it is known."""

    site: str | None = None
    vpn: str | None = None
    source: str | None = None
    destination: str | None = None
    port: int | None = None
    protocol: str | None = None
    toward: str | None = None
    minutes: int | None = None
    application: str | None = None


@dataclass(frozen=True)
class Unsettled:
    """What stands between a request and a trace. `choices` are sites with their VPNs, either of which may be empty."""

    problem: Literal[
        "no_site", "unknown_site", "which_site", "unknown_address", "no_vpn", "unknown_vpn", "which_vpn", "overlap"
    ]
    subject: str = ""
    choices: tuple[Location, ...] = ()


class Locator:
    def __init__(self, manager: Manager, circuits: Sequence[Contract] = ()) -> None:
        self._manager, self._circuits = manager, circuits
        self._inventory = SharedRead(self._read_inventory)
        self._partial = False

    def known(self) -> Inventory | None:
        """The last inventory that was read, at once. A stale or missing one is read in the background."""
        if self._inventory.age > (_PARTIAL_SECONDS if self._partial else _INVENTORY_SECONDS):
            self._inventory.refresh()
        return self._inventory.latest

    async def inventory(self, *, recheck: bool = False) -> Inventory:
        """Waits only for the first. `recheck`, for a name that may be new, waits a moment for a fresh one."""
        if self.known() is None:
            return await self._inventory.get(_INVENTORY_SECONDS)
        if recheck:
            with suppress(ManagerError):
                await before(_LONGEST_RECHECK, self._inventory.get(_RECHECK_SECONDS))
        return await self._inventory.get(float("inf"))

    async def _read_inventory(self) -> Inventory:
        new, old = await self._manager.inventory(), self._inventory.latest
        self._partial = new.partial
        new.circuits = circuit_book(self._circuits, new)
        if new.circuits.unused and not old:
            lines = ", ".join(str(row.line) for row in new.circuits.unused[:20])
            log.warning("These lines of WANSLEUTH_CIRCUITS_FILE are not used, and doctor says why: %s", lines)
        # A read that failed in part must not lose names and masks, unless it brings new routers.
        return old if old and new.partial and not old.partial and new.edges.keys() <= old.edges.keys() else new

    async def scope(self, request: Request) -> Scope | Unsettled:
        inventory = await self.inventory()
        if request.site and request.site not in inventory.sites:
            inventory = await self.inventory(recheck=True)
            if request.site not in inventory.sites:
                return Unsettled("unknown_site", request.site, _some_sites(inventory))
        if request.vpn and not request.vpn.isdecimal():
            vpn = await self.vpn_named(request.vpn, request.site)
            if isinstance(vpn, Unsettled):
                return vpn
            request = replace(request, vpn=vpn)
        settled = await (self._at_site(request, request.site, inventory) if request.site else self._by_address(request))
        if isinstance(settled, Unsettled):
            return settled
        toward = request.toward if request.toward in inventory.sites and request.toward != settled[0] else None
        return Scope(*settled, request.source, request.destination, request.port, request.protocol, toward)

    async def vpn_named(self, name: str, site: str | None = None) -> str | Unsettled:
        """The number of the VPN that is given by its number, or by a word of its LANs' description."""
        inventory = await self.inventory()
        if name.isdecimal():
            return name
        found = vpns_called(name, inventory.lans(site))
        if site and not found:
            found = await self._described_live(name, site, inventory)
        # Where this site's LANs are not described, other sites' may be.
        found = found or (vpns_called(name, inventory.lans()) if site else [])
        if len(found) == 1:
            return found[0]
        if site:
            choices = [(site, vpn) for vpn in found or inventory.vpns_at(site)]
        else:
            examples = {lan.vpn: inventory.edges[lan.edge].site for lan in reversed(inventory.lans())}
            choices = [(examples[vpn], vpn) for vpn in found or sorted(examples, key=int)]
        return Unsettled("which_vpn" if found else "unknown_vpn", name, tuple(choices))

    async def _described_live(self, name: str, site: str, inventory: Inventory) -> list[str]:
        """The Manager's own copy of the interfaces may be old, or lack their descriptions."""
        for edge in [edge for edge in inventory.sites.get(site, []) if edge.reachable][:_MOST_DEVICE_CALLS]:
            with suppress(ManagerError):
                listed = (await health.interfaces(self._manager, edge.system_ip)).rows
                if found := vpns_called(name, (one for one in listed if one.role == "lan" and one.vpn.isdecimal())):
                    return found
        return []

    async def locate(self, address: str, vpn: str | None = None) -> list[Location]:
        """By connected subnets, then by OMP routes. It costs a few calls at most, however large the fabric."""
        inventory = await self.inventory()
        ports = inventory.connected(address, vpn) or await self._unmasked(address, vpn, inventory)
        ports = ports or [port for port in inventory.ports if vpn in (None, port.vpn) and _inside(port, address)]
        found = [(inventory.edges[port.system_ip].site, port.vpn) for port in ports]
        return sorted(set(found or await self._routed(address, vpn, inventory)))

    async def _by_address(self, request: Request) -> Location | Unsettled:
        if not request.source:
            return Unsettled("no_site", choices=_some_sites(await self.inventory()))
        found = await self.locate(request.source, request.vpn)
        if not found and await self.inventory() is not await self.inventory(recheck=True):
            found = await self.locate(request.source, request.vpn)
        if len(found) > 1 and request.destination:
            vpns = {vpn for _, vpn in await self.locate(request.destination)}
            found = [location for location in found if location[1] in vpns] or found
        if len(found) == 1:
            return found[0]
        return Unsettled("overlap" if found else "unknown_address", request.source, tuple(found))

    async def _at_site(self, request: Request, site: str, inventory: Inventory) -> Location | Unsettled:
        vpns = inventory.vpns_at(site)
        if not vpns or request.vpn not in (None, *vpns):
            live = [port.vpn for edge in inventory.sites[site] for port in await self._ports(edge)]
            vpns = sorted({*vpns, *live}, key=int)
        if request.vpn:
            known = request.vpn in vpns or (not vpns and request.vpn not in ("0", "512"))
            return (
                (site, request.vpn)
                if known
                else Unsettled("unknown_vpn", request.vpn, tuple((site, vpn) for vpn in vpns))
            )
        if len(vpns) != 1 and request.source:
            vpns = [vpn for where, vpn in await self.locate(request.source) if where == site] or vpns
        if len(vpns) > 1 and request.destination:
            there = {vpn for _, vpn in await self.locate(request.destination)}
            vpns = [vpn for vpn in vpns if vpn in there] or vpns
        if len(vpns) > 1 and request.toward:
            vpns = [vpn for vpn in vpns if vpn in inventory.vpns_at(request.toward)] or vpns
        return (site, vpns[0]) if len(vpns) == 1 else Unsettled("no_vpn", site, tuple((site, vpn) for vpn in vpns))

    async def _unmasked(self, address: str, vpn: str | None, inventory: Inventory) -> list[Port]:
        """Where the Manager gave addresses without masks, ask the few routers whose addresses are nearest."""
        wanted = network(address)
        if wanted is None or wanted.version != 4:
            return []
        distances: dict[str, int] = {}
        for port in inventory.ports:
            own = network(port.address) if port.prefix is None and vpn in (None, port.vpn) else None
            if own and (distance := int(own.network_address) ^ int(wanted.network_address)) < 1 << 16:
                distances[port.system_ip] = min(distance, distances.get(port.system_ip, distance))
        nearest = [
            inventory.edges[router] for router in sorted(distances, key=distances.__getitem__)[:_MOST_DEVICE_CALLS]
        ]
        ports = [port for edge in nearest for port in await self._ports(edge)]
        return Inventory(nearest, ports).connected(address, vpn)

    async def _routed(self, address: str, vpn: str | None, inventory: Inventory) -> list[Location]:
        """An edge hears of routes only in its own VPNs, so ask those that have the most."""
        edges = [edge for edge in inventory.edges.values() if edge.reachable]
        vpns = {edge.system_ip: {port.vpn for port in inventory.ports_of(edge.system_ip)} for edge in edges}
        unheard = {vpn} if vpn else set[str]().union(*vpns.values())
        matches: list[tuple[int, Location]] = []
        for _ in range(min(_MOST_DEVICE_CALLS, len(edges))):
            edge = max(edges, key=lambda edge: (len(vpns[edge.system_ip] & unheard), len(vpns[edge.system_ip])))
            edges.remove(edge)
            with suppress(ManagerError):
                for route in await self._manager.omp_routes(edge.system_ip):
                    subnet, site = network(route.prefix), route.site or inventory.site_of(route.originator)
                    # A default route matches anything.
                    if subnet and subnet.prefixlen and site in inventory.sites and within(address, route.prefix):
                        matches += [(subnet.prefixlen, (site, route.vpn))] if site and vpn in (None, route.vpn) else []
                unheard -= vpns[edge.system_ip]
            if matches and not unheard:
                break
        longest = {location[1]: length for length, location in sorted(matches)}
        return [location for length, location in matches if length == longest[location[1]]]

    async def _ports(self, edge: Edge) -> list[Port]:
        try:
            return [replace(port, system_ip=edge.system_ip) for port in await self._manager.ports(edge.system_ip)]
        except ManagerError:
            return []


def _inside(port: Port, prefix: str) -> bool:
    """A prefix wider than a LAN holds the router's own address."""
    return not prefix.endswith(("/32", "/128", "/0")) and within(port.address, prefix)


def _some_sites(inventory: Inventory) -> tuple[Location, ...]:
    return tuple((site, "") for site in list(inventory.sites)[:50])
