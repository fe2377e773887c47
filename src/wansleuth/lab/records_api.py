"""The endpoints that answer from the Manager's own records: health, alarms, events and statistics."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from starlette.responses import JSONResponse, Response

from wansleuth.lab.past import Past
from wansleuth.lab.query import LARGEST_PAGE, Query
from wansleuth.lab.wire import alarms, inventory, realtime, statistics
from wansleuth.lab.wire.envelope import Json, error
from wansleuth.lab.wire.health import health

STATISTICS: dict[str, statistics.Source] = {
    "statistics/approute": statistics.tunnels,
    "statistics/interface": statistics.interfaces,
    "statistics/dpi": statistics.applications,
}
LOGS = {"alarms": alarms.alarms, "event": alarms.events}
HEALTH_PAGE = 1000


def answer_records(
    past: Past, now: float, method: str, path: str, params: Mapping[str, str], body: Json
) -> Response | None:
    try:
        if (method, path) == ("GET", "health/devices"):
            return _health(past, now, params)
        if (method, path) == ("GET", "data/device/state/BFDSessions"):
            return _sessions(past, now, params)
        if path not in LOGS and path.removesuffix("/aggregation") not in STATISTICS:
            return None
        query = Query.model_validate(body if method == "POST" else json.loads(params.get("query", "{}")))
        return _log(past, now, path, query) if path in LOGS else _statistics(past, now, path, query)
    except (ValueError, OverflowError) as problem:
        return error(400, "Invalid query", str(problem))


def _health(past: Past, now: float, params: Mapping[str, str]) -> Response:
    devices = [one for one in inventory.devices(past.topology) if params.get("site-id") in (None, one["site-id"])]
    size, page = int(params.get("pageSize", HEALTH_PAGE)), int(params.get("page", 1))
    shown = [health(past, past.at(now), device) for device in devices[(page - 1) * size : page * size]]
    return JSONResponse({"devices": shown, "total_devices": len(devices)})


def _sessions(past: Past, now: float, params: Mapping[str, str]) -> Response:
    start, count = int(params.get("startId", 0)), min(int(params.get("count", 1000)), LARGEST_PAGE)
    found = list(islice(_all_sessions(past, now), start, start + count + 1))
    page = found[:count]
    info = {"startId": str(start), "endId": str(start + len(page)), "moreEntries": len(found) > count}
    return JSONResponse({"data": page, "pageInfo": info | {"count": len(page)}})


def _all_sessions(past: Past, now: float) -> Iterator[Json]:
    topology = past.topology
    for name in (name for name, edge in topology.edges.items() if edge.reachable):
        yield from realtime.stamped(topology, name, realtime.bfd_sessions(topology, name), now)


def _log(past: Past, now: float, path: str, query: Query) -> Response:
    since, until = query.window(now, 1800)
    rows = (row for row in LOGS[path](past) if int(since * 1000) <= row["entry_time"] <= until * 1000)
    return _page(query.page(rows), now)


def _statistics(past: Past, now: float, path: str, query: Query) -> Response:
    aggregation = query.aggregation
    if path.endswith("/aggregation") != bool(aggregation):
        raise ValueError("an aggregation goes to the path that ends in /aggregation, and only there")
    rows = statistics.reported(past, STATISTICS[path.removesuffix("/aggregation")], query, now)
    if not aggregation:
        return _page(query.page(row for row, _ in rows), now)
    if len({metric.property for metric in aggregation.metrics}) < len(aggregation.metrics):
        return error(500, "Server error", "Two metrics have the same property")
    return JSONResponse({"data": aggregation.over(row for row in rows if query.matches(row[0]))})


def _page(rows: Iterable[Json], now: float) -> Response:
    page = list(rows)
    times = [row.get("entry_time", 0) for row in page] or [int(now * 1000)]
    # The start is the newer of the two.
    info = {"startTime": str(max(times)), "endTime": str(min(times)), "count": len(page)}
    return JSONResponse({"data": page, "pageInfo": info})
