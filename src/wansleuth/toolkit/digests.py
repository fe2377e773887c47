"""Reads all that a digest tells. A part that cannot be read is named, and the others stand."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from wansleuth.facts.digest import Digest, EndingCertificate, FullCircuit, LostService, Part
from wansleuth.facts.history import History
from wansleuth.facts.ranking import CircuitRanking
from wansleuth.facts.reach import Reach
from wansleuth.facts.routers import RouterList
from wansleuth.facts.status import FabricStatus
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.network.history import PERIOD, Window
from wansleuth.network.schedule import Schedule
from wansleuth.status.load import FULL
from wansleuth.status.problem import DOWN, MOST_NAMES, POOR, Gap, Problem, worst_first
from wansleuth.status.routers import Routers
from wansleuth.status.timeline import change_entries
from wansleuth.toolkit.context import Services
from wansleuth.toolkit.failures import failure_of
from wansleuth.toolkit.sweeps import named_reach
from wansleuth.vmanage import logs
from wansleuth.vmanage.errors import ManagerError

T = TypeVar("T")

_USUAL_SECONDS = 86400
_LONGEST_SECONDS = 7 * 86400
_MOST_ROWS = 5
# That a circuit's rate is unknown is the same every night, and a digest tells no percentile.
_STANDING = ("rate", "percentile")
_OF_CERTIFICATES = ("certificates", "controller_certificates")


async def read_digest(services: Services, schedule: Schedule | None, now: float) -> Digest:
    """It covers the time since the `schedule`'s last digest, or else a day."""
    since = (schedule and schedule.covered_until) or now - _USUAL_SECONDS
    window, surveyor = Window(max(since, now - _LONGEST_SECONDS), now), services.shared(Surveyor)
    errors: dict[Part, ManagerError] = {}

    async def read(part: Part, reading: Awaitable[T]) -> T | None:
        try:
            return await reading
        except ManagerError as error:
            errors[part] = error
            return None

    status, history, changed, ranking, routers, reach = await asyncio.gather(
        read("now", surveyor.fabric()),
        read("past", surveyor.history(None, window)),
        read("changes", _changes(services, window)),
        read("full", surveyor.rank("load", None, window)),
        read("certificates", surveyor.routers(sort="certificate")),
        read("lost", named_reach(services)),
    )
    if status and services.schedules:
        muted = await services.schedules.muted_sites()
        status = replace(
            status, problems=tuple(replace(one, muted_until=muted.get(one.site or "")) for one in status.problems)
        )
    changes, audit_gaps = changed or ([], ())
    past = _no_longer_so(history, status) if history else []
    full = _ran_full(ranking) if ranking else []
    certificates = _ending(routers) if routers else []
    counts: dict[Part, int] = {
        # The history's own list is cut short too, changes first.
        "past": len(past) + (max(history.more - len(changes), 0) if history else 0),
        "changes": len(changes),
        "full": len(full),
        "certificates": len(certificates),
    }
    shown = counts | {"past": len(past)}
    gaps = [gap for fact in (status, history, ranking) if fact for gap in fact.gaps if gap.read not in _STANDING]
    gaps += [gap for gap in (routers.gaps if routers else ()) if gap.read in _OF_CERTIFICATES]
    digest = Digest(
        since=window.since,
        until=now,
        now=status,
        past=tuple(past[:_MOST_ROWS]),
        changes=tuple(changes[:_MOST_ROWS]),
        full=tuple(full[:_MOST_ROWS]),
        certificates=tuple(certificates[:_MOST_ROWS]),
        more=tuple((part, count - min(shown[part], _MOST_ROWS)) for part, count in counts.items()),
        gaps=tuple(dict.fromkeys((*gaps, *audit_gaps))),
        failed=tuple(errors),
        failure=next(map(failure_of, errors.values()), None),
        reach_too_wide=reach is None and "lost" not in errors and bool(services.resolver.team),
        reachable=schedule.reachable if schedule else None,
    )
    return _with_reach(digest, reach) if reach else digest


def _no_longer_so(history: History, status: FabricStatus | None) -> list[Problem]:
    """What is still wrong is told as a part of the present, and full links have a row of their own."""
    present = [one for one in status.problems if one.trouble] if status else []
    troubles = (one for one in history.problems if one.trouble and one.kind != "link_full")
    past = [one for one in troubles if one.until or not any(_tells_of(now, one) for now in present)]
    return worst_first(_with_reboots(past))


