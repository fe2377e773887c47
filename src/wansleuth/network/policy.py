"""Policies of every kind: sequences that match packets, and what each does to them."""

import re
from dataclasses import dataclass
from typing import Literal

from wansleuth.network.spans import Spans

Side = Literal["in", "out"]
# `acl` is an SD-WAN access list, and `extended` and `standard` are those of IOS.
PolicyKind = Literal["acl", "extended", "standard", "firewall", "data_policy", "app_route", "route_map"]
# `redirect` sets a next hop, TLOC, service or VPN. `inspect_apps` hands over to a policy that judges by application.
Action = Literal["accept", "drop", "inspect", "inspect_apps", "pass", "nat", "sig", "redirect", "strict"]

DEFAULT = "default"
TRANSPORT_VPN = "0"
PROTOCOL_NUMBERS = {
    "icmp": 1, "igmp": 2, "ipinip": 4, "tcp": 6, "udp": 17, "gre": 47, "esp": 50, "ahp": 51, "eigrp": 88, "ospf": 89,
    "nos": 94, "pim": 103, "pcp": 108, "sctp": 132,
}  # fmt: skip
DSCP_NUMBERS = {"default": 0, "be": 0, "ef": 46} | {f"cs{n}": 8 * n for n in range(8)}
DSCP_NUMBERS |= {f"af{n}{drop}": 8 * n + 2 * drop for n in range(1, 5) for drop in range(1, 4)}
TCP_AND_UDP: Spans = ((6, 6), (17, 17))
LAST_PORT = 65535

_LONGEST_NAME = 32
_GENERATED = ("_", "data_service_", "data_tunnel_", "data_all_")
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
class Treatment:
    """What a sequence does to a packet besides accepting or dropping it.

    `lines` are its action as the config has it, without counters. `steering` are those that change the packet's way,
    its address or its inspection. `unknown` has the keywords of the sequence's lines that were not understood.
    `pool` is a NAT pool's number, and `colors` are the only local colors that may be used. With `fallback`, a breakout
    that cannot work is routed.
    """

    lines: tuple[str, ...] = ()
    steering: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    pool: str = ""
    colors: tuple[str, ...] = ()
    fallback: bool = False


@dataclass(frozen=True, slots=True)
class Sequence:
    """`lines` are its own, as the config has them. `name` is a firewall rule's class, or an app-route's SLA class."""

    number: str
    action: Action
    condition: "Condition" = Match()
    lines: tuple[str, ...] = ()
    name: str = ""
    treatment: Treatment = Treatment()

    @property
    def drops(self) -> bool:
        return self.action == "drop"

    @property
    def effect(self) -> tuple[object, ...]:
        """Two sequences with the same effect give a packet the same fate, though they may mark it differently."""
        return self.action, self.treatment.steering, self.treatment.unknown


@dataclass(frozen=True, slots=True)
class Policy:
    """The first sequence that matches decides, and the last is the default action.

    As a condition, it holds for the packets that it accepts: that is how a class map uses an ACL. `unknown` has the
    keywords of the lines outside its sequences that were not understood.
    """

    name: str
    kind: PolicyKind
    sequences: tuple[Sequence, ...]
    ipv6: bool = False
    unknown: tuple[str, ...] = ()

    @property
    def classic(self) -> bool:
        return self.kind in ("extended", "standard")

    def sequence(self, number: str | None) -> Sequence | None:
        return next((sequence for sequence in self.sequences if sequence.number == number), None)


Condition = Match | Combined | Policy


def rule_number(class_map: str) -> str:
    """The Manager names a firewall rule's class `<policy>-seq-<number>-cm_`. Any other class goes by its name."""
    numbered = _RULE_NUMBER.search(class_map)
    return DEFAULT if class_map == "class-default" else numbered[1] if numbered else class_map


def is_shortened(policy: str) -> bool:
    return len(policy) <= _LONGEST_NAME and bool(_SHORTENED.fullmatch(policy))


def is_named(policy: str, name: str) -> bool:
    """Whether a router's policy may be the one that the Manager calls `name`.

    Routers use `_<VPN list>_<definition>`. Past 32 characters that is cut and ends in a hash, so several names may fit.
    A policy group's traffic policy is `data_<direction>_<name>`.
    """
    if not name or policy == name or (policy.startswith(_GENERATED) and policy.endswith(f"_{name}")):
        return bool(name)
    stem = policy.rpartition("_")[0] if is_shortened(policy) else ""
    starts = (place + 1 for place in range(2, len(stem) - 1) if stem[place] == "_")
    return any(name.startswith(stem[start:]) and start + len(name) > _LONGEST_NAME for start in starts)
