"""The endpoints about each device: certificates, restarts, neighbors and how it came to join."""

from collections.abc import Callable, Mapping

from starlette.responses import JSONResponse, Response

from wansleuth.lab.fabric_api import refusal_of_edge
from wansleuth.lab.past import Past
from wansleuth.lab.wire import neighbors, realtime, registry
from wansleuth.lab.wire.app_route import app_route_statistics
from wansleuth.lab.wire.envelope import Json, rows

LISTS: dict[str, Callable[[Past], list[Json]]] = {
    "certificate/stats/detail": registry.controllers,
    "certificate/stats/summary": registry.summary,
    "device/counters": registry.counters,
}
# The realtime reads whose answers depend on the past.
FROM_EDGE: dict[str, Callable[[Past, str, float], list[Json]]] = {
    "device/app-route/statistics": app_route_statistics,
    "device/control/connectionshistory": neighbors.connection_history,
    "device/reboothistory": lambda past, name, now: registry.reboot_history(past, name),
    "device/bgp/neighbors": lambda past, name, now: neighbors.neighbors(past, name, "bgp"),
    "device/ospf/neighbor": lambda past, name, now: neighbors.neighbors(past, name, "ospf"),
    "device/vrrp": lambda past, name, now: neighbors.neighbors(past, name, "vrrp"),
}
CONTROL = "troubleshooting/control/"


def answer_devices(past: Past, now: float, method: str, path: str, params: Mapping[str, str]) -> Response | None:
    topology = past.topology
    if method != "GET":
        return None
    if path in LISTS:
        return rows(LISTS[path](past), now)
    if path in FROM_EDGE:
        wanted = params.get("deviceId", "")
        name = topology.by_device_id.get(wanted, "")
        refusal = refusal_of_edge(topology, name, wanted)
        return refusal or rows(realtime.stamped(topology, name, FROM_EDGE[path](past, name, now), now), now)
    if path == "certificate/data/vedge/list" and topology.scenario.release == "20.18":
        return rows(registry.edges(past, numeric=True), now)
    if path == "system/device/vedges" and not params:
        return rows(registry.edges(past, numeric=False), now)
    if path == "troubleshooting/devicebringup":
        return rows(neighbors.bring_up(joined=params.get("uuid") in topology.by_uuid), now)
    if path.startswith(CONTROL) and (name := topology.by_uuid.get(path.removeprefix(CONTROL), "")):
        return JSONResponse(neighbors.control_by_circuit(past, name))
    return None
