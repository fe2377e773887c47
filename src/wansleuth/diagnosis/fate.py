"""How a flow fared, judged from its packet counts and flags."""

from wansleuth.network.flow import Direction, End, Flow

# A handshake's packets are about 60 bytes, or 105 with the tunnel's overhead.
_PAYLOAD_BYTES = 130
_STREAM_PACKETS = 20
# No client repeats its SYN so often.
_ACKNOWLEDGEMENTS = 12
_TRACEROUTE_PORTS = range(33434, 33535)
_TELEMETRY_PORTS = frozenset({162, 514, 2055, 4739, 6343, 8125, 9995, 9996})
_MEDIA_PORTS = frozenset({5004, 5005, *range(16384, 32768)})
_ANSWERED_PORTS = frozenset({53, 67, 69, 88, 123, 161, 389, 443, 500, 1645, 1812, 1813, 4500, 5060})
_LEAVES_THE_FABRIC = ("LAN", "DIA", "NAT", "SIG", "CXP")


def carried_data(flow: Flow, direction: Direction) -> bool:
    """TCP sends data only after a handshake, so this proves a reply even where no downstream row shows one."""
    return any(
        (hop.packets or 0) >= 4 and (hop.octets or 0) > _PAYLOAD_BYTES * (hop.packets or 0)
        for hop in flow.hops(direction)[:1]
    )


def established(flow: Flow) -> bool:
    if flow.protocol == "udp":
        return False
    downloads = flow.packets("upstream") >= _ACKNOWLEDGEMENTS and not flow.flagged("server_no_response")
    return (
        downloads
        or carried_data(flow, "upstream")
        or (carried_data(flow, "downstream") and flow.packets("upstream") >= 3)
    )


def answered(flow: Flow) -> bool:
    """A reply came all the way back, and did not end at a router short of the client's."""
    there, back = flow.routers("upstream"), flow.routers("downstream")
    if not back or not flow.packets("downstream"):
        return False
    way = flow.exit(back[-1].system_ip, "downstream")
    if len(there) < 2 or back[-1].system_ip == there[0].system_ip or (way and "LAN" in way.kind):
        return True
    return len(back) > 1 and back[-1].system_ip not in {router.system_ip for router in there}


def cut_off(flow: Flow, direction: Direction) -> bool:
    """Most packets in this direction were dropped or lost."""
    rates = (rate for hop in flow.hops(direction) for rate in (hop.loss, *(end.drop_rate for end in hop.ends)))
    return any((rate or 0) > 50 for rate in rates)


def worked(flow: Flow) -> bool:
    """The client got an answer, or its stream was let through."""
    if cut_off(flow, "upstream") or cut_off(flow, "downstream"):
        return False
    if flow.flagged("server_no_response"):
        return established(flow) and flow.packets("downstream") >= 4
    return answered(flow) or established(flow) or (one_way(flow) and not flow.downstream and bool(last_edge(flow)))


def one_way(flow: Flow) -> bool:
    """UDP that expects no answer: by its port, or because no client would go on asking for so long."""
    if flow.protocol != "udp" or expects_answer(flow):
        return False
    return telemetry(flow) or flow.port in _MEDIA_PORTS or flow.packets("upstream") >= _STREAM_PACKETS


def telemetry(flow: Flow) -> bool:
    """Unlike a call, this is never answered."""
    return flow.protocol == "udp" and flow.port in _TELEMETRY_PORTS


def expects_answer(flow: Flow) -> bool:
    return flow.protocol == "tcp" or flow.port in _ANSWERED_PORTS or flow.flagged("server_no_response")


def too_young(flow: Flow) -> bool:
    """Its first packet may still be on the way."""
    return not flow.finished and flow.packets("upstream") < 2 and not flow.flagged("server_no_response")


def traceroute(flow: Flow) -> bool:
    return flow.protocol == "udp" and flow.port in _TRACEROUTE_PORTS


def last_edge(flow: Flow) -> End | None:
    """The router that sent the flow out of the fabric, to a LAN or the internet. None if the path just ends."""
    if not flow.upstream:
        return None
    hop = flow.upstream[-1]
    router = hop.remote or hop.local
    way = flow.exit(router.system_ip, "upstream") if router else None
    if way and way.kind:
        return router if any(word in way.kind for word in _LEAVES_THE_FABRIC) else None
    # On a flow's first hop, the LAN interface is the one by which it came in.
    to_lan = router and router.lan_interface and (hop.remote or len(flow.upstream) > 1)
    return router if to_lan or hop.to_lan else None
