"""The problems that tunnels show at one time: down, lossy, slow or jittery, and at which end."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import median_high
from typing import Any

from wansleuth.network.health import Circuit, Tunnel
from wansleuth.status.blame import Blame, Evidence, blame
from wansleuth.status.problem import POOR, Kind, Problem
from wansleuth.status.routers import Routers

# Calls suffer from 1% of loss, 50 ms of jitter, and a round trip of 300 ms.
LOSSY, JITTERY, SLOW = 1, 50, 300
# Half that round trip is slow too, where the same two routers are known to manage a third of it.
_SLOWER, _TIMES_SLOWER = 150, 3

Fastest = Mapping[tuple[str, str], float]


def fastest(tunnels: Iterable[Tunnel]) -> Fastest:
    """The lowest latency between each two routers."""
    found: dict[tuple[str, str], float] = {}
    for tunnel in tunnels:
        if tunnel.up and tunnel.latency_ms:
            pair = tunnel.edge, tunnel.peer
            found[pair] = min(found.get(pair, tunnel.latency_ms), tunnel.latency_ms)
    return found


def symptom(tunnel: Tunnel, best: Fastest) -> Kind | None:
    latency = tunnel.latency_ms or 0
    if not tunnel.up:
        return "tunnels_down"
    if (tunnel.loss or 0) >= LOSSY:
        return "loss"
    if latency >= min(SLOW, max(_SLOWER, _TIMES_SLOWER * best.get((tunnel.edge, tunnel.peer), SLOW))):
        return "latency"
    return "jitter" if (tunnel.jitter_ms or 0) >= JITTERY else None


def doubtful_peers(tunnels: Sequence[Tunnel], routers: Routers) -> list[str]:
    """The peers whose own tunnels would settle the blame: those of a circuit that is bad to one site only."""
    best = fastest(tunnels)
    peers: dict[tuple[Circuit, Kind], dict[str, None]] = defaultdict(dict)
    for tunnel in tunnels:
        if tunnel.peer and (kind := symptom(tunnel, best)):
            peers[tunnel.near, kind][tunnel.peer] = None
    lone = (group for group in peers.values() if len({routers.site_of(peer) for peer in group}) == 1)
    return list(dict.fromkeys(peer for group in lone for peer in group))


def tunnel_problems(
    tunnels: Sequence[Tunnel], evidence: Evidence, routers: Routers, site: str | None, best: Fastest | None = None
) -> tuple[list[Problem], set[Circuit]]:
    """As one site sees them, or else each once, at the end that is at fault. Also the circuits that are wholly down."""
    best = fastest(tunnels) if best is None else best
    view = _of_fabric if site is None else _seen_from(site)
    down = blame(tunnels, lambda tunnel: not tunnel.up, evidence, routers)
    problems = list(view("tunnels_down", down, evidence, routers))
    measured = [tunnel for tunnel in tunnels if tunnel.up and tunnel.loss is not None]
    symptoms = {tunnel: kind for tunnel in measured if (kind := symptom(tunnel, best))}
    for kind in (kind for kind in POOR if kind in symptoms.values()):
        bad = {tunnel for tunnel, shown in symptoms.items() if shown == kind}
        # A tunnel with a worse symptom says nothing for or against this one.
        fair = (tunnel for tunnel in measured if tunnel in bad or tunnel not in symptoms)
        found = list(view(kind, blame(fair, bad.__contains__, Evidence(), routers), Evidence(), routers))
        problems += _with_router_faults(found, measured)
    return problems, down.whole


def _of_fabric(kind: Kind, found: Blame, evidence: Evidence, routers: Routers) -> Iterator[Problem]:
    for circuit, bad in sorted(found.bad.items()):
        if circuit in found.culprits:
            problem = _own(kind, circuit, found, evidence, routers)
            if evidence.has_failed(circuit) or not found.tied(circuit) or any(map(evidence.has_failed, bad)):
                yield problem
            elif len(bad) > 1 or _speaks_for_both(circuit, *next(iter(bad.items())), found):
                yield replace(problem, side="path", confidence="possible")
        elif circuit not in found.whole:
            rest = {far: tunnel for far, tunnel in bad.items() if far not in found.whole}
            if rest := {far: tunnel for far, tunnel in rest.items() if _speaks_for_both(circuit, far, tunnel, found)}:
                yield _problem(kind, circuit, rest, routers, side="path", confidence="possible")


def _speaks_for_both(near: Circuit, far: Circuit, tunnel: Tunnel, found: Blame) -> bool:
    """Of a bad tunnel's two ends, the one that reports it. Where both do, the one with more such tunnels."""
    both = tunnel.near == near and found.bad[far][near].near == far
    return (-len(found.bad[near]), near) < (-len(found.bad[far]), far) if both else tunnel.near == near


