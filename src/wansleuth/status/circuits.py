"""Each circuit in figures: now, or over a window."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from wansleuth.network.health import Circuit, Tunnel
from wansleuth.network.history import PERIOD, Load, Sample, Window
from wansleuth.status.load import Port
from wansleuth.status.routers import Routers
from wansleuth.status.tunnels import typical

_MOST_POINTS = 72


@dataclass(frozen=True)
class CircuitState:
    """The figures are the median tunnel's, and None where no tunnel was measured."""

    device: str
    color: str
    up: int
    tunnels: int
    loss: float | None = None
    latency_ms: float | None = None
    jitter_ms: float | None = None
    load_percent: int | None = None


@dataclass(frozen=True)
class CircuitPast:
    """The figures are the median tunnel's: usually, at its worst, and at each step of the window, or None."""

    device: str
    color: str
    loss: float | None
    latency_ms: float | None
    jitter_ms: float | None
    worst_loss: float | None
    worst_latency_ms: float | None
    loss_series: tuple[float | None, ...] = ()
    latency_series: tuple[float | None, ...] = ()


def circuit_states(
    tunnels: Iterable[Tunnel], loads: Iterable[Load], colors: Mapping[Port, str], routers: Routers
) -> list[CircuitState]:
    by_circuit: dict[Circuit, list[Tunnel]] = defaultdict(list)
    for tunnel in tunnels:
        by_circuit[tunnel.near].append(tunnel)
    percents = {(load.edge, colors.get((load.edge, load.interface))): round(load.percent or 0) for load in loads}
    return [
        CircuitState(
            routers[edge].name,
            color,
            sum(tunnel.up for tunnel in own),
            len(own),
            load_percent=percents.get((edge, color)),
            **typical(own),
        )
        for (edge, color), own in by_circuit.items()
    ]


def steps(window: Window, samples: Sequence[Sample]) -> tuple[float, int, int]:
    """The start of a window's series, the seconds of each step, and how many there are."""
    start = window.since // PERIOD * PERIOD
    coarsest = max((sample.window.seconds for sample in samples), default=PERIOD)
    step = math.ceil(max(coarsest, (window.until - start) / _MOST_POINTS) / PERIOD) * PERIOD
    return start, step, max(math.ceil((window.until - start) / step), 1)


def circuit_pasts(samples: Sequence[Sample], window: Window, routers: Routers) -> list[CircuitPast]:
    start, step, count = steps(window, samples)
    buckets: dict[Circuit, dict[Window, list[Tunnel]]] = defaultdict(lambda: defaultdict(list))
    for sample in samples:
        buckets[sample.tunnel.near][sample.window].append(sample.tunnel)
    found = []
    for (edge, color), own in sorted(buckets.items()):
        loss: list[float | None] = [None] * count
        latency = loss.copy()
        for bucket, tunnels in own.items():
            index, figures = min(max(int((bucket.since - start) // step), 0), count - 1), typical(tunnels)
            loss[index] = _worst([loss[index], figures["loss"]])
            latency[index] = _worst([latency[index], figures["latency_ms"]])
        found.append(
            CircuitPast(
                routers[edge].name,
                color,
                **typical(tunnel for tunnels in own.values() for tunnel in tunnels),
                worst_loss=_worst(loss),
                worst_latency_ms=_worst(latency),
                loss_series=tuple(loss),
                latency_series=tuple(latency),
            )
        )
    return found


def _worst(values: Iterable[float | None]) -> float | None:
    return max((value for value in values if value is not None), default=None)
