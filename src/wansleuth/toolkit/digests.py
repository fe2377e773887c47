"""Reads all that a digest tells. A part that cannot be read is named, and the others stand."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from wansleuth.facts.digest import Digest, Part
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.network.history import Window
from wansleuth.network.schedule import Schedule
from wansleuth.status.problem import Gap, Problem, worst_first
from wansleuth.status.routers import Routers
from wansleuth.status.timeline import change_entries
from wansleuth.toolkit.context import Services
from wansleuth.toolkit.failures import failure_of
from wansleuth.vmanage import logs
from wansleuth.vmanage.errors import ManagerError

T = TypeVar("T")

_USUAL_SECONDS = 86400
_LONGEST_SECONDS = 7 * 86400
_MOST_ROWS = 5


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

    status, history, changed = await asyncio.gather(
        read("now", surveyor.fabric()),
        read("past", surveyor.history(None, window)),
        read("changes", _changes(services, window)),
    )
    changes, audit_gaps = changed or ([], ())
    # What is still wrong is told as part of the present.
    ended = (one for one in (history.problems if history else ()) if one.trouble and one.until and not one.later)
    past = worst_first(ended)
    hidden = max(history.more - len(changes), 0) if history else 0
    rows: dict[Part, int] = {"past": len(past), "changes": len(changes)}
    more = {part: max(count - _MOST_ROWS, 0) for part, count in rows.items()}
    more["past"] += hidden
    return Digest(
        since=window.since,
        until=now,
        now=status,
        past=tuple(past[:_MOST_ROWS]),
        changes=tuple(changes[:_MOST_ROWS]),
        more=tuple((part, count) for part, count in more.items() if count),
        gaps=tuple(dict.fromkeys((*(status.gaps if status else ()), *(history.gaps if history else ()), *audit_gaps))),
        failed=tuple(errors),
        failure=next(map(failure_of, errors.values()), None),
        reachable=schedule.reachable if schedule else None,
    )


async def _changes(services: Services, window: Window) -> tuple[list[Problem], tuple[Gap, ...]]:
    investigator, reads = services.investigator, services.shared(Surveyor).reads()
    found = reads.checked("audit", await logs.changes(investigator.manager, window))
    return change_entries(found, Routers(await investigator.locator.inventory()), None), reads.gaps
