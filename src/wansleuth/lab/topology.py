"""The control plane of a scenario: which tunnels exist and which routes each edge holds."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from ipaddress import IPv4Address, IPv4Interface, IPv4Network
from typing import Literal

from wansleuth.lab.fabric import Edge, Lan, Link
from wansleuth.lab.rules import SlaClass
from wansleuth.lab.scenario import Scenario

EDGE_VERSIONS = {"20.12": "17.09.04a.0.6", "20.18": "17.18.01.0.2210"}
CLEAN_LATENCY = {"mpls": 9.0, "lte": 38.0}


@dataclass(frozen=True)
class Tunnel:
    """One direction of a tunnel. Times are in milliseconds and shares in percent."""

    sender: str
    receiver: str
    color: str
    latency: float
    up: bool = True
    loss: float = 0
    jitter: float = 1
    mtu: int = 1442
    replayed: float = 0

    def meets(self, sla: SlaClass) -> bool:
        return self.loss <= sla.loss and self.latency <= sla.latency and self.jitter <= sla.jitter


@dataclass(frozen=True)
class NextHop:
    kind: Literal["lan", "overlay", "internet", "discard"]
    prefix: IPv4Network
    protocol: Literal["direct", "static", "omp"]
    interface: str = ""
    router: IPv4Address | None = None
    peer: str = ""


class Topology:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.edges = {**dict(_spare_edges(scenario)), **scenario.edges}
        self.by_system_ip = {str(edge.system_ip): name for name, edge in self.edges.items()}
        self.by_uuid = {self.uuid(name): name for name in self.edges}
        self.sites: dict[int, list[str]] = defaultdict(list)
        self.advertised: dict[tuple[int, IPv4Network], list[str]] = defaultdict(list)
        self._attached: dict[tuple[int, IPv4Network], list[str]] = defaultdict(list)
        for name, edge in self.edges.items():
            self.sites[edge.site].append(name)
            if edge.reachable:
                self._learn(name, edge)
        self._lengths = sorted({prefix.prefixlen for _, prefix in (*self.advertised, *self._attached)}, reverse=True)

    def _learn(self, name: str, edge: Edge) -> None:
        for vpn, hop in self.local_routes(name):
            if hop.kind == "lan":
                self._attached[vpn, hop.prefix].append(name)
        for lan in edge.lans.values():
            if lan.up and lan.advertised:
                self.advertised[lan.vpn, lan.address.network].append(name)
        for route in edge.routes:
            if route.advertised:
                self.advertised[route.vpn, route.prefix].append(name)

    def uuid(self, name: str) -> str:
        # Hardware serial numbers hold a slash, which a client has to quote.
        return f"C8300-1N1S-6T/K9-LAB{int(self.edges[name].system_ip):08X}"

    def version(self, name: str) -> str:
        return self.edges[name].version or EDGE_VERSIONS[self.scenario.release]

    def wan_address(self, name: str, color: str) -> IPv4Address:
        edge = self.edges[name]
        slot = (int(edge.system_ip) & 0xFFFF) * 16 + list[str](edge.colors).index(color) % 4 * 4
        return IPv4Address("100.64.0.2") + slot

    def gateway(self, vpn: int, address: IPv4Address) -> str | None:
        """The first edge that has `address` on its LAN side."""
        for prefix in self._covering(address):
            if names := self._attached.get((vpn, prefix)):
                return names[0]
        return None

    def _covering(self, address: IPv4Address) -> Iterator[IPv4Network]:
        return (IPv4Network((int(address), length), strict=False) for length in self._lengths)

    def towards(self, name: str, originator: str) -> str:
        """The TLOC that control policy gives `name` for a prefix of `originator`."""
        hub = self.edges[name].hub or self.edges[originator].hub
        return hub if hub and hub != name else originator

    def peers(self, name: str) -> list[str]:
        site = self.edges[name].site
        return [peer for peer, edge in self.edges.items() if edge.site != site and self.towards(name, peer) == peer]

    def tunnels(self, sender: str, receiver: str) -> list[Tunnel]:
        near, far = self.edges[sender], self.edges[receiver]
        tunnels = []
        for color in near.colors:
            if color in far.colors:
                tunnel = Tunnel(
                    sender, receiver, color, CLEAN_LATENCY.get(color, 17.0), near.reachable and far.reachable
                )
                for link in self.scenario.links.values():
                    tunnel = _over(link, tunnel)
                tunnels.append(tunnel)
        return tunnels

    def local_routes(self, name: str) -> Iterator[tuple[int, NextHop]]:
        edge = self.edges[name]
        for interface, lan in edge.lans.items():
            if lan.up:
                yield lan.vpn, NextHop("lan", lan.address.network, "direct", interface)
        for route in edge.routes:
            if route.via in ("internet", "discard"):
                yield route.vpn, NextHop("internet" if route.via == "internet" else "discard", route.prefix, "static")
            elif route.via in self.edges:
                if self.connected(name, route.via):
                    yield route.vpn, NextHop("overlay", route.prefix, "omp", peer=route.via)
            elif port := edge.lan_holding(route.vpn, IPv4Address(route.via)):
                yield route.vpn, NextHop("lan", route.prefix, "static", port, IPv4Address(route.via))

    def connected(self, sender: str, receiver: str) -> bool:
        return any(tunnel.up for tunnel in self.tunnels(sender, receiver))

    def originators(self, name: str, vpn: int, prefix: IPv4Network) -> list[str]:
        """The edges of other sites from which `name` receives `prefix` over OMP."""
        edge = self.edges[name]
        if any(prefix.subnet_of(filtered) for filtered in edge.filtered_routes):
            return []
        return [other for other in self.advertised.get((vpn, prefix), ()) if self.edges[other].site != edge.site]

    def omp_route(self, name: str, vpn: int, prefix: IPv4Network, favoured: Collection[str] = ()) -> NextHop | None:
        """A received route is installed only while a tunnel to its TLOC is up."""
        peers = [self.towards(name, originator) for originator in self.originators(name, vpn, prefix)]
        for peer in sorted(peers, key=lambda peer: peer not in favoured):
            if self.connected(name, peer):
                return NextHop("overlay", prefix, "omp", peer=peer)
        return None

    def route(self, name: str, vpn: int, address: IPv4Address, favoured: Collection[str] = ()) -> NextHop | None:
        """The longest match. A local route beats an OMP route of the same length."""
        hops = [hop for hop_vpn, hop in self.local_routes(name) if hop_vpn == vpn and address in hop.prefix]
        hops += filter(None, (self.omp_route(name, vpn, prefix, favoured) for prefix in self._covering(address)))
        return max(hops, key=lambda hop: hop.prefix.prefixlen, default=None)


def _over(link: Link, tunnel: Tunnel) -> Tunnel:
    forward = link.sender == tunnel.sender and link.receiver in (None, tunnel.receiver)
    backward = link.sender == tunnel.receiver and link.receiver in (None, tunnel.sender)
    if link.color not in (None, tunnel.color) or not (forward or backward):
        return tunnel
    # BFD needs both directions, so a tunnel is never down one way only.
    tunnel = replace(tunnel, up=tunnel.up and link.up)
    if not forward and not link.both_ways:
        return tunnel
    return replace(
        tunnel, **link.model_dump(include={"loss", "latency", "jitter", "mtu", "replayed"}, exclude_none=True)
    )


def _spare_edges(scenario: Scenario) -> Iterator[tuple[str, Edge]]:
    vpn = next((lan.vpn for edge in scenario.edges.values() for lan in edge.lans.values()), 1)
    for number in range(scenario.spare_sites):
        lan = Lan(vpn=vpn, address=IPv4Interface((int(IPv4Address("10.128.0.1")) + number * 256, 24)))
        site, system_ip = 10000 + number, IPv4Address("10.254.128.1") + number
        yield f"Spare_{site}-1", Edge(site=site, system_ip=system_ip, lans={"GigabitEthernet2": lan})
