"""What the Manager has on record about the past. Times are epoch seconds."""

from dataclasses import dataclass

from wansleuth.network.health import Tunnel

# Edges report their statistics this often, and the Manager may take this long to collect them.
PERIOD, LONGEST_LAG = 600, 3600


@dataclass(frozen=True, slots=True)
class Window:
    since: float
    until: float

    @property
    def seconds(self) -> float:
        return self.until - self.since

    def overlaps(self, since: float | None, until: float | None, slack: float = 0) -> bool:
        """An unknown start or end reaches as far as need be."""
        return (since is None or since <= self.until + slack) and (until is None or until >= self.since - slack)


@dataclass(frozen=True, slots=True)
class Sample:
    """An `overall` one is a circuit's average over all of the window that was asked for, and dates nothing."""

    window: Window
    tunnel: Tunnel
    overall: bool = False


@dataclass(frozen=True, slots=True)
class Load:
    """An interface's busier direction. With no `bandwidth_kbps` configured, `percent` is of the port's speed."""

    window: Window
    edge: str
    interface: str
    percent: float | None
    kbps: float | None = None
    bandwidth_kbps: float | None = None


@dataclass(frozen=True, slots=True)
class Drop:
    """A tunnel went down."""

    at: float
    tunnel: Tunnel


@dataclass(frozen=True, slots=True)
class Reboot:
    at: float
    edge: str
    reason: str = ""
