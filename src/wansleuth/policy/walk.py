"""Walks requests from their site to wherever routing leads, and their replies back.

On each router: the inbound ACLs, policy routing, data policy, routing, the firewall, the outbound ACLs.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from wansleuth.network.edge_policy import NextHop
from wansleuth.network.policy import TRANSPORT_VPN
from wansleuth.network.spans import PRIVATE, addresses, common, extent, spans, without
from wansleuth.policy.fabric import Fabric
from wansleuth.policy.fates import Fate, Reason
from wansleuth.policy.notation import address_text
from wansleuth.policy.overlay import arrivals
from wansleuth.policy.packets import Packets
from wansleuth.policy.routers import Router
from wansleuth.policy.stages import (
    Stages,
    Steering,
    maybe_from_a_pool,
    with_features,
    with_gaps_in_central_policy,
    with_translations,
)
from wansleuth.policy.trip import Trip
from wansleuth.policy.zones import Way

_INTERNET = Way("internet")


def walk(fabric: Fabric, site: str, vpn: str, traffic: Iterable[Packets]) -> list[Fate]:
    """Raises TooManyParts."""
    walker = _Walker(fabric)
    for packets in traffic:
        walker.start(site, Trip(packets, vpn))
    return walker.fates


@dataclass(frozen=True, slots=True)
class _Exit:
    """The way out of a router, and the route or the data policy's sequence that chose it."""

    way: Way
    route: NextHop | None = None
    steering: Steering | None = None

    @property
    def to_sig(self) -> bool:
        return self.route.kind == "sig" if self.route else bool(self.steering and self.steering[1].action == "sig")


