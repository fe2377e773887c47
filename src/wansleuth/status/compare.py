"""Two sites side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from wansleuth.status.circuits import CircuitState
from wansleuth.status.problem import Problem

Figure = Literal["loss", "latency_ms", "jitter_ms", "load_percent"]

# Smaller differences than these are the ordinary ones between any two places.
_APART: dict[Figure, int] = {"loss": 1, "latency_ms": 50, "jitter_ms": 20, "load_percent": 40}


@dataclass(frozen=True)
class Difference:
    """`first` and `second` are each site's value, and None where a site has no circuit of the color."""

    what: Figure | Literal["tunnels", "release"]
    color: str | None
    first: str | None
    second: str | None


def alike(one: Problem, other: Problem) -> bool:
    return (one.kind, one.color, one.alarm) == (other.kind, other.color, other.alarm)


def own_and_shared(problems: Sequence[Problem], others: Sequence[Problem]) -> tuple[list[Problem], list[Problem]]:
    """Of one site's problems, those that only it has, and those that the others have too."""

    def shared(one: Problem) -> bool:
        return any(alike(one, other) and (one.side == "peer") == (other.side == "peer") for other in others)

    # Trouble towards the very site that it is compared with is that site's.
    theirs = {other.device for other in others if other.side != "peer"}
    counted = [one for one in problems if one.trouble and not (one.side == "peer" and theirs.issuperset(one.peers))]
    return [one for one in counted if not shared(one)], [one for one in counted if shared(one)]


def circuit_differences(first: Sequence[CircuitState], second: Sequence[CircuitState]) -> Iterator[Difference]:
    """A site with two circuits of one color is taken at its worse."""
    for color in dict.fromkeys(circuit.color for circuit in (*first, *second)):
        sides = [[circuit for circuit in site if circuit.color == color] for site in (first, second)]
        counts = [(sum(one.up for one in side), sum(one.tunnels for one in side)) for side in sides]
        if first and second and (not all(sides) or bool(counts[0][0]) != bool(counts[1][0])):
            left, right = (f"{up}/{total}" if total else None for up, total in counts)
            yield Difference("tunnels", color, left, right)
        for what, least in _APART.items():
            one, other = (_worst(side, what) for side in sides)
            if one is not None and other is not None and abs(one - other) >= least:
                yield Difference(what, color, f"{one:g}", f"{other:g}")


def _worst(circuits: Sequence[CircuitState], figure: Figure) -> float | None:
    return max((value for circuit in circuits if (value := getattr(circuit, figure)) is not None), default=None)
