"""What decides a packet's fate on an edge: its interfaces, filters and routes, and what the controllers apply."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from wansleuth.network.policy import TRANSPORT_VPN, Policy, Side
from wansleuth.network.spans import Span, Spans, spans

Origin = Literal["service", "tunnel", "all"]

_DEFAULT_ROUTE = (0, (1 << 32) - 1)


@dataclass(frozen=True, slots=True)
class Binding:
    acl: str
    interface: str
    side: Side
    classic: bool = False
    ipv6: bool = False


@dataclass(frozen=True, slots=True)
class Interface:
    """`vpn` is its VRF's name. A `transport` interface carries tunnels, and a `route_map` routes what comes in by it.

    `unknown` has the keywords of its lines that were not understood.
    """

    name: str
    vpn: str = TRANSPORT_VPN
    zone: str | None = None
    transport: bool = False
    nat_outside: bool = False
    color: str = ""
    route_map: Policy | None = None
    unknown: tuple[str, ...] = ()
    shut: bool = False


@dataclass(frozen=True, slots=True)
class ZonePair:
    name: str
    source: str
    destination: str
    policy: Policy | None = None
    unknown: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class NextHop:
    """A route. `via` holds system IPs for the overlay, and routers' addresses for a LAN.

    A routing table shows Null0 both for a discard route and for a way out through NAT: that is `null`. An OMP route
    that is not `installed` has lost to a better one, and would take its place.
    """

    vpn: str
    extent: Span
    kind: Literal["lan", "overlay", "internet", "sig", "discard", "null", "other"]
    interface: str | None = None
    via: tuple[str, ...] = ()
    installed: bool = True


def lan_extents(routes: Iterable[NextHop]) -> Spans:
    """What lies behind a router. A default route to a LAN's firewall leads to the world, and not to a LAN."""
    return spans(route.extent for route in routes if route.kind == "lan" and route.extent != _DEFAULT_ROUTE)


@dataclass(frozen=True, slots=True)
class Translation:
    """A NAT line that is not followed. It bears on its VPN's packets from or to `addresses`, or with none on all."""

    vpn: str
    keyword: str
    addresses: Spans = ()


@dataclass(frozen=True, slots=True)
class Feature:
    """What is turned on for a whole VPN, or with no `vpn` for all, and not on an interface."""

    kind: Literal["inspection", "dns_redirect", "unknown"]
    name: str
    vpn: str | None = None


@dataclass(frozen=True, slots=True)
class EdgePolicy:
    """From a running config.

    `zones` is keyed by VPN, and `unknown_in_zones` has the keywords of zones' lines that were not understood.
    `routes` are the connected and static ones, and `names` those of its ACLs and maps, bound or not. `pools` is keyed
    by VPN and pool number. `regions` is None if the config does not tell. The router `offers_service` if it advertises
    a firewall or a service chain, and `has_sig` if it has tunnels to a SIG or SSE provider.
    """

    acls: tuple[Policy, ...] = ()
    bindings: tuple[Binding, ...] = ()
    interfaces: tuple[Interface, ...] = ()
    zones: dict[str, str] = field(default_factory=dict)
    zone_pairs: tuple[ZonePair, ...] = ()
    unknown_in_zones: tuple[str, ...] = ()
    routes: tuple[NextHop, ...] = ()
    names: frozenset[str] = frozenset()
    pools: dict[tuple[str, str], Spans] = field(default_factory=dict)
    translations: tuple[Translation, ...] = ()
    regions: Spans | None = None
    offers_service: bool = False
    has_sig: bool = False
    features: tuple[Feature, ...] = ()

    def acl(self, binding: Binding) -> Policy | None:
        named = (acl for acl in self.acls if (acl.name, acl.classic) == (binding.acl, binding.classic))
        return min(named, key=lambda acl: acl.ipv6 != binding.ipv6, default=None)

    def interface(self, name: str | None) -> Interface | None:
        return next((interface for interface in self.interfaces if interface.name == name), None)


@dataclass(frozen=True, slots=True)
class ConfigText:
    """The lines of a config that may be shown. `list_uses` says, by IOS list, what else than an interface uses it."""

    text: str = ""
    list_uses: dict[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Applied:
    """A data or app-route policy, and where it holds: at `sites`, in `regions`, or in a policy `group`."""

    policy: Policy
    sites: Spans
    vpns: Spans
    direction: Origin = "service"
    vpn_list: str = ""
    regions: Spans = ()
    group: str = ""


@dataclass(frozen=True, slots=True)
class ControlRule:
    """A sequence of a control policy whose effect a routing table does not show, such as an inserted service.

    It is applied to the routes that `sites` send (`in`) or receive (`out`). An empty set holds for everything.
    """

    policy: str
    sequence: str
    keyword: str
    side: Side = "out"
    sites: Spans = ()
    origins: Spans = ()
    vpns: Spans = ()
    prefixes: Spans = ()


@dataclass(frozen=True, slots=True)
class CentralPolicy:
    """The active centralized policy. `gaps` says why a part is unread, with its sites, or with none if for all."""

    applied: tuple[Applied, ...] = ()
    control: tuple[ControlRule, ...] = ()
    gaps: tuple[tuple[Spans, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Management:
    """Who writes an edge's config. `name` is the template's or the group's, where the Manager gives it.

    The firewall of an edge in a policy group is that group's, unless the group was read and is `without_firewall`.
    """

    by: Literal["cli", "template", "group"]
    name: str = ""
    policy_group: str = ""
    without_firewall: bool = False
