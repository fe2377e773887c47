"""The alarms that a fabric's past has left in the Manager."""

import uuid
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from wansleuth.lab.past import Past, State
from wansleuth.lab.topology import Topology
from wansleuth.lab.wire.envelope import Json
from wansleuth.lab.wire.inventory import CONTROLLERS
from wansleuth.lab.wire.ports import SPARE_PORTS, ports_of

SEVERITY_NUMBERS = {"Critical": 1, "Major": 2, "Medium": 3, "Minor": 4}
SCOPES = {"tloc": "TLOC", "node": "Node", "site": "Site"}
WHAT_FAILS = {"BFD": "BFD sessions", "Control": "Control connections"}


class Outage(NamedTuple):
    """What one alarm is about. A site's names its first edge."""

    component: str
    scope: str
    edge: str
    color: str = ""


def alarms(past: Past) -> list[Json]:
    """Newest first."""
    rows = [*_outage_alarms(past), *_standing_alarms(past), *_leftovers(past)]
    for period in (period for period in past.periods if period.episode.reboot):
        values = _device(past.topology, period.episode.edge) | {"reboot-reason": "Initiated by user"}
        rows.append(_row("System_Reboot_Issued", "The device rebooted", "Medium", period.start, values, active=False))
    return sorted(rows, key=lambda row: -row["entry_time"])


def _outage_alarms(past: Past) -> Iterator[Json]:
    moments = {
        moment for one in past.periods if one.control_lost or not one.link.up for moment in (one.start, one.end)
    } - {inf}
    raised: dict[Outage, Json] = {}
    for moment in sorted(moments):
        outages = _outages(past.at(moment))
        for outage in [outage for outage in raised if outage not in outages]:
            recovery = _outage_row(past.topology, outage, moment, up=True)
            ended = {"active": False, "cleared_time": recovery["entry_time"], "cleared_by": recovery["uuid"]}
            yield from (raised.pop(outage) | ended, recovery)
        for outage in (outage for outage in outages if outage not in raised):
            raised[outage] = _outage_row(past.topology, outage, moment, up=False) | {"suppressed": outages[outage]}
    yield from raised.values()


def _outages(state: State) -> dict[Outage, bool]:
    """Each with whether a wider one covers it. A circuit whose only peers are dead has lost all its sessions too."""
    topology = state.topology
    found: dict[Outage, bool] = {}
    silent = {
        (name, color)
        for name, edge in topology.edges.items()
        for color in edge.colors
        if (counts := state.sessions(name, color))[1] and not counts[0]
    }
    uncontrolled = {(name, color) for name in state.uncontrolled for color in topology.edges[name].colors}
    for component, down in (("Control", state.dead | uncontrolled), ("BFD", silent)):
        names = {name for name, _ in down}
        whole = {name for name in names if all((name, color) in down for color in topology.edges[name].colors)}
        found |= {Outage(component, "tloc", name, color): name in whole for name, color in sorted(down)}
        for name in sorted(whole):
            site = topology.sites[topology.edges[name].site]
            found[Outage(component, "node", name)] = whole.issuperset(site)
            if whole.issuperset(site):
                found[Outage(component, "site", site[0])] = False
    return found


def _outage_row(topology: Topology, outage: Outage, moment: float, *, up: bool) -> Json:
    component, scope, name, color = outage
    values = {"site-id": str(topology.edges[name].site)}
    values |= ({} if scope == "site" else _device(topology, name)) | ({"color": color} if color else {})
    what, way = f"{WHAT_FAILS[component]} for the {scope}", "up" if up else "down"
    message = f"{what} came up" if up else f"All {what} are down"
    severity = "Medium" if up else "Major" if scope == "tloc" else "Critical"
    row = _row(f"{component}_{SCOPES[scope]}_{way.title()}", message, severity, moment, values, active=not up)
    row |= {"type": f"{scope}_{way}", "rulename": f"{scope}_{way}", "eventname": "rulename", "component": component}
    return row | {"devices": [{}, {"system-ip": str(topology.edges[name].system_ip)}]} if scope == "site" else row


