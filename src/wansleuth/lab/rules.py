"""The policies of a scenario, and how a packet is matched against them."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from ipaddress import IPv4Address, IPv4Network
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints, model_validator

_BYTE = r"(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
_QUAD = rf"{_BYTE}(\.{_BYTE}){{3}}"
_LONGEST_NAME = 32

T = TypeVar("T")
Several = Annotated[list[T], BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])]
PortRange = Annotated[str, StringConstraints(pattern=r"^\d{1,5}(-\d{1,5})?$")]
AddressAndWildcard = Annotated[str, StringConstraints(pattern=rf"^{_QUAD} {_QUAD}$")]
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
    answer: bool = False

    def reply(self) -> Self:
        return replace(
            self,
            source=self.destination,
            destination=self.source,
            source_port=self.destination_port,
            destination_port=self.source_port,
            answer=not self.answer,
        )


class Match(Part):
    """Lines are ANDed and the values of a line are ORed. With no lines, everything matches.

    The wildcards and `established` are for IOS lists.
    """

    source: Several[IPv4Network] = []
    destination: Several[IPv4Network] = []
    source_list: str | None = None
    destination_list: str | None = None
    source_port: Several[PortRange] = []
    destination_port: Several[PortRange] = []
    protocol: Protocol | None = None
    dscp: int | None = None
    source_wildcard: AddressAndWildcard | None = None
    destination_wildcard: AddressAndWildcard | None = None
    established: bool = False

    @model_validator(mode="after")
    def _can_be_written(self) -> Self:
        if (self.source and self.source_wildcard) or (self.destination and self.destination_wildcard):
            raise ValueError("an end has prefixes or a wildcard, not both")
        if self.established and self.protocol != "tcp":
            raise ValueError("established needs the protocol tcp")
        return self

    @property
    def ios_only(self) -> bool:
        return bool(self.source_wildcard or self.destination_wildcard or self.established)

    def matches(self, packet: Packet) -> bool:
        return (
            (not self.source or any(packet.source in prefix for prefix in self.source))
            and (not self.destination or any(packet.destination in prefix for prefix in self.destination))
            and _has_port(self.source_port, packet.source_port)
            and _has_port(self.destination_port, packet.destination_port)
            and self.protocol in (None, packet.protocol)
            and self.dscp in (None, packet.dscp)
            and _fits(self.source_wildcard, packet.source)
            and _fits(self.destination_wildcard, packet.destination)
            and (packet.answer or not self.established)
        )

    def prefix_lists(self) -> dict[str, list[IPv4Network]]:
        named = ((self.source_list, self.source), (self.destination_list, self.destination))
        return {name: prefixes for name, prefixes in named if name}


def _fits(wildcard: str | None, address: IPv4Address) -> bool:
    if wildcard is None:
        return True
    wanted, ignored = (int(IPv4Address(word)) for word in wildcard.split())
    return int(address) | ignored == wanted | ignored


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
    service_chain: str | None = None


class Acl(Part):
    sequences: dict[int, AclRule] = {}
    default: Literal["accept", "drop"] = "accept"
    classic: bool = False
    object_groups: bool = False

    @model_validator(mode="after")
    def _in_its_dialect(self) -> Self:
        if not self.classic and any(rule.ios_only for rule in self.sequences.values()):
            raise ValueError("wildcards and established need classic: true")
        return self


class FirewallRule(Match):
    """Its class also holds what `also` matches, and is named after its number unless `class_map` names it."""

    action: Literal["inspect", "pass", "drop"] = "inspect"
    also: list[Match] = []
    class_map: str | None = None
    profile: str | None = None

    def matches(self, packet: Packet) -> bool:
        return super().matches(packet) or any(other.matches(packet) for other in self.also)


class Inspection(Part):
    profile: str
    blocked_domains: Several[str] = []


class PolicyMap(Part):
    """Rules are tried by their numbers, or as `order` lists them."""

    name: str
    sequences: dict[int, FirewallRule] = {}
    default: Literal["inspect", "drop"] = "drop"
    order: list[int] = []

    def numbers(self) -> list[int]:
        listed = [number for number in self.order if number in self.sequences]
        return listed + sorted(self.sequences.keys() - set(listed))

    def decide(self, packet: Packet) -> tuple[int | None, str]:
        matching = (number for number in self.numbers() if self.sequences[number].matches(packet))
        return next(((number, self.sequences[number].action) for number in matching), (None, self.default))

    def class_name(self, number: int | None) -> str:
        return (
            "class-default" if number is None else self.sequences[number].class_map or f"{self.name}-seq-{number}-cm_"
        )


class ZonePair(PolicyMap):
    source: str
    destination: str


class Firewall(PolicyMap):
    """`vpns` are the zone INSIDE, and the internet is OUTSIDE. With `zone_pair`, its rules hold from INSIDE on.

    `zones` gives further zones their VPNs.
    """

    vpns: Several[int]
    zone_pair: bool = True
    outside: bool = True
    zones: dict[str, Several[int]] = {}
    pairs: dict[str, ZonePair] = {}
    object_groups: bool = False
    inspection: Inspection | None = None

    def zone_of(self, vpn: int) -> str:
        """Empty for none."""
        return next((zone for zone, vpns in {"INSIDE": self.vpns, **self.zones}.items() if vpn in vpns), "")

    def zone_pairs(self) -> dict[tuple[str, str], tuple[str, PolicyMap]]:
        """Each pair's name and policy, by its zones."""
        zones = ("INSIDE", "OUTSIDE")[: 1 + self.outside] if self.zone_pair else ()
        own: dict[tuple[str, str], tuple[str, PolicyMap]]
        own = {("INSIDE", zone): (f"ZP_INSIDE_{zone}_{self.name}", self) for zone in zones}
        return own | {(pair.source, pair.destination): (name, pair) for name, pair in self.pairs.items()}


