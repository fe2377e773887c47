"""The Manager's inventory and real-time endpoints."""

from collections.abc import Callable, Mapping

from starlette.responses import JSONResponse, Response

from wansleuth.lab.topology import Topology
from wansleuth.lab.wire import inventory, ports, realtime
from wansleuth.lab.wire.envelope import Json, error, rows

REALTIME: dict[str, Callable[[Topology, str], list[Json]]] = {
    "device/interface": ports.interfaces,
    "device/ip/ipRoutes": realtime.routes,
    "device/omp/routes/received": realtime.omp_routes,
    "device/arp": realtime.arp,
    "device/bfd/sessions": realtime.bfd_sessions,
    "device/bfd/history": realtime.bfd_history,
    "device/app-route/sla-class": realtime.sla_classes,
    "device/control/connections": realtime.control_connections,
    "device/policy/accesslistassociations": realtime.acl_associations,
}


def answer_fabric(topology: Topology, now: float, method: str, path: str, query: Mapping[str, str]) -> Response | None:
    if method != "GET":
        return None
    if path in REALTIME:
        return _from_edge(topology, now, path, query)
    if path == "settings/configuration/vmanagedatastream":
        stream = {"enable": topology.scenario.data_stream, "ipType": "systemIp", "serverHostName": "systemIp", "vpn": 0}
        return rows([stream], now)
    if path == "device/sig/getSigTunnelList":
        return rows(ports.sig_tunnels(topology), now)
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


def refusal_of_edge(topology: Topology, name: str, wanted: str) -> Response | None:
    """The Manager's answer for an edge that it does not know as `wanted`, or cannot reach."""
    if name not in topology.edges:
        return error(400, "Device data error", f"No device found for {wanted}")
    if inventory.reachability(topology, name) != "reachable":
        return error(400, "Device data error", f"Device {wanted} is not reachable")
    return None


def _from_edge(topology: Topology, now: float, path: str, query: Mapping[str, str]) -> Response:
    wanted = query.get("deviceId", "")
    name = topology.by_device_id.get(wanted, "")
    if refusal := refusal_of_edge(topology, name, wanted):
        return refusal
    return rows(realtime.stamped(topology, name, REALTIME[path](topology, name), now), now)


def _interface_page(topology: Topology, now: float, query: Mapping[str, str]) -> Response:
    """Pages hold whole edges, so that one page costs the same however large the fabric is."""
    texts = query.get("startId", "0"), query.get("count", "1000")
    if not all(text.isdecimal() for text in texts):
        return error(400, "Invalid request", "startId and count must be numbers")
    start, count = map(int, texts)
    page: list[Json] = []
    end = start
    for name in list(topology.edges)[start:]:
        found = realtime.stamped(topology, name, ports.interfaces(topology, name), now)
        if page and len(page) + len(found) > min(count, 10000):
            break
        page += found
        end += 1
    info = {"startId": str(start), "endId": str(end), "moreEntries": end < len(topology.edges), "count": len(page)}
    return JSONResponse({"header": {"generatedOn": int(now * 1000)}, "data": page, "pageInfo": info})
