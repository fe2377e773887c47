"""No route, tunnels that are down, and loops."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from wansleuth.diagnosis import fate
from wansleuth.diagnosis.drops import Drop
from wansleuth.diagnosis.finding import Finding
from wansleuth.diagnosis.traced import Traced
from wansleuth.network.flow import DIRECTIONS, Direction
from wansleuth.network.inventory import within
from wansleuth.network.overlay import BfdSession
from wansleuth.network.spans import PRIVATE, addresses, without

_WAYS_OUT = ("DIA", "NAT", "SIG")
_NEED_A_TUNNEL = ("no_route", "tunnel_down", "sla_strict_drop", "data_policy_drop")


def missing_routes(traced: Traced) -> Iterator[Finding]:
    for drop in traced.dropped("no_route") + traced.dropped("tunnel_down"):
        yield traced.report(drop)


def strays(traced: Traced) -> Iterator[Finding]:
    """Traffic for another site's private LAN that leaves for the internet. Its silence is not the internet's fault."""
    flow, inventory = traced.flow, traced.evidence.inventory
    for direction, host in zip(DIRECTIONS, (flow.destination, flow.source), strict=True):
        routers = flow.routers(direction)
        way = flow.exit(routers[-1].system_ip, direction) if routers else None
        if not way or not any(word in way.kind for word in _WAYS_OUT) or traced.drops or fate.answered(flow):
            continue
        router = routers[-1]
        ports = inventory.connected(host, flow.vpn) or inventory.connected(host)
        sites = {inventory.site_of(port.system_ip) for port in ports}
        if not ports or inventory.site_of(router.system_ip) in sites or without(addresses([host]), PRIVATE):
            continue
        facts = {"peer": inventory.name_of(ports[0].system_ip), "prefix": ports[0].prefix}
        steered = "DATA POLICY" in (way.decision or "").upper().replace("_", " ")
        variant = "breakout" if steered else "internet"
        found = traced.finding("no_route", router, direction, way.kind, fatal=True, variant=variant, facts=facts)
        known = traced.evidence.bfd.get(router.system_ip, ())
        sessions = [one for one in known if (one.site or inventory.site_of(one.peer)) in sites]
        if sessions and not steered and not any(session.up for session in sessions):
            found = replace(found, kind="tunnel_down", variant="", evidence=f"{way.kind}; BFD up 0/{len(sessions)}")
        yield found


def dead_tunnels(traced: Traced) -> Iterator[Finding]:
    """With every tunnel to a site down, a router has no route there, and none that meets an SLA."""
    for drop in (drop for drop in traced.drops if drop.kind in _NEED_A_TUNNEL):
        strict = drop.decider is not None and drop.decider.named("APP", "ROUTE")
        sessions = traced.evidence.bfd.get(drop.router.system_ip)
        if sessions is None or (drop.kind == "data_policy_drop" and not strict):
            continue
        towards, unusable = _towards(traced, drop, sessions)
        deciding = towards if towards or unusable else sessions
        if any(session.up for session in deciding):
            continue
        colors = sorted({session.local_color for session in deciding if session.local_color})
        peers = dict.fromkeys(map(traced.evidence.inventory.name_of, [one.peer for one in deciding] or unusable))
        yield traced.report(
            drop,
            kind="tunnel_down",
            variant="",
            proven=bool(towards),
            color=colors[0] if len(colors) == 1 else None,
            evidence=f"{drop.evidence}; BFD up 0/{len(deciding)}",
            facts={"peer": ", ".join(list(peers)[:3]), "colors": ", ".join(colors)},
        )


def _towards(traced: Traced, drop: Drop, sessions: tuple[BfdSession, ...]) -> tuple[list[BfdSession], list[str]]:
    """The sessions with the far host's site, and the routers whose route to that host cannot be used."""
    evidence, flow, inventory = traced.evidence, traced.flow, traced.evidence.inventory
    host = flow.destination if drop.direction == "upstream" else flow.source
    routes = [
        route
        for route in evidence.routes.get(drop.router.system_ip, ())
        if flow.vpn in (None, route.vpn) and within(host, route.prefix) and not route.usable
    ]
    sites = {inventory.site_of(port.system_ip) for port in inventory.connected(host, flow.vpn)}
    sites |= {route.site or inventory.site_of(route.originator) for route in routes}
    if not sites and drop.direction == "upstream" and evidence.scope:
        sites = {evidence.scope.toward}
    unusable = [route.originator for route in routes]
    sites.discard(None)
    return [
        one for one in sessions if one.peer in unusable or (one.site or inventory.site_of(one.peer)) in sites
    ], unusable


def dead_colors(traced: Traced) -> Iterator[Finding]:
    """A tunnel that is down between two routers of the path. It is only a note while the flow takes another."""
    for hop in traced.flow.upstream:
        if not (hop.local and hop.remote):
            continue
        for session in traced.evidence.bfd.get(hop.local.system_ip, ()):
            if session.peer == hop.remote.system_ip and not session.up:
                facts = {"peer": traced.name(hop.remote), "colors": session.local_color}
                found = traced.finding(
                    "tunnel_down", hop.local, "upstream", "BFD down", color=session.local_color, facts=facts
                )
                lost = session.local_color == hop.color and (hop.loss or 0) > 50
                yield replace(found, fatal=True) if lost else replace(found, role="note", variant="spare")


def loops(traced: Traced) -> Iterator[Finding]:
    expired = traced.dropped("routing_loop")
    for drop in expired:
        circle = _circle(traced, drop.direction)
        # The Manager may list each link of a loop only once.
        members = circle or list(map(traced.name, traced.flow.routers(drop.direction)[-2:]))
        variant = "" if circle else "ttl"
        yield traced.report(drop, proven=bool(circle), variant=variant, facts={"members": ", ".join(members)})
    if traced.drops or traced.worked or traced.last_edge:
        return
    for direction in DIRECTIONS:
        # A service chain also visits a router twice, but then delivers.
        if circle := _circle(traced, direction):
            router, facts = traced.flow.routers(direction)[-1], {"members": ", ".join(circle)}
            yield traced.finding("routing_loop", router, direction, "", fatal=True, proven=False, facts=facts)


def _circle(traced: Traced, direction: Direction) -> list[str]:
    names = list(map(traced.name, traced.flow.routers(direction)))
    visits = Counter(names)
    repeated = [place for place, name in enumerate(names) if visits[name] > 1]
    return sorted(set(names[repeated[0] : repeated[-1] + 1])) if repeated else []
