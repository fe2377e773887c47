"""Drops that their cause explains, with little more to look up."""

from collections.abc import Iterator

from wansleuth.diagnosis.finding import Finding
from wansleuth.diagnosis.traced import Traced
from wansleuth.network.flow import DIRECTIONS, Hop


def queue_drops(traced: Traced) -> Iterator[Finding]:
    drops = traced.dropped("qos_drop")
    for drop in drops:
        hop = traced.leaving(drop.router, drop.direction)
        way = traced.flow.exit(drop.router.system_ip, drop.direction)
        where = {"color": hop.color if hop else None, "interface": way.interface if way else None}
        facts = _queue(hop) if hop and not drop.variant else {}
        yield traced.report(drop, fatal=(drop.rate or 0) >= 90, facts=facts, **where)
    for direction in () if drops else DIRECTIONS:
        for hop in traced.flow.hops(direction):
            if hop.local and traced.flow.flagged("qos_congested") and hop.queue and hop.queue.full:
                full = {"proven": False, "variant": "full", "color": hop.color, "facts": _queue(hop)}
                yield traced.finding("qos_drop", hop.local, direction, "QOS_CONGESTION", **full)


def _queue(hop: Hop) -> dict[str, str]:
    facts = {"latency": f"{hop.latency_ms:.0f}"} if hop.latency_ms else {}
    if hop.queue:
        facts |= {"queue": str(hop.queue.number), "peak": str(hop.queue.peak), "limit": str(hop.queue.limit)}
    return facts


def oversized_packets(traced: Traced) -> Iterator[Finding]:
    for drop in traced.dropped("mtu_drop"):
        hop = traced.leaving(drop.router, drop.direction)
        # TCP hangs on its first full-sized segment. A UDP stream loses only its large packets.
        fatal = traced.flow.protocol == "tcp" or not traced.worked
        yield traced.report(drop, fatal=fatal, color=hop.color if hop else None)


def unresolved_next_hops(traced: Traced) -> Iterator[Finding]:
    for drop in traced.dropped("next_hop_unresolved"):
        way = traced.flow.exit(drop.router.system_ip, drop.direction)
        yield traced.report(drop, interface=way.interface if way else None)


def other_drops(traced: Traced) -> Iterator[Finding]:
    for drop in traced.dropped("nat_failure") + traced.dropped("ipsec_drop") + traced.dropped("other_drop"):
        policy = drop.snapshot.last("DATA", "POLICY") if drop.snapshot else None
        if policy and "NAT" in policy.get("action").upper() and "routingerr" in drop.cause.lower():
            name, sequence = traced.policy(policy, "data_policy")
            yield traced.report(drop, kind="nat_failure", variant="redirect", policy=name, sequence=sequence)
        elif drop.kind == "other_drop" and not drop.cause:
            yield traced.report(drop, variant="unnamed", proven=False)
        else:
            yield traced.report(drop)
