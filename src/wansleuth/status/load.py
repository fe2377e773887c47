"""Us or the carrier: what a circuit's load says about its loss."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from wansleuth.network.history import LONGEST_LAG, Load, Window
from wansleuth.status.problem import POOR, Problem
from wansleuth.status.routers import Routers

# Ten minutes' average this high means that the queue overflows in between.
FULL = 90

Port = tuple[str, str]
"""A router's system IP and an interface."""


def by_port(loads: Iterable[Load], routers: Routers) -> dict[Port, list[Load]]:
    """The measured loads of WAN ports, oldest first."""
    found: dict[Port, list[Load]] = defaultdict(list)
    for load in sorted(loads, key=lambda load: load.window.since):
        lans = (port.name for port in routers.inventory.ports_of(load.edge))
        if load.percent is not None and load.interface not in lans:
            found[load.edge, load.interface].append(load)
    return dict(found)


def present(recorded: Mapping[Port, list[Load]], live: Iterable[Load], now: float) -> list[Load]:
    """Each port's latest record or its live reading, whichever is higher. A live zero may mean "not counted"."""
    found = {port: loads[-1] for port, loads in recorded.items() if loads[-1].window.until >= now - LONGEST_LAG}
    for load in live:
        last = found.get((load.edge, load.interface))
        if last and last.bandwidth_kbps and load.kbps and not load.percent:
            load = replace(load, percent=100 * load.kbps / last.bandwidth_kbps)
        if (load.percent or 0) > ((last and last.percent) or 0):
            found[load.edge, load.interface] = replace(load, bandwidth_kbps=last.bandwidth_kbps if last else None)
    return list(found.values())


def usual(recorded: Mapping[Port, list[Load]], window: Window) -> list[Load]:
    """Each port's median load in a window."""
    within = (
        [load for load in loads if load.window.since < window.until and load.window.until > window.since]
        for loads in recorded.values()
    )
    return [sorted(loads, key=lambda load: load.percent or 0)[len(loads) // 2] for loads in within if loads]


def is_full(load: Load) -> bool:
    return (load.percent or 0) >= FULL


def attributed(problem: Problem, loads: Sequence[Load], colors: Mapping[Port, str], routers: Routers) -> Problem:
    """`colors` has the ports whose color is known. Any other port of the router may be the circuit's."""
    if problem.kind not in POOR or problem.side not in ("circuit", "router"):
        return problem
    own = [load for load in loads if load.edge == problem.system_ip]
    known = [load for load in own if colors.get((load.edge, load.interface)) == problem.color]
    candidates = known or [load for load in own if not colors.get((load.edge, load.interface))]
    if not candidates:
        return replace(problem, confidence="possible")
    busiest = max(candidates, key=lambda load: load.percent or 0)
    problem = with_load(problem, busiest, named=len(candidates) == 1 or is_full(busiest))
    if is_full(busiest):
        return replace(problem, side="own_load", confidence="likely" if known or len(own) == 1 else "possible")
    if problem.side == "router":
        return problem
    if problem.confidence == "possible" and any(
        is_full(one) and routers[one.edge].name in problem.peers for one in loads
    ):
        return replace(problem, side="peer")
    # Against the port's speed, a slower circuit looks empty however full it is.
    rated = all(load.bandwidth_kbps for load in candidates)
    return replace(problem, side="carrier", confidence=problem.confidence if rated else "possible")


def with_loads(
    problems: Iterable[Problem],
    loads: Sequence[Load],
    colors: Mapping[Port, str],
    routers: Routers,
    edges: Sequence[str],
) -> list[Problem]:
    """The problems, attributed. A full link of these edges that has caused none is a problem itself."""
    found = [attributed(problem, loads, colors, routers) for problem in problems]
    told = {(one.system_ip, one.interface) for one in found if one.side == "own_load"}
    full = (load for load in loads if is_full(load) and load.edge in edges and (load.edge, load.interface) not in told)
    return found + [full_link(load, colors, routers) for load in full]


def full_link(load: Load, colors: Mapping[Port, str], routers: Routers) -> Problem:
    color = colors.get((load.edge, load.interface)) or None
    return with_load(routers.problem("link_full", load.edge, color=color, side="own_load", confidence="likely"), load)


def with_load(problem: Problem, load: Load, *, named: bool = True) -> Problem:
    percent = round(load.percent or 0)
    if not named:
        return replace(problem, percent=percent)
    bandwidth = load.bandwidth_kbps and round(load.bandwidth_kbps / 1000, 1)
    return replace(problem, percent=percent, bandwidth_mbps=bandwidth, interface=load.interface)
