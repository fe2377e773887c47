"""One thing that is or was wrong, what could not be read, and the state that follows from both."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

# Worst first.
Kind = Literal[
    "site_down",
    "controller_down",
    "router_down",
    "circuit_down",
    "tunnels_down",
    "loss",
    "latency",
    "jitter",
    "flaps",
    "reboot",
    "control",
    "link_full",
    "cpu",
    "memory",
    "alarm",
    "poor_health",
    "change",
]
Side = Literal["circuit", "carrier", "own_load", "router", "peer", "path"]
Confidence = Literal["likely", "possible"]
State = Literal["fault", "degraded", "healthy", "inconclusive"]
Read = Literal[
    "health",
    "alarms",
    "events",
    "audit",
    "sessions",
    "quality",
    "control",
    "ports",
    "statistics",
    "load",
    "apps",
    "talkers",
]
Reason = Literal["missing", "forbidden", "slow", "failed", "empty", "truncated", "partial", "stale"]

DOWN: tuple[Kind, ...] = ("site_down", "router_down", "circuit_down", "tunnels_down")
POOR: tuple[Kind, ...] = ("loss", "latency", "jitter")
MOST_NAMES = 5
_RANKS = {kind: rank for rank, kind in enumerate(get_args(Kind))}


@dataclass(frozen=True)
class Problem:
    """`side` says whose it is.

    `circuit` is this site's circuit, which the load tells apart into `carrier` and `own_load`. `router` is all the
    circuits of one router together, `peer` the far end, and `path` somewhere between two routers. A problem that is
    `elsewhere` is a peer's, and leaves this site sound. One that many sites share has `site_count` and the first
    `sites`, and no `site`. `dependants` counts the sites that have no other peer on the color. `earlier` means that
    it began at `since` or before, and `later` that it still held at `until`, where the window ends. `percent` is of
    the CPU, the memory or the link. An `unlisted` device is one that the Manager no longer has.
    """

    kind: Kind
    site: str | None = None
    site_name: str = ""
    device: str | None = None
    system_ip: str | None = None
    color: str | None = None
    side: Side | None = None
    confidence: Confidence | None = None
    since: float | None = None
    until: float | None = None
    earlier: bool = False
    elsewhere: bool = False
    peers: tuple[str, ...] = ()
    peer_count: int = 0
    sites: tuple[str, ...] = ()
    site_count: int = 0
    dependants: int = 0
    loss: float | None = None
    latency_ms: float | None = None
    jitter_ms: float | None = None
    percent: float | None = None
    bandwidth_mbps: float | None = None
    interface: str | None = None
    count: int | None = None
    alarm: str = ""
    severity: str = ""
    detail: str = ""
    user: str = ""
    later: bool = False
    unlisted: bool = False

    @property
    def trouble(self) -> bool:
        return not self.elsewhere and self.kind != "change"


@dataclass(frozen=True)
class Gap:
    """What could not be read, and why. `subject` is a router, a circuit or a count, and the gap begins at `since`."""

    read: Read
    reason: Reason
    subject: str = ""
    since: float | None = None


def worst_first(problems: Iterable[Problem]) -> list[Problem]:
    def order(one: Problem) -> tuple[object, ...]:
        reach = one.site_count + one.dependants
        size = (one.loss or 0, one.severity.lower() == "critical")
        return not one.trouble, not reach, _RANKS[one.kind], -reach, one.side == "peer", -size[0], not size[1]

    return sorted(problems, key=order)


def state_of(problems: Iterable[Problem], gaps: Sequence[Gap]) -> State:
    """Green needs everything read, and nothing wrong."""
    kinds = {problem.kind for problem in problems if problem.trouble}
    if kinds & {"site_down", "router_down", "circuit_down"}:
        return "fault"
    return "degraded" if kinds else "inconclusive" if gaps else "healthy"