def _seen_from(site: str) -> Callable[[Kind, Blame, Evidence, Routers], Iterator[Problem]]:
    def view(kind: Kind, found: Blame, evidence: Evidence, routers: Routers) -> Iterator[Problem]:
        for circuit, bad in sorted(found.bad.items()):
            if routers.site_of(circuit[0]) != site:
                continue
            if circuit in found.culprits:
                yield _own(kind, circuit, found, evidence, routers)
                continue
            theirs = {far: tunnel for far, tunnel in bad.items() if far in found.culprits}
            if theirs:
                harmless = kind == "tunnels_down" and circuit not in found.whole
                yield _problem(kind, circuit, theirs, routers, side="peer", confidence="likely", elsewhere=harmless)
            if rest := {far: tunnel for far, tunnel in bad.items() if far not in theirs}:
                yield _problem(kind, circuit, rest, routers, side="peer", confidence="possible")

    return view


def _own(kind: Kind, circuit: Circuit, found: Blame, evidence: Evidence, routers: Routers) -> Problem:
    bad = found.bad[circuit]
    sites = {routers.site_of(far[0]) for far in bad}
    cleared = all(far not in found.whole and (not far[0] or far[0] in found.reporting) for far in bad)
    sure = evidence.has_failed(circuit) or len(sites) > 1 or cleared
    dependants = {routers.site_of(far[0]) for far in bad if far in found.whole and far not in found.culprits}
    return _problem(
        "circuit_down" if kind == "tunnels_down" and len(bad) >= len(found.peers.get(circuit, ())) else kind,
        circuit,
        bad,
        routers,
        side="circuit",
        confidence="likely" if sure else "possible",
        dependants=len(dependants),
    )


def _problem(kind: Kind, circuit: Circuit, bad: Mapping[Circuit, Tunnel], routers: Routers, **values: Any) -> Problem:
    figures = typical(bad.values()) if kind in POOR else {}
    return routers.problem(kind, circuit[0], (far[0] for far in bad), color=circuit[1] or None, **figures, **values)


def typical(tunnels: Iterable[Tunnel]) -> dict[str, Any]:
    """The median loss, latency and jitter of the tunnels that were measured."""
    measured, figures = [tunnel for tunnel in tunnels if tunnel.up], {}
    for name in ("loss", "latency_ms", "jitter_ms"):
        values = [value for tunnel in measured if (value := getattr(tunnel, name)) is not None]
        figures[name] = round(median_high(values), 2) if values else None
    return figures


def _with_router_faults(problems: list[Problem], tunnels: Sequence[Tunnel]) -> list[Problem]:
    """Two carriers seldom fail together, so trouble on every circuit of a router points at the router."""
    circuits = Counter(edge for edge, _ in {tunnel.near for tunnel in tunnels})
    poor = Counter(problem.system_ip for problem in problems if problem.side == "circuit")
    return [
        replace(problem, side="router", confidence="possible")
        if problem.side == "circuit" and 1 < poor[problem.system_ip] >= circuits[problem.system_ip or ""]
        else problem
        for problem in problems
    ]
