"""Flow records, finished or active, as types. What cannot be read is named in `Flow.unreadable`."""

import re
from typing import Any

from wansleuth.network.flow import (
    DIRECTIONS,
    EVENT_FLAGS,
    Direction,
    DropCount,
    End,
    Exit,
    Flow,
    Hop,
    PolicyMatch,
    Queue,
)
from wansleuth.network.inventory import full_interface, network
from wansleuth.vmanage import wire
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.wire import Json

_FLAGS = (
    *("big_drop", "big_wan_drop", "qos_congested", "sla_violated", "sla_violated_bfd", "server_no_response"),
    *("tcp_flow_reset", "path_changed", "asymmetry_detected", "policy_bypassed", "nat_translated", "utd_diverted"),
    *("fif_dpi_not_classified", "dpi_policy_used", "security_alert", "urlf_blocking"),
)
_MEASURES = ("local_drop_rate", "remote_drop_rate", "wan_drop_rate", "latency")
_PROTOCOLS = {"6": "tcp", "17": "udp"}
_INTERFACE = re.compile(r"^\(([^()]*)\)|\(([^()]*)\)$")
_SERVER_SIDE = re.compile(r"/\s*(\d{1,9})\s*$")


def read_flows(reply: Any, *, finished: bool = True) -> list[Flow]:
    """One flow for each row, even for a row that is no flow at all."""
    found = wire.listed(reply)
    if found is None:
        raise ManagerError("malformed", "the reply holds no list of flows")
    return [_flow(unwrapped(row), finished, place) for place, row in enumerate(found)]


def unwrapped(row: Any) -> Json:
    """Active flows may come without the inner `data`."""
    return wire.record(wire.record(row).get("data")) or wire.record(row)


def undecorated(value: Any) -> tuple[str, str | None]:
    """A router's name, and the LAN interface that decorates it: "(Gi5)vm5" on the way in, "vm6(Gi5)" on the way out."""
    label = wire.text(value)
    decoration = _INTERFACE.search(label) if "(" in label else None
    if decoration is None:
        return label, None
    return _INTERFACE.sub("", label).strip(), full_interface(wire.text(decoration[1] or decoration[2])) or None


def read_policy_key(value: Any) -> PolicyMatch | None:
    kind, _, rest = wire.text(value).partition("+")
    name, _, sequence = rest.partition("+")
    return PolicyMatch(kind.lower(), name, sequence or None) if name else None


def _flow(data: Json, finished: bool, place: int) -> Flow:
    unreadable: list[str] = []
    source, destination = (_address(data, key, unreadable) for key in ("src_ip", "dst_ip"))
    protocol = wire.text(data.get("protocol")).lower()
    protocol = _PROTOCOLS.get(protocol, protocol)
    if not protocol.isalpha():
        unreadable.append("protocol")
        protocol = ""
    devices = wire.records(data.get("upstream_device_list")) + wire.records(data.get("downstream_device_list"))
    system_ips = {wire.text(row.get("device_name")): wire.text(row.get("device_system_ip")) for row in devices}
    upstream, downstream = (_hops(data, direction, system_ips, unreadable) for direction in DIRECTIONS)
    id, started = wire.integer(data.get("flow_id")), wire.number(data.get("start_timestamp"))
    return Flow(
        # A flow with no id still needs a key of its own.
        id=-1 - place if id is None else id,
        device_trace_id=wire.integer(data.get("device_trace_id")) or 0,
        source=source,
        destination=destination,
        protocol=protocol,
        source_port=wire.integer(data.get("src_port")),
        port=wire.integer(data.get("dst_port")),
        vpn=wire.identifier(data.get("vpn_id")) or None,
        app=wire.text(data.get("app_name")) or None,
        domain=wire.text(data.get("domain_name")) or None,
        dscp=wire.text(data.get("upstream_dscp")) or None,
        started=started / 1000 if started else None,
        finished=finished,
        flags=_flags(data, unreadable) | _events(data),
        upstream=upstream,
        downstream=downstream,
        exits=_exits(devices),
        policies=tuple(filter(None, map(read_policy_key, wire.items(data.get("policy_keys"))))),
        unreadable=tuple(dict.fromkeys(unreadable + _contradictions(data, upstream + downstream))),
    )


def _address(data: Json, key: str, unreadable: list[str]) -> str:
    address = wire.text(data.get(key))
    if ("." in address or ":" in address) and network(address):
        return address
    unreadable.append(key)
    return ""


def _flags(data: Json, unreadable: list[str]) -> frozenset[str]:
    raised = []
    for name in _FLAGS:
        value = data.get(name, False)
        if value is False:
            continue
        state = wire.flag(value)
        if state is None:
            unreadable.append(name)
        elif state:
            raised.append(name)
    return frozenset(raised)


def _events(data: Json) -> frozenset[str]:
    readout = wire.record(data.get("flow_readout"))
    events = (wire.text(row.get("event")) for direction in DIRECTIONS for row in wire.records(readout.get(direction)))
    return frozenset(EVENT_FLAGS[event] for event in events if event in EVENT_FLAGS)


