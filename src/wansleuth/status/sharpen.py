"""A long window is read in long steps. One tunnel of each episode, read again in full, gives its true start and end."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from wansleuth.network.health import Tunnel
from wansleuth.network.history import PERIOD, Sample, Window
from wansleuth.status.problem import POOR, Kind, Problem
from wansleuth.status.routers import Routers
from wansleuth.status.tunnels import Fastest, symptoms


class Witnesses:
    """The tunnels that showed each kind of trouble, and when."""

    def __init__(self, samples: Iterable[Sample], best: Fastest, routers: Routers) -> None:
        self._routers = routers
        self._seen: dict[tuple[Kind, str, str], list[tuple[Window, Tunnel]]] = {}
        for sample in (sample for sample in samples if not sample.overall):
            for kind in symptoms(sample.tunnel, best):
                bare = Tunnel(*sample.tunnel.near, sample.tunnel.peer, sample.tunnel.peer_color)
                for tunnel in (bare, bare.turned()) if bare.peer else (bare,):
                    self._seen.setdefault((kind, *tunnel.near), []).append((sample.window, tunnel))

    def of(self, problem: Problem) -> Tunnel | None:
        """The tunnel that was bad all through the episode, and the least at other times."""
        span = Window(problem.since or 0, problem.until or float("inf"))
        score: Counter[Tunnel] = Counter()
        for window, tunnel in self._seen.get((_symptom(problem), problem.system_ip or "", problem.color or ""), ()):
            if problem.side not in ("peer", "path") or self._routers[tunnel.peer].name in problem.peers:
                score[tunnel] += 1000 if window.since < span.until and window.until > span.since else -1
        return next((tunnel for tunnel, points in score.most_common(1) if points > 0), None)


def _symptom(problem: Problem) -> Kind:
    return problem.kind if problem.kind in POOR else "tunnels_down"


def of_tunnel(witness: Tunnel, samples: Iterable[Sample]) -> list[Sample]:
    """Its samples from either end."""
    ends = {witness.near, witness.far}
    return [sample for sample in samples if {sample.tunnel.near, sample.tunnel.far} == ends]


def sharpened(problem: Problem, samples: Sequence[Sample], best: Fastest) -> list[Problem]:
    """The episodes within a coarse one: several, or none if its trouble lay outside the window."""
    runs: list[list[Sample]] = []
    for sample in sorted(samples, key=lambda sample: sample.window.since):
        if _symptom(problem) in symptoms(sample.tunnel, best):
            if not runs or sample.window.since - runs[-1][-1].window.until > PERIOD:
                runs.append([])
            runs[-1].append(sample)
    first, last = min(one.window.since for one in samples), max(one.window.until for one in samples)
    found = []
    for run in runs:
        since, until = run[0].window.since, max(one.window.until for one in run)
        ongoing = problem.until is None and until >= last
        one = replace(
            problem, since=since, until=None if ongoing else until, earlier=problem.earlier and since <= first
        )
        found.append(replace(_with_figures(one, run) if len(runs) > 1 else one, approximate=False))
    return found


def _with_figures(problem: Problem, run: Sequence[Sample]) -> Problem:
    if problem.kind not in POOR:
        return problem
    figure = {"loss": "loss", "latency": "latency_ms", "jitter": "jitter_ms"}[problem.kind]
    worst = max((sample.tunnel for sample in run), key=lambda tunnel: getattr(tunnel, figure) or 0)
    return replace(problem, loss=worst.loss, latency_ms=worst.latency_ms, jitter_ms=worst.jitter_ms)
