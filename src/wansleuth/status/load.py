"""Us or the carrier: what a circuit's load says about its loss."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from wansleuth.network.history import LONGEST_LAG, Load, PortSample, Window
from wansleuth.network.interface import Interface, role_of
from wansleuth.status.problem import POOR, Problem
from wansleuth.status.routers import Routers

# Ten minutes' average this high means that the queue overflows in between.
FULL = 90
# In kbit/s, what IOS XE gives a Dialer, a tunnel and an Ethernet port unless told otherwise.
_LOGICAL_DEFAULTS = (56, 100)
_PORT_SPEEDS = tuple(1000 * mbps for mbps in (10, 100, 1000, 2500, 5000, 10000, 25000, 40000, 100000))

Port = tuple[str, str]
"""A router's system IP and an interface."""


def by_port(loads: Iterable[Load], routers: Routers) -> dict[Port, list[Load]]:
    """The measured loads of the WAN ports that are in use, oldest first."""
    found: dict[Port, list[Load]] = defaultdict(list)
    for load in sorted(loads, key=lambda load: load.window.since):
        if load.percent is not None or load.kbps is not None:
            found[load.edge, load.interface].append(load)
    return {port: loads for port, loads in found.items() if _may_be_a_circuit(*port, routers)}


def wan_loads(samples: Iterable[PortSample], routers: Routers) -> dict[Port, list[Load]]:
    return by_port((one.load for one in samples if role_of(one.load.interface, one.vpn) == "wan"), routers)


def _may_be_a_circuit(edge: str, name: str, routers: Routers) -> bool:
    known = routers.inventory.interfaces_of(edge).get(name)
    if known and known.role != "wan":
        return False
    return all(port.name != name for port in routers.inventory.ports_of(edge))


def rated(load: Load, routers: Routers, color: str | None, live: Interface | None = None) -> Load:
    """The load against the circuit's rate, from the team's file or else from the port's bandwidth.

    A default says nothing of the rate. Only a port that is full at its own speed is full whatever the rate.
    """
    rate = routers.inventory.circuits.of(load.edge, color).mbps
    if rate and load.kbps is not None and not exceeds(load.kbps, rate):
        return replace(load, percent=load.kbps / rate / 10, bandwidth_kbps=1000 * rate)
    port = live or routers.inventory.interfaces_of(load.edge).get(load.interface)
    bandwidth = load.bandwidth_kbps
    if bandwidth in _LOGICAL_DEFAULTS or (bandwidth is None and load.interface.lower().startswith("dialer")):
        return replace(load, percent=None, bandwidth_kbps=None)
    speed = 1000 * ((port and port.speed_mbps) or (100 if load.interface.lower().startswith("fast") else 1000))
    if bandwidth is None or (bandwidth in _PORT_SPEEDS and bandwidth >= speed):
        return replace(load, percent=load.percent if is_full(load) else None, bandwidth_kbps=None)
    return load


def exceeds(kbps: float | None, rate_mbps: float | None) -> bool:
    """A port may offer a circuit somewhat more than it takes. Far more shows that the stated rate is wrong."""
    return bool(rate_mbps and (kbps or 0) > 2 * 1000 * rate_mbps)


def present(recorded: Mapping[Port, list[Load]], live: Iterable[Load], now: float) -> list[Load]:
    """Each port's latest record or its live reading, whichever is higher. A live zero may mean "not counted"."""
    found = {port: loads[-1] for port, loads in recorded.items() if loads[-1].window.until >= now - LONGEST_LAG}
    for load in live:
        last = found.get((load.edge, load.interface))
        if last and last.bandwidth_kbps and load.kbps and not load.percent:
            load = replace(load, percent=100 * load.kbps / last.bandwidth_kbps)
        if busyness(load) > (busyness(last) if last else (0, 0)):
            found[load.edge, load.interface] = replace(
                load,
                kbps=load.kbps or (last and last.kbps) or None,
                bandwidth_kbps=last.bandwidth_kbps if last else None,
            )
    return list(found.values())


