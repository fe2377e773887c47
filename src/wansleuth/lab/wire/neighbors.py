"""An edge's routing neighbors, and the traces that failed control connections leave."""

from collections.abc import Iterator

from wansleuth.lab.conditions import ControlFailure
from wansleuth.lab.past import Past
from wansleuth.lab.wire import realtime
from wansleuth.lab.wire.envelope import Json
from wansleuth.lab.wire.inventory import CONTROLLERS
from wansleuth.lab.wire.registry import chassis_of

# The reason in the validator's event. A router with no path is never heard from.
REASONS: dict[ControlFailure, str] = {
    "certificate": "ERR_CERT_EXPIRED",
    "clock": "ERR_CERT_VER_FAIL",
    "organization": "ERR_CERT_ORG_NAME_MISMATCH",
    "not_listed": "ERR_BID_NOT_VERIFIED",
}
# Each protocol's fields for the peer and the state, and its word for a neighbor that is up.
FIELDS = {
    "bgp": ("peer-addr", "state", "fsm-established"),
    "ospf": ("neighbor-id", "state", "ospf-nbr-full"),
    "vrrp": ("group-id", "vrrp-state", "proto-state-master"),
}


def neighbors(past: Past, name: str, protocol: str) -> list[Json]:
    peer, state, usual = FIELDS[protocol]
    rows = []
    for one in (one for one in past.router(name).neighbors if one.protocol == protocol):
        own = {"as": "65001", "afi-safi": "ipv4-unicast"} if protocol == "bgp" else {}
        port = {"name" if protocol == "ospf" else "if-name": one.interface} if one.interface else {}
        rows.append({peer: one.peer, state: one.state or usual, "vpn-id": str(one.vpn)} | own | port)
    # OSPF also lists an interface that has no neighbor.
    return [*rows, {"name": "Loopback0", "area-id": "0"}] if rows and protocol == "ospf" else rows


def connection_history(past: Past, name: str, now: float) -> list[Json]:
    topology = past.topology
    colors = topology.edges[name].colors
    ended = [
        (color, "DCONFAIL", "DTLS connection failure") for color in colors if topology.links.circuit_down(name, color)
    ]
    return [
        {
            "peer-type": "vbond",
            "local-color": color,
            "state": "tear_down",
            "downtime-date": int(now - 20) * 1000,
            "local_enum": code,
            "local_enum-desc": description,
            "remote_enum": "NOERR",
            "remote_enum-desc": "No error",
        }
        for color, code, description in (*ended, (colors[0], "DISCVBD", "Disconnect vBond after register reply"))
    ]


def rejections(past: Past) -> Iterator[tuple[float, Json]]:
    """The time and the details of the validator's event for each router that it turns away."""
    topology = past.topology
    failures = {topology.uuid(name): router.control_failure for name, router in topology.scenario.routers.items()}
    failures |= {chassis_of(name): one.control_failure for name, one in topology.scenario.newcomers.items()}
    for chassis, failure in failures.items():
        if failure and failure in REASONS:
            yield past.began - 60, {"uuid": chassis, "reason": REASONS[failure]}


def bring_up(*, joined: bool) -> list[Json]:
    """The steps come in no order, and a message may be a text or a list."""
    steps = {
        "DataPlane": ("Data plane connectivity established", "Error", ["No BFD sessions found"]),
        "ControlPlane": ("Control plane connectivity established", "Error", "Control connection is not up"),
        "vBondAuth": ("Authorized by vBond", "Unknown", ["Unable to find vBond authorization information"]),
    }
    return [
        {"name": title, "operation": step}
        | ({"status": "Success"} if joined else {"status": status, "message": message})
        for step, (title, status, message) in steps.items()
    ]


def control_by_circuit(past: Past, name: str) -> Json:
    """Its total says 0 even when every connection is up."""
    connections, colors = realtime.control_connections(past.topology, name), past.topology.edges[name].colors
    circuits = [
        {
            "color": color.upper(),
            "expected-connections": 1,
            "control": [
                {
                    "peer-type": row["peer-type"],
                    "system-ip": CONTROLLERS[row["peer-type"]],
                    "host-name": row["peer-type"],
                    "state": "up",
                }
                for row in connections
                if row["local-color"] == color
            ],
        }
        for color in colors
    ]
    return {"data": circuits, "expectedControlConnectionsToVsmart": len(colors), "actualControlConnectionsToVsmart": 0}
