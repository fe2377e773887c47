"""The problems that tunnels show at one time: down, lossy, slow or jittery, and at which end."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from statistics import median_high
from typing import Any

from wansleuth.network.health import Circuit, Tunnel
from wansleuth.status.blame import Blame, Evidence, blame
from wansleuth.status.problem import MOST_NAMES, POOR, Kind, Problem
from wansleuth.status.routers import Routers

# Calls suffer from 1% of loss, 50 ms of jitter, and a round trip of 300 ms.
LOSSY, JITTERY, SLOW = 1, 50, 300
# Half that round trip is slow too, where the same two routers are known to manage a third of it.
_SLOWER, _TIMES_SLOWER = 150, 3
_FEW_PEERS, _MOST_HUBS = 2, 4

Fastest = Mapping[tuple[str, str], float]


def fastest(tunnels: Iterable[Tunnel]) -> Fastest:
    """The lowest latency between each two routers."""
    found: dict[tuple[str, str], float] = {}
    for tunnel in tunnels:
        if tunnel.up and tunnel.latency_ms:
            pair = tunnel.edge, tunnel.peer
            found[pair] = min(found.get(pair, tunnel.latency_ms), tunnel.latency_ms)
    return found


def symptoms(tunnel: Tunnel, best: Fastest) -> list[Kind]:
    """Worst first. Each may have a cause of its own, at either end."""
    if not tunnel.up:
        return ["tunnels_down"]
    slow = min(SLOW, max(_SLOWER, _TIMES_SLOWER * best.get((tunnel.edge, tunnel.peer), SLOW)))
    shown = (tunnel.loss or 0) >= LOSSY, (tunnel.latency_ms or 0) >= slow, (tunnel.jitter_ms or 0) >= JITTERY
    return list(compress(POOR, shown))


def doubtful_peers(tunnels: Sequence[Tunnel], routers: Routers) -> list[str]:
    """The peers whose own tunnels would settle the blame: those of a circuit that is bad to a site or two."""
    best = fastest(tunnels)
    sites: dict[Circuit, set[str]] = defaultdict(set)
    peers: dict[tuple[Circuit, Kind], dict[str, None]] = defaultdict(dict)
    for tunnel in (tunnel for tunnel in tunnels if tunnel.peer):
        sites[tunnel.near].add(routers.site_of(tunnel.peer))
        for kind in symptoms(tunnel, best):
            peers[tunnel.near, kind][tunnel.peer] = None
    found: dict[str, None] = {}
    for (circuit, _), group in peers.items():
        bad = len({routers.site_of(peer) for peer in group})
        if bad == 1 or bad == _FEW_PEERS < len(sites[circuit]):
            found |= group
    return list(found)


def tunnel_problems(
    tunnels: Sequence[Tunnel], evidence: Evidence, routers: Routers, site: str | None
) -> tuple[list[Problem], set[Circuit]]:
    """As one site sees them, or else each once, at the end that is at fault. Also the circuits that are wholly down."""
    problems, wholly_down = problems_of_each_symptom(tunnels, evidence, routers, site, fastest(tunnels))
    return distinct(problems), wholly_down


def problems_of_each_symptom(
    tunnels: Sequence[Tunnel], evidence: Evidence, routers: Routers, site: str | None, best: Fastest
) -> tuple[list[Problem], set[Circuit]]:
    view = _of_fabric if site is None else _seen_from(site)
    down = blame(tunnels, lambda tunnel: not tunnel.up, evidence, routers)
    problems = list(view("tunnels_down", down, evidence, routers))
    measured = [tunnel for tunnel in tunnels if tunnel.up and tunnel.loss is not None]
    shown = {tunnel: kinds for tunnel in measured if (kinds := symptoms(tunnel, best))}
    for kind in POOR:
        if bad := {tunnel for tunnel, kinds in shown.items() if kind in kinds}:
            found = list(view(kind, blame(measured, bad.__contains__, Evidence(), routers), Evidence(), routers))
            problems += _with_router_faults(found, measured)
    return problems, down.whole


def distinct(problems: Sequence[Problem]) -> list[Problem]:
    """A lossy circuit is often slow and jittery too. That is the same fault, unless it begins sooner or ends later."""
    poor: dict[tuple[str | None, str | None], list[int]] = defaultdict(list)
    kept = [one for one in problems if one.kind not in POOR]
    for problem in (one for kind in POOR for one in problems if one.kind == kind):
        places = poor[problem.system_ip, problem.color]
        worse = next((at for at in places if _accounts_for(kept[at], problem)), None)
        if worse is None:
            places.append(len(kept))
            kept.append(problem)
        elif kept[worse].kind != problem.kind:
            kept[worse] = _with_sign(kept[worse], problem)
    return kept


def _with_sign(worse: Problem, lesser: Problem) -> Problem:
    worse = replace(worse, also=tuple(dict.fromkeys((*worse.also, lesser.kind))))
    if lesser.kind == "latency":
        return replace(worse, latency_ms=max(worse.latency_ms or 0, lesser.latency_ms or 0))
    return replace(worse, jitter_ms=max(worse.jitter_ms or 0, lesser.jitter_ms or 0))


def _accounts_for(worse: Problem, problem: Problem) -> bool:
    if (problem.since or 0) < (worse.since or 0) or (problem.until or 0) > (worse.until or 0):
        return False
    if worse.side in ("circuit", "router"):
        return problem.side in ("circuit", "router")
    return worse.side == problem.side and set(worse.peers) >= set(problem.peers)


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
    # A tunnel whose peer is not known has no far end to report it.
    back = found.bad.get(far, {}).get(near)
    both = tunnel.near == near and back is not None and back.near == far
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
                harmless = circuit not in found.whole and (
                    kind not in POOR or _are_branches(circuit, theirs, found, routers)
                )
                yield _problem(kind, circuit, theirs, routers, side="peer", confidence="likely", elsewhere=harmless)
            if rest := {far: tunnel for far, tunnel in bad.items() if far not in theirs}:
                harmless = kind in POOR and _are_unread_spokes(circuit, rest, found, routers)
                yield _problem(kind, circuit, rest, routers, side="peer", confidence="possible", elsewhere=harmless)

    return view


def _are_few(circuit: Circuit, found: Blame) -> bool:
    return circuit not in found.whole and len(found.bad[circuit]) <= max(_FEW_PEERS, len(found.peers[circuit]) / 4)


def _are_branches(circuit: Circuit, fars: Iterable[Circuit], found: Blame, routers: Routers) -> bool:
    """A poor path to a branch or two is those branches' trouble. One to a hub is this site's too."""
    own = routers[circuit[0]].sessions

    def is_hub(peer: str) -> bool:
        if routers.named_as_hub(peer):
            return True
        sessions = routers[peer].sessions
        return sessions > 1.5 * own if sessions and own else len(found.peers[circuit]) <= _MOST_HUBS

    return _are_few(circuit, found) and not any(is_hub(peer) for peer, _ in fars)


def _are_unread_spokes(circuit: Circuit, fars: Iterable[Circuit], found: Blame, routers: Routers) -> bool:
    """A hub always has some poor spokes, and more than can be asked."""
    own = routers[circuit[0]].sessions or 0
    return _are_few(circuit, found) and all(
        peer not in found.reporting and own > 2 * (routers[peer].sessions or 4 * _MOST_HUBS) for peer, _ in fars
    )


def _own(kind: Kind, circuit: Circuit, found: Blame, evidence: Evidence, routers: Routers) -> Problem:
    bad = found.bad[circuit]
    sites = {routers.site_of(far[0]) for far in bad}
    cleared = all(far not in found.whole and (not far[0] or far[0] in found.reporting) for far in bad)
    sure = evidence.has_failed(circuit) or len(sites) > 1 or cleared
    stranded = (far for far in bad if far in found.whole and far not in found.culprits)
    dependants = {routers.site_of(far[0]) for far in stranded if _is_mostly_seen(far, found, routers)}
    return _problem(
        "circuit_down" if kind == "tunnels_down" and len(bad) >= len(found.peers.get(circuit, ())) else kind,
        circuit,
        bad,
        routers,
        side="circuit",
        confidence="likely" if sure else "possible",
        dependants=len(dependants),
        dependant_sites=tuple(routers.label(site) for site in sorted(dependants)[:MOST_NAMES]),
    )


def _is_mostly_seen(circuit: Circuit, found: Blame, routers: Routers) -> bool:
    """Of a router that was not asked, only its tunnels to those that were are known. Its counts tell of the rest."""
    device = routers[circuit[0]]
    each_circuit = (device.sessions or 0) / (device.circuits or 2)
    return circuit[0] in found.reporting or 2 * len(found.peers[circuit]) >= each_circuit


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