def _standing_alarms(past: Past) -> Iterator[Json]:
    topology, scenario = past.topology, past.topology.scenario
    since, manager = past.began - scenario.trouble_minutes_ago * 60, _device(topology, None)
    # Every Manager has this one, open and Critical for good.
    uploaded = _row("vEdge_Serial_File_Uploaded", "vEdge serial file uploaded", "Critical", since - 864000, manager)
    yield uploaded | {"type": "security-vedge-serial-file-uploaded"}
    for name, router in scenario.routers.items():
        for what, title, percent in (("cpu", "CPU", router.cpu), ("memory", "Memory", router.memory)):
            if percent > 75:
                values = _device(topology, name) | {f"{what}-status": "usage-warning"}
                yield _row(f"{title}_Usage", f"System {what} usage is above 75%", "Major", since, values)
    for name in scenario.edges:
        for port in (port for port in ports_of(topology, name) if not port.up and port.name not in SPARE_PORTS):
            values = _device(topology, name) | {"if-name": port.name, "new-state": "down", "vpn-id": str(port.vpn)}
            message = "The interface oper-state changed to down"
            yield _row("Interface_State_Change", message, "Critical", since, values) | {"component": "VPN"}
    for alarm in scenario.alarms.values():
        at, values = past.began - alarm.minutes_ago * 60, _device(topology, alarm.edge) | alarm.values
        yield _row(alarm.name, alarm.message or alarm.name.replace("_", " "), alarm.severity, at, values)


def _leftovers(past: Past) -> Iterator[Json]:
    """What a real Manager leaves active for weeks: faults that were followed by a recovery, or will never get one."""
    for number, (name, edge) in enumerate(past.topology.scenario.edges.items()):
        device, at = _device(past.topology, name), past.began - (33 + number % 9) * 86400
        down = _row("OMP_State_Change", "OMP state changed", "Critical", at, device | {"new-state": "down"})
        up = _row(
            "OMP_State_Change", "OMP state changed", "Medium", at + 0.3, device | {"new-state": "up"}, active=False
        )
        yield from (down, up | {"cleared_events": [down["uuid"]]})
        if number % 3 == 0:
            yield _row("DHCP_Server_State_Change", "DHCP server state changed", "Major", at, device | {"vpn-id": "0"})
        elif number % 3 == 1:
            shut = device | {"if-name": SPARE_PORTS[1], "new-admin-state": "down", "vpn-id": "0"}
            yield _row(
                "Interface_Admin_State_Change", "The interface admin-state changed to down", "Critical", at, shut
            )
        elif "private2" not in edge.colors:
            yield _outage_row(past.topology, Outage("BFD", "tloc", name, "private2"), at, up=False)


def _device(topology: Topology, name: str | None) -> Json:
    address = topology.edges[name].system_ip if name else CONTROLLERS["vmanage"]
    return {"system-ip": str(address), "host-name": name or "vmanage"}


def _row(name: str, message: str, severity: str, moment: float, values: Json, *, active: bool = True) -> Json:
    return {
        **dict.fromkeys(("type", "rulename", "eventname"), name.lower().replace("_", "-")),
        **{key.replace("-", "_"): values.get(key, "") for key in ("system-ip", "host-name", "site-id")},
        "entry_time": int(moment * 1000),
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_OID, f"{name} {moment} {values}")),
        "rule_name_display": name,
        "message": message,
        "component": "System",
        "severity": severity,
        "severity_number": SEVERITY_NUMBERS[severity],
        "devices": [{"system-ip": values.get("system-ip", "")}],
        "values": [values],
        "values_short_display": [{key: value for key, value in values.items() if key != "reboot-reason"}],
        "active": active,
        "acknowledged": False,
        "suppressed": False,
        "suppressed_by": "",
        "cleared_by": "",
        "cleared_time": 0,
        "tenant": "default",
    }
