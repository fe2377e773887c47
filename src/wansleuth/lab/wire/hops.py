"""A flow's hop rows. A row is a link: it holds the drops of the router at each of its ends."""

import re

from wansleuth.lab.journey import Direction, Journey, Port, Visit
from wansleuth.lab.traces import Batch, Trace
from wansleuth.lab.wire.envelope import Json, table_color

NOT_MEASURED = 2147483647
QUEUE_LIMIT = 64
HOP_FLAGS = (
    "appqoe_diverted",
    "asymmetry_detected",
    "big_drop",
    "big_wan_drop",
    "dpi_policy_used",
    "fif_dpi_not_classified",
    "nat_translated",
    "path_changed",
    "policy_bypassed",
    "qos_congested",
    "server_no_response",
    "sla_violated",
    "sla_violated_bfd",
    "tcp_flow_reset",
    "utd_diverted",
    "wan_color_asym",
)
FLAGS_SINCE_20_18 = ("security_alert", "urlf_blocking")
OUTSIDE = {"lan": "LAN Side", "internet": "Internet", "sig": "SIG"}


def flag_names(batch: Batch) -> tuple[str, ...]:
    return HOP_FLAGS + FLAGS_SINCE_20_18 if batch.topology.scenario.release == "20.18" else HOP_FLAGS


def hop_rows(trace: Trace, batch: Batch, direction: Direction, flow_id: object) -> list[Json]:
    """Upstream rows run from the first edge to the server's LAN, downstream rows from that LAN to the last edge."""
    journey = batch.journey
    visits: list[Visit | None] = [*dict(journey.legs())[direction]]
    if not visits:
        return []
    if direction == "downstream":
        last = journey.downstream[-1]
        stranded = not last.forwarded and (last.egress is None or last.egress.kind == "tunnel")
        visits = [None, *visits, None] if stranded else [None, *visits]
    else:
        visits = [*visits, None]
    flags = _flow_flags(journey, direction)
    flagged = min(1 if direction == "downstream" else 0, len(visits) - 2)
    return [
        {"flow_id": flow_id, "hop_index": index}
        | _row(trace, batch, direction, visits[index], visits[index + 1], flags if index == flagged else set())
        for index in range(len(visits) - 1)
    ]


def _flow_flags(journey: Journey, direction: Direction) -> set[str]:
    traffic, tcp = journey.traffic, journey.traffic.protocol == "tcp"
    closer = traffic.closing_reset if journey.established and tcp else None
    if direction == "downstream":
        return {"tcp_flow_reset"} if journey.refused or closer == "server" else set()
    there = [visit.tunnel.color for visit in journey.upstream if visit.tunnel]
    back = [visit.tunnel.color for visit in reversed(journey.downstream) if visit.tunnel]
    raised = {
        "server_no_response": tcp and not journey.answered,
        "fif_dpi_not_classified": traffic.classified_late,
        "path_changed": traffic.path_changed,
        "tcp_flow_reset": closer == "client",
        "asymmetry_detected": bool(journey.downstream) and journey.downstream[0].edge != journey.upstream[-1].edge,
        "wan_color_asym": journey.answered and there != back,
    }
    return {flag for flag, present in raised.items() if present}


def _row(
    trace: Trace, batch: Batch, direction: Direction, near: Visit | None, far: Visit | None, flags: set[str]
) -> Json:
    journey = batch.journey
    packets = journey.packets
    tunnel = near.tunnel if near and not near.blocked else None
    timed = tunnel if far and packets > 4 else None
    lost = round(packets * tunnel.loss / 100) * 100 / packets if tunnel else NOT_MEASURED
    row: Json = {
        **_ends(batch, near, far),
        **_drops("local", near, packets),
        **_drops("remote", far, packets),
        **_queue(near if trace.option("qos-mon") else None),
        "art": _art(batch, near) if near and direction == "upstream" and trace.option("art-vis") else "N/A",
        "latency": str(int(timed.latency * 1000) if timed else NOT_MEASURED),
        "jitter": str(int(timed.jitter * 1000) if timed else NOT_MEASURED),
        "wan_drop_rate": f"{lost:.2f}",
        "wan_drop_str": f"{lost:.2f}" if tunnel else "N/A",
        "total_packets": str(packets),
        "total_bytes": str(packets * (journey.packet_size + (44 if tunnel else 0))),
        "rintfname": "UNKNOWN_INTERFACE" if near else "",
        "encap": "IPSEC" if near and near.tunnel else "",
        "underlay_active_time": int(trace.started_at) if tunnel else 0,
        "underlay_received_active_time": int(trace.started_at) if tunnel else 0,
    }
    flags = flags | (near.flags if near else set())
    if not trace.option("qos-mon"):
        flags.discard("qos_congested")
    rates = [float(row[key]) for key in ("local_drop_rate", "remote_drop_rate")]
    if any(_threshold(trace, "local") <= rate <= 100 for rate in rates):
        flags.add("big_drop")
    if _threshold(trace, "wan") <= lost <= 100:
        flags.add("big_wan_drop")
    if batch.topology.scenario.release == "20.18":
        row["security_reason"] = "URL filtering" if "urlf_blocking" in flags else ""
    return row | {flag: flag in flags for flag in flag_names(batch)}


