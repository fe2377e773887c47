"""What the Manager has on record about the past. Times are epoch seconds."""

from collections.abc import Iterable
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


def merged(spans: Iterable[Window], within: Window) -> list[Window]:
    """The parts of the spans that lie within a window, oldest first, with those that touch made one."""
    found: list[Window] = []
    for span in sorted(spans, key=lambda span: span.since):
        since, until = max(span.since, within.since), min(span.until, within.until)
        if found and since <= found[-1].until:
            found[-1] = Window(found[-1].since, max(found[-1].until, until))
        elif since < until:
            found.append(Window(since, until))
    return found


@dataclass(frozen=True, slots=True)
class Sample:
    """An `overall` one is a circuit's average over all of the window that was asked for, and dates nothing.

    A `live` one has a router's present figures.
    """

    window: Window
    tunnel: Tunnel
    overall: bool = False
    live: bool = False

    @property
    def coarse(self) -> bool:
        return self.window.seconds > PERIOD and not self.live


@dataclass(frozen=True, slots=True)
class Load:
    """An interface's busier direction. `percent` is of `bandwidth_kbps`, and None where the rate is unknown."""

    window: Window
    edge: str
    interface: str
    percent: float | None
    kbps: float | None = None
    bandwidth_kbps: float | None = None

    @property
    def port(self) -> tuple[str, str]:
        return self.edge, self.interface


@dataclass(frozen=True, slots=True)
class PortSample:
    """An interface during its load's window. The counters are of that time alone. `vpn` and `up` may be unknown.

    `records` is how many of the router's ten-minute reports it stands for.
    """

    load: Load
    vpn: str = ""
    enabled: bool = True
    up: bool | None = None
    rx_errors: int = 0
    tx_errors: int = 0
    drops: int = 0
    records: int | None = 1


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
