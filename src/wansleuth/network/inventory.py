"""Edges, sites and the subnets connected to them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Network, ip_network

Network = IPv4Network | IPv6Network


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


@dataclass(frozen=True, slots=True)
class Edge:
    name: str
    system_ip: str
    site: str
    site_name: str = ""
    uuid: str = ""
    version: str = ""
    release: tuple[int, int] | None = None
    reachable: bool = True
    ios_xe: bool = True


@dataclass(frozen=True, slots=True)
class Port:
    """An interface in a service VPN. `prefix` is None where the Manager gave no mask."""

    system_ip: str
    name: str
    vpn: str
    address: str
    prefix: str | None = None


class Inventory:
    """The fabric, indexed so that no look-up walks over every edge."""

    def __init__(self, edges: Iterable[Edge] = (), ports: Iterable[Port] = ()) -> None:
        self.edges = {edge.system_ip: edge for edge in edges}
        self.ports = tuple(port for port in ports if port.system_ip in self.edges)
        self.sites: dict[str, list[Edge]] = {}
        self._ports: dict[str, list[Port]] = defaultdict(list)
        self._subnets: dict[Network, list[Port]] = defaultdict(list)
        for edge in self.edges.values():
            self.sites.setdefault(edge.site, []).append(edge)
        for port in self.ports:
            self._ports[port.system_ip].append(port)
            if port.prefix and (subnet := network(port.prefix)):
                self._subnets[subnet].append(port)

    def name_of(self, system_ip: str) -> str:
        edge = self.edges.get(system_ip)
        return edge.name if edge else system_ip

    def site_of(self, system_ip: str) -> str | None:
        edge = self.edges.get(system_ip)
        return edge.site if edge else None

    def ports_of(self, system_ip: str) -> list[Port]:
        return self._ports.get(system_ip, [])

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
