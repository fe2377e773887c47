"""A site's tunnels, one by one."""

from dataclasses import dataclass

from wansleuth.facts.fact import Fact
from wansleuth.status.problem import Gap, State


@dataclass(frozen=True)
class TunnelRow:
    """A figure is None where it was not measured."""

    peer: str
    color: str
    peer_color: str
    up: bool
    loss: float | None = None
    latency_ms: float | None = None
    jitter_ms: float | None = None


@dataclass(frozen=True)
class RouterTunnels:
    """`rows` has the worst first. `colors` are all that it has, whichever was asked for; `read` is false if unknown."""

    device: str
    reachable: bool
    read: bool
    up: int = 0
    count: int = 0
    colors: tuple[str, ...] = ()
    rows: tuple[TunnelRow, ...] = ()


@dataclass(frozen=True)
class Tunnels(Fact):
    KIND, SOURCE = "tunnels", "router"

    site: str
    color: str | None
    routers: tuple[RouterTunnels, ...]
    gaps: tuple[Gap, ...] = ()
    state: State | None = None
