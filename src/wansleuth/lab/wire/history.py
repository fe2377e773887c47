"""A trace as the Manager describes it: on starting, on stopping, and in the history."""

import json

from wansleuth.lab.topology import Topology
from wansleuth.lab.traces import Trace
from wansleuth.lab.wire.envelope import Json
from wansleuth.lab.wire.flows import policy_keys

OPTIONS = ("qos-mon", "art-vis", "app-vis", "dia-vis", "hub-wan-vis")
FILTERS = ("src-if", "src-ip", "src-port", "dst-ip", "dst-port", "protocol", "dscp", "sampling", "spl-intvl")
MESSAGES = {
    "running": "Trace is running",
    "stopping": "Trace is stopping",
    "stopped": "Trace stopped",
    "stopped-with-exception": "Trace failed to start on every device",
}


def started(trace: Trace, topology: Topology) -> Json:
    """The reply says success even when no edge starts. Only the history tells."""
    return {
        "action": "success",
        "trace-id": trace.id,
        "entry_time": trace.entry_time,
        "expire-time": _expiry(trace),
        "trace-name": trace.name,
        "state": "starting",
        "traces": _requests(trace, topology, "starting"),
    }


def stopped(trace: Trace, topology: Topology) -> Json:
    return {
        "action": "success",
        "trace-id": str(trace.id),
        "state": trace.state,
        "message": MESSAGES[trace.state],
        "traces": _requests(trace, topology, trace.state),
    }


def _expiry(trace: Trace) -> int:
    return trace.entry_time + trace.minutes * 60_000


def _requests(trace: Trace, topology: Topology, status: str) -> list[Json]:
    return [
        {
            "device-ip": str(topology.edges[name].system_ip),
            "uuid": topology.uuid(name),
            "trace-id": device_id,
            "status": status,
            "message": "",
        }
        for name, device_id in trace.device_ids.items()
        if name in topology.edges
    ]


def _scope(trace: Trace) -> Json:
    return {
        "source-site": str(trace.site),
        "trace-name": trace.name,
        "duration": str(trace.minutes),
        # The Manager always says VPN 0 here, and puts the real ones in a list inside a string.
        "vpn-id": "0",
        "vpn-list": json.dumps([str(vpn) for vpn in trace.vpns], separators=(",", ":")),
        **{option: str(trace.option(option)).lower() for option in OPTIONS},
    }


def summary(trace: Trace) -> Json:
    state = trace.state
    prefixes: Json = {}
    for key in ("src-pfx", "dst-pfx"):
        prefix = trace.prefixes.get(key)
        address, length = str(prefix).split("/") if prefix else ("N/A", "N/A")
        prefixes |= {key: address, f"{key}-len": length}
    return {
        **_scope(trace),
        **prefixes,
        **{key: str(trace.body.get(key) or "N/A") for key in FILTERS},
        "app": ",".join(map(str, trace.body.get("app") or ["N/A"])),
        "device-ip": "N/A",
        "username": "N/A",
        "state": state,
        "message": MESSAGES[state],
        "warning": "",
        "stop-time": int((trace.ends_at + trace.stopping_seconds) * 1000) if state == "stopped" else -1,
        "taskId": -1,
        "wan-drop-rate-threshold": 5,
        "local-drop-rate-threshold": 5,
        "createdBy": trace.owner,
    }


def entry(trace: Trace, topology: Topology) -> Json:
    batches, scope = trace.readable(), _scope(trace)
    crossed = (visit.edge for batch in batches for _, visits in batch.journey.legs() for visit in visits)
    state = "completed" if trace.state == "stopped" else "running"
    devices = [
        {
            **scope,
            "device-ip": str(topology.edges[name].system_ip),
            "local-system-ip": str(topology.edges[name].system_ip),
            "site-id": str(topology.edges[name].site),
            "uuid": topology.uuid(name),
            "version": topology.version(name),
            "device-type": "src" if name in trace.device_ids else "notsrc",
            "trace-id": trace.device_ids.get(name, trace.id),
            "parent-trace-id": trace.id,
            "entry_time": trace.entry_time,
            "expire-time": _expiry(trace),
            "state": "start-failed" if name in trace.failures else state,
            "message": trace.failures.get(name, ""),
            "tenantId": "default",
        }
        for name in dict.fromkeys((*trace.device_ids, *crossed))
        if name in topology.edges
    ]
    data: Json = {"summary": summary(trace), "devices": devices, "readout": {"detail": []}}
    if batches:
        end = int(max(batch.readable_at for batch in batches) * 1000)
        data["flowTimeRange"] = {"start_time": trace.entry_time, "end_time": end}
    if topology.scenario.release == "20.18":
        data["policyKeys"] = sorted({key for batch in batches for key in policy_keys(batch)})
    key = {"trace-id": trace.id, "entry_time": trace.entry_time, "type": "trace-history"}
    return {**key, "data": data, "tenant": "default", "traceModel": 0, "insertTime": 0, "createdBy": trace.owner}
