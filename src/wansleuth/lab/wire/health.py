"""A device's row in the Manager's health list."""

from wansleuth.lab.past import Past, State
from wansleuth.lab.wire.envelope import Json

KEPT = ("system-ip", "local-system-ip", "uuid", "site-id", "site-name", "reachability", "personality", "device-type")
CONTROLLER = {
    "health": "green",
    "cpu_load": 12.5,
    "memory_utilization": 41.0,
    "bfd_sessions": None,
    "bfd_sessions_up": 0,
}


def health(past: Past, state: State, device: Json) -> Json:
    name = device["host-name"]
    return {
        **{key.replace("-", "_"): device[key] for key in KEPT},
        "name": name,
        "software_version": device["version"],
        "reason": None,
        "vpn_ids": None,
        **(_edge(past, state, name) if device["personality"] == "vedge" else CONTROLLER),
    }


def _edge(past: Past, state: State, name: str) -> Json:
    edge, router = past.topology.edges[name], past.router(name)
    counts = [state.sessions(name, color) for color in edge.colors]
    up, total = sum(count[0] for count in counts), sum(count[1] for count in counts)
    if name in state.uncontrolled:
        return {"health": "red", "bfd_sessions": total, "bfd_sessions_up": 0, "control_connections_up": 0}
    circuits = sum((name, color) not in state.dead for color in edge.colors)
    strained = up < total or max(router.cpu, router.memory) > 75
    return {
        "health": "red" if not edge.reachable or (total and not up) else "yellow" if strained else "green",
        "policyGroupName": past.topology.scenario.group_of(name) or "",
        "cpu_load": router.cpu,
        "memory_utilization": router.memory,
        "uptime_date": int(past.booted_at(name) * 1000),
        "bfd_sessions": total,
        "bfd_sessions_up": up,
        "total_tloc_num": len(edge.colors),
        "up_tloc_num": circuits,
        # One to the controller over each circuit, and one to the Manager.
        "control_connections": len(edge.colors) + 1,
        "control_connections_up": circuits + bool(circuits),
        "expected_vsmart_connections": len(edge.colors),
        "vsmart_control_connections": circuits,
    }
