"""Holds a site's present trouble against the trouble that a notification waits on."""

from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from wansleuth.network.schedule import Awaited, Trouble
from wansleuth.status.problem import DOWN, POOR, Gap, Kind, Problem, Read
from wansleuth.status.routers import Routers

Course = Literal["same", "gone", "worse"]

_RANKS = {kind: rank for rank, kind in enumerate(get_args(Kind))}
# Without these reads, and the routers' health, a problem of that kind would seem to be gone.
_SHOWN_BY: dict[str, tuple[Read, ...]] = {
    **dict.fromkeys(DOWN, ("sessions",)),
    **dict.fromkeys(POOR, ("quality", "statistics", "far_end")),
    **dict.fromkeys(("control", "control_lost"), ("control",)),
    **dict.fromkeys(("flaps", "reboot"), ("events",)),
    **dict.fromkeys(("port_down", "port_errors", "half_duplex"), ("ports", "load")),
    "sig_down": ("sig",),
    "neighbor_down": ("bgp", "ospf", "vrrp"),
    "link_full": ("load",),
    "alarm": ("alarms",),
}
_WORSE_LOSS_FACTOR, _WORSE_LOSS_POINTS = 2, 5


def troubles_of(problems: Iterable[Problem], *, cut_off: bool = False) -> tuple[Trouble, ...]:
    """For a site that is down or `cut_off`, that is all: it is back as soon as one circuit is."""

    def where(problem: Problem) -> str:
        which = {"alarm": (problem.alarm,), "neighbor_down": (problem.detail, *problem.peers)}.get(problem.kind, ())
        return " ".join(filter(None, (problem.system_ip, problem.color, problem.interface, *which)))

    found = tuple(Trouble(one.kind, where(one), one.loss or 0) for one in problems if one.trouble)
    return (Trouble("site_down", ""),) if cut_off or any(one.kind == "site_down" for one in found) else found


def unread_of(gaps: Iterable[Gap]) -> tuple[str, ...]:
    """The reads that this Manager or this account never has. Any other gap may hide what comes later."""
    return tuple(sorted({gap.read for gap in gaps if gap.reason in ("missing", "forbidden")}))


def signs_of(routers: Routers, site: str) -> str:
    """It changes when a router, a circuit or a tunnel of the site goes down or comes back."""
    devices = (routers[edge] for edge in sorted(routers.edges(site)))
    return repr([(one.reachable, one.sessions_up, one.circuits_up, one.control_up) for one in devices])


def show_in_signs(troubles: Iterable[Trouble], routers: Routers, site: str) -> bool:
    """Whether the end of each would change the signs. That needs a Manager whose counts show something down now."""
    devices = (routers[edge] for edge in routers.edges(site))
    return all(one.kind in DOWN for one in troubles) and any(not one.reachable or one.sessions_down for one in devices)


def course_of(awaited: Awaited, now: Sequence[Trouble], gaps: Iterable[Gap], *, all_listed: bool) -> Course:
    before = awaited.troubles
    remaining = [old for old in before if any(_is_same(old, one) for one in now)]
    if any(_is_worse(one, before, all_remain=len(remaining) == len(before)) for one in now):
        return "worse"
    needed = {"health", *(read for old in before for read in _SHOWN_BY.get(old.kind, ()))} - set(awaited.unread)
    blind = any(gap.read in needed for gap in gaps)
    return "same" if remaining or blind or not all_listed else "gone"


def _is_same(old: Trouble, new: Trouble) -> bool:
    """A circuit whose loss gives way to latency is still poor."""
    return old.where == new.where and (old.kind == new.kind or (old.kind in POOR and new.kind in POOR))


def _is_worse(new: Trouble, before: Sequence[Trouble], *, all_remain: bool) -> bool:
    if old := next((old for old in before if _is_same(old, new)), None):
        return new.loss >= max(_WORSE_LOSS_FACTOR * old.loss, old.loss + _WORSE_LOSS_POINTS)
    if new.kind in (*DOWN, "sig_down", "port_down", "neighbor_down") and all_remain:
        return True
    return bool(before) and _RANKS[new.kind] < min(_RANKS.get(old.kind, len(_RANKS)) for old in before)
