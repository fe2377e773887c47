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


def missing_routes(traced: Traced) -> Iterator[Finding]:
    for drop in traced.dropped("no_route") + traced.dropped("tunnel_down"):
        finding = traced.report(drop)
        down, sure = _tunnels_down(traced, drop, finding.facts.get("host", ""))
        if not down:
            yield finding
            continue
        inventory = traced.evidence.inventory
        colors = sorted({session.local_color for session in down if session.local_color})
        peers = list(dict.fromkeys(inventory.name_of(session.peer) for session in down))
        yield replace(
            finding,
            kind="tunnel_down",
            variant="",
            proven=sure,
            color=colors[0] if len(colors) == 1 else None,
            evidence=f"{finding.evidence}; BFD down ×{len(down)}",
            facts={**finding.facts, "peer": ", ".join(peers[:3]), "colors": ", ".join(colors)},
        )
        if finding.kind == "no_route":
            yield replace(finding, role="symptom")


def _tunnels_down(traced: Traced, drop: Drop, host: str) -> tuple[list[BfdSession], bool]:
    """The dead sessions that explain the missing route, and whether they surely lead to the host."""
    evidence, vpn = traced.evidence, traced.flow.vpn
    inventory, sessions = evidence.inventory, evidence.bfd.get(drop.router.system_ip, ())
    routes = [
        route
        for route in evidence.routes.get(drop.router.system_ip, ())
        if vpn in (None, route.vpn) and within(host, route.prefix) and not route.usable
    ]
    sites = {inventory.site_of(port.system_ip) for port in inventory.connected(host, vpn)}
    sites |= {route.site or inventory.site_of(route.originator) for route in routes}
    if not sites and drop.direction == "upstream" and evidence.scope and evidence.scope.toward:
        sites = {evidence.scope.toward}
    peers = {route.originator for route in routes}
    towards = [
        one for one in sessions if one.peer in peers or (one.site or inventory.site_of(one.peer)) in sites - {None}
    ]
    deciding = towards or list(sessions)
    return ([] if any(session.up for session in deciding) else deciding), bool(towards or routes)


def dead_colors(traced: Traced) -> Iterator[Finding]:
    """A tunnel that is down between two routers of the path, while the flow takes another."""
    for hop in traced.flow.upstream:
        if hop.local and hop.remote:
            for session in traced.evidence.bfd.get(hop.local.system_ip, ()):
                if session.peer == hop.remote.system_ip and not session.up:
                    facts = {"peer": traced.name(hop.remote)}
                    spare = {"role": "note", "variant": "spare", "color": session.local_color, "facts": facts}
                    yield traced.finding("tunnel_down", hop.local, "upstream", "BFD down", **spare)


def loops(traced: Traced) -> Iterator[Finding]:
    expired = traced.dropped("routing_loop")
    for drop in expired:
        circle = _circle(traced, drop.direction)
        # The Manager may list each link of a loop only once.
        members = circle or list(map(traced.name, traced.flow.routers(drop.direction)[-2:]))
        variant = "" if circle else "ttl"
        yield traced.report(drop, proven=bool(circle), variant=variant, facts={"members": ", ".join(members)})
    if traced.drops or traced.worked or fate.last_edge(traced.flow):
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
