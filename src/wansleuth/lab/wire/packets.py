"""Packet detail: what each edge did to the first packet of a flow in each direction."""

from wansleuth.lab.features import FLOW_ID, TRACE_ID
from wansleuth.lab.journey import Feature, Visit
from wansleuth.lab.traces import Trace
from wansleuth.lab.wire.envelope import Json, table_color
from wansleuth.lab.wire.flows import packet_id


def records(trace: Trace, device_trace_id: int, flow_id: int) -> list[Json]:
    batches = (batch for batch in trace.readable() if batch.device_trace_id == device_trace_id)
    batch = next((batch for batch in batches if flow_id in batch.flow_ids), None)
    if batch is None:
        return []
    key = {"trace-id": device_trace_id, "entry_time": trace.entry_time}
    events: list[Json] = []
    features: list[Json] = []
    for direction, visits in batch.journey.legs():
        for index, visit in enumerate(visits):
            number = packet_id(direction, visits, index)
            moment = int(batch.readable_at * 1000) + len(features)
            color = table_color(visit.tunnel.color) if visit.tunnel else "INVALID"
            event = {
                "device_name": visit.edge,
                "event_name": "EVENT_FIRST_PACKET",
                "event_direction": direction,
                "packet_id": number,
                "local_color": color,
                "remote_color": color,
                "received_timestamp": moment,
            }
            events.append({**key, "type": "event-of-flow", "data": event})
            lists = {"ingress_fia": visit.ingress_features, "egress_fia": visit.egress_features}
            packet = {
                "packet_id": number,
                "event_name": ["EVENT_FIRST_PACKET"],
                "packet_fwd_decision": visit.decision,
                "packet": {
                    name: [_feature(feature, visit, device_trace_id, flow_id) for feature in listed]
                    for name, listed in lists.items()
                },
            }
            device = {"device_name": visit.edge, "system_ip": str(batch.topology.edges[visit.edge].system_ip)}
            data = {**device, "packet_received_timestamp": moment, "packet": packet}
            features.append({**key, "type": "feature-of-packet", "data": data})
    return events + features if batch.topology.scenario.packet_events else features


def _feature(feature: Feature, visit: Visit, trace_id: int, flow_id: int) -> Json:
    name, detail = feature
    return {
        "feature_name": name,
        "feature_detail": detail.replace(TRACE_ID, str(trace_id)).replace(FLOW_ID, str(flow_id)),
        "policy_key": visit.feature_keys.get(name, ""),
    }