class CentralPolicy(Part):
    sites: Several[int] = []
    regions: Several[int] = []
    vpns: Several[int]
    vpn_list: str = "CORP"

    def covers(self, site: int, region: int | None, vpn: int) -> bool:
        return (site in self.sites or region in self.regions) and vpn in self.vpns

    def device_name(self, definition: str) -> str:
        """What the controller calls the policy when it pushes it to an edge."""
        name = f"_{self.vpn_list}_{definition}"
        return name if len(name) <= _LONGEST_NAME else f"{name[:20]}_-{10**9 + zlib.crc32(name.encode())}"


class DataRule(Match):
    """`app` is an application, in a list of the same name. The traffic may use no other color than `only_color`."""

    action: Literal["accept", "drop", "nat", "sig"] = "accept"
    app: str | None = None
    service_chain: str | None = None
    nat_pool: int | None = None
    only_color: str | None = None
    fallback: bool = False

    def matches(self, packet: Packet) -> bool:
        return super().matches(packet) and self.app in (None, packet.app)


class DataPolicy(CentralPolicy):
    direction: Literal["service", "tunnel", "all"] = "service"
    sequences: dict[int, DataRule] = {}
    default: Literal["accept", "drop"] = "accept"


class PolicyGroup(Part):
    """Its one traffic policy has the group's name. With `ngfw`, it also holds the firewalls of its edges."""

    edges: Several[str]
    vpns: Several[int] = []
    direction: Literal["service", "tunnel", "all"] = "service"
    sequences: dict[int, DataRule] = {}
    default: Literal["accept", "drop"] = "accept"
    ngfw: bool = True

    @model_validator(mode="after")
    def _has_a_target(self) -> Self:
        if (self.sequences or self.default == "drop") and not self.vpns:
            raise ValueError("a traffic policy needs vpns")
        return self


class Export(Part):
    """A control policy's `export-to`: every edge also gets the routes of `from_vpn` in `to_vpn`."""

    from_vpn: int
    to_vpn: int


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
