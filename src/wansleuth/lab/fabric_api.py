"""The Manager's inventory, real-time, policy and audit endpoints."""

from collections.abc import Callable, Mapping

from starlette.responses import JSONResponse, PlainTextResponse, Response

from wansleuth.lab.fabric import AuditEntry
from wansleuth.lab.query import Query
from wansleuth.lab.topology import Topology
from wansleuth.lab.wire import definitions, inventory, realtime
from wansleuth.lab.wire.envelope import Json, error, rows
from wansleuth.lab.wire.running_config import running_config

AuditLog = list[tuple[float, AuditEntry]]

REALTIME: dict[str, Callable[[Topology, str], list[Json]]] = {
    "device/interface": realtime.interfaces,
    "device/ip/ipRoutes": realtime.routes,
    "device/omp/routes/received": realtime.omp_routes,
    "device/arp": realtime.arp,
    "device/bfd/sessions": realtime.bfd_sessions,
    "device/bfd/history": realtime.bfd_history,
    "device/app-route/statistics": realtime.app_route_statistics,
    "device/app-route/sla-class": realtime.sla_classes,
    "device/control/connections": realtime.control_connections,
    "device/policy/accesslistassociations": realtime.acl_associations,
}
RUNNING_CONFIG = "template/config/running/"


def answer_fabric(
    topology: Topology, audit: AuditLog, now: float, method: str, path: str, query: Mapping[str, str], body: Json
) -> Response | None:
    if path == "auditlog":
        return _audit_log(topology, audit, now, body)
    if method != "GET":
        return None
    if path in REALTIME or path == "device/config" or path.startswith(RUNNING_CONFIG):
        return _from_edge(topology, now, path, query)
    if path.startswith("template/policy/"):
        found = definitions.lookup(topology.scenario, path.removeprefix("template/policy/"))
        return None if found is None else rows(found, now) if isinstance(found, list) else JSONResponse(found)
    if path == "system/device/vedges":
        return rows(definitions.managed(topology, query), now)
    if path == "settings/configuration/vmanagedatastream":
        stream = {"enable": topology.scenario.data_stream, "ipType": "systemIp", "serverHostName": "systemIp", "vpn": 0}
        return rows([stream], now)
    if path == "data/device/state/CEdgeInterface":
        return _interface_page(topology, now, query)
    if path == "data/device/state/Interface":
        return JSONResponse({"data": [], "pageInfo": {"moreEntries": False, "count": 0}})
    if path == "statistics/sitehealth/common":
        return rows([{"site_id": str(site), "site_health": "good"} for site in topology.sites], now)
    if path != "device":
        return None
    devices = [device for device in inventory.devices(topology) if query.get("site-id") in (None, device["site-id"])]
    return rows(devices, now)


def _from_edge(topology: Topology, now: float, path: str, query: Mapping[str, str]) -> Response:
    by_uuid = path.startswith(RUNNING_CONFIG)
    wanted = path.removeprefix(RUNNING_CONFIG) if by_uuid else query.get("deviceId", "")
    name = (topology.by_uuid if by_uuid else topology.by_device_id).get(wanted)
    if name is None:
        return error(400, "Device data error", f"No device found for {wanted}")
    if not topology.edges[name].reachable:
        return error(400, "Device data error", f"Device {wanted} is not reachable")
    if path in REALTIME:
        return rows(realtime.stamped(topology, name, REALTIME[path](topology, name), now), now)
    config = running_config(topology, name)
    return JSONResponse({"config": config}) if by_uuid else PlainTextResponse(config)


def _interface_page(topology: Topology, now: float, query: Mapping[str, str]) -> Response:
    """Pages hold whole edges, so that one page costs the same however large the fabric is."""
    texts = query.get("startId", "0"), query.get("count", "1000")
    if not all(text.isdecimal() for text in texts):
        return error(400, "Invalid request", "startId and count must be numbers")
    start, count = map(int, texts)
    page: list[Json] = []
    end = start
    for name in list(topology.edges)[start:]:
        found = realtime.stamped(topology, name, realtime.interfaces(topology, name), now)
        if page and len(page) + len(found) > min(count, 10000):
            break
        page += found
        end += 1
    info = {"startId": str(start), "endId": str(end), "moreEntries": end < len(topology.edges), "count": len(page)}
    return JSONResponse({"header": {"generatedOn": int(now * 1000)}, "data": page, "pageInfo": info})


def _audit_log(topology: Topology, audit: AuditLog, now: float, body: Json) -> Response:
    try:
        since, until = Query.model_validate(body).window(now, 86400)
    except ValueError as problem:
        return error(400, "Invalid query", str(problem))
    found = [
        {
            "entry_time": int(moment * 1000),
            "loguser": entry.user,
            "logmessage": entry.message,
            "logmodule": "template" if entry.edge else "policy",
            "logfeature": "device-config" if entry.edge else "vsmart",
            "logdeviceid": str(topology.edges[entry.edge].system_ip) if entry.edge in topology.edges else "Unknown",
        }
        for moment, entry in sorted(audit, key=lambda pair: -pair[0])
        if since <= moment <= until
    ]
    return rows(found, now)
