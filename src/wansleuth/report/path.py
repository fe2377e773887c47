"""A flow's way through the network: as one line, and as the map that the picture draws."""

from itertools import zip_longest

from wansleuth.diagnosis import fate
from wansleuth.diagnosis.finding import Diagnosis, Finding
from wansleuth.network.flow import Direction, End, Flow, Hop
from wansleuth.report.claims import Claims, scope_text
from wansleuth.report.route_map import Lane, Link, RouteMap, Stop
from wansleuth.report.wording import Words

_ON_A_LINK = ("wan_loss", "high_latency", "sla_violation")
_BEYOND = ("no_reply", "connection_reset")
_MOST_STOPS_IN_A_LINE = 7


def path_line(diagnosis: Diagnosis, flow: Flow, words: Words) -> str:
    """The direction in which the first cause lies, up to where the traffic ends."""
    cause = next(iter(diagnosis.causes), None)
    back = cause and cause.direction == "downstream" and cause.kind not in _BEYOND and flow.downstream
    lane = _lane(diagnosis, flow, "downstream" if back else "upstream", words)
    mark = " ✖" if diagnosis.verdict == "fault" else " ⚠"
    parts = [lane.stops[0].name] if lane.stops else []
    for link, stop in list(zip(lane.links, lane.stops[1:], strict=True))[:_MOST_STOPS_IN_A_LINE]:
        if not link.crossed:
            break
        parts += [link.color + mark * bool(link.failure)] if link.figures or link.failure else []
        parts.append(stop.name + mark * bool(stop.failure))
    return " → ".join(filter(None, parts))


def route_map(diagnosis: Diagnosis, words: Words) -> RouteMap | None:
    flow = diagnosis.witness
    if flow is None or not flow.routers("upstream"):
        return None
    title = f"{flow.source} → {flow.destination}" + (f" {flow.protocol.upper()}/{flow.port}" if flow.port else "")
    scope = scope_text(diagnosis.scope, words).partition(", ")[0] if diagnosis.scope else ""
    subtitle = " · ".join(filter(None, [Claims(diagnosis, words).reference(flow.id), scope]))
    upstream, downstream = (_lane(diagnosis, flow, direction, words) for direction in ("upstream", "downstream"))
    return RouteMap(title, subtitle, diagnosis.verdict, upstream, downstream)


def _lane(diagnosis: Diagnosis, flow: Flow, direction: Direction, words: Words) -> Lane:
    routers, title = flow.routers(direction), words(f"label.{direction}")
    if not routers:
        return Lane(title, (), (), words("flow.nothing"))
    causes = [cause for cause in diagnosis.causes if flow.key in cause.flows]
    here = [cause for cause in causes if cause.direction == direction and cause.kind not in _BEYOND]
    beyond = next((cause for cause in causes if cause.kind in _BEYOND and direction == "upstream"), None)
    origin, target = (flow.source, flow.destination)[:: 1 if direction == "upstream" else -1]
    stops, links, alive = [Stop(origin, "host")], [Link(routers[0].lan_interface or "")], True
    for place, (router, following) in enumerate(zip_longest(routers, routers[1:])):
        # A router that a loop visits many times fails at the last visit.
        again = any(later and later.system_ip == router.system_ip for later in routers[place + 1 :])
        own = [cause for cause in here if cause.system_ip == router.system_ip and not again]
        inside = next((cause for cause in own if cause.kind not in _ON_A_LINK), None)
        onward = next((cause for cause in own if cause.kind in _ON_A_LINK), None)
        stops.append(Stop(router.name, "router", _failure(inside, words)))
        alive = alive and not (inside and inside.fatal and inside.kind != "mtu_drop")
        if hop := following and _hop(flow, direction, router, following):
            links.append(Link(hop.color or "", _figures(hop, words), _failure(onward, words), alive))
        elif following:
            links.append(Link(crossed=alive))
    way = flow.exit(routers[-1].system_ip, direction)
    arrives = alive and (direction == "downstream" or bool(fate.last_edge(flow)))
    links.append(Link((way.interface if way else None) or "", crossed=arrives))
    stops.append(Stop(target, "host", _failure(beyond, words)))
    return Lane(title, tuple(stops), tuple(links))


def _hop(flow: Flow, direction: Direction, sender: End, receiver: End) -> Hop | None:
    ends = [sender.system_ip, receiver.system_ip]
    return next((hop for hop in flow.hops(direction) if [end.system_ip for end in hop.ends] == ends), None)


def _figures(hop: Hop, words: Words) -> str:
    loss = None if hop.loss is None else f"{hop.loss:g}"
    latency = None if hop.latency_ms is None else f"{hop.latency_ms:.0f}"
    return words("flow.figures", loss=loss, latency=latency, both=bool(loss and latency)) or "–"


def _failure(finding: Finding | None, words: Words) -> str:
    if finding is None:
        return ""
    rule = finding.sequence and words(
        "part.default" if finding.sequence == "default" else "part.sequence", sequence=finding.sequence
    )
    return ", ".join(filter(None, [" ".join(filter(None, [words(f"short.{finding.kind}"), finding.policy])), rule]))
