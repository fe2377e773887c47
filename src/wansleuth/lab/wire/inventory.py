"""What the Manager knows about its devices without asking them."""

from wansleuth.lab.topology import Topology
from wansleuth.lab.wire.envelope import Json

EDGE_MODEL = "vedge-C8300-1N1S-6T"
CONTROLLERS = {"vmanage": "192.0.2.251", "vsmart": "192.0.2.252", "vbond": "192.0.2.253"}
CONTROLLER_SITE = "4294967"


def _identity(name: str, system_ip: str, site: str, uuid: str, version: str, kind: str) -> Json:
    return {
        **dict.fromkeys(("deviceId", "system-ip", "local-system-ip"), system_ip),
        "host-name": name,
        "site-id": site,
        "uuid": uuid,
        "version": version,
        "device-type": kind,
        "device-model": EDGE_MODEL if kind == "vedge" else kind,
        "latitude": "0.0",
        "longitude": "0.0",
        "layoutLevel": 4 if kind == "vedge" else 1,
    }


def _edge(topology: Topology, name: str) -> Json:
    edge = topology.edges[name]
    row = _identity(name, str(edge.system_ip), str(edge.site), topology.uuid(name), topology.version(name), "vedge")
    # On a multi-tenant Manager only `local-system-ip` keeps the configured address.
    row |= dict.fromkeys(("deviceId", "system-ip"), topology.device_id(name))
    return row | {"device-model": f"vedge-{topology.scenario.router(name).model}"}


def reachability(topology: Topology, name: str) -> str:
    failure = topology.scenario.router(name).control_failure
    if failure == "no_path" or not topology.edges[name].reachable:
        return "unreachable"
    return "auth-failed" if failure else "reachable"


def preload(topology: Topology, names: list[str]) -> Json:
    return {
        "models": [
            {"name": EDGE_MODEL, "deviceClass": "cisco-router"},
            {"name": "vedge-cloud", "deviceClass": "viptela-router"},
            {"name": "vmanage", "deviceClass": "viptela-controller"},
        ],
        "devices": [_edge(topology, name) for name in names],
        "interfaces": [
            {
                "vdevice-name": topology.device_id(name),
                "vdevice-host-name": name,
                "ifname": interface,
                "ip-address": str(lan.address.ip),
                "vpn-id": str(lan.vpn),
            }
            for name in names
            for interface, lan in topology.edges[name].lans.items()
        ],
    }


def devices(topology: Topology) -> list[Json]:
    controllers = [
        _identity(kind, address, CONTROLLER_SITE, f"lab-{kind}", f"{topology.scenario.release}.1", kind)
        | {"site-name": f"SITE_{CONTROLLER_SITE}", "personality": kind, "reachability": "reachable"}
        for kind, address in CONTROLLERS.items()
    ]
    return controllers + [
        _edge(topology, name)
        | {
            "site-name": edge.site_name or f"SITE_{edge.site}",
            "personality": "vedge",
            "board-serial": f"{int(edge.system_ip) * 7 % 16**8:08X}",
            "reachability": reachability(topology, name),
        }
        for name, edge in topology.edges.items()
    ]
