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
    "control_lost",
    "tunnels_down",
    "sig_down",
    "port_down",
    "neighbor_down",
    "loss",
    "latency",
    "jitter",
    "flaps",
    "reboot",
    "control",
    "link_full",
    "port_errors",
    "half_duplex",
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
    "recoveries",
    "far_end",
    "sig",
    "old_alarm",
    "devices",
    "certificates",
    "controller_certificates",
    "restarts",
    "reboots",
    "neighbors",
    "bgp",
    "ospf",
    "vrrp",
    "rejections",
    "control_history",
    "bring_up",
    "arp",
    "rate",
    "percentile",
]
Reason = Literal[
    "missing",
    "forbidden",
    "slow",
    "failed",
    "empty",
    "truncated",
    "partial",
    "stale",
    "incomplete",
    "no_field",
    "new_word",
    "unconfirmed",
    "unreachable",
    "unconfigured",
    "disproved",
    "listed_down",
]

OUTAGES: tuple[Kind, ...] = ("site_down", "router_down", "circuit_down")
DOWN: tuple[Kind, ...] = (*OUTAGES, "tunnels_down")
POOR: tuple[Kind, ...] = ("loss", "latency", "jitter")
MOST_NAMES = 5
_BRIEF_SECONDS = 300
_RANKS = {kind: rank for rank, kind in enumerate(get_args(Kind))}


@dataclass(frozen=True)
class Problem:
    """`side` says whose it is.

    `circuit` is this site's circuit, which the load tells apart into `carrier` and `own_load`. `router` is all the
    circuits of one router together, `peer` the far end, and `path` somewhere between two routers. A problem that is
    `elsewhere` is a peer's, and leaves this site sound. One that many sites share has `site_count` and the first
    `sites`, and no `site`. `peer_site` is where a peer's problem lies.

    `dependants` counts the sites that have no other peer on the color, and `cut_off` those left with no tunnel at all.
    The first of each are named. `earlier` means that it began at `since` or before, and `later` that it still held at
    `until`, where the window ends. `approximate` times come from long steps of the statistics.

    `percent` is of the CPU, the memory or the link, and `load_mbps` is the load of a link whose rate is unknown. An
    `unlisted` device is one that the Manager no longer has. `carrier` and `circuit_id` are from the team's file.
    `muted_until` is set where the team has muted the site's alarms. A neighbor that is down has its protocol in
    `detail`, and its router's own word in `state`. `also` has the lesser signs of the same fault.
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
    peer_site: str = ""
    dependant_sites: tuple[str, ...] = ()
    cut_off: int = 0
    cut_off_sites: tuple[str, ...] = ()
    approximate: bool = False
    load_mbps: float | None = None
    rx_errors: int = 0
    tx_errors: int = 0
    muted_until: float | None = None
    carrier: str = ""
    circuit_id: str = ""
    state: str = ""
    also: tuple[Kind, ...] = ()

    @property
    def trouble(self) -> bool:
        return not self.elsewhere and self.kind != "change"


@dataclass(frozen=True)
class Gap:
    """What could not be read, and why. `subject` is a router, a circuit or a count, and the gap begins at `since`.

    `detail` is the field that is missing, the word that is new to us, or the alarm that nothing confirms.
    """

    read: Read
    reason: Reason
    subject: str = ""
    since: float | None = None
    detail: str = ""


def worst_first(problems: Iterable[Problem]) -> list[Problem]:
    def order(one: Problem) -> tuple[object, ...]:
        reach = one.site_count + max(one.dependants, one.cut_off)
        size = (one.loss or 0, one.severity.lower() == "critical")
        return not one.trouble, not reach, _rank(one), -reach, one.side == "peer", -size[0], not size[1]

    return sorted(problems, key=order)


def _rank(problem: Problem) -> int:
    """A circuit that was back within minutes counts for no more than a flap."""
    seconds = problem.until - problem.since if problem.since and problem.until and not problem.later else None
    was_brief = problem.kind in ("circuit_down", "tunnels_down") and seconds is not None and seconds <= _BRIEF_SECONDS
    return _RANKS["flaps" if was_brief else problem.kind]


def state_of(problems: Iterable[Problem], gaps: Sequence[Gap]) -> State:
    """Green needs everything read, and nothing wrong."""
    troubles = [problem for problem in problems if problem.trouble]
    if any(problem.kind in OUTAGES or problem.cut_off for problem in troubles):
        return "fault"
    return "degraded" if troubles else "inconclusive" if gaps else "healthy"
