"""The control plane of a scenario: which tunnels exist and which routes each edge holds."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from ipaddress import IPv4Address, IPv4Interface, IPv4Network
from typing import Literal

from wansleuth.lab.fabric import Edge, Lan, Link
from wansleuth.lab.rules import DataPolicy, PolicyGroup, SlaClass
from wansleuth.lab.scenario import FIRST_SPARE_SITE, Scenario, spare_name

EDGE_VERSIONS = {"20.12": "17.09.04a.0.6", "20.18": "17.18.01.0.2210"}
SIG_TUNNEL = "Tunnel100001"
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
    kind: Literal["lan", "overlay", "internet", "sig", "discard"]
    prefix: IPv4Network
    protocol: Literal["direct", "static", "omp"]
    interface: str = ""
    router: IPv4Address | None = None
    peer: str = ""


class Links:
    """What differs from clean tunnels at one time. Where two links cover a tunnel, the later in the list wins."""

    def __init__(self, links: Iterable[Link]) -> None:
        self.all = list(links)
        self._of: dict[str, list[int]] = defaultdict(list)
        for index, link in enumerate(self.all):
            self._of[link.sender].append(index)

    def circuit_down(self, name: str, color: str) -> bool:
        links = (self.all[index] for index in self._of.get(name, ()))
        return any(not link.up and not link.receiver and link.color in (None, color) for link in links)

    def tunnel(self, sender: str, receiver: str, color: str) -> Tunnel:
        tunnel = Tunnel(sender, receiver, color, CLEAN_LATENCY.get(color, 17.0))
        for index in sorted([*self._of.get(sender, ()), *self._of.get(receiver, ())]):
            tunnel = _over(self.all[index], tunnel)
        return tunnel


class Topology:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.edges = {**dict(_spare_edges(scenario)), **scenario.edges}
        for episode in scenario.episodes.values():
            if episode.down and not (episode.minutes or episode.color or episode.peer):
                self.edges[episode.edge] = self.edges[episode.edge].model_copy(update={"reachable": False})
        self.by_system_ip = {str(edge.system_ip): name for name, edge in self.edges.items()}
        self._numbers = {name: number for number, name in enumerate(self.edges)}
        self.by_device_id = {self.device_id(name): name for name in self.edges}
        self.by_uuid = {self.uuid(name): name for name in self.edges}
        self.sites: dict[int, list[str]] = defaultdict(list)
        self.advertised: dict[tuple[int, IPv4Network], list[str]] = defaultdict(list)
        self._attached: dict[tuple[int, IPv4Network], list[str]] = defaultdict(list)
        self._exported: dict[tuple[str, int, IPv4Network], int] = {}
        self._spokes: dict[str | None, list[str]] = defaultdict(list)
        ongoing = [episode.link() for episode in scenario.episodes.values() if episode.minutes is None]
        self.links = Links([*scenario.links.values(), *ongoing])
        for name, edge in self.edges.items():
            self.sites[edge.site].append(name)
            self._spokes[None if edge.hub == name else edge.hub].append(name)
            if edge.reachable:
                self._learn(name, edge)
        self._lengths = sorted({prefix.prefixlen for _, prefix in (*self.advertised, *self._attached)}, reverse=True)

    def _learn(self, name: str, edge: Edge) -> None:
        for vpn, hop in self.local_routes(name):
            if hop.kind == "lan":
                self._attached[vpn, hop.prefix].append(name)
        own = [(lan.vpn, lan.address.network) for lan in edge.lans.values() if lan.up and lan.advertised]
        own += [(one.vpn, one.prefix) for one in edge.routes if one.advertised]
        own += [(one.vpn, one.prefix) for one in edge.nat_pools.values() if one.advertised]
        for vpn, prefix in own:
            self.advertised[vpn, prefix].append(name)
            for export in self.scenario.exports:
                if export.from_vpn == vpn and (export.to_vpn, prefix) not in own:
                    self.advertised[export.to_vpn, prefix].append(name)
                    self._exported[name, export.to_vpn, prefix] = vpn

    def label(self, name: str, vpn: int, prefix: IPv4Network) -> int:
        """The VPN in which an edge receives what a peer sends it by that route."""
        return self._exported.get((name, vpn, prefix), vpn)

    def device_id(self, name: str) -> str:
        """A multi-tenant Manager gives each edge an address of its own, since tenants' system IPs may overlap."""
        high, low = divmod(self._numbers[name], 250)
        return f"169.254.{high}.{low + 1}" if self.scenario.multi_tenant else str(self.edges[name].system_ip)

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

    def peer_groups(self, name: str) -> list[tuple[str, list[str]]]:
        """An edge's peers, and perhaps edges of its own site, in lists that many edges share. Each list has a key."""
        hub = self.edges[name].hub
        if hub and hub != name:
            return [(f"hub {hub}", [hub])]
        return [("mesh", self._spokes.get(None, [])), (f"spokes of {name}", self._spokes.get(name, []))]

    def peers(self, name: str) -> list[str]:
        site = self.edges[name].site
        return [peer for _, group in self.peer_groups(name) for peer in group if self.edges[peer].site != site]

    def are_peers(self, name: str, other: str) -> bool:
        return self.edges[name].site != self.edges[other].site and self.towards(name, other) == other

    def tunnels(self, sender: str, receiver: str) -> list[Tunnel]:
        near, far = self.edges[sender], self.edges[receiver]
        shared = (color for color in near.colors if color in far.colors)
        tunnels = (self.links.tunnel(sender, receiver, color) for color in shared)
        return [tunnel if near.reachable and far.reachable else replace(tunnel, up=False) for tunnel in tunnels]

    def data_policies(self, name: str) -> Iterator[tuple[str, DataPolicy | PolicyGroup]]:
        """Those that the controllers give an edge, by the names that it has for them."""
        edge, scenario = self.edges[name], self.scenario
        if group := scenario.group_of(name):
            yield f"data_{scenario.policy_groups[group].direction}_{group}", scenario.policy_groups[group]
        for definition, policy in scenario.data_policies.items():
            if edge.site in policy.sites or edge.region in policy.regions:
                yield policy.device_name(definition), policy

    def local_routes(self, name: str) -> Iterator[tuple[int, NextHop]]:
        edge = self.edges[name]
        for interface, lan in edge.lans.items():
            if lan.up:
                leaked = (leak.to_vpn for leak in edge.leaks if leak.from_vpn == lan.vpn)
                yield from (
                    (vpn, NextHop("lan", lan.address.network, "direct", interface)) for vpn in (lan.vpn, *leaked)
                )
        for route in edge.routes:
            if route.via == "internet":
                if edge.nat and not self.links.circuit_down(name, edge.internet_color()):
                    yield route.vpn, NextHop("internet", route.prefix, "static")
            elif route.via == "sig":
                yield route.vpn, NextHop("sig", route.prefix, "static", SIG_TUNNEL)
            elif route.via == "discard":
                yield route.vpn, NextHop("discard", route.prefix, "static")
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
        site, system_ip = FIRST_SPARE_SITE + number, IPv4Address("10.254.128.1") + number
        routing = {"hub": scenario.spare_hub, "filtered_routes": scenario.spare_filtered_routes}
        edge = Edge(site=site, system_ip=system_ip, lans={"GigabitEthernet2": lan})
        yield spare_name(number), edge.model_copy(update=routing)
