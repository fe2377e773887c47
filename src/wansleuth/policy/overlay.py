"""What happens between two routers: which routers may receive the packets, in which VPN, and through which service."""

from collections.abc import Iterator
from dataclasses import replace

from wansleuth.network.edge_policy import ControlRule, NextHop
from wansleuth.network.spans import common, holds
from wansleuth.policy.fabric import Fabric
from wansleuth.policy.routers import Router
from wansleuth.policy.trip import Trip

_FIRST_RESERVED_VPN = 65528


def arrivals(fabric: Fabric, trip: Trip, router: Router, route: NextHop) -> Iterator[tuple[Trip, Router]]:
    """The next routers, and their partners that would take over. In a site, a reply keeps to its request's."""
    if not any(map(fabric.inventory.edge, route.via)):
        trip, route = _guessed(fabric, trip, router, route)
    named = [edge for edge in map(fabric.inventory.edge, route.via) if edge]
    sites = dict.fromkeys(edge.site for edge in named)
    trip = _with_services(fabric, trip, router, route, set(sites))
    for site in sites:
        routers = fabric.at(site)
        crossed = (peer for peer in routers if peer.edge.system_ip in trip.path and peer.edge != router.edge)
        used = list(crossed) if trip.packets.reply else []
        for peer in used or routers:
            on = _in_the_routes_vpn(fabric, trip, peer, route)
            if used or peer.edge in named:
                yield on, peer
            elif owned := common(fabric.routes(peer, on.vpn).lans, trip.packets.destinations):
                yield replace(on, packets=trip.packets.having("destinations", owned), standby=True), peer


def _guessed(fabric: Fabric, trip: Trip, router: Router, route: NextHop) -> tuple[Trip, NextHop]:
    """The table names no router that we know. OMP may; else the packets must at least reach their LAN's."""
    fabric.needs.unrouted.add(router.edge.system_ip)
    owners = (port.system_ip for port in fabric.ports_holding(trip.packets.destinations) if port.vpn == trip.vpn)
    doubted = trip.maybe_diverted("path_unknown", router, detail=", ".join(route.via[:2]))
    return doubted, replace(route, via=tuple(owners))


def _in_the_routes_vpn(fabric: Fabric, trip: Trip, peer: Router, route: NextHop) -> Trip:
    """Packets arrive in the VPN in which the peer advertised the route. A control policy may have exported it."""
    trip = replace(trip, came_from="") if trip.came_from else trip
    own = fabric.routes(peer, trip.vpn)
    if peer.table is None:
        vpns = {port.vpn for port in fabric.ports_holding(trip.packets.destinations)}
        unread = trip.maybe_altered("routes_unread", peer, detail=peer.unread.get("routes", ""))
        return unread if vpns and trip.vpn not in vpns else trip
    if own.has(route.extent):
        return _maybe_exported(trip, peer, own.leaked_from(route.extent))
    if peer.toward is not None:
        fabric.needs.trimmed.add(peer.edge.system_ip)
    others = [vpn for vpn in sorted({one.vpn for one in peer.table}) if vpn != trip.vpn and _carries_users(vpn)]
    # A NAT pool is advertised too, though it is in no table.
    pools = {vpn for (vpn, _), pool in peer.config.pools.items() if common(pool, trip.packets.destinations)}
    if trip.vpn in pools:
        return trip
    exporting = [vpn for vpn in others if vpn in pools or fabric.routes(peer, vpn).has(route.extent)]
    if len(exporting) == 1:
        return replace(trip, vpn=exporting[0], came_from=trip.vpn)
    # The route may be a summary, which is in no table, of another VPN's LANs. A default route is no such summary.
    wanted = trip.packets.destinations
    summary = route.extent[0] > 0 and not common(own.lans, wanted)
    possible = exporting or [vpn for vpn in others if summary and common(fabric.routes(peer, vpn).lans, wanted)]
    return trip.maybe_altered("vpn_unknown", peer, detail=", ".join(possible)) if possible else trip


def _maybe_exported(trip: Trip, peer: Router, home: str | None) -> Trip:
    """A leaked LAN may have been advertised from either VPN. That matters only if they have different rules."""
    if home is None:
        return trip
    rules = [(peer.config.zones.get(vpn), peer.central("data_policy", vpn, "tunnel")) for vpn in (trip.vpn, home)]
    return trip if rules[0] == rules[1] else trip.maybe_altered("vpn_unknown", peer, detail=f"{trip.vpn}, {home}")


def _carries_users(vpn: str) -> bool:
    return vpn.isdecimal() and vpn not in ("0", "512") and int(vpn) < _FIRST_RESERVED_VPN


def _with_services(fabric: Fabric, trip: Trip, router: Router, route: NextHop, next_sites: set[str]) -> Trip:
    """A route that leads through a service looks like any other in the table."""
    for rule in router.control:
        holders = fabric.sites_holding(trip.packets.destinations)
        if _may_apply(rule, route, holders | next_sites if holders else None):
            about = {"policy": rule.policy, "sequence": rule.sequence, "detail": rule.keyword}
            inserts = rule.keyword in ("service", "service-chain")
            trip = (
                trip.maybe_diverted("service_inserted", router, **about)
                if inserts
                else trip.maybe_altered("not_understood", router, **about)
            )
    return trip


def _may_apply(rule: ControlRule, route: NextHop, origins: set[str] | None) -> bool:
    """`origins` are the sites that may have advertised the route, or None if any may have."""
    required = [sites for sites in (rule.origins, rule.sites if rule.side == "in" else ()) if sites]
    return (
        (origins is None or any(all(holds(sites, origin) for sites in required) for origin in origins))
        and (not rule.vpns or holds(rule.vpns, route.vpn))
        and (not rule.prefixes or bool(common(rule.prefixes, (route.extent,))))
    )
