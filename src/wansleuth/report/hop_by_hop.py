"""One flow in detail: interfaces, colors, features, forwarding decisions, loss and latency."""

from collections.abc import Iterator

from wansleuth.network.flow import DIRECTIONS, Direction, End, Flow, Hop, opposite
from wansleuth.network.packet import Snapshot
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words

_MOST_ROUTERS = 8
_MOST_FEATURES = 14


def hop_by_hop(flow: Flow, snapshots: tuple[Snapshot, ...], words: Words) -> Reply:
    title = words(
        "flow.title",
        flow=flow.id,
        source=flow.source,
        destination=flow.destination,
        protocol=flow.protocol.upper(),
        port=flow.port,
        app=flow.app,
        vpn=flow.vpn,
        dscp=flow.dscp,
        running=not flow.finished,
    )
    lines = [line for direction in DIRECTIONS for line in _direction(flow, direction, snapshots, words)]
    if flags := sorted(flow.flags.union(*(hop.flags for hop in flow.upstream + flow.downstream))):
        lines.append(Line(words("label.flags"), ", ".join(flags)))
    sequenced = {(policy.kind, policy.name) for policy in flow.policies if policy.sequence}
    matched = [policy for policy in flow.policies if policy.sequence or (policy.kind, policy.name) not in sequenced]
    if matched:
        named = (" ".join(filter(None, [policy.kind, policy.name, policy.sequence])) for policy in matched[:8])
        lines.append(Line(words("label.policies"), "; ".join(named)))
    return Reply(title, tuple(lines))


def _direction(flow: Flow, direction: Direction, snapshots: tuple[Snapshot, ...], words: Words) -> Iterator[Line]:
    routers = flow.routers(direction)[:_MOST_ROUTERS]
    yield Line(words(f"label.{direction}"), "" if routers else words("flow.nothing"))
    for router in routers:
        seen = [one for one in snapshots if one.on(router) and (one.direction or "upstream") == direction]
        yield Line(router.name, _router(flow, direction, router, seen, words))
        leaving = (hop for hop in flow.hops(direction) if hop.local and hop.local.system_ip == router.system_ip)
        if hop := next((hop for hop in leaving if hop.remote), None):
            yield Line("↓", _link(hop, words))


def _router(flow: Flow, direction: Direction, router: End, seen: list[Snapshot], words: Words) -> str:
    way, back = flow.exit(router.system_ip, direction), flow.exit(router.system_ip, opposite(direction))
    ends = [end for hop in flow.hops(direction) for end in hop.ends if end.system_ip == router.system_ip]
    drops = {drop.cause or str(drop.code): drop.packets for end in ends for drop in end.drops}
    rate = max(end.drop_rate or 0 for end in ends)
    counted = [f"{cause} ×{packets or '?'}" for cause, packets in drops.items()] + ([f"{rate:g}%"] if rate else [])
    first = router is flow.routers(direction)[0]
    facts = words(
        "flow.router",
        arrives=(router.lan_interface if first else None) or (back and back.interface),
        leaves=way and way.interface,
        kind=way and way.kind,
        decision=way and way.decision,
        drops=", ".join(counted),
    )
    snapshot = next((one for one in seen if one.drop_report), seen[-1] if seen else None)
    features = " → ".join(feature.name for feature in snapshot.features[-_MOST_FEATURES:]) if snapshot else ""
    return (facts + features).removesuffix("; ")


def _link(hop: Hop, words: Words) -> str:
    def rounded(value: float | None) -> str | None:
        return None if value is None else f"{value:.0f}"

    colors = " → ".join(dict.fromkeys(end.color for end in hop.ends if end.color)) or "?"
    queue = hop.queue if hop.queue and hop.queue.peak else None
    return words(
        "flow.link",
        color=colors,
        packets=hop.packets,
        loss=None if hop.loss is None else f"{hop.loss:g}",
        latency=rounded(hop.latency_ms),
        jitter=rounded(hop.jitter_ms),
        **({"queue": queue.number, "peak": queue.peak, "limit": queue.limit} if queue else {}),
    )
