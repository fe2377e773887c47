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
    flow, router = traced.flow, fate.last_edge(traced.flow)
    if traced.worked or traced.drops or not router or flow.packets("downstream") or fate.cut_off(flow, "upstream"):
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
        proven=bool(sent) and flow.protocol == "tcp" and not flow.unreadable,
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
    # A client that resets a connection itself, as a port check does, sends more packets than it gets.
    by_client = any("tcp_flow_reset" in hop.flags for hop in flow.upstream) and flow.packets("upstream") > replies
    return not (by_client or fate.established(flow) or flow.flagged("server_no_response"))


def slow_far_side(traced: Traced) -> Iterator[Finding]:
    router = fate.last_edge(traced.flow)
    delay = traced.flow.upstream[-1].server_side_ms if router else None
    if router and delay and delay >= 2 * SLOW_MS and not traced.flow.upstream[-1].remote:
        beyond = {"role": "note", "variant": "server_side", "facts": {"latency": str(delay)}}
        yield traced.finding("high_latency", router, "upstream", f"SND {delay} ms", **beyond)
