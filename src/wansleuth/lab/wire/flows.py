"""Flow records, as the finished and active lists hold them."""

import json
from collections.abc import Iterator

from wansleuth.lab.journey import Direction, Port, Visit
from wansleuth.lab.traces import Batch, Trace
from wansleuth.lab.wire.envelope import Json, table_color
from wansleuth.lab.wire.hops import flag_names, hop_rows

EVENTS = {
    "big_drop": "LOCAL_DROP",
    "big_wan_drop": "WAN_DROP",
    "sla_violated": "SLA_VIOLATION",
    "qos_congested": "QOS_CONGESTION",
    "server_no_response": "SERVER_NO_RESPONSE",
    "asymmetry_detected": "FLOW_ASYMMETRY",
    "path_changed": "PATH_CHANGE",
    "fif_dpi_not_classified": "FIF_DPI_NOT_CLASSIFIED",
}
PATH_TYPES = {"lan": "SERVICE LAN", "tunnel": "SDWAN SESSION", "internet": "NAT DIA", "sig": "SIG TUNNEL"}
DSCP_NAMES = {0: "DEFAULT", 10: "AF11", 18: "AF21", 26: "AF31", 34: "AF41", 46: "EF"}
_FLOW_ID, _PORT, _KEY = "<flow id>", "<source port>", "<flow key>"


def records(trace: Trace, *, live: bool, wrapped: bool) -> Iterator[str]:
    """Each flow as JSON text. The flows of a batch differ in three values, so a batch is serialised once."""
    for batch in trace.readable(live=live):
        record = flow(trace, batch) | {"flow_fin": not live}
        if wrapped:
            key = {"trace-id": trace.id, "entry_time": trace.entry_time, "type": "hops-of-flow"}
            record = {**key, "data": record, "tenant": "default", "traceModel": 0, "insertTime": 0}
        text, traffic = json.dumps(record, separators=(",", ":")), batch.journey.traffic
        source, rest = str(traffic.source), f"{traffic.destination}:{traffic.port},{traffic.protocol.upper()}"
        for flow_id in batch.flow_ids:
            port = batch.source_port(flow_id)
            yield (
                text.replace(f'"{_FLOW_ID}"', str(flow_id))
                .replace(f'"{_PORT}"', str(port))
                .replace(_KEY, f"{flow_id},{source}:{port}->{rest}")
            )


def packet_id(direction: Direction, visits: list[Visit], index: int) -> int:
    """Each edge numbers its own packets, so the same id turns up on several edges."""
    earlier = sum(visit.edge == visits[index].edge for visit in visits[:index])
    return (101 if direction == "upstream" else 111) + earlier


def policy_keys(batch: Batch) -> list[str]:
    return sorted({key for _, visits in batch.journey.legs() for visit in visits for key in visit.policy_keys})