class _Walker(Stages):
    def start(self, site: str, trip: Trip) -> None:
        """A host may use any router of its site that has its LAN."""
        tables = [(router, self.fabric.routes(router, trip.vpn)) for router in self.fabric.at(site)]
        entries = [(router, *found) for router, routes in tables for found in routes.behind(trip.packets.sources)]
        sources = spans(span for _, part, _ in entries for span in part)
        for router, routes in tables:
            nothing_known = not routes.complete and not routes.lans and {"config", "routes"} & router.unread.keys()
            if not sources or nothing_known:
                entries.append((router, sources or trip.packets.sources, None))
        reachable = any(router.edge.reachable for router, _, _ in entries)
        for router, part, interface in entries:
            packets, standby = trip.packets.having("sources", part), reachable and not router.edge.reachable
            self._cross(replace(trip, packets=packets, standby=standby), router, Way("lan", trip.vpn, interface), ())

    def _cross(self, trip: Trip, router: Router, entry: Way, visited: tuple[str, ...]) -> None:
        if router.edge.system_ip in visited:
            self.end(trip, trip.stop(router, "routing_loop"))
            return
        visited = (*visited, router.edge.system_ip)
        if not trip.packets.reply:
            trip = replace(trip, path=visited)
        if router.config_gaps:
            trip = replace(trip, doubts=(*trip.doubts, *router.config_gaps), altered=True)
        if reason := self._not_in_transit(trip, router):
            self.end(trip.doubting(reason, router))
            return
        for admitted in self.interface(with_features(with_translations(trip, router), router), router, entry, "in"):
            for routed, exit in self._steer(admitted, router, entry):
                if routed.diverted and exit.way.kind != self._natural_exit(routed, router):
                    routed = replace(routed, altered=True)
                for inspected in self.firewall(routed, router, entry, exit.way):
                    for sent in self.interface(_from_its_pool(inspected, router, exit), router, exit.way, "out"):
                        self._send(sent, router, exit, visited)

    def _natural_exit(self, trip: Trip, router: Router) -> str:
        """Diverted packets that get to a LAN must leave so. The filters of any other way out may never see them."""
        if trip.packets.reply:
            arrived = router.edge.site == self.fabric.inventory.site_of(trip.path[0])
        else:
            arrived = router.edge.site in self.fabric.sites_holding(trip.packets.destinations)
        return "lan" if arrived else "overlay"

    def _not_in_transit(self, trip: Trip, router: Router) -> Reason | None:
        packets = trip.packets
        for port in () if packets.reply else self.fabric.inventory.ports_of(router.edge.system_ip):
            if port.vpn == trip.vpn and packets.destinations == (extent(port.address),):
                return "to_the_router"
            ends = spans([*packets.sources, *packets.destinations])
            if port.vpn == trip.vpn and port.prefix and not without(ends, addresses([port.prefix])):
                return "same_lan"
        return None

    def _steer(self, trip: Trip, router: Router, entry: Way) -> Iterator[tuple[Trip, _Exit]]:
        if entry.kind == "internet":
            yield from self._route(trip, router, entry, None)
            return
        trip = with_gaps_in_central_policy(trip, router)
        for on, steering in self.data_policy(trip, router, "service" if entry.kind == "lan" else "tunnel"):
            on, action = on.translated_back(router), steering and steering[1].action
            if steering and action == "sig":
                yield on.doubting("sent_to_sig", router, sequence=steering[1].number), _Exit(_INTERNET, None, steering)
            elif steering and action == "nat" and _INTERNET.interfaces(router.config):
                yield on, _Exit(_INTERNET, None, steering)
            elif steering and action == "nat" and not steering[1].treatment.fallback:
                self.end(on, on.stop(router, "data_policy_drop", *steering, variant="no_nat"))
            else:
                yield from self._route(on, router, entry, steering)

    def _route(self, trip: Trip, router: Router, entry: Way, steering: Steering | None) -> Iterator[tuple[Trip, _Exit]]:
        routes, wanted = self.fabric.routes(router, trip.vpn), trip.packets.destinations
        if not routes.complete:
            trip = trip.maybe_diverted("routes_unread", router, detail=router.unread.get("routes", ""))
            self.fabric.needs.unrouted.add(router.edge.system_ip)
        if router.toward is not None and without(without(wanted, router.toward), routes.lans):
            self.fabric.needs.trimmed.add(router.edge.system_ip)
        for part, route in routes.lookup(wanted):
            on = trip.only(trip.packets.having("destinations", part))
            if route is None:
                self._without_a_route(on, router)
            elif route.kind in ("null", "other"):
                self.fabric.needs.unrouted.add(router.edge.system_ip)
                self.end(on.doubting("path_unknown", router))
            elif route.kind == "discard":
                self.end(on, on.stop(router, "no_route", variant="discard"))
            elif route.kind == "overlay":
                exit = _Exit(Way("overlay", trip.vpn), route, steering)
                yield from ((one, exit) for one in self._over_the_overlay(on, router, entry, steering))
            elif route.kind == "lan":
                yield from self._to_a_lan(on, router, route, steering)
            else:
                yield on.doubting("sig_route", router) if route.kind == "sig" else on, _Exit(_INTERNET, route, steering)

    def _without_a_route(self, trip: Trip, router: Router) -> None:
        routes = self.fabric.routes(router, trip.vpn)
        self.fabric.needs.unrouted.add(router.edge.system_ip)
        configured = routes.missing_way_out(trip.packets.destinations)
        if configured and not self.fabric.is_private_lan(trip.packets.destinations):
            trip = trip.maybe_diverted("route_not_installed", router)
        self.end(trip, trip.stop(router, "no_route") if routes.complete else None)

    def _over_the_overlay(self, trip: Trip, router: Router, entry: Way, steering: Steering | None) -> Iterator[Trip]:
        # A topology group can insert a service too, and is not read. It needs a router in the middle that offers one.
        if entry.kind == "overlay" and router.config.offers_service and router.topology_group:
            trip = trip.maybe_diverted("service_offered", router)
        if steering and (colors := steering[1].treatment.colors):
            own = {interface.color for interface in router.config.interfaces if interface.color}
            if own and own.isdisjoint(colors):
                self.end(trip, trip.stop(router, "data_policy_drop", *steering, variant="restrict"))
                return
            about = {"policy": steering[0].name, "sequence": steering[1].number, "detail": ", ".join(colors)}
            trip = trip.doubting("restricted", router, **about)
        yield from self.app_route(trip, router)

    def _to_a_lan(
        self, trip: Trip, router: Router, route: NextHop, steering: Steering | None
    ) -> Iterator[tuple[Trip, _Exit]]:
        interface = router.config.interface(route.interface)
        vpn = interface.vpn if interface else trip.vpn
        if vpn == TRANSPORT_VPN:
            self.end(trip.doubting("path_unknown", router, detail=route.interface or ""))
            return
        leaked = with_translations(replace(trip, vpn=vpn), router) if vpn != trip.vpn else trip
        yield leaked, _Exit(Way("lan", vpn, route.interface), route, steering)

    def _send(self, trip: Trip, router: Router, exit: _Exit, visited: tuple[str, ...]) -> None:
        if exit.way.kind == "internet":
            self._to_the_internet(trip, router, exit)
        elif exit.route and exit.way.kind == "overlay":
            peers = list(arrivals(self.fabric, trip, router, exit.route))
            for on, peer in peers:
                self._cross(on, peer, Way("overlay", on.vpn), visited)
            if not peers:
                self.end(trip.doubting("path_unknown", router, detail=", ".join(exit.route.via[:2])))
        elif exit.route and self._leaves_early(trip, router, exit.route):
            self.end(trip.doubting("path_unknown", router, detail=", ".join(exit.route.via[:2])))
        elif not trip.packets.reply:
            self._cross(replace(trip, packets=trip.packets.turned()), router, exit.way, ())
        else:
            self.end(trip.doubting("path_unknown", router) if trip.translated else trip)

    def _to_the_internet(self, trip: Trip, router: Router, exit: _Exit) -> None:
        wanted = trip.packets.destinations
        if exit.route and not (exit.to_sig or router.config_gaps or _INTERNET.interfaces(router.config)):
            trip = trip.doubting("config_disagrees", router, detail="ip nat outside")
        if router.without_breakout:
            trip = trip.doubting("breakout_at_risk", router)
        if not exit.to_sig and self.fabric.is_private_lan(wanted):
            if exit.route is None and exit.steering:
                self.end(trip, trip.stop(router, "no_route", *exit.steering, variant="breakout"))
            else:
                self.fabric.needs.unrouted.add(router.edge.system_ip)
                self.end(trip, trip.stop(router, "no_route", variant="internet"))
        elif trip.packets.reply or common(wanted, PRIVATE):
            self.end(trip if exit.to_sig else trip.doubting("sent_to_internet", router))
        else:
            self._cross(replace(trip, packets=trip.packets.turned(), internet=True), router, _INTERNET, ())

    def _leaves_early(self, trip: Trip, router: Router, route: NextHop) -> bool:
        """Whether what is for another site's LAN goes to a local next hop, such as a default route's firewall."""
        if not route.via:
            return False
        first = trip.packets.destinations[0][0]
        ports = [port for port in self.fabric.ports_holding(((first, first),)) if port.vpn == trip.vpn]
        return bool(ports) and all(self.fabric.inventory.site_of(port.system_ip) != router.edge.site for port in ports)


def _from_its_pool(trip: Trip, router: Router, exit: _Exit) -> Trip:
    """Only the plain use of a pool is followed: a client's requests, on their way into the overlay."""
    if exit.steering is None or not (number := exit.steering[1].treatment.pool):
        return trip
    pool = router.config.pools.get((trip.vpn, number))
    policy, rule = exit.steering
    if pool and exit.way.kind == "overlay" and not (trip.packets.reply or trip.translated):
        about = {"policy": policy.name, "sequence": rule.number, "detail": address_text(pool)}
        return trip.from_pool(pool, router).assuming("from_pool", router, **about)
    return maybe_from_a_pool(trip, router, policy, rule)
