"""The filters on one router. Each yields the packets that go on, and notes the fate of those that end there."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from wansleuth.network.edge_policy import Applied, Interface
from wansleuth.network.policy import Policy, Sequence, Side
from wansleuth.network.spans import PRIVATE, Spans, common, spans, without
from wansleuth.policy.fabric import Fabric
from wansleuth.policy.fates import BlockKind, Fate, Stop
from wansleuth.policy.matching import MOST_PARTS, Decision, TooManyParts, decide
from wansleuth.policy.notation import some, unknowns
from wansleuth.policy.packets import ANY_ADDRESS, ANY_PORT, Packets
from wansleuth.policy.routers import Router
from wansleuth.policy.trip import Trip
from wansleuth.policy.zones import Way, crossing

_UDP = ((17, 17),)
_DNS_PORT = ((53, 53),)
_TUNNEL_PORTS = ((12346, 13065),)
_TUNNEL_PACKETS = Packets(ANY_ADDRESS, ANY_ADDRESS, _UDP, _TUNNEL_PORTS, _TUNNEL_PORTS, reply=None)

# A data policy, and its sequence that surely takes the packets.
Steering = tuple[Policy, Sequence]


class Stages:
    def __init__(self, fabric: Fabric) -> None:
        self.fabric = fabric
        self.fates: list[Fate] = []

    def end(self, trip: Trip, stop: Stop | None = None) -> None:
        unsure = None
        if stop and not self._is_sure(trip, stop):
            stop, unsure = None, stop
        # Routing's choice among the routers of a pair means nothing for packets that may not follow it.
        standby = trip.standby and not (trip.diverted and all(map(self._is_reachable, trip.path)))
        self.fates.append(
            Fate(
                trip.requests, trip.path, stop, trip.doubts, trip.suspects, standby, trip.internet, unsure, trip.assumed
            )
        )
        if len(self.fates) > 2 * MOST_PARTS:
            raise TooManyParts

    def _is_reachable(self, system_ip: str) -> bool:
        return self.fabric.inventory.edges[system_ip].reachable

    def _is_sure(self, trip: Trip, stop: Stop) -> bool:
        """Whichever way diverted packets take to a private LAN, they pass the filters of the sites at both ends."""
        if trip.altered or not trip.diverted:
            return not trip.altered
        server, site_of = trip.requests.destinations, self.fabric.inventory.site_of
        if not stop.block.fixable or not self.fabric.is_private_lan(server):
            return False
        if all(port.vpn != trip.vpn for port in self.fabric.ports_holding(server)):
            return False
        return site_of(stop.block.system_ip) in (site_of(trip.path[0]), *self.fabric.sites_holding(server))

    def interface(self, trip: Trip, router: Router, way: Way, side: Side) -> list[Trip]:
        """An interface's own lines, its ACLs and, on the way in, its policy routing."""
        interfaces = way.interfaces(router.config)
        for interface in interfaces:
            trip = trip.not_understanding(interface.unknown, router, interface.name)
        if not interfaces and not router.config_gaps and way.kind != "internet":
            return [trip.maybe_altered("config_disagrees", router, detail=way.interface or "sdwan")]
        if way.kind != "lan":
            for interface in interfaces:
                trip = self._transport(trip, router, interface, way, side)
            return [trip]
        if len(interfaces) != 1:
            return [_on_some_lan(trip, router, interfaces, side)]
        [interface] = interfaces
        if interface.shut:
            trip = trip.doubting("config_disagrees", router, detail=f"{interface.name} shutdown")
        for name in router.undefined_acls(interface.name, side):
            trip = trip.assuming("undefined_list", router, policy=name, detail=interface.name)
        trips = [trip]
        for binding, acl in router.acls(interface.name, side):
            about = {"interface": interface.name, "side": side, "variant": "classic" if binding.classic else ""}
            trips = [on for one in trips for on in self._redirecting(one, router, acl, "acl_drop", about)]
        if side == "in" and (route_map := interface.route_map):
            about = {"interface": interface.name, "variant": "route_map"}
            trips = [on for one in trips for on in self._redirecting(one, router, route_map, "no_route", about)]
        return trips

    def _transport(self, trip: Trip, router: Router, interface: Interface, way: Way, side: Side) -> Trip:
        """Whether an SD-WAN list on a transport sees inside the tunnel is not known.

        An IOS list there sees only the tunnel itself, and on the way to the internet a translated address and port.
        """
        packets = trip.packets
        if way.kind == "internet":
            ours = ("sources", "source_ports") if side == "out" else ("destinations", "destination_ports")
            packets = packets.having(ours[0], _outside_addresses(router, interface)).having(ours[1], ANY_PORT)
        ios_sees_it = way.kind == "internet" or interface.name.startswith("Tunnel")
        policies = [acl for binding, acl in router.acls(interface.name, side) if ios_sees_it or not binding.classic]
        policies += [interface.route_map] if interface.route_map and side == "in" and ios_sees_it else []
        for _, acl in () if ios_sees_it or interface.shut else router.acls(interface.name, side):
            if acl.classic and all(one.sequence.drops for one in decide(acl, _TUNNEL_PACKETS)):
                trip = trip.doubting("transport_acl", router, policy=acl.name, detail=interface.name)
        for policy in policies:
            possible = [rule for one in decide(policy, packets) for rule in one.possible]
            trip = _with_redirects(_with_unknown_lines(trip, router, policy, possible), router, policy, possible)
            if rule := next((rule for rule in possible if rule.drops), None):
                about = {"interface": interface.name, "side": side, "variant": "classic" if policy.classic else ""}
                if way.kind == "overlay" and policy.kind != "route_map":
                    trip = trip.suspecting(trip.stop(router, "acl_drop", policy, rule, **about))
                trip = trip.doubting("transport_acl", router, **_naming(policy, rule) | {"detail": interface.name})
        return trip

    def data_policy(self, trip: Trip, router: Router, origin: str) -> Iterator[tuple[Trip, Steering | None]]:
        """With the sequence that surely breaks the packets out, translates them or limits their colors, if one does."""
        trip, policy = _the_one(trip, router, router.central("data_policy", trip.vpn, origin))
        if policy is None:
            yield trip, None
            return
        for on, possible in self._filter(trip, router, policy, "data_policy_drop", {}):
            on = _with_redirects(on, router, policy, possible)
            if len({rule.effect for rule in possible}) == 1:
                yield on, (policy, possible[-1])
                continue
            for rule in possible:
                if rule.treatment.pool:
                    on = maybe_from_a_pool(on, router, policy, rule)
                elif rule.action in ("nat", "sig"):
                    on = on.maybe_diverted("depends_on_match", router, **_naming(policy, _uncertain(possible, rule)))
                elif rule.treatment.colors:
                    on = on.doubting("depends_on_match", router, **_naming(policy, _uncertain(possible, rule)))
            yield on, None

    def app_route(self, trip: Trip, router: Router) -> Iterator[Trip]:
        """App-route policy picks a tunnel. Only a strict sequence drops, and only while every tunnel is poor."""
        trip, policy = _the_one(trip, router, router.central("app_route", trip.vpn))
        plain = Sequence("", "accept").effect
        if policy is None or (not policy.unknown and all(rule.effect == plain for rule in policy.sequences)):
            yield trip
            return
        for on, possible in self._filter(trip, router, policy, "data_policy_drop", {}):
            on = _with_redirects(on, router, policy, possible)
            strict = next((rule for rule in possible if rule.action == "strict"), None)
            yield on.doubting("strict_sla", router, **_naming(policy, strict)) if strict else on

    def firewall(self, trip: Trip, router: Router, entry: Way, exit: Way) -> Iterator[Trip]:
        trip = trip.not_understanding(router.config.unknown_in_zones, router, "zone security")
        found = crossing(router.config, entry, exit, trip.came_from if entry.kind == "overlay" else "")
        about: dict[str, Any] = {"zones": (found.source, found.destination)}
        if found.case == "unfiltered" or (trip.packets.reply and router.edge.system_ip in trip.inspected):
            yield trip
        elif found.pair and found.pair.policy:
            trip = trip.not_understanding(found.pair.unknown, router, found.pair.name)
            yield from self._inspect(trip, router, found.pair.policy, about | {"zone_pair": found.pair.name})
        elif found.case == "unclear":
            # It may hold a session, so the replies are not surely dropped here either.
            yield replace(trip.doubting("zones_unclear", router), inspected=trip.inspected | {router.edge.system_ip})
        elif found.case == "same_zone":
            suspect = trip.stop(router, "firewall_drop", variant=found.case, **about)
            yield trip.suspecting(suspect).assuming("assumed_same_zone", router, detail=found.source)
        else:
            self.end(trip, trip.stop(router, "firewall_drop", variant=found.case, **about))

    def _inspect(self, trip: Trip, router: Router, policy: Policy, about: dict[str, Any]) -> Iterator[Trip]:
        for on, possible in self._filter(trip, router, policy, "firewall_drop", about):
            inspecting = [rule for rule in possible if rule.action != "pass"]
            for rule in inspecting:
                if rule.action == "inspect_apps":
                    on = on.doubting("depends_on_match", router, **_naming(policy, rule) | {"detail": "application"})
                elif rule.treatment.steering:
                    profile = rule.treatment.steering[0].split()[-1]
                    on = on.assuming("inspection_profile", router, policy=policy.name, detail=profile)
            if inspecting and on.packets.reply and on.packets.protocols != _UDP:
                on = on.doubting("no_session", router, **_naming(policy, inspecting[0]))
            elif inspecting:
                if len(inspecting) < len(possible):
                    on = on.doubting("depends_on_match", router, **_naming(policy, possible[0]))
                on = replace(on, inspected=on.inspected | {router.edge.system_ip})
            elif not on.packets.reply:
                on = replace(on, passed=(*on.passed, on.stop(router, "firewall_drop", policy, possible[0], **about)))
            yield on

    def _redirecting(
        self, trip: Trip, router: Router, policy: Policy, kind: BlockKind, about: dict[str, Any]
    ) -> Iterator[Trip]:
        for on, possible in self._filter(trip, router, policy, kind, about):
            yield _with_redirects(on, router, policy, possible)

    def _filter(
        self, trip: Trip, router: Router, policy: Policy, kind: BlockKind, about: dict[str, Any]
    ) -> Iterator[tuple[Trip, list[Sequence]]]:
        """What may get through, with the sequences that may be the one to let it."""
        for decision in decide(policy, trip.packets):
            on = _with_unknown_lines(trip.only(decision.packets), router, policy, decision.possible)
            passing = [rule for rule in decision.possible if not rule.drops]
            if not passing:
                self.end(on, on.stop(router, kind, policy, decision.sequence, **about))
                continue
            if dropping := [rule for rule in decision.possible if rule.drops]:
                on = on.suspecting(*(on.stop(router, kind, policy, rule, **about) for rule in dropping))
                on = on.doubting("depends_on_match", router, **_naming(policy, _pivot(decision)))
            yield on, passing