def _contradictions(data: Json, hops: tuple[Hop, ...]) -> list[str]:
    """The flow's own maxima reveal a hop that is missing from its lists."""
    seen = {
        "max_local_drop_rate": [end.drop_rate for hop in hops for end in hop.ends],
        "max_wan_drop_rate": [hop.loss for hop in hops],
    }
    return [key for key, rates in seen.items() if (wire.number(data.get(key)) or 0) >= 1 and not any(rates)]


def _hops(data: Json, direction: Direction, system_ips: dict[str, str], unreadable: list[str]) -> tuple[Hop, ...]:
    key = f"{direction}_hop_list"
    given = wire.decoded(data.get(key))
    found = wire.records(given)
    # A blocked or one-way flow may have no downstream part.
    absent = direction == "downstream" and given in (None, [])
    if not absent and (not found or len(found) != len(given)):
        unreadable.append(key)
    if all(wire.integer(row.get("hop_index")) is not None for row in found):
        found.sort(key=lambda row: wire.integer(row["hop_index"]) or 0)
    return tuple(_hop(row, system_ips, unreadable) for row in found)


def _hop(row: Json, system_ips: dict[str, str], unreadable: list[str]) -> Hop:
    local, remote = (_end(row, side, system_ips, unreadable) for side in ("local", "remote"))
    link = local and remote
    for key, applies in zip(_MEASURES, (local, remote, link, link), strict=True):
        if applies and not wire.legible(row.get(key)):
            unreadable.append(key)
    packets = wire.integer(row.get("total_packets"))
    if not (local or remote) or (packets is None and not wire.legible(row.get("total_packets"))):
        unreadable.append("total_packets" if local or remote else "local_system_ip")
    latency, jitter = wire.number(row.get("latency")), wire.number(row.get("jitter"))
    limit, peak = wire.integer(row.get("q_lim_pkts")), wire.integer(row.get("q_d_max_pkts"))
    server_side = _SERVER_SIDE.search(wire.text(row.get("art")))
    return Hop(
        local=local,
        remote=remote,
        packets=packets,
        octets=wire.integer(row.get("total_bytes")),
        loss=_percent(row.get("wan_drop_rate")),
        # The Manager gives microseconds.
        latency_ms=None if latency is None else latency / 1000,
        jitter_ms=None if jitter is None else jitter / 1000,
        queue=Queue(wire.integer(row.get("q_id")) or 0, limit, peak) if limit and peak is not None else None,
        server_side_ms=int(server_side[1]) if server_side else None,
        to_lan=remote is None and wire.text(row.get("local_color")).lower() == "service lan",
        flags=_flags(row, unreadable),
    )


def _end(row: Json, side: str, system_ips: dict[str, str], unreadable: list[str]) -> End | None:
    name, lan_interface = undecorated(row.get(f"{side}_edge"))
    system_ip = wire.text(row.get(f"{side}_system_ip"))
    if system_ip == "0.0.0.0":
        return None
    if system_ip.count(".") != 3:
        system_ip = system_ips.get(name, "") if name else ""
        if not system_ip:
            if wire.color(row.get(f"{side}_color")) and side == "local":
                unreadable.append(f"{side}_system_ip")
            return None
    drops = tuple(map(_drop, wire.records(row.get(f"{side}_drop_causes"))))
    if len(drops) < (wire.integer(row.get(f"{side}_drop_cause_num")) or 0):
        unreadable.append(f"{side}_drop_causes")
    return End(
        system_ip=system_ip,
        name=name or next((name for name, ip in system_ips.items() if name and ip == system_ip), system_ip),
        color=wire.color(row.get(f"{side}_color")),
        lan_interface=lan_interface,
        drop_rate=_percent(row.get(f"{side}_drop_rate")),
        drops=drops,
    )


def _percent(value: Any) -> float | None:
    rate = wire.number(value)
    return None if rate is None else min(rate, 100.0)


def _drop(row: Json) -> DropCount:
    code = wire.integer(row.get("cause"))
    name = wire.text(row.get("display_name")) or ("" if code is not None else wire.text(row.get("cause")))
    return DropCount(name, code, wire.integer(row.get("per_cause_drop_stats")))


def _exits(devices: list[Json]) -> tuple[Exit, ...]:
    exits: dict[tuple[str, Direction], Exit] = {}
    for row in devices:
        system_ip = wire.text(row.get("device_system_ip"))
        for direction, way in zip(DIRECTIONS, ("up", "down"), strict=True):
            path = wire.record(row.get(f"{way}_actual_path"))
            if system_ip and path and (system_ip, direction) not in exits:
                kind, interface = wire.text(path.get("Type")).upper(), full_interface(wire.text(path.get("Interface")))
                decision = wire.text(row.get(f"{way}_fwd_decision"))
                exits[system_ip, direction] = Exit(system_ip, direction, kind, interface or None, decision or None)
    return tuple(exits.values())


def read_events(reply: Any) -> frozenset[str]:
    """The flags that a trace's readout says were raised on some flow."""
    applications = [item for row in wire.rows(reply) for item in wire.records(row.get("detail")) or [row]]
    events = {wire.text(event) for item in applications for event in wire.items(item.get("eventList"))}
    events |= {
        wire.text(row.get("event")) for item in applications for row in wire.records(item.get("eventHopStatistics"))
    }
    return frozenset(EVENT_FLAGS[event] for event in events if event in EVENT_FLAGS)
