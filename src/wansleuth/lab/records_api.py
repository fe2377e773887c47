"""The endpoints that answer from the Manager's own records: health, alarms, events and statistics."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice

from starlette.responses import JSONResponse, Response

from wansleuth.lab.past import Past
from wansleuth.lab.query import LARGEST_PAGE, Query
from wansleuth.lab.wire import alarms, events, inventory, neighbors, realtime, statistics
from wansleuth.lab.wire.envelope import Json, error
from wansleuth.lab.wire.health import health

STATISTICS: dict[str, statistics.Source] = {
    "statistics/approute": statistics.tunnels,
    "statistics/interface": statistics.interfaces,
    "statistics/dpi": statistics.applications,
}
LOGS = {"alarms": alarms.alarms, "event": events.events}
HEALTH_PAGE = 1000

Table = Callable[[str], list[Json]]


def answer_records(
    past: Past, now: float, method: str, path: str, params: Mapping[str, str], body: Json
) -> Response | None:
    try:
        if (method, path) == ("GET", "health/devices"):
            return _health(past, now, params)
        if (method, path) == ("GET", "data/device/state/BFDSessions"):
            return _stored(past, now, params, partial(realtime.bfd_sessions, past.topology))
        if (method, path) == ("GET", "data/device/state/CEdgeBGPNeighbor"):
            return _stored(past, now, params, partial(neighbors.neighbors, past, protocol="bgp"))
        paging = params if path.endswith("/page") else None
        path = path.removesuffix("/page")
        if path not in LOGS and path.removesuffix("/aggregation") not in STATISTICS:
            return None
        query = Query.model_validate(body if method == "POST" else json.loads(params.get("query", "{}")))
        if path in LOGS:
            return _page(_log(past, now, path, query), query, paging, now)
        return _statistics(past, now, path, query, paging)
    except (ValueError, OverflowError) as problem:
        return error(400, "Invalid query", str(problem))


def _health(past: Past, now: float, params: Mapping[str, str]) -> Response:
    devices = [one for one in inventory.devices(past.topology) if params.get("site-id") in (None, one["site-id"])]
    size, page = int(params.get("pageSize", HEALTH_PAGE)), int(params.get("page", 1))
    shown = [health(past, past.at(now), device) for device in devices[(page - 1) * size : page * size]]
    return JSONResponse({"devices": shown, "total_devices": len(devices)})


def _stored(past: Past, now: float, params: Mapping[str, str], table: Table) -> Response:
    """The Manager's own copy of a table of every router that it reaches."""
    start, count = int(params.get("startId", 0)), min(int(params.get("count", 1000)), LARGEST_PAGE)
    found = list(islice(_all_rows(past, now, table), start, start + count + 1))
    page = found[:count]
    info = {"startId": str(start), "endId": str(start + len(page)), "moreEntries": len(found) > count}
    return JSONResponse({"data": page, "pageInfo": info | {"count": len(page)}})


def _all_rows(past: Past, now: float, table: Table) -> Iterator[Json]:
    topology = past.topology
    for name in (name for name in topology.edges if inventory.reachability(topology, name) == "reachable"):
        yield from realtime.stamped(topology, name, table(name), now)


def _log(past: Past, now: float, path: str, query: Query) -> Iterator[Json]:
    since, until = query.window(now, 1800)
    return (row for row in LOGS[path](past) if int(since * 1000) <= row["entry_time"] <= until * 1000)


def _statistics(past: Past, now: float, path: str, query: Query, paging: Mapping[str, str] | None) -> Response:
    aggregation = query.aggregation
    if path.endswith("/aggregation") != bool(aggregation):
        raise ValueError("an aggregation goes to the path that ends in /aggregation, and only there")
    found = statistics.reported(past, STATISTICS[path.removesuffix("/aggregation")], query, now)
    if not aggregation:
        return _page((row for row, _ in found), query, paging, now)
    if len({metric.property for metric in aggregation.metrics}) < len(aggregation.metrics):
        return error(500, "Server error", "Two metrics have the same property")
    return JSONResponse({"data": aggregation.over(found)})


def _page(found: Iterator[Json], query: Query, paging: Mapping[str, str] | None, now: float) -> Response:
    """Only the path that ends in /page says that there is more, and how to get it."""
    start = int(paging.get("scrollId", 0)) if paging else 0
    size = min(int(paging.get("count", query.size)) if paging else query.size, LARGEST_PAGE)
    page = query.page(found, start, size)
    times = [row.get("entry_time", 0) for row in page] or [int(now * 1000)]
    # The start is the newer of the two.
    info = {"startTime": str(max(times)), "endTime": str(min(times)), "count": len(page)}
    if paging is not None:
        info |= {"scrollId": str(start + len(page)), "hasMoreData": any(map(query.matches, found))}
    return JSONResponse({"data": page, "pageInfo": info})
