"""The edges, links, hosts and traffic of a scenario."""

# pydantic copies mutable defaults, and ruff cannot see that Part is one of its models.
# ruff: noqa: RUF012

from ipaddress import IPv4Address, IPv4Interface, IPv4Network
from itertools import count
from typing import Annotated, Literal

from pydantic import Field

from wansleuth.lab.rules import Acl, Firewall, Match, Part, Protocol, Several

Percent = Annotated[float, Field(ge=0, le=100)]
Color = Literal[
    "mpls", "metro-ethernet", "biz-internet", "public-internet", "lte", "gold", "silver", "private1", "private2"
]


class Lan(Part):
    vpn: int
    address: IPv4Interface
    description: str = "LAN"
    acl_in: str | None = None
    acl_out: str | None = None
    zone: str | None = None
    advertised: bool = True
    up: bool = True


class Route(Part):
    """A static route. `via` is a router's address on a LAN, another edge's name, `internet`, `sig` or `discard`."""

    vpn: int
    prefix: IPv4Network
    via: str
    advertised: bool = False


class Leak(Part):
    """`route-replicate`: the edge's LANs in `from_vpn` are also routed in its `to_vpn`."""

    from_vpn: int
    to_vpn: int


class NatPool(Part):
    """A data policy's `nat_pool` gives clients the first address of the prefix."""

    vpn: int
    prefix: IPv4Network
    advertised: bool = True


class ServiceChain(Part):
    """A firewall beside the edge. It hands back all but the traffic to these ports."""

    blocked_ports: Several[int] = []


class Shaper(Part):
    """An egress queue. What is offered above its rate is dropped."""

    rate_mbps: float = Field(gt=0)
    load_mbps: float = Field(gt=0)
    discipline: Literal["tail", "wred", "policer"] = "tail"
    policy: str = "WAN_QOS"


class Discard(Match):
    """A drop that no policy asks for, such as one by the forwarding hardware: a share, or a count of packets."""

    cause: str
    code: int | None = None
    percent: Percent = 100
    packets: int | None = None


class Edge(Part):
    site: int
    system_ip: IPv4Address
    site_name: str | None = None
    version: str | None = None
    reachable: bool = True
    colors: Several[Color] = Field(default=["mpls", "biz-internet"], min_length=1)
    hub: str | None = None
    lans: dict[str, Lan] = {}
    routes: list[Route] = []
    filtered_routes: Several[IPv4Network] = []
    acls: dict[str, Acl] = {}
    firewall: Firewall | None = None
    shapers: dict[Color, Shaper] = {}
    discards: list[Discard] = []
    leaks: list[Leak] = []
    nat_pools: dict[int, NatPool] = {}
    service_chains: dict[str, ServiceChain] = {}
    region: int | None = None
    nat: bool = True
    nat_exhausted: bool = False
    sig_up: bool = True
    template: str | None = None
    config_group: str | None = None

    def wan_interfaces(self) -> dict[str, str]:
        """Each color takes the first port that no LAN uses."""
        free = (name for number in count(1) if (name := f"GigabitEthernet{number}") not in self.lans)
        return dict(zip(self.colors, free, strict=False))

    def internet_color(self) -> str:
        return next((color for color in self.colors if "internet" in color), self.colors[-1])

    def lan_holding(self, vpn: int, address: IPv4Address) -> str | None:
        for name, lan in self.lans.items():
            if lan.up and lan.vpn == vpn and address in lan.address.network:
                return name
        return None


class Link(Part):
    """What differs from a clean tunnel. With no receiver or color it covers all of them."""

    sender: str
    receiver: str | None = None
    color: Color | None = None
    both_ways: bool = True
    up: bool = True
    loss: Percent | None = None
    latency: float | None = Field(default=None, ge=0)
    jitter: float | None = Field(default=None, ge=0)
    mtu: int | None = None
    replayed: Percent | None = None


class Host(Part):
    """A host that does something other than answer on every port through the edge that reached it."""

    answers_arp: bool = True
    silent: bool = False
    silent_ports: Several[int] = []
    closed_ports: Several[int] = []
    gateway: str | None = None


class Traffic(Part):
    vpn: int
    source: IPv4Address
    destination: IPv4Address
    port: int = Field(ge=1, le=65535)
    protocol: Protocol = "tcp"
    flows: int = Field(default=3, ge=0)
    packets: int = Field(default=120, ge=1)
    size: int = Field(default=900, ge=40)
    dscp: int = 0
    app: str = "unknown"
    domain: str = ""
    edge: str | None = None
    color: Color | None = None
    return_color: Color | None = None
    delay: float = Field(default=0, ge=0)
    live: bool = False
    one_way: bool = False
    classified_late: bool = False
    path_changed: bool = False
    closing_reset: Literal["client", "server"] | None = None


class AuditEntry(Part):
    message: str
    minutes_ago: float = 0
    user: str = "netops"
    edge: str | None = None