def _with_reboots(problems: list[Problem]) -> Iterator[Problem]:
    """An outage and the reboot that came with it take one row."""
    reboots = [one for one in problems if one.kind == "reboot"]
    for problem in (one for one in problems if one.kind != "reboot"):
        if reboot := next((one for one in reboots if _came_with(one, problem)), None):
            reboots.remove(reboot)
            yield replace(problem, also=("reboot",), detail=reboot.detail)
        else:
            yield problem
    yield from reboots


def _came_with(reboot: Problem, outage: Problem) -> bool:
    is_its_own = outage.kind == "site_down" or (outage.kind, outage.system_ip) == ("router_down", reboot.system_ip)
    at = reboot.since or 0
    is_then = Window(at, at).overlaps(outage.since, outage.until, PERIOD)
    return bool(outage.site) and outage.site == reboot.site and is_its_own and is_then


def _tells_of(now: Problem, ongoing: Problem) -> bool:
    """The history may have another name than the status for one outage, or for one poor circuit."""
    routers, colors = {now.system_ip, ongoing.system_ip} - {None}, {now.color, ongoing.color} - {None}
    if now.site != ongoing.site or (len(routers) > 1 and "site_down" not in (now.kind, ongoing.kind)):
        return False
    if ongoing.kind == "alarm":
        # The status tells each open alarm, by itself or as the problem that it is about.
        return True
    # A circuit that had failed before its router did is a trouble of its own.
    if ongoing.color and not now.color and (ongoing.since or 0) < (now.since or 0) - PERIOD:
        return False
    if any({now.kind, ongoing.kind} <= set(alike) for alike in (DOWN, POOR)):
        return len(colors) <= 1
    return (now.kind, now.color, now.interface) == (ongoing.kind, ongoing.color, ongoing.interface)


def _ran_full(ranking: CircuitRanking) -> list[FullCircuit]:
    return [
        FullCircuit(row.site or "", row.site_name, row.color or row.interface, round(row.peak_percent))
        for row in ranking.rows
        if row.peak_percent and row.peak_percent >= FULL
    ]


def _ending(routers: RouterList) -> list[EndingCertificate]:
    rows = (row for row in routers.rows if any(one.kind in ("expired", "certificate") for one in row.concerns))
    return [EndingCertificate(row.device, row.certificate_until) for row in rows if row.certificate_until]


async def _changes(services: Services, window: Window) -> tuple[list[Problem], tuple[Gap, ...]]:
    investigator, reads = services.investigator, services.shared(Surveyor).reads()
    found = reads.checked("audit", await logs.changes(investigator.manager, window))
    return change_entries(found, Routers(await investigator.locator.inventory()), None), reads.gaps


def _with_reach(digest: Digest, reach: Reach) -> Digest:
    """A block is told once, as it may be meant. A site that is down, or could not be judged, keeps what it had."""
    before, rows = digest.reachable, list(reach.rows())
    held = set(before or ())
    watched = [row for row in rows if before is None or (row["site"], row["destination"]) in held]
    lost = [row for row in watched if row["outcome"] == "blocked" and row["reason"] != "down"]
    unsure = [row for row in watched if row["outcome"] == "unknown" and row["reason"] != "down"]
    unread = any(str(row["reason"]).endswith("_unread") for row in unsure)
    reachable = held | {(row["site"], row["destination"]) for row in rows if row["outcome"] == "allowed"}
    reachable -= {(row["site"], row["destination"]) for row in lost}
    return replace(
        digest,
        lost=_by_service(lost, reach),
        unsure=_by_service(unsure, reach),
        compared=before is not None,
        # A first digest that could not read everything leaves the next one to list all that is blocked.
        reachable=None if before is None and unread else tuple(sorted(reachable)),
    )


def _by_service(rows: Iterable[dict[str, Any]], reach: Reach) -> tuple[LostService, ...]:
    """Sites stand together only where the same policy, or none, stops them."""
    alike = defaultdict(list)
    for row in rows:
        alike[row["destination"], row["policy"]].append(row)
    found = [
        LostService(
            service,
            tuple(reach.site_names.get(row["site"]) or row["site"] for row in same[:MOST_NAMES]),
            len(same),
            ", ".join(filter(None, (_only_device(same), policy))),
        )
        for (service, policy), same in alike.items()
    ]
    return tuple(sorted(found, key=lambda one: -one.count))


def _only_device(rows: list[dict[str, Any]]) -> str | None:
    devices = {row["device"] for row in rows}
    return devices.pop() if len(devices) == 1 else None
