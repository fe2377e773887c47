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
    "not_understood",
    "translated",
    "restricted",
    "service_inserted",
    "service_offered",
    "several_policies",
    "region_unknown",
    "vpn_unknown",
    "sig_route",
    "route_not_installed",
    "breakout_at_risk",
    "assumed_same_zone",
    "inspection_profile",
    "dns_redirected",
    "config_disagrees",
    "undefined_list",
    "from_pool",
]


@dataclass(frozen=True, slots=True)
class Block:
    """`rule` is the sequence's match, and `part` the traffic that it drops, when that is not all that was asked about.

    `variant` is `classic` for an IOS ACL, and a crossing's case if it has no zone pair. A data policy may accept and
    still lose the traffic: `no_nat` or `restrict`. With no route to the LAN, the traffic may meet a `discard` route or
    a `route_map` to Null0, or go out by the route to the `internet` or by a data policy's `breakout`. `vpn` is
    where the route is missing. Where a firewall drops replies, `passed_by` names the rule that let their requests
    through without a session.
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
    vpn: str = ""
    passed_by: str = ""

    @property
    def fixable(self) -> bool:
        """A rule drops the traffic, so that a rule ahead of it would let it through."""
        return self.kind in FIXABLE and self.variant not in ("no_nat", "restrict")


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
    """A block, with its policy and the packets as that policy sees them, which may be `translated`.

    `passed` is where the same firewall let the requests of these replies through without a session.
    """

    block: Block
    policy: Policy | None
    packets: Packets
    translated: bool = False
    passed: "Stop | None" = None


@dataclass(frozen=True, slots=True)
class Fate:
    """Of some requests and their replies, over one choice of routers.

    `suspects` may drop them, depending on what cannot be known. A `standby` path is one that routing does not use now.
    An `unsure` stop would drop them, unless what was not read or understood turns them aside first. `assumed` is what
    a sure answer rests on.
    """

    packets: Packets
    path: tuple[str, ...]
    stop: Stop | None = None
    doubts: tuple[Doubt, ...] = ()
    suspects: tuple[Stop, ...] = ()
    standby: bool = False
    internet: bool = False
    unsure: Stop | None = None
    assumed: tuple[Doubt, ...] = ()