def maybe_from_a_pool(trip: Trip, router: Router, policy: Policy, rule: Sequence) -> Trip:
    """A router with no pool has no address to give them, though it may drop them for that."""
    doubted = trip.maybe_altered if router.config.pools else trip.maybe_diverted
    return doubted("translated", router, **_naming(policy, rule) | {"detail": "nat pool"})


def with_gaps_in_central_policy(trip: Trip, router: Router) -> Trip:
    """Unread rules can send packets anywhere. They can change them only with a pool or a SIG tunnel of the router."""
    if not router.central_gaps:
        return trip
    altered = trip.altered or bool(router.config.pools) or router.config.has_sig
    return replace(trip, doubts=(*trip.doubts, *router.central_gaps), diverted=True, altered=altered)


def with_translations(trip: Trip, router: Router) -> Trip:
    ends = trip.packets.sources, trip.packets.destinations
    for line in router.config.translations:
        if line.vpn == trip.vpn and (not line.addresses or any(common(line.addresses, end) for end in ends)):
            trip = trip.maybe_altered("translated", router, detail=line.keyword)
    return trip


def with_features(trip: Trip, router: Router) -> Trip:
    for feature in (one for one in router.config.features if one.vpn in (None, trip.vpn)):
        if feature.kind == "unknown":
            trip = trip.not_understanding((feature.name,), router, "config")
        elif feature.kind == "inspection":
            trip = trip.assuming("inspection_profile", router, detail=feature.name)
        elif len(trip.path) == 1 and not trip.packets.reply and common(trip.packets.destination_ports, _DNS_PORT):
            trip = trip.maybe_diverted("dns_redirected", router, detail=feature.name)
    return trip


