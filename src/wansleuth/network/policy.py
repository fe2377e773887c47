"""What decides a packet's fate on an edge: ACLs, the zone firewall, centralized policy and routes."""

import re
from dataclasses import dataclass, field
from typing import Literal

from wansleuth.network.spans import Span, Spans

Side = Literal["in", "out"]
# `acl` is an SD-WAN access list, and `extended` and `standard` are those of IOS.
PolicyKind = Literal["acl", "extended", "standard", "firewall", "data_policy", "app_route"]
# `redirect` sets a next hop, TLOC, service or VPN. `inspect_apps` hands over to a policy that judges by application.
Action = Literal["accept", "drop", "inspect", "inspect_apps", "pass", "nat", "sig", "redirect", "strict"]

DEFAULT = "default"
PROTOCOL_NUMBERS = {
    "icmp": 1, "igmp": 2, "ipinip": 4, "tcp": 6, "udp": 17, "gre": 47, "esp": 50, "ahp": 51, "eigrp": 88, "ospf": 89,
    "nos": 94, "pim": 103, "pcp": 108, "sctp": 132,
}  # fmt: skip
DSCP_NUMBERS = {"default": 0, "be": 0, "ef": 46} | {f"cs{n}": 8 * n for n in range(8)}
DSCP_NUMBERS |= {f"af{n}{drop}": 8 * n + 2 * drop for n in range(1, 5) for drop in range(1, 4)}
TCP_AND_UDP: Spans = ((6, 6), (17, 17))
LAST_PORT = 65535

_LONGEST_NAME = 32
_RULE_NUMBER = re.compile(r"-seq-(.+?)-cm_?$")
_SHORTENED = re.compile(r"(_.{17,})_-?\d{5,10}")


@dataclass(frozen=True, slots=True)
class Wildcard:
    """An IOS address whose wildcard has holes, so that it is no prefix."""

    address: int
    ignored: int


@dataclass(frozen=True, slots=True)
class Match:
    """Conditions are ANDed and their values ORed, and an empty one holds for every packet.

    `reply` is true for `established`, and false for a first packet only. `opaque` holds what cannot be told from
    addresses and ports, in the config's words.
    """

    sources: Spans | Wildcard = ()
    destinations: Spans | Wildcard = ()
    protocols: Spans = ()
    source_ports: Spans = ()
    destination_ports: Spans = ()
    dscps: Spans = ()
    reply: bool | None = None
    opaque: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Combined:
    """A class map, or an entry with a service group: `every` one of the parts must hold, or else any."""

    every: bool
    parts: tuple["Condition", ...]


@dataclass(frozen=True, slots=True)
class Sequence:
    """`lines` are its own, as the config has them. `name` is a firewall rule's class, or an app-route's SLA class."""

    number: str
    action: Action
    condition: "Condition" = Match()
    lines: tuple[str, ...] = ()
    name: str = ""

    @property
    def drops(self) -> bool:
        return self.action == "drop"


@dataclass(frozen=True, slots=True)
class Policy:
    """The first sequence that matches decides, and the last is the default action.

    As a condition, it holds for the packets that it accepts: that is how a class map uses an ACL.
    """

    name: str
    kind: PolicyKind
    sequences: tuple[Sequence, ...]
    ipv6: bool = False

    @property
    def classic(self) -> bool:
        return self.kind in ("extended", "standard")

    def sequence(self, number: str | None) -> Sequence | None:
        return next((sequence for sequence in self.sequences if sequence.number == number), None)


Condition = Match | Combined | Policy


@dataclass(frozen=True, slots=True)
class Binding:
    acl: str
    interface: str
    side: Side
    classic: bool = False
    ipv6: bool = False


@dataclass(frozen=True, slots=True)
class Interface:
    """`vpn` is its VRF's name, or "0". A `transport` interface carries tunnels."""

    name: str
    vpn: str = "0"
    zone: str | None = None
    transport: bool = False
    nat_outside: bool = False


@dataclass(frozen=True, slots=True)
class ZonePair:
    name: str
    source: str
    destination: str
    policy: Policy | None = None


@dataclass(frozen=True, slots=True)
class NextHop:
    """A route. `via` holds system IPs for the overlay, and routers' addresses for a LAN.

    A routing table shows Null0 both for a discard route and for a way out through NAT: that is `null`.
    """

    vpn: str
    extent: Span
    kind: Literal["lan", "overlay", "internet", "discard", "null", "other"]
    interface: str | None = None
    via: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class EdgePolicy:
    """From a running config. `zones` is keyed by VPN, `routes` are the connected and static ones, and `names` are
    those of its ACLs and maps, bound or not."""

    acls: tuple[Policy, ...] = ()
    bindings: tuple[Binding, ...] = ()
    interfaces: tuple[Interface, ...] = ()
    zones: dict[str, str] = field(default_factory=dict)
    zone_pairs: tuple[ZonePair, ...] = ()
    routes: tuple[NextHop, ...] = ()
    names: frozenset[str] = frozenset()

    def acl(self, binding: Binding) -> Policy | None:
        named = (acl for acl in self.acls if (acl.name, acl.classic) == (binding.acl, binding.classic))
        return min(named, key=lambda acl: acl.ipv6 != binding.ipv6, default=None)


@dataclass(frozen=True, slots=True)
class Applied:
    """A part of the active centralized policy, and where it holds."""

    policy: Policy
    sites: Spans
    vpns: Spans
    direction: Literal["service", "tunnel", "all"] = "service"
    vpn_list: str = ""


@dataclass(frozen=True, slots=True)
class Management:
    """Who writes an edge's config. `name` is the template's or the group's, where the Manager gives it."""

    by: Literal["cli", "template", "group"]
    name: str = ""
    policy_group: str = ""


def rule_number(class_map: str) -> str:
    """The Manager names a firewall rule's class `<policy>-seq-<number>-cm_`. Any other class goes by its name."""
    numbered = _RULE_NUMBER.search(class_map)
    return DEFAULT if class_map == "class-default" else numbered[1] if numbered else class_map


def is_shortened(policy: str) -> bool:
    return len(policy) <= _LONGEST_NAME and bool(_SHORTENED.fullmatch(policy))


def is_named(policy: str, name: str) -> bool:
    """Whether a router's policy may be the one that the Manager calls `name`.

    Routers use `_<VPN list>_<definition>`. Past 32 characters that is cut and ends in a hash, so several names may fit.
    """
    if not name or policy == name or (policy.startswith("_") and policy.endswith(f"_{name}")):
        return bool(name)
    stem = policy.rpartition("_")[0] if is_shortened(policy) else ""
    starts = (place + 1 for place in range(2, len(stem) - 1) if stem[place] == "_")
    return any(name.startswith(stem[start:]) and start + len(name) > _LONGEST_NAME for start in starts)
