"""What happened to one kind of traffic on each edge that it crossed."""

from dataclasses import dataclass, field
from typing import Literal

from wansleuth.lab.fabric import Shaper, Traffic
from wansleuth.lab.topology import Tunnel

Direction = Literal["upstream", "downstream"]
Feature = tuple[str, str]

DROP_CODES = {
    "Ipv4Acl": 8,
    "Ipv4NoRoute": 19,
    "QosPolicing": 20,
    "TailDrop": 23,
    "Wred": 24,
    "FirewallInvalidZone": 50,
    "IpsecInput": 56,
    "IpsecInvalidSa": 58,
    "IpTtlExceeded": 62,
    "NatIn2out": 69,
    "Ipv4RoutingErr": 72,
    "Ipv4NoAdj": 94,
    "Ipv4Null0": 95,
    "MplsFragReq": 98,
    "FirewallPolicy": 187,
    "FirewallL4": 188,
    "FirewallNotInitiator": 191,
    "Utd": 402,
    "SdwanAclDrop": 480,
    "SdwanDataPolicyDrop": 483,
}
UNLISTED_CODE = 777


@dataclass(frozen=True)
class Port:
    kind: Literal["lan", "tunnel", "internet", "sig"]
    interface: str
    color: str = ""
    peer: str = ""


@dataclass(frozen=True)
class Drop:
    cause: str
    percent: float = 100
    packets: int | None = None
    code: int | None = None
    counted: bool = True

    @property
    def total(self) -> bool:
        return self.packets is None and self.percent >= 100

    @property
    def number(self) -> int:
        return self.code or DROP_CODES.get(self.cause, UNLISTED_CODE)

    def of(self, packets: int) -> int:
        return round(packets * self.percent / 100) if self.packets is None else min(self.packets, packets)


@dataclass
class Visit:
    edge: str
    ingress: Port
    egress: Port | None = None
    tunnel: Tunnel | None = None
    shaper: Shaper | None = None
    decision: str = "routing"
    ingress_features: list[Feature] = field(default_factory=list)
    egress_features: list[Feature] = field(default_factory=list)
    drops: list[Drop] = field(default_factory=list)
    flags: set[str] = field(default_factory=set)
    treatments: list[str] = field(default_factory=list)
    policy_keys: list[str] = field(default_factory=list)
    feature_keys: dict[str, str] = field(default_factory=dict)

    @property
    def blocked(self) -> bool:
        return any(drop.total for drop in self.drops)

    @property
    def forwarded(self) -> bool:
        return not self.blocked and not (self.tunnel and self.tunnel.loss >= 100)


@dataclass(frozen=True)
class Journey:
    traffic: Traffic
    upstream: list[Visit]
    downstream: list[Visit]
    refused: bool = False

    @property
    def answered(self) -> bool:
        return bool(self.downstream) and self.downstream[-1].forwarded

    @property
    def established(self) -> bool:
        return self.traffic.one_way or (self.answered and not self.refused)

    @property
    def packets(self) -> int:
        """How many packets each direction carried. A client that gets no answer gives up after a few tries."""
        if self.established:
            return self.traffic.packets
        if self.traffic.protocol == "udp":
            return max(self.traffic.packets, 3)
        return 1 if self.answered else 4

    @property
    def packet_size(self) -> int:
        return self.traffic.size if self.established or self.traffic.protocol == "udp" else 60

    def legs(self) -> tuple[tuple[Direction, list[Visit]], ...]:
        return ("upstream", self.upstream), ("downstream", self.downstream)