def flow(trace: Trace, batch: Batch) -> Json:
    journey, traffic = batch.journey, batch.journey.traffic
    hops = {direction: hop_rows(trace, batch, direction, _FLOW_ID) for direction, _ in journey.legs()}
    every_hop = [*hops["upstream"], *hops["downstream"]]
    named = trace.option("app-vis") and (journey.established or not traffic.classified_late)
    app = traffic.app if named else "unknown"
    received = int(batch.readable_at * 1000)
    started = int(batch.began_at * 1000)
    dscp = DSCP_NAMES.get(traffic.dscp, str(traffic.dscp))
    record: Json = {
        "flow_id": _FLOW_ID,
        "flow_key": _KEY,
        "device_trace_id": batch.device_trace_id,
        "vpn_id": str(traffic.vpn),
        "protocol": traffic.protocol.upper(),
        "src_ip": str(traffic.source),
        "src_port": _PORT,
        "dst_ip": str(traffic.destination),
        "dst_port": traffic.port,
        "app_name": app,
        "app_group": "other",
        "domain": [],
        "domain_name": traffic.domain or "Unknown",
        "domain_src": "dns resolution" if traffic.domain else "N/A",
        "upstream_dscp": dscp,
        "downstream_dscp": dscp if journey.downstream else "N/A",
        "start_device": str(batch.topology.edges[journey.upstream[0].edge].system_ip),
        "timestamp": trace.entry_time,
        "start_timestamp": started,
        "received_timestamp": received,
        "art": "N/A" if every_hop[0]["art"].endswith("N/A") else every_hop[0]["art"],
        "user_name": "Unknown",
        "user_group": "N/A",
        "src_sgt": "N/A",
        "dst_sgt": "N/A",
        "flow_moved": False,
        "test_id": 0,
        "max_local_drop_rate": _worst(every_hop, "local_drop_rate", "remote_drop_rate"),
        "max_wan_drop_rate": _worst(every_hop, "wan_drop_rate"),
        **{flag: any(hop[flag] for hop in every_hop) for flag in flag_names(batch)},
        **{f"{direction}_hop_list": rows for direction, rows in hops.items()},
        **{f"{direction}_device_list": _devices(batch, direction, visits) for direction, visits in journey.legs()},
        "flow_readout": {
            "application": app,
            "totalFlowNumCounted": True,
            "totalFlowNumLast15MinsCounted": False,
            "flowStartTime": str(started),
            "flowLastUpdateTime": str(received),
            "domain": [],
            **{direction: _events(rows, received) for direction, rows in hops.items()},
        },
    }
    if batch.topology.scenario.release == "20.18":
        record |= {
            "policy_keys": policy_keys(batch),
            "security_reason": max(hop["security_reason"] for hop in every_hop),
            "thousand_eyes_test_list": [],
            "thousand_eyes_test_ids": [],
            "thousand_eyes_agent_id": 0,
            "thousand_eyes_agent_name": "",
            "thousand_eyes_adjusted_flow_time": 0,
            "thousand_eyes_probe": False,
        }
    return record


def _worst(hops: list[Json], *keys: str) -> float:
    return max((rate for hop in hops for key in keys if (rate := float(hop[key])) <= 100), default=0.0)


def _events(hops: list[Json], moment: int) -> list[Json]:
    return [{"event": event, "timestamp": moment} for flag, event in EVENTS.items() if any(hop[flag] for hop in hops)]


def _devices(batch: Batch, direction: Direction, visits: list[Visit]) -> list[Json]:
    if not visits:
        return []
    listed = []
    for index, visit in enumerate(visits):
        ways = {
            way: visit if way == direction else next((other for other in others if other.edge == visit.edge), None)
            for way, others in batch.journey.legs()
        }
        up, down = ways["upstream"], ways["downstream"]
        device = {
            "device_name": visit.edge,
            "device_system_ip": str(batch.topology.edges[visit.edge].system_ip),
            "mrf_region_info": "",
            "remoteColor": _tunnel_color(visit.ingress),
            "localColor": _tunnel_color(visit.egress),
            "up_fwd_decision": up.decision if up else "unknown",
            "down_fwd_decision": down.decision if down else "unknown",
            "up_actual_path": _path(batch, up),
            "down_actual_path": _path(batch, down),
            "packet_list": [packet_id(direction, visits, index)],
            "egressLocalColor": _tunnel_color(visit.egress),
            "egressRemoteColor": _tunnel_color(visit.egress),
        }
        ends = {"ingress_pre_invalid": visit.ingress.kind != "tunnel", "egress_next_invalid": visit.tunnel is None}
        listed.append(device | {key: True for key, present in ends.items() if present})
    filler = {
        **dict.fromkeys(("device_name", "device_system_ip", "remoteColor", "localColor"), "N/A"),
        **dict.fromkeys(("egressLocalColor", "egressRemoteColor"), "N/A"),
        **dict.fromkeys(("up_fwd_decision", "down_fwd_decision"), "unknown"),
        "mrf_region_info": "",
        "up_actual_path": {},
        "down_actual_path": {},
        "packet_list": [],
    }
    return [*listed, filler] if direction == "upstream" else [filler, *listed]


def _tunnel_color(port: Port | None) -> str:
    return table_color(port.color) if port and port.kind == "tunnel" else "INVALID"


def _path(batch: Batch, visit: Visit | None) -> Json:
    if visit is None or (port := visit.egress) is None:
        return {}
    path = {"Type": PATH_TYPES[port.kind], "Interface": port.interface, "NHRP Network ID": 0}
    if port.kind == "tunnel":
        color, peer = table_color(port.color), str(batch.topology.edges[port.peer].system_ip)
        path |= {"Local Color": color, "Remote Color": color, "Encap": "IPSEC", "Remote System IP": peer}
    return path
