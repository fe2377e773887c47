"""Each circuit in figures: now, or over a window."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import median_high

from wansleuth.network.circuit_book import Contract
from wansleuth.network.health import Circuit, Tunnel
from wansleuth.network.history import PERIOD, Load, Sample, Window, merged
from wansleuth.status.load import Port
from wansleuth.status.problem import OUTAGES, Problem
from wansleuth.status.routers import Routers
from wansleuth.status.tunnels import LOSSY, Fastest, fastest, symptoms, typical

_MOST_POINTS = 72


@dataclass(frozen=True)
class CircuitState:
    """The figures are the median tunnel's, and None where no tunnel was measured.

    `load_mbps` stands in for `load_percent` where the rate is unknown. `hour_loss` is the last hour's mean, where that
    shows a loss which the last ten minutes do not.
    """

    device: str
    color: str
    up: int
    tunnels: int
    loss: float | None = None
    latency_ms: float | None = None
    jitter_ms: float | None = None
    load_percent: int | None = None
    load_mbps: float | None = None
    hour_loss: float | None = None
    carrier: str = ""
    circuit_id: str = ""


@dataclass(frozen=True)
class CircuitPast:
    """The figures are the median tunnel's: outside its incidents, at its worst, and at each step of the window.

    `down_series` has the share of each step for which it was down. The peak load of each step is in percent, or where
    the rate is unknown in Mbit/s. None is no data.
    """

    device: str
    color: str
    loss: float | None
    latency_ms: float | None
    jitter_ms: float | None
    worst_loss: float | None
    worst_latency_ms: float | None
    loss_series: tuple[float | None, ...] = ()
    latency_series: tuple[float | None, ...] = ()
    down_seconds: int = 0
    down_series: tuple[float, ...] = ()
    load_series: tuple[float | None, ...] = ()
    mbps_series: tuple[float | None, ...] = ()

    def with_outages(self, outages: Sequence[Window], steps: "Steps") -> "CircuitPast":
        return replace(self, down_seconds=round(sum(one.seconds for one in outages)), down_series=steps.shares(outages))

    def with_load(self, loads: Sequence[Load], steps: "Steps") -> "CircuitPast":
        if any(load.bandwidth_kbps for load in loads):
            return replace(self, load_series=steps.peaks((load.window, load.percent) for load in loads))
        mbps = steps.peaks((load.window, (load.kbps or 0) / 1000) for load in loads)
        return replace(self, mbps_series=mbps if loads else ())


def circuit_states(
    tunnels: Iterable[Tunnel], loads: Iterable[Load], colors: Mapping[Port, str], routers: Routers
) -> list[CircuitState]:
    by_circuit: dict[Circuit, list[Tunnel]] = defaultdict(list)
    for tunnel in tunnels:
        by_circuit[tunnel.near].append(tunnel)
    by_color = {(load.edge, colors.get((load.edge, load.interface))): load for load in loads}
    return [
        _state(routers[edge].name, color, routers.inventory.circuits.of(edge, color), own, by_color.get((edge, color)))
        for (edge, color), own in by_circuit.items()
    ]


def _state(device: str, color: str, contract: Contract, tunnels: list[Tunnel], load: Load | None) -> CircuitState:
    state = CircuitState(device, color, sum(tunnel.up for tunnel in tunnels), len(tunnels), **typical(tunnels))
    state = replace(state, carrier=contract.carrier, circuit_id=contract.circuit_id)
    hour_loss = median_high([tunnel.hour_loss or 0 for tunnel in tunnels if tunnel.up] or [0])
    if hour_loss >= LOSSY > (state.loss or 0):
        state = replace(state, hour_loss=round(hour_loss, 1))
    if load and load.percent is not None:
        return replace(state, load_percent=round(load.percent))
    return replace(state, load_mbps=round(load.kbps / 1000, 1)) if load and load.kbps is not None else state


@dataclass(frozen=True)
class Steps:
    """The `count` equal steps into which a window's series are cut."""

    start: float
    seconds: int
    count: int

    @classmethod
    def of(cls, window: Window, coarsest: float = PERIOD) -> "Steps":
        start = window.since // PERIOD * PERIOD
        seconds = math.ceil(max(coarsest, (window.until - start) / _MOST_POINTS) / PERIOD) * PERIOD
        return cls(start, seconds, max(math.ceil((window.until - start) / seconds), 1))

    def peaks(self, values: Iterable[tuple[Window, float | None]]) -> tuple[float | None, ...]:
        found: list[float | None] = [None] * self.count
        for window, value in values:
            index = min(max(int((window.since - self.start) // self.seconds), 0), self.count - 1)
            found[index] = _worst([found[index], None if value is None else round(value, 2)])
        return tuple(found)

    def shares(self, spans: Sequence[Window]) -> tuple[float, ...]:
        """How much of each step the spans cover. They must not overlap."""
        found = [0.0] * self.count
        for span in spans:
            first = max(int((span.since - self.start) // self.seconds), 0)
            for index in range(first, min(math.ceil((span.until - self.start) / self.seconds), self.count)):
                start = self.start + index * self.seconds
                found[index] += (min(span.until, start + self.seconds) - max(span.since, start)) / self.seconds
        return tuple(round(share, 5) for share in found)


def outages_of(circuit: Circuit, entries: Iterable[Problem], window: Window, routers: Routers) -> list[Window]:
    """When a circuit carried nothing: it was down, or its router or its site was, or its only peers were."""
    edge, color = circuit

    def stops_it(one: Problem) -> bool:
        if one.kind == "site_down" or (one.kind == "tunnels_down" and not one.system_ip):
            return one.site == routers.site_of(edge)
        whole = one.kind == "tunnels_down" and (one.side, one.confidence) == ("peer", "likely") and one.trouble
        return (whole or one.kind in OUTAGES) and one.system_ip == edge and one.color in (None, color)

    return merged(
        (Window(one.since, one.until or window.until) for one in entries if one.since and stops_it(one)), window
    )


def circuit_pasts(
    samples: Sequence[Sample],
    entries: Sequence[Problem],
    loads: Mapping[Circuit, list[Load]],
    window: Window,
    steps: Steps,
    routers: Routers,
) -> list[CircuitPast]:
    buckets: dict[Circuit, dict[Window, list[Tunnel]]] = defaultdict(lambda: defaultdict(list))
    for sample in samples:
        buckets[sample.tunnel.near][sample.window].append(sample.tunnel)
    dead = {(one.system_ip, one.color) for one in entries if one.kind == "circuit_down" and one.system_ip and one.color}
    best, found = fastest(sample.tunnel for sample in samples), []
    for circuit in sorted(buckets.keys() | dead):
        outages, own = outages_of(circuit, entries, window, routers), loads.get(circuit, [])
        past = _measured(routers[circuit[0]].name, circuit[1], buckets[circuit], steps, best)
        found.append(past.with_outages(outages, steps).with_load(own, steps))
    return found


def _measured(
    device: str, color: str, buckets: Mapping[Window, list[Tunnel]], steps: Steps, best: Fastest
) -> CircuitPast:
    figures = {window: typical(tunnels) for window, tunnels in buckets.items()}
    loss = steps.peaks((window, one["loss"]) for window, one in figures.items())
    latency = steps.peaks((window, one["latency_ms"]) for window, one in figures.items())
    usual = typical(tunnel for tunnels in buckets.values() for tunnel in tunnels if not symptoms(tunnel, best))
    return CircuitPast(
        device,
        color,
        **usual,
        worst_loss=_worst(loss),
        worst_latency_ms=_worst(latency),
        loss_series=loss,
        latency_series=latency,
    )


def _worst(values: Iterable[float | None]) -> float | None:
    return max((value for value in values if value is not None), default=None)