def _outside_addresses(router: Router, interface: Interface) -> Spans:
    """NAT gives packets the interface's address, or a public one of a pool."""
    own = (route.extent for route in router.config.routes if route.interface == interface.name and not route.via)
    return spans([*own, *without(ANY_ADDRESS, PRIVATE)])


def _on_some_lan(trip: Trip, router: Router, lans: list[Interface], side: Side) -> Trip:
    """The table does not say which interface it is."""
    if router.config_gaps:
        return trip
    if any(lan.route_map or any(router.acls(lan.name, side)) for lan in lans):
        return trip.maybe_diverted("interface_unknown", router)
    return trip


def _the_one(trip: Trip, router: Router, applied: list[Applied]) -> tuple[Trip, Policy | None]:
    """Which wins among a site's policy, a region's and a policy group's is not known."""
    if len({(one.group, bool(one.regions), one.group and one.policy.name) for one in applied}) > 1:
        names = ", ".join(one.policy.name for one in applied[:4])
        return trip.maybe_altered("several_policies", router, detail=names), None
    return trip, applied[0].policy if applied else None


def _with_unknown_lines(
    trip: Trip, router: Router, policy: Policy, rules: tuple[Sequence, ...] | list[Sequence]
) -> Trip:
    trip = trip.not_understanding(policy.unknown, router, policy.name)
    for rule in rules:
        trip = trip.not_understanding(rule.treatment.unknown, router, policy.name, rule.number)
    return trip


def _with_redirects(trip: Trip, router: Router, policy: Policy, rules: list[Sequence]) -> Trip:
    for rule in (rule for rule in rules if rule.action == "redirect"):
        trip = trip.maybe_diverted(
            "redirected", router, **_naming(policy, rule) | {"detail": rule.treatment.steering[0]}
        )
    return trip


def _uncertain(possible: list[Sequence], rule: Sequence) -> Sequence:
    """The last of the possible sequences surely matches, so the doubt is about one before it."""
    return possible[0] if rule is possible[-1] else rule


def _pivot(decision: Decision) -> Sequence:
    """The first sequence that would change the outcome if it matched."""
    return next(rule for rule in decision.before if rule.drops != decision.sequence.drops)


def _naming(policy: Policy, rule: Sequence) -> dict[str, str]:
    return {"policy": policy.name, "sequence": rule.number, "detail": some(unknowns(rule.condition))}
