"""How long each part of a trace's life takes."""

from dataclasses import dataclass

# Only a simulator bears being polled faster than this, and its flows are never late by real seconds.
_FASTEST_REAL_POLL = 0.05


@dataclass(frozen=True)
class Pace:
    """In seconds. `settle` is how long to go on listening after the first flow, and `silence` with no Manager."""

    capture: float = 120
    settle: float = 15
    poll: float = 1
    minute: float = 60
    silence: float = 40

    @property
    def late(self) -> float:
        """How long after it began a flow may reach the Manager. Recorded flows took up to 12 s."""
        return self.minute / 3 if self.poll >= _FASTEST_REAL_POLL else 20 * self.poll

    @property
    def idle(self) -> float:
        """How long a trace that sees none of its traffic keeps its slot while others wait."""
        return min(self.late, self.capture / 2)