def _threshold(trace: Trace, place: str) -> int:
    value = trace.body.get(f"{place}-drop-rate-threshold")
    return value if isinstance(value, int) and value > 0 else 5


def _ends(batch: Batch, near: Visit | None, far: Visit | None) -> Json:
    edges = batch.topology.edges
    port = near.egress if near else far.ingress if far else None
    outside = OUTSIDE.get(port.kind, "N/A") if port else "N/A"
    color = "INVALID" if port is None else table_color(port.color) or ("Service LAN" if port.kind == "lan" else "N/A")
    if near is None:
        assert far is not None
        local, remote = (outside, "0.0.0.0", "N/A"), (f"({_short(far.ingress)}){far.edge}", far.edge, color)
    else:
        name = near.edge if near.ingress.kind == "tunnel" else f"({_short(near.ingress)}){near.edge}"
        name += f"({_short(port)})" if port and port.kind != "tunnel" else ""
        local = (name, near.edge, color)
        if port and port.kind == "tunnel":
            returning = any(far is visit for visit in batch.journey.downstream)
            leaves = f"({_short(far.egress)})" if returning and far and far.egress and far.egress.kind == "lan" else ""
            remote = (port.peer + leaves, port.peer, color)
        else:
            remote = (outside, "0.0.0.0", "N/A" if port else "INVALID")
    row: Json = {}
    for side, (label, edge, shown) in (("local", local), ("remote", remote)):
        address = str(edges[edge].system_ip) if edge in edges else edge
        row |= {f"{side}_edge": label, f"{side}_system_ip": address, f"{side}_color": shown}
    return row


def _short(port: Port) -> str:
    return re.sub(r"^(Gi|Te)[A-Za-z]+", r"\1", port.interface)


def _drops(side: str, visit: Visit | None, packets: int) -> Json:
    causes, left = [], packets
    for drop in visit.drops if visit else ():
        # A stray drop needs a flow that is under way: it never takes the few tries of a failed connection.
        count = min(drop.of(packets), left) if drop.counted and (drop.total or packets > 4) else 0
        if count:
            causes.append({"cause": drop.number, "display_name": drop.cause, "per_cause_drop_stats": count})
            left -= count
    rate = (packets - left) * 100 / packets if visit else NOT_MEASURED
    row: Json = {f"{side}_drop_rate": f"{rate:.2f}", f"{side}_drop_cause_num": len(causes)}
    return row | {f"{side}_drop_causes": causes} if causes else row


def _queue(visit: Visit | None) -> Json:
    shaper = visit.shaper if visit else None
    full = bool(visit and "qos_congested" in visit.flags)
    depths = {"avg": 41, "max": QUEUE_LIMIT, "min": 2} if full else {"avg": 0, "max": 3 if shaper else 0, "min": 0}
    return {
        **{f"{era}q_d_{measure}_pkts": depth for era in ("", "his_") for measure, depth in depths.items()},
        "q_id": 2 if visit and visit.egress and visit.egress.color else 0,
        "q_class_name": "",
        "q_lim_pkts": QUEUE_LIMIT if shaper else 1024 if visit else 0,
    }


def _art(batch: Batch, visit: Visit) -> str:
    """The round trips from this edge to the client and to the server, in milliseconds."""
    journey = batch.journey
    if journey.traffic.protocol != "tcp" or not journey.established:
        return f"{visit.edge}: N/A"
    trips = [2 * step.tunnel.latency if step.tunnel else 0 for step in journey.upstream]
    here = next(index for index, step in enumerate(journey.upstream) if step is visit)
    return f"{visit.edge}: {int(sum(trips[:here]))}/{int(sum(trips[here:])) + 1}"
