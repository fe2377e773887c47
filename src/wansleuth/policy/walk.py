"""Walks requests from their site to wherever routing leads, and their replies back.

On each router: the inbound ACLs, data policy, routing, the firewall, the outbound ACLs.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from ipaddress import IPv4Address

from wansleuth.network.policy import NextHop, Sequence, Side
from wansleuth.network.spans import Spans, addresses, common, spans, without
from wansleuth.policy.fates import Doubt, Fate, Reason, Stop
from wansleuth.policy.packets import Packets
from wansleuth.policy.routers import Fabric, Router
from wansleuth.policy.stages import Stages, Trip
from wansleuth.policy.zones import Way

_OVERLAY, _INTERNET = Way("overlay"), Way("internet")
_PRIVATE = addresses(("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"))


def walk(fabric: Fabric, site: str, traffic: Iterable[Packets]) -> list[Fate]:
    """Raises TooManyParts."""
    walker = _Walker(fabric)
    for packets in traffic:
        walker.start(site, packets)
    return walker.fates


class _Walker(Stages):
    def __init__(self, fabric: Fabric) -> None:
        super().__init__(fabric.vpn)
        self._fabric = fabric

    def end(self, trip: Trip, stop: Stop | None = None) -> None:
        # What may have left another way is not surely stopped here, though the internet reaches no private address.
        server = trip.packets.sources if trip.packets.reply else trip.packets.destinations
        if stop and trip.diverted and (stop.policy is None or without(server, _PRIVATE)):
            trip, stop = replace(trip, suspects=(*trip.suspects, stop)), None
        super().end(trip, stop)

    def start(self, site: str, packets: Packets) -> None:
        """A host may use any router of its site that has its LAN."""
        fabric, routers = self._fabric, self._fabric.at(site)
        entries = [(router, *found) for router in routers for found in fabric.routes(router).behind(packets.sources)]
        having = {router.edge.system_ip for router, _, _ in entries}
        sources = spans(span for _, part, _ in entries for span in part)
        for router in routers:
            blind = not fabric.routes(router).complete and not fabric.routes(router).lans()
            if not sources or (blind and router.unread and router.edge.system_ip not in having):
                entries.append((router, sources or packets.sources, None))
        reachable = any(router.edge.reachable for router, _, _ in entries)
        for router, part, interface in entries:
            trip = Trip(packets.having("sources", part), standby=reachable and not router.edge.reachable)
            self._cross(trip, router, Way("lan", interface), ())

    def _cross(self, trip: Trip, router: Router, entry: Way, visited: tuple[str, ...]) -> None:
        if router.edge.system_ip in visited:
            self.drop(trip, router, "routing_loop")
            return
        visited = (*visited, router.edge.system_ip)
        trip = replace(trip, path=trip.path if trip.packets.reply else visited, doubts=(*trip.doubts, *gaps_of(router)))
        if reason := self._not_in_transit(trip, router):
            self.end(trip.doubting(reason, router))
            return
        for admitted in self._acls(trip, router, entry, "in"):
            for routed, exit, route in self._steer(admitted, router, entry):
                for inspected in self.firewall(routed, router, entry, exit):
                    for sent in self._acls(inspected, router, exit, "out"):
                        self._send(sent, router, exit, route, visited)

    def _not_in_transit(self, trip: Trip, router: Router) -> Reason | None:
        packets = trip.packets
        for port in self._fabric.inventory.ports_of(router.edge.system_ip):
            if port.vpn == self._vpn and not packets.reply:
                if packets.destinations == addresses([port.address]):
                    return "to_the_router"
                if port.prefix and not without(
                    spans([*packets.sources, *packets.destinations]), addresses([port.prefix])
                ):
                    return "same_lan"
        return None

    def _acls(self, trip: Trip, router: Router, way: Way, side: Side) -> list[Trip]:
        if way.kind == "lan":
            return self.acls(trip, router, way.interface, side)
        return [self.transport_acls(trip, router, way, side)]

    def _steer(self, trip: Trip, router: Router, entry: Way) -> Iterator[tuple[Trip, Way, NextHop | None]]:
        if entry == _INTERNET:
            yield from self._route(trip, router)
            return
        for on, breakout in self.data_policy(trip, router, "service" if entry.kind == "lan" else "tunnel"):
            if breakout:
                yield _broken_out(on, router, breakout), _INTERNET, None
            else:
                yield from self._route(on, router)

    def _route(self, trip: Trip, router: Router) -> Iterator[tuple[Trip, Way, NextHop]]:
        routes = self._fabric.routes(router)
        if routes.guessed:
            trip = trip.doubting("routes_unread", router, detail=router.unread.get("routes", ""))
        for part, route in routes.lookup(trip.packets.destinations):
            on = replace(trip, packets=trip.packets.having("destinations", part))
            if route is None and routes.complete:
                self._fabric.unrouted.add(router.edge.system_ip)
                self.drop(on, router, "no_route")
            elif route is None or route.kind in ("null", "other"):
                self.end(on if routes.guessed else on.doubting("path_unknown", router))
            elif route.kind == "discard":
                self.drop(on, router, "no_route", variant="discard")
            elif route.kind == "overlay":
                yield from ((one, _OVERLAY, route) for one in self.strict_sla(on, router))
            else:
                yield on, Way("lan", route.interface) if route.kind == "lan" else _INTERNET, route

    def _send(self, trip: Trip, router: Router, exit: Way, route: NextHop | None, visited: tuple[str, ...]) -> None:
        if exit == _INTERNET and common(trip.packets.destinations, _PRIVATE):
            self.end(trip.doubting("sent_to_internet", router))
        elif exit == _OVERLAY and route:
            if not any(map(self._fabric.inventory.edge, route.via)):
                trip, route = self._guessed(trip, router, route)
            peers = list(self._peers(trip, route))
            for on, peer in peers:
                self._cross(on, peer, _OVERLAY, visited)
            if not peers:
                self.end(trip if trip.doubts else trip.doubting("path_unknown", router))
        elif route and self._leaves_early(trip, router, route):
            self.end(trip.doubting("path_unknown", router, detail=", ".join(route.via[:2])))
        elif not trip.packets.reply:
            self._cross(replace(trip, packets=trip.packets.turned(), internet=exit == _INTERNET), router, exit, ())
        elif exit == _INTERNET:
            self.end(trip.doubting("sent_to_internet", router))
        else:
            self.end(trip)

    def _leaves_early(self, trip: Trip, router: Router, route: NextHop) -> bool:
        """Whether what is for another site's LAN goes to a local next hop, such as a default route's firewall."""
        if route.kind != "lan" or not route.via:
            return False
        inventory, (low, _) = self._fabric.inventory, trip.packets.destinations[0]
        ports = inventory.connected(str(IPv4Address(low)), self._vpn)
        return bool(ports) and all(inventory.site_of(port.system_ip) != router.edge.site for port in ports)

    def _guessed(self, trip: Trip, router: Router, route: NextHop) -> tuple[Trip, NextHop]:
        """The table names no router that we know. OMP may; else the packets must at least reach their LAN's."""
        fabric, wanted = self._fabric, trip.packets.destinations
        fabric.unrouted.add(router.edge.system_ip)
        lans = (port for port in fabric.inventory.ports if port.vpn == self._vpn and port.prefix)
        owners = tuple(port.system_ip for port in lans if not without(wanted, addresses([port.prefix or ""])))
        return trip.doubting("path_unknown", router, detail=", ".join(route.via[:2])), replace(route, via=owners)

    def _peers(self, trip: Trip, route: NextHop) -> Iterator[tuple[Trip, Router]]:
        """The next routers, and their partners that would take over. In a site, a reply keeps to its request's."""
        fabric = self._fabric
        named = [edge for edge in map(fabric.inventory.edge, route.via) if edge]
        for site in dict.fromkeys(edge.site for edge in named):
            routers = fabric.at(site)
            used = [router for router in routers if router.edge.system_ip in trip.path] if trip.packets.reply else []
            for router in used or routers:
                if used or router.edge in named:
                    yield trip, router
                elif owned := _owned(fabric, router, trip.packets.destinations):
                    yield replace(trip, packets=trip.packets.having("destinations", owned), standby=True), router


def _owned(fabric: Fabric, router: Router, wanted: Spans) -> Spans:
    return common(fabric.routes(router).lans(), wanted)


def gaps_of(router: Router) -> Iterator[Doubt]:
    """The policy of a router that could not be read."""
    if "config" in router.unread:
        yield Doubt("config_unread", router.edge.name, detail=router.unread["config"])
    elif not router.edge.ios_xe:
        yield Doubt("not_ios_xe", router.edge.name)
    if "central_policy" in router.unread:
        yield Doubt("central_policy_unread", detail=router.unread["central_policy"])
    if router.management and router.management.policy_group:
        yield Doubt("policy_group", router.edge.name, router.management.policy_group)


def _broken_out(trip: Trip, router: Router, rule: Sequence) -> Trip:
    return trip.doubting("sent_to_sig", router, sequence=rule.number) if rule.action == "sig" else trip
