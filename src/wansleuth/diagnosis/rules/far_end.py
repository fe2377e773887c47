"""What happens beyond the last edge: silence, a reset, or delay."""

from collections.abc import Iterator

from wansleuth.diagnosis import fate
from wansleuth.diagnosis.finding import Finding
from wansleuth.diagnosis.rules.links import SLOW_MS
from wansleuth.diagnosis.traced import Traced
from wansleuth.network.flow import Flow

_REFUSAL_PACKETS = 5
_REFUSAL_BYTES = 600


def no_reply(traced: Traced) -> Iterator[Finding]:
    flow = traced.flow
    if (
        traced.worked
        or traced.drops
        or not (router := traced.last_edge)
        or flow.packets("downstream")
        or fate.cut_off(flow, "upstream")
    ):
        return
    if fate.too_young(flow) or not fate.expects_answer(flow) or refused(flow):
        return
    # The summary alone once showed a silent server where the last edge's ACL had dropped the packets.
    sent = next(filter(None, (snapshot.feature("TRANSMIT") for snapshot in traced.at(router, "upstream"))), None)
    way = flow.exit(router.system_ip, "upstream")
    evidence = [sent.name if sent else "", "SERVER_NO_RESPONSE" if flow.flagged("server_no_response") else ""]
    yield traced.finding(
        "no_reply",
        router,
        "upstream",
        ", ".join(filter(None, evidence)),
        fatal=True,
        proven=bool(sent) and flow.protocol == "tcp" and "downstream_hop_list" not in flow.unreadable,
        variant="internet" if way and way.kind and "LAN" not in way.kind else "",
        interface=(way.interface if way else None) or router.lan_interface,
    )


def resets(traced: Traced) -> Iterator[Finding]:
    flow = traced.flow
    routers = flow.routers("downstream")[:1] or flow.routers("upstream")[-1:]
    if refused(flow) and routers:
        yield traced.finding(
            "connection_reset",
            routers[0],
            "downstream",
            "tcp_flow_reset",
            fatal=True,
            proven=any("tcp_flow_reset" in hop.flags for hop in flow.downstream),
            variant="inspected" if flow.flagged("utd_diverted") else "",
            facts={"host": flow.destination},
        )


def refused(flow: Flow) -> bool:
    """A reset from the far side before any data. A reset is also how many good transfers end."""
    if not flow.flagged("tcp_flow_reset"):
        return False
    replies = flow.packets("downstream")
    if replies > _REFUSAL_PACKETS or any((hop.octets or 0) > _REFUSAL_BYTES for hop in flow.downstream[:1]):
        return False
    if any("tcp_flow_reset" in hop.flags for hop in flow.downstream):
        return flow.packets("upstream") <= 2 * _REFUSAL_PACKETS
    # The flag's place is no sure guide to who sent it, so this could also be a client's port check.
    return not fate.established(flow) and (replies > 0 or not flow.flagged("server_no_response"))


def slow_far_side(traced: Traced) -> Iterator[Finding]:
    """The server-side delay that the last router to measure it saw, where no link's latency accounts for it."""
    hop = next((hop for hop in reversed(traced.flow.upstream) if hop.server_side_ms is not None), None)
    if hop and hop.local and hop.latency_ms is None and (delay := hop.server_side_ms or 0) >= 2 * SLOW_MS:
        beyond = {"role": "note", "variant": "server_side", "facts": {"latency": str(delay)}}
        yield traced.finding("high_latency", hop.local, "upstream", f"SND {delay} ms", **beyond)
