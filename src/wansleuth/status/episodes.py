"""From statistics to episodes: a problem, from its first sample to its last."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from wansleuth.network.alarm import Alarm
from wansleuth.network.health import Tunnel
from wansleuth.network.history import LONGEST_LAG, PERIOD, Load, Sample, Window
from wansleuth.status.blame import Evidence
from wansleuth.status.load import Port, full_link, is_full
from wansleuth.status.problem import Gap, Problem
from wansleuth.status.routers import Routers
from wansleuth.status.tunnels import distinct, fastest, problems_of_each_symptom, symptoms, tunnel_problems


def tunnel_episodes(
    samples: Sequence[Sample], faults: Sequence[Alarm], routers: Routers, site: str | None = None
) -> list[Problem]:
    """`faults` are alarms with their times. An episode has no end if it holds in its router's last sample.

    One that only the overall averages show has no times at all.
    """
    found = _dated([sample for sample in samples if not sample.overall], faults, routers, site)
    detailed = {sample.tunnel.edge for sample in samples if not sample.overall} | {one.system_ip for one in found}
    overall, _ = tunnel_problems([sample.tunnel for sample in samples if sample.overall], Evidence(), routers, site)
    # The detail holds only some of a hub's peers, and the averages all.
    hubs = {(one.kind, one.system_ip, one.color): one for one in overall if one.dependants}
    for index, one in enumerate(found):
        if whole := hubs.get((one.kind, one.system_ip, one.color)):
            found[index] = replace(
                one, peers=(), peer_count=0, dependants=whole.dependants, dependant_sites=whole.dependant_sites
            )
    return found + [one for one in overall if one.system_ip not in detailed]


def _dated(samples: list[Sample], faults: Sequence[Alarm], routers: Routers, site: str | None) -> list[Problem]:
    buckets: dict[Window, list[Tunnel]] = defaultdict(list)
    first: dict[str | None, float] = {}
    last: dict[str | None, float] = {}
    for sample in sorted(samples, key=lambda sample: sample.window.since):
        buckets[sample.window].append(sample.tunnel)
        first.setdefault(sample.tunnel.edge, sample.window.since)
        last[sample.tunnel.edge] = sample.window.until
    long_steps = {sample.window for sample in samples if sample.coarse}
    best, found = fastest(sample.tunnel for sample in samples), []
    for window, tunnels in buckets.items():
        if any(symptoms(tunnel, best) for tunnel in tunnels):
            evidence = Evidence.of((one for one in faults if window.overlaps(one.at, one.cleared_at)), routers)
            problems, _ = problems_of_each_symptom(tunnels, evidence, routers, site, best)
            coarse = window in long_steps
            found += [replace(one, since=window.since, until=window.until, approximate=coarse) for one in problems]
    latest = max(last.values(), default=0)
    return [
        replace(
            one,
            earlier=one.since == first.get(one.system_ip),
            until=None if (one.until or 0) >= last.get(one.system_ip, latest) else one.until,
        )
        for one in distinct(_joined(found))
    ]


def troubled_span(samples: Sequence[Sample]) -> Window | None:
    best = fastest(sample.tunnel for sample in samples)
    windows = [sample.window for sample in samples if symptoms(sample.tunnel, best)]
    return Window(min(one.since for one in windows), max(one.until for one in windows)) if windows else None


def aligned(peers: Iterable[Sample], own: Sequence[Sample]) -> list[Sample]:
    """The peers' other tunnels, in the buckets of a site's own samples. Theirs may be longer or shorter."""
    edges, buckets = {sample.tunnel.edge for sample in own}, {sample.window for sample in own}
    theirs: dict[Window, list[Tunnel]] = defaultdict(list)
    for sample in (sample for sample in peers if sample.tunnel.peer not in edges):
        theirs[sample.window].append(sample.tunnel)
    return [
        Sample(bucket, tunnel)
        for window, tunnels in theirs.items()
        for bucket in buckets
        if window.since < bucket.until and window.until > bucket.since
        for tunnel in tunnels
    ]


def load_episodes(recorded: Mapping[Port, list[Load]], colors: Mapping[Port, str], routers: Routers) -> list[Problem]:
    return _joined(
        replace(full_link(load, colors, routers), since=load.window.since, until=load.window.until)
        for loads in recorded.values()
        for load in loads
        if is_full(load)
    )


def _joined(problems: Iterable[Problem]) -> list[Problem]:
    """They come oldest first. One clean sample in between does not end an episode, whose figures are its worst."""
    runs: dict[tuple[object, ...], list[Problem]] = defaultdict(list)
    for one in problems:
        peers = one.peers if one.side in ("peer", "path") else ()
        run = runs[one.kind, one.system_ip, one.color, one.interface, peers]
        if run and (one.since or 0) - (run[-1].until or 0) <= PERIOD:
            worst = max(run[-1], one, key=lambda it: (it.loss or 0, it.latency_ms or 0, it.percent or 0))
            # A sample that lacks the peer's own figures does not take back what the others showed.
            elsewhere = run[-1].elsewhere and (one.elsewhere or one.confidence == "possible")
            coarse = run[-1].approximate or one.approximate
            run[-1] = replace(worst, since=run[-1].since, until=one.until, elsewhere=elsewhere, approximate=coarse)
        else:
            run.append(one)
    return [one for run in runs.values() for one in run]


def holes(samples: Iterable[Sample], edges: Iterable[str], window: Window, routers: Routers) -> Iterator[Gap]:
    """Where the statistics leave more of a window uncovered than a late or lost sample would."""
    covered: dict[str, dict[str, set[Window]]] = defaultdict(lambda: defaultdict(set))
    for sample in samples:
        covered[sample.tunnel.edge][sample.tunnel.color].add(sample.window)
    for edge in edges:
        if not covered[edge]:
            yield Gap("statistics", "empty", routers[edge].name)
        starts = {color: _first_hole(windows, window) for color, windows in sorted(covered[edge].items())}
        whole_router = len(set(starts.values())) == 1
        for color, start in list(starts.items())[: 1 if whole_router else None]:
            if start:
                yield Gap("statistics", "partial", routers[edge].name + ("" if whole_router else f" {color}"), start)


def _first_hole(covered: set[Window], window: Window) -> float | None:
    reached = window.since
    for one in sorted(covered, key=lambda one: one.since):
        if one.since - reached > 2 * PERIOD:
            return reached
        reached = max(reached, one.until)
    return reached if window.until - reached > min(LONGEST_LAG, max(window.seconds / 2, PERIOD)) else None


def latest(samples: Iterable[Sample], now: float) -> list[Tunnel]:
    """Each tunnel's last sample, if it is recent enough to stand for now."""
    recent = sorted((one for one in samples if one.window.until >= now - LONGEST_LAG), key=lambda one: one.window.until)
    return list({(one.tunnel.near, one.tunnel.far): one.tunnel for one in recent}.values())


def since_last_sample(recorded: Sequence[Sample], live: Iterable[Tunnel], window: Window) -> list[Sample]:
    """The statistics lag, so the routers' live figures stand for the rest of a window that runs to now."""
    last = min(max((sample.window.until for sample in recorded), default=0), window.until)
    rest = Window(max(last, window.since, window.until - LONGEST_LAG), window.until + 1)
    return [Sample(rest, tunnel, live=True) for tunnel in live]
