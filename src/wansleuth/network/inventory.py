"""Edges, sites and the subnets connected to them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from ipaddress import IPv4Network, IPv6Network, ip_network

from wansleuth.network.circuit_book import CircuitBook
from wansleuth.network.interface import Interface
from wansleuth.network.vpn_names import names_of, words_of

Network = IPv4Network | IPv6Network

_GENERATED_NAME = re.compile(r"(site[_ -]?)?\d+", re.IGNORECASE)


@lru_cache(maxsize=16384)
def network(text: str) -> Network | None:
    """An address or prefix as a network, or None when it is neither."""
    try:
        return ip_network(text, strict=False)
    except ValueError:
        return None


def within(address: str, prefix: str) -> bool:
    inner, outer = network(address), network(prefix)
    if inner is None or outer is None:
        return False
    return inner.network_address in outer and inner.prefixlen >= outer.prefixlen


def given_name(names: Iterable[str]) -> str:
    """The first of a site's names that a person gave it."""
    return next((name for name in names if name and not _GENERATED_NAME.fullmatch(name)), "")


@dataclass(frozen=True, slots=True)
class Edge:
    """`system_ip` is the configured address. A multi-tenant Manager knows the edge by a `device_id` of its own.

    Only an older capture has `local_system_ip`: there it is the configured address, and `system_ip` the Manager's.
    """

    name: str
    system_ip: str
    site: str
    site_name: str = ""
    uuid: str = ""
    version: str = ""
    release: tuple[int, int] | None = None
    reachable: bool = True
    ios_xe: bool = True
    device_id: str = ""
    local_system_ip: str = ""


@dataclass(frozen=True, slots=True)
class Port:
    """An interface in a service VPN. `prefix` is None where the Manager gave no mask."""

    system_ip: str
    name: str
    vpn: str
    address: str
    prefix: str | None = None


class Inventory:
    """The fabric, indexed so that no look-up walks over every edge. If `partial`, it may lack names or masks."""

    def __init__(
        self,
        edges: Iterable[Edge] = (),
        ports: Iterable[Port] = (),
        interfaces: Iterable[Interface] = (),
        *,
        partial: bool = False,
    ) -> None:
        self.edges, self.partial = {edge.system_ip: edge for edge in edges}, partial
        self.circuits = CircuitBook()
        self._aliases = {
            id: edge for edge in self.edges.values() for id in (edge.device_id, edge.local_system_ip) if id
        }
        self.ports = tuple(
            port if port.system_ip == edge.system_ip else replace(port, system_ip=edge.system_ip)
            for port in ports
            if (edge := self.edge(port.system_ip))
        )
        self.sites: dict[str, list[Edge]] = {}
        self._ports: dict[str, list[Port]] = defaultdict(list)
        self._subnets: dict[Network, list[Port]] = defaultdict(list)
        for edge in self.edges.values():
            self.sites.setdefault(edge.site, []).append(edge)
        self._interfaces: dict[str, dict[str, Interface]] = defaultdict(dict)
        for interface in interfaces:
            if owner := self.edge(interface.edge):
                self._interfaces[owner.system_ip][interface.name] = replace(interface, edge=owner.system_ip)
        for port in self.ports:
            self._ports[port.system_ip].append(port)
            if port.prefix and (subnet := network(port.prefix)):
                self._subnets[subnet].append(port)

    def edge(self, address: str) -> Edge | None:
        """By any of the addresses that the Manager knows it by."""
        return self.edges.get(address) or self._aliases.get(address)

    def name_of(self, system_ip: str) -> str:
        edge = self.edge(system_ip)
        return edge.name if edge else system_ip

    def site_of(self, system_ip: str) -> str | None:
        edge = self.edge(system_ip)
        return edge.site if edge else None

    def ports_of(self, system_ip: str) -> list[Port]:
        return self._ports.get(system_ip, [])

    def interfaces_of(self, system_ip: str) -> Mapping[str, Interface]:
        """By name, from the Manager's own copy. Their states may be months old."""
        return self._interfaces.get(system_ip, {})

    def site_name(self, site: str) -> str:
        """Nothing for a name that the Manager made up, such as `SITE_100`."""
        return given_name(edge.site_name for edge in self.sites.get(site, []))

    def lans(self, site: str | None = None) -> list[Interface]:
        """The interfaces in service VPNs, of one site or of all."""
        edges = self.sites.get(site, []) if site else self.edges.values()
        every = (one for edge in edges for one in self.interfaces_of(edge.system_ip).values())
        return [one for one in every if one.role == "lan" and one.vpn.isdecimal()]

    def vpn_name(self, site: str, vpn: str) -> str:
        """What the site's LANs in that VPN are described as, or nothing."""
        return names_of(self.lans(site)).get(vpn, "")

    @cached_property
    def vpn_words(self) -> frozenset[str]:
        """Each word by which some VPN can be named, as `words_of` spells it. Names of places are left out."""
        places = {word for edge in self.edges.values() for word in words_of(f"{edge.name} {edge.site_name}")}
        return frozenset(word for text in {lan.description for lan in self.lans()} for word in words_of(text)) - places

    def vpns_at(self, site: str) -> list[str]:
        vpns = {port.vpn for edge in self.sites.get(site, []) for port in self.ports_of(edge.system_ip)}
        return sorted(vpns, key=int)

    def connected(self, address: str, vpn: str | None = None) -> list[Port]:
        """The ports whose subnet holds the address: the longest match in each VPN."""
        wanted = network(address)
        found: list[Port] = []
        if wanted is None:
            return found
        for length in range(wanted.prefixlen, 0, -1):
            taken = {port.vpn for port in found}
            ports = self._subnets.get(wanted.supernet(new_prefix=length), [])
            found += [port for port in ports if port.vpn not in taken and vpn in (None, port.vpn)]
        return found


_INTERFACE = re.compile(r"([A-Za-z-]+) ?(\d[\d/.:]*)")
_INTERFACE_TYPES = (
    *("GigabitEthernet", "TenGigabitEthernet", "TwoGigabitEthernet", "TwentyFiveGigE", "FortyGigabitEthernet"),
    *("HundredGigE", "FastEthernet", "Ethernet", "Port-channel", "Vlan", "Loopback", "Tunnel", "Cellular", "Dialer"),
)


@lru_cache(maxsize=1024)
def full_interface(name: str) -> str:
    """`Gi5` as `GigabitEthernet5`."""
    parts = _INTERFACE.fullmatch(name)
    if not parts:
        return name
    return next((full + parts[2] for full in _INTERFACE_TYPES if full.lower().startswith(parts[1].lower())), name)
