"""What a walk finds: where packets are dropped, and what it could not tell."""

from dataclasses import dataclass
from typing import Literal

from wansleuth.network.flow import Direction
from wansleuth.network.policy import Policy, Side
from wansleuth.policy.packets import Packets

BlockKind = Literal["acl_drop", "data_policy_drop", "firewall_drop", "no_route", "routing_loop"]
FIXABLE: tuple[BlockKind, ...] = ("acl_drop", "data_policy_drop", "firewall_drop")
Reason = Literal[
    "config_unread",
    "routes_unread",
    "site_unreachable",
    "central_policy_unread",
    "policy_group",
    "depends_on_match",
    "strict_sla",
    "sent_to_sig",
    "sent_to_internet",
    "redirected",
    "same_zone",
    "zones_unclear",
    "no_session",
    "transport_acl",
    "interface_unknown",
    "path_unknown",
    "same_lan",
    "to_the_router",
    "not_ios_xe",
    "no_destination",
    "no_lans",
    "too_wide",
    "ipv6",
    "inventory_unread",
    "depends_on_router",
    "depends_on_traffic",
]


@dataclass(frozen=True, slots=True)
class Block:
    """`rule` is the sequence's match, and `part` the traffic that it drops, when that is not all that was asked about.

    `variant` is `classic` for an IOS ACL, `discard` for a Null0 route, and a crossing's case if it has no zone pair.
    """

    kind: BlockKind
    system_ip: str
    device: str
    direction: Direction
    variant: str = ""
    interface: str | None = None
    side: Side | None = None
    policy: str | None = None
    sequence: str | None = None
    rule: str = ""
    zone_pair: str = ""
    zones: tuple[str, ...] = ()
    part: str = ""


@dataclass(frozen=True, slots=True)
class Doubt:
    """`detail` is the match, or what the Manager answered."""

    reason: Reason
    device: str = ""
    policy: str = ""
    sequence: str = ""
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Stop:
    """A block, with its policy and the packets as that policy sees them."""

    block: Block
    policy: Policy | None
    packets: Packets


@dataclass(frozen=True, slots=True)
class Fate:
    """Of some requests and their replies, over one choice of routers.

    `suspects` may drop them, depending on what cannot be known. A `standby` path is one that routing does not use now.
    """

    packets: Packets
    path: tuple[str, ...]
    stop: Stop | None = None
    doubts: tuple[Doubt, ...] = ()
    suspects: tuple[Stop, ...] = ()
    standby: bool = False
    internet: bool = False
