"""The policies of a scenario, and how a packet is matched against them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from ipaddress import IPv4Address, IPv4Network
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints

T = TypeVar("T")
Several = Annotated[list[T], BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])]
PortRange = Annotated[str, StringConstraints(pattern=r"^\d{1,5}(-\d{1,5})?$")]
Protocol = Literal["tcp", "udp"]
PROTOCOL_NUMBERS = {"tcp": 6, "udp": 17}


class Part(BaseModel):
    """A piece of a scenario file. A misspelt key is an error, as it would silently leave the fabric healthy."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


@dataclass(frozen=True)
class Packet:
    vpn: int
    source: IPv4Address
    destination: IPv4Address
    protocol: Protocol
    source_port: int
    destination_port: int
    dscp: int
    app: str
    domain: str
    size: int

    def reply(self) -> Self:
        return replace(
            self,
            source=self.destination,
            destination=self.source,
            source_port=self.destination_port,
            destination_port=self.source_port,
        )


class Match(Part):
    """Lines are ANDed and the values of a line are ORed. With no lines, everything matches."""

    source: Several[IPv4Network] = []
    destination: Several[IPv4Network] = []
    source_list: str | None = None
    destination_list: str | None = None
    source_port: Several[PortRange] = []
    destination_port: Several[PortRange] = []
    protocol: Protocol | None = None
    dscp: int | None = None

    def matches(self, packet: Packet) -> bool:
        return (
            (not self.source or any(packet.source in prefix for prefix in self.source))
            and (not self.destination or any(packet.destination in prefix for prefix in self.destination))
            and _has_port(self.source_port, packet.source_port)
            and _has_port(self.destination_port, packet.destination_port)
            and self.protocol in (None, packet.protocol)
            and self.dscp in (None, packet.dscp)
        )

    def prefix_lists(self) -> dict[str, list[IPv4Network]]:
        named = ((self.source_list, self.source), (self.destination_list, self.destination))
        return {name: prefixes for name, prefixes in named if name}


def _has_port(ranges: list[str], port: int) -> bool:
    return not ranges or any(int(text.split("-")[0]) <= port <= int(text.split("-")[-1]) for text in ranges)


M = TypeVar("M", bound=Match)


def first_match(sequences: Mapping[int, M], packet: Packet) -> tuple[int, M] | tuple[None, None]:
    for number in sorted(sequences):
        if sequences[number].matches(packet):
            return number, sequences[number]
    return None, None


class AclRule(Match):
    action: Literal["accept", "drop"] = "accept"
    set_dscp: int | None = None


class Acl(Part):
    sequences: dict[int, AclRule] = {}
    default: Literal["accept", "drop"] = "accept"
    classic: bool = False


class FirewallRule(Match):
    action: Literal["inspect", "pass", "drop"] = "inspect"


class Inspection(Part):
    profile: str
    blocked_domains: Several[str] = []


class Firewall(Part):
    name: str
    vpns: Several[int]
    sequences: dict[int, FirewallRule] = {}
    default: Literal["inspect", "drop"] = "drop"
    zone_pair: bool = True
    inspection: Inspection | None = None


class CentralPolicy(Part):
    sites: Several[int]
    vpns: Several[int]
    vpn_list: str = "CORP"

    def device_name(self, definition: str) -> str:
        """What the controller calls the policy when it pushes it to an edge."""
        return f"_{self.vpn_list}_{definition}"


class DataRule(Match):
    action: Literal["accept", "drop", "nat", "sig"] = "accept"


class DataPolicy(CentralPolicy):
    direction: Literal["service", "tunnel", "all"] = "service"
    sequences: dict[int, DataRule] = {}
    default: Literal["accept", "drop"] = "accept"


class SlaClass(Part):
    loss: int = 100
    latency: int = 1000
    jitter: int = 1000


class AppRouteRule(Match):
    sla: str
    preferred_color: str | None = None
    backup_color: str | None = None
    otherwise: Literal["any", "strict", "fallback"] = "any"


class AppRoutePolicy(CentralPolicy):
    sequences: dict[int, AppRouteRule] = {}
