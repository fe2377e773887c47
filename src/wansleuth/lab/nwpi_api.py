"""The Manager's Network-Wide Path Insight endpoints."""

from collections.abc import Mapping
from typing import Any

from starlette.responses import JSONResponse, Response

from wansleuth.lab.demo_trace import DEMO_ID, demo_trace
from wansleuth.lab.topology import Topology
from wansleuth.lab.traces import InvalidTrace, RefusedTrace, Trace, TraceTable
from wansleuth.lab.wire import flows, history, inventory, packets, readouts
from wansleuth.lab.wire.envelope import error, rows

READS = ("traceFinFlowWithQuery", "traceFinFlowCount", "traceInfoByBaseKey")
GONE_IN_20_18 = (
    "flowDetail",
    "packetFeatures",
    "activeFlowWithQuery",
    "concurrentData",
    "eventReadout",
    "eventReadoutByTraces",
)


def answer_nwpi(
    table: TraceTable, method: str, operation: str, query: Mapping[str, str], body: dict[str, Any]
) -> Response | None:
    topology, modern = table.topology, table.topology.scenario.release == "20.18"
    if method != "GET":
        if topology.scenario.read_only:
            return error(403, "Forbidden", "The user has no write access to Device Monitoring")
        return _write(table, method, operation, query, body)
    if operation == "preloadinfo":
        return JSONResponse(inventory.preload(topology, list(topology.edges)))
    if operation == "deviceInfoBySite":
        return JSONResponse(inventory.preload(topology, topology.sites.get(_number(query.get("site_id")), [])))
    if operation == "traceHistory":
        traces = [(trace, topology) for trace in table.listed()] + ([demo_trace()] if modern else [])
        return rows([history.entry(*pair) for pair in traces], table.clock())
    if operation not in READS and (modern or operation not in GONE_IN_20_18):
        return None
    keys = {"eventReadoutByTraces": ("trace_id", "entry_time"), "traceInfoByBaseKey": ("traceId", "entryTime")}
    id_key, time_key = keys.get(operation, ("traceId", "timestamp"))
    trace_id, entry_time = _number(query.get(id_key)), _number(query.get(time_key))
    if min(trace_id, entry_time) < 0:
        return error(400, "Invalid request", f"{id_key} and {time_key} are required")
    trace, topology = demo_trace() if modern and trace_id == DEMO_ID else (table.find(trace_id), topology)
    if operation in ("flowDetail", "packetFeatures"):
        known = trace and trace.entry_time == entry_time
        records = packets.records(trace, trace_id, _number(query.get("flowId"))) if trace and known else []
        features = [record for record in records if record["type"] == "feature-of-packet"]
        return JSONResponse(records if operation == "flowDetail" else {"data": features})
    # A trace is named by its id and its entry time together. A wrong pair reads as an empty trace.
    known_trace = trace if trace and (trace.id, trace.entry_time) == (trace_id, entry_time) else None
    return _read(operation, known_trace, topology, table.clock())


def _read(operation: str, trace: Trace | None, topology: Topology, now: float) -> Response:
    if operation == "traceFinFlowCount":
        count = sum(len(batch.flow_ids) for batch in trace.readable(live=False)) if trace else 0
        return JSONResponse({"total_flow_count": count if topology.scenario.release == "20.18" else str(count)})
    if trace is None:
        return JSONResponse([]) if operation in ("eventReadout", "concurrentData") else rows([], now)
    key = {"trace-id": trace.id, "entry_time": trace.entry_time}
    if operation == "traceInfoByBaseKey":
        return JSONResponse({**key, "summary": history.summary(trace)})
    if operation == "eventReadout":
        return JSONResponse(readouts.by_application(trace))
    if operation == "eventReadoutByTraces":
        return rows([{**key, "detail": readouts.by_application(trace)}], now)
    records = flows.records(
        trace, live=operation != "traceFinFlowWithQuery", wrapped=operation != "activeFlowWithQuery"
    )
    text = f"[{','.join(records)}]"
    if operation != "concurrentData":
        text = f'{{"header":{{"generatedOn":{int(now * 1000)}}},"data":{text}}}'
    return Response(text, media_type="application/json")


def _write(
    table: TraceTable, method: str, operation: str, query: Mapping[str, str], body: dict[str, Any]
) -> Response | None:
    if (method, operation) == ("POST", "trace/start"):
        try:
            return JSONResponse(history.started(table.start(body, table.topology.scenario.user), table.topology))
        except InvalidTrace as problem:
            return error(400, "Validation error", str(problem))
        except RefusedTrace as refusal:
            return JSONResponse({"state": refusal.state, "message": str(refusal)})
    stopping = method == "POST" and operation.startswith("trace/stop/")
    if not stopping and (method, operation) != ("DELETE", "trace/delete"):
        return None
    trace_id = _number(operation.removeprefix("trace/stop/") if stopping else query.get("traceId"))
    trace = table.find(trace_id)
    if trace is None or trace.id != trace_id:
        return JSONResponse({"action": "failed", "message": f"Trace {trace_id} was not found."})
    if not stopping:
        table.delete(trace)
        return JSONResponse({"action": "success", "trace-id": str(trace_id)})
    trace.stop()
    return JSONResponse(history.stopped(trace, table.topology))


def _number(text: str | None) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 20 else -1
