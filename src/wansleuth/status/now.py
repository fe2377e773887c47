"""What is wrong now, from health, tunnels and open alarms together. Each fault is told once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from wansleuth.network.alarm import Alarm
from wansleuth.network.health import Circuit, Health, Tunnel
from wansleuth.status.blame import Evidence
from wansleuth.status.load import Port
from wansleuth.status.ports import with_ports
from wansleuth.status.problem import DOWN, Problem
from wansleuth.status.routers import Routers
from wansleuth.status.tunnels import tunnel_problems

STRAINED = 90


def current_problems(
    routers: Routers,
    tunnels: Sequence[Tunnel],
    alarms: Sequence[Alarm],
    site: str | None = None,
    ports: Iterable[Problem] = (),
    colors: Mapping[Port, str] | None = None,
    forwarding: Mapping[str, list[str]] | None = None,
) -> list[Problem]:
    """Of one site, or of the fabric. `tunnels` has those that could be read, and `alarms` the fabric's open ones.

    `ports` has what is wrong with ports and neighbors, and `forwarding` is the result of `still_forwarding`.
    """
    edges, evidence, forwarding = routers.edges(site), Evidence.of(alarms, routers), forwarding or {}
    lost = {edge for edge in (*edges, *(tunnel.peer for tunnel in tunnels)) if not routers[edge].reachable}
    # What the Manager has stored of a router that it cannot reach is out of date.
    tunnels = [tunnel for tunnel in tunnels if tunnel.edge not in lost]
    tunnels += _alarmed_circuits(routers, set(edges) - lost, tunnels, evidence)
    evidence.failed |= {(edge, "") for edge in lost} | _short_of_circuits(routers, tunnels, evidence)
    found, silent = tunnel_problems(tunnels, evidence, routers, site)
    # One site's view holds only the few peers that were asked, which is no count of its dependants.
    problems = list(_lost(routers, edges, lost, forwarding, [] if site else found))
    problems += [one for one in found if one.system_ip not in lost]
    cut = {edge for edge, _ in silent}
    # Where the tunnels could not be read, a circuit that is down anywhere accounts for a session or two here.
    seen, reachable = {tunnel.edge for tunnel in tunnels}, [edge for edge in edges if edge not in lost]
    suspects = {edge for edge in reachable if edge not in cut and _may_lack_a_circuit(routers[edge])}
    down = len(silent | evidence.silent) + 2 * len(lost) + len(suspects)
    for edge in reachable:
        problems += _of_router(routers, routers[edge], edge in cut, None if edge in seen else down - (edge in suspects))
    problems = with_ports(problems, (one for one in ports if one.system_ip not in lost), colors or {})
    return _with_alarms(problems, alarms, routers, set(edges), silent | {(edge, "") for edge in lost})


def still_forwarding(routers: Routers, tunnels: Iterable[Tunnel], alarms: Iterable[Alarm]) -> dict[str, list[str]]:
    """The routers that the Manager cannot reach but that still hold tunnels, each with the peers that say so."""
    silent = Evidence.of(alarms, routers).silent
    found: dict[str, list[str]] = defaultdict(list)
    for tunnel in tunnels:
        if tunnel.up and not routers[tunnel.peer].reachable and routers[tunnel.edge].reachable:
            found[tunnel.peer].append(tunnel.edge)
    return {edge: peers for edge, peers in found.items() if (edge, "") not in silent}


def _alarmed_circuits(routers: Routers, edges: set[str], tunnels: list[Tunnel], evidence: Evidence) -> list[Tunnel]:
    """Circuits that are down with no session to show it: a router drops those of a dead port from its list."""
    listed, reporting = {tunnel.near for tunnel in tunnels}, {tunnel.edge for tunnel in tunnels}
    found = []
    for circuit in sorted(evidence.silent | evidence.failed):
        edge, color = circuit
        if color and edge in edges and circuit not in listed:
            device = routers[edge]
            whole = device.sessions_down == 0 and not device.circuits_down
            if edge in reporting or not whole:
                found.append(Tunnel(edge, color, up=False))
    return found


def _short_of_circuits(routers: Routers, tunnels: list[Tunnel], evidence: Evidence) -> set[Circuit]:
    """The circuits with no tunnel up, of routers that count one as down. A control alarm knows better."""
    told = {color for _, color in evidence.failed}
    dead = {tunnel.near for tunnel in tunnels} - {tunnel.near for tunnel in tunnels if tunnel.up}
    return {(edge, color) for edge, color in dead if routers[edge].circuits_down and color not in told}


def _may_lack_a_circuit(device: Health) -> bool:
    down = device.sessions_down or 0
    return bool(device.circuits_down) or (down > 1 and down * (device.circuits or 2) >= (device.sessions or 0))


def _lost(
    routers: Routers, edges: list[str], lost: set[str], forwarding: Mapping[str, list[str]], found: list[Problem]
) -> Iterator[Problem]:
    widest = {one.system_ip: one for one in sorted(found, key=lambda one: one.dependants)}
    for edge in (edge for edge in edges if edge in lost):
        values: dict[str, Any] = {"side": "router", "detail": "auth-failed" if routers[edge].refused else ""}
        pair = routers.edges(routers[edge].site) or [edge]
        if edge in forwarding:
            yield routers.problem("control_lost", edge, forwarding[edge], **values)
            continue
        if edge in widest:
            values |= {"dependants": widest[edge].dependants, "dependant_sites": widest[edge].dependant_sites}
        if any(other not in lost or other in forwarding for other in pair):
            yield routers.problem("router_down", edge, (other for other in pair if other not in lost), **values)
        elif edge == pair[0]:
            yield routers.problem("site_down", edge, pair[1:], **values)


def _of_router(routers: Routers, device: Health, cut: bool, accounted: int | None) -> list[Problem]:
    edge, found = device.system_ip, []
    if device.circuits_down and not cut:
        found.append(routers.problem("circuit_down", edge, side="circuit", confidence="possible"))
    elif accounted is not None and (device.sessions_down or 0) > accounted * (device.circuits or 2):
        found.append(routers.problem("tunnels_down", edge, count=device.sessions_down))
    elif device.control_down and not cut:
        found.append(routers.problem("control", edge, count=device.control_down))
    found += strains(routers, device)
    if device.complaint and not (found or cut or device.sessions_down):
        found.append(routers.problem("poor_health", edge, detail=device.complaint))
    return found


def strains(routers: Routers, device: Health) -> Iterator[Problem]:
    if (device.cpu or 0) >= STRAINED:
        yield routers.problem("cpu", device.system_ip, percent=round(device.cpu or 0))
    if (device.memory or 0) >= STRAINED:
        yield routers.problem("memory", device.system_ip, percent=round(device.memory or 0))


def _with_alarms(
    problems: list[Problem], alarms: Sequence[Alarm], routers: Routers, edges: set[str], silent: set[Circuit]
) -> list[Problem]:
    """An alarm dates the problem that it is about. One that is about no other problem is its own."""
    at: dict[str | None, list[int]] = defaultdict(list)
    for index, problem in enumerate(problems):
        at[problem.system_ip].append(index)
    cut, own = {edge for edge, _ in silent}, []
    for alarm in alarms:
        concerned = [edge for edge in routers.concerned(alarm) if edge in edges]
        about = [index for edge in concerned for index in at[edge] if _is_about(alarm, problems[index])]
        for index in about:
            problems[index] = replace(problems[index], since=_since(problems[index], alarm))
        follows = any(
            (edge, "") in silent or (edge, alarm.color) in silent or (edge in cut and not alarm.color)
            for edge in concerned
        )
        if concerned and not about and not (alarm.plane and follows):
            own.append(alarm_problem(alarm, routers))
    return problems + own


def _is_about(alarm: Alarm, problem: Problem) -> bool:
    if alarm.kind == "interface-state-change":
        return problem.kind in ("port_down", "sig_down", "circuit_down") and problem.interface == (
            alarm.interface or ""
        )
    if problem.kind == "neighbor_down":
        return alarm.kind.startswith(problem.detail.lower())
    if problem.kind == "control_lost":
        return not alarm.data_plane and (bool(alarm.plane) or alarm.kind.startswith(("control", "omp")))
    if not alarm.plane:
        return problem.kind in ("cpu", "memory") and alarm.kind.startswith(problem.kind)
    if problem.kind == "control":
        return alarm.plane != "bfd" and not alarm.color
    if problem.kind in ("site_down", "router_down"):
        return not alarm.color
    return problem.kind in DOWN and not problem.elsewhere and alarm.color == problem.color


def _since(problem: Problem, alarm: Alarm) -> float | None:
    return min(filter(None, (problem.since, alarm.at)), default=None)


def alarm_problem(alarm: Alarm, routers: Routers) -> Problem:
    edge = next(iter(routers.concerned(alarm)), alarm.system_ip or "")
    problem = routers.problem(
        "alarm",
        edge,
        [alarm.peer or ""],
        color=alarm.color,
        interface=alarm.interface,
        since=alarm.at,
        severity=alarm.severity,
        alarm=alarm.name or alarm.type,
        detail=alarm.title,
    )
    if not alarm.system_ip:
        return replace(problem, device=None, system_ip=None)
    return problem if routers.concerned(alarm) else replace(problem, site=None, site_name="", device=alarm.device)
