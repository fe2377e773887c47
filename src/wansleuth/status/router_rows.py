"""Each device with what needs attention on it, and the filtering, sorting and counting of such a list."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from wansleuth.status.now import STRAINED
from wansleuth.status.problem import MOST_NAMES

Sort = Literal["name", "release", "uptime", "cpu", "memory", "certificate", "reboots"]
# Worst first.
ConcernKind = Literal[
    "unreachable", "expired", "certificate", "certificate_state", "crashes", "reboots", "cpu", "memory", "never_joined",
    "config", "single_circuit",
]  # fmt: skip

ABOUT_CERTIFICATES: tuple[ConcernKind, ...] = ("expired", "certificate", "certificate_state")
CERTIFICATE_DAYS, REBOOT_DAYS = 60, 7
_MANY_THIS_WEEK, _MANY_IN_ALL, _LATELY_DAYS = 3, 5, 31
_RELEASE_FILTER = re.compile(r"(!=?|not(?: on)?|<=?|>=?|=?)\s*v?(\d{1,3}(?:\.\w{1,8}){0,5}?)(?:\.[x*])?")


@dataclass(frozen=True)
class Concern:
    """`count` is of days, restarts or percent, and `detail` is the Manager's own word."""

    kind: ConcernKind
    count: int | None = None
    detail: str = ""


@dataclass(frozen=True)
class RouterRow:
    """`reboots` and `crashes` count over its whole life. `site_circuits` are those of all its site's routers."""

    device: str
    site: str | None = None
    site_name: str = ""
    system_ip: str = ""
    controller: bool = False
    model: str = ""
    serial: str = ""
    board_serial: str = ""
    release: str = ""
    reachable: bool = True
    booted_at: float | None = None
    uptime_hours: float | None = None
    reboot_reason: str = ""
    reboots: int | None = None
    reboots_this_week: int = 0
    crashes: int | None = None
    cpu: float | None = None
    memory: float | None = None
    site_circuits: int | None = None
    certificate_until: float | None = None
    concerns: tuple[Concern, ...] = ()


@dataclass(frozen=True)
class Tally:
    """How many routers have one release or model. The first are named, unless it is the most common one."""

    value: str
    count: int
    names: tuple[str, ...] = ()


def concerns_of(row: RouterRow, certificate_state: str, config_state: str, now: float) -> Iterator[Concern]:
    if not row.reachable:
        yield Concern("unreachable")
    days = None if row.certificate_until is None else (row.certificate_until - now) / 86400
    if days is not None and days <= CERTIFICATE_DAYS:
        yield Concern("expired") if days < 0 else Concern("certificate", math.floor(days))
    elif certificate_state:
        yield Concern("certificate_state", detail=certificate_state)
    if row.crashes:
        yield Concern("crashes", row.crashes)
    if row.reboots_this_week >= _MANY_THIS_WEEK:
        yield Concern("reboots", row.reboots_this_week, "week")
    elif (row.reboots or 0) >= _MANY_IN_ALL and (row.uptime_hours or 0) <= 24 * _LATELY_DAYS:
        yield Concern("reboots", row.reboots)
    if (row.cpu or 0) >= STRAINED:
        yield Concern("cpu", round(row.cpu or 0))
    if (row.memory or 0) >= STRAINED:
        yield Concern("memory", round(row.memory or 0))
    if config_state:
        yield Concern("config", detail=config_state)
    if row.site_circuits == 1:
        yield Concern("single_circuit")


def release_parts(release: str) -> tuple[tuple[int, str], ...]:
    """`17.09.04a` as 17, 9 and 4a, so that it equals `17.9.4a`."""
    return tuple((int(number), letters) for number, letters in re.findall(r"(\d{1,9})([a-z]*)", release.lower()))


@dataclass(frozen=True)
class ReleaseFilter:
    """`operator` is `=`, `!`, `<`, `<=`, `>` or `>=`. Only as many parts are compared as `release` has."""

    operator: str
    release: str

    @classmethod
    def of(cls, typed: str) -> "ReleaseFilter | None":
        found = _RELEASE_FILTER.fullmatch(typed.strip().lower())
        if not found:
            return None
        return cls("!" if found[1].startswith(("!", "not")) else found[1] or "=", found[2])

    def is_about(self, row: RouterRow) -> bool:
        """Controllers number their releases from 20, so a question about 17.12 is not about them."""
        return bool(row.release) and (not row.controller or release_parts(self.release)[0][0] >= 20)

    def takes(self, row: RouterRow) -> bool:
        wanted = release_parts(self.release)
        own = release_parts(row.release)[: len(wanted)]
        if own and not wanted[-1][1]:
            own = (*own[:-1], (own[-1][0], ""))
        relation = "=" if own == wanted else "<" if own < wanted else ">"
        return relation != "=" if self.operator == "!" else relation in self.operator


def _or_last(value: float | None) -> float:
    return math.inf if value is None else value


_RANKS = {kind: rank for rank, kind in enumerate(get_args(ConcernKind))}
_ORDERS: dict[Sort | None, Callable[[RouterRow], object]] = {
    None: lambda row: (min((_RANKS[one.kind] for one in row.concerns), default=len(_RANKS)), row.controller),
    "name": lambda row: row.device.casefold(),
    "release": lambda row: (row.controller, not row.release, release_parts(row.release)),
    "uptime": lambda row: _or_last(row.uptime_hours),
    "cpu": lambda row: -(row.cpu or 0),
    "memory": lambda row: -(row.memory or 0),
    "certificate": lambda row: (not _has_concern(row, ABOUT_CERTIFICATES), _or_last(row.certificate_until)),
    "reboots": lambda row: (-(row.crashes or 0), -row.reboots_this_week, -(row.reboots or 0)),
}


def _has_concern(row: RouterRow, kinds: Sequence[ConcernKind]) -> bool:
    return any(one.kind in kinds for one in row.concerns)


def with_certificate_trouble(rows: Iterable[RouterRow]) -> list[RouterRow]:
    return [row for row in rows if _has_concern(row, ABOUT_CERTIFICATES)]


def in_order(rows: Iterable[RouterRow], sort: Sort | None) -> list[RouterRow]:
    """The worst comes first: the oldest release, the shortest uptime, the certificate that ends soonest."""
    return sorted(rows, key=lambda row: (_ORDERS[sort](row), row.device.casefold()))


def tallies(rows: Iterable[RouterRow], value_of: Callable[[RouterRow], str]) -> tuple[Tally, ...]:
    """The most common first."""
    groups: dict[str, list[str]] = defaultdict(list)
    for row in (row for row in rows if value_of(row)):
        groups[value_of(row)].append(row.device)
    ordered = sorted(groups.items(), key=lambda group: (-len(group[1]), group[0]))
    tied = len(ordered) > 1 and len(ordered[0][1]) == len(ordered[1][1])
    return tuple(
        Tally(value, len(names), tuple(sorted(names)[:MOST_NAMES]) if index or tied else ())
        for index, (value, names) in enumerate(ordered)
    )


def short_release(release: str) -> str:
    """Without the build: `17.09.04a.0.6` is `17.9.4a`."""
    return ".".join(f"{number}{letters}" for number, letters in release_parts(release)[:3]) or release
