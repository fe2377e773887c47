"""What the chart of loss, latency, outages and load shows."""

import math
from dataclasses import dataclass

from wansleuth.status.circuits import CircuitPast


@dataclass(frozen=True, slots=True)
class Series:
    """One circuit. Loss is in percent. None is no data, which is never drawn as zero.

    `down` has the share of each step for which the circuit was down. `load` is in percent, or else in Mbit/s.
    """

    label: str
    loss: tuple[float | None, ...]
    latency_ms: tuple[float | None, ...]
    down: tuple[float, ...] = ()
    load: tuple[float | None, ...] = ()
    load_in_percent: bool = True

    @classmethod
    def of(cls, circuit: CircuitPast) -> "Series":
        return cls(
            f"{circuit.device} {circuit.color}",
            circuit.loss_series,
            circuit.latency_series,
            circuit.down_series,
            circuit.load_series or circuit.mbps_series,
            load_in_percent=bool(circuit.load_series),
        )


@dataclass(frozen=True, slots=True)
class Chart:
    """Point i covers `step_seconds` from `since + i * step_seconds`. The last is cut short at `until`.

    `zone` is the name of the axis's time zone.
    """

    title: str
    since: float
    step_seconds: float
    series: tuple[Series, ...]
    zone: str = "UTC"
    language: str = "en"
    until: float = math.inf
