"""The state of a router that a baseline keeps. It is stored, so a new field needs a default."""

from dataclasses import dataclass, field

# A tunnel's loss in percent, and its latency and jitter in milliseconds.
Figures = tuple[float | None, float | None, float | None]


@dataclass(frozen=True)
class CircuitState:
    """`down` names the peers whose tunnels are down. `figures` is by peer, or has one median where they are many."""

    up: int = 0
    down: tuple[str, ...] = ()
    figures: dict[str, Figures] = field(default_factory=dict)


@dataclass(frozen=True)
class RouterState:
    """None is what could not be read.

    `circuits` is by color, and `neighbors` says of each whether it is up. `config` holds no secret, and `central` is
    the digest of our copy of its centralized policy.
    """

    name: str
    reachable: bool | None = None
    release: str | None = None
    control: int | None = None
    circuits: dict[str, CircuitState] | None = None
    measured: bool = True
    neighbors: dict[str, bool] | None = None
    config: str | None = None
    central: str | None = None
    lans: tuple[str, ...] | None = None


@dataclass(frozen=True, order=True)
class OpenAlarm:
    device: str
    name: str
    subject: str = ""