def usual(recorded: Mapping[Port, list[Load]], window: Window) -> list[Load]:
    """Each port's median load in a window."""
    within = (
        [load for load in loads if load.window.since < window.until and load.window.until > window.since]
        for loads in recorded.values()
    )
    return [sorted(loads, key=busyness)[len(loads) // 2] for loads in within if loads]


def busyness(load: Load) -> tuple[float, float]:
    return load.percent or 0, load.kbps or 0


def is_full(load: Load) -> bool:
    return (load.percent or 0) >= FULL


def may_be_full(load: Load, routers: Routers) -> bool:
    """For a port whose color is not known yet."""
    lowest = routers.inventory.circuits.lowest_mbps(load.edge)
    return is_full(rated(load, routers, None)) or (lowest is not None and (load.kbps or 0) / lowest / 10 >= FULL)


def attributed(problem: Problem, loads: Sequence[Load], colors: Mapping[Port, str], routers: Routers) -> Problem:
    """`colors` has the ports whose color is known. Any other port of the router may be the circuit's."""
    if problem.kind not in POOR or problem.side not in ("circuit", "router"):
        return problem
    own = [load for load in loads if load.edge == problem.system_ip]
    known = [load for load in own if colors.get((load.edge, load.interface)) == problem.color]
    # A port of no known color that carries nothing is a spare one.
    candidates = known or [load for load in own if not colors.get((load.edge, load.interface)) and any(busyness(load))]
    if not candidates:
        return replace(problem, confidence="possible")
    busiest = max(candidates, key=busyness)
    at_the_far_end = problem.side == "circuit" and problem.confidence == "possible"
    if (
        at_the_far_end
        and not is_full(busiest)
        and any(is_full(one) and routers[one.edge].name in problem.peers for one in loads)
    ):
        return replace(problem, side="peer")
    unrated = [load for load in candidates if load.percent is None]
    if unrated and not is_full(busiest):
        return replace(problem, load_mbps=round(max(load.kbps or 0 for load in unrated) / 1000, 1))
    problem = with_load(problem, busiest, named=len(candidates) == 1 or is_full(busiest))
    if is_full(busiest):
        return replace(problem, side="own_load", confidence="likely" if known or len(own) == 1 else "possible")
    return problem if problem.side == "router" else replace(problem, side="carrier")


def with_loads(
    problems: Iterable[Problem],
    loads: Sequence[Load],
    colors: Mapping[Port, str],
    routers: Routers,
    edges: Sequence[str],
    *,
    all_read: bool = True,
) -> list[Problem]:
    """The problems, attributed. A full link of these edges that has caused none is a problem itself."""
    pairs = ((problem, attributed(problem, loads, colors, routers)) for problem in problems)
    found = [after if all_read or after.side == "own_load" else before for before, after in pairs]
    told = {(one.system_ip, one.interface) for one in found if one.side == "own_load"}
    full = (load for load in loads if is_full(load) and load.edge in edges and (load.edge, load.interface) not in told)
    return found + [full_link(load, colors, routers) for load in full]


def with_full_links(
    problems: Iterable[Problem], full: Iterable[Load], colors: Mapping[Port, str], routers: Routers
) -> list[Problem]:
    """The same where only the full links are known, so that nothing shows a link to have room."""
    by_edge: dict[str | None, list[Load]] = defaultdict(list)
    for load in full:
        by_edge[load.edge].append(load)
    at_edge: dict[str | None, list[Problem]] = defaultdict(list)
    for problem in problems:
        at_edge[problem.system_ip].append(problem)
    return [
        problem
        for edge in dict.fromkeys([*at_edge, *by_edge])
        for problem in with_loads(at_edge[edge], by_edge[edge], colors, routers, [edge or ""], all_read=False)
    ]


def full_link(load: Load, colors: Mapping[Port, str], routers: Routers) -> Problem:
    color = colors.get((load.edge, load.interface)) or None
    return with_load(routers.problem("link_full", load.edge, color=color, side="own_load", confidence="likely"), load)


def with_load(problem: Problem, load: Load, *, named: bool = True) -> Problem:
    percent = round(load.percent or 0)
    if not named:
        return replace(problem, percent=percent)
    bandwidth = load.bandwidth_kbps and round(load.bandwidth_kbps / 1000, 1)
    return replace(problem, percent=percent, bandwidth_mbps=bandwidth, interface=load.interface)
