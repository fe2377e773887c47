"""Reads the Manager's list of alarms, and hands on those that no webhook brought. The Manager repeats no webhook."""

import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from dataclasses import replace

from wansleuth.network.alarm import Alarm
from wansleuth.network.history import Window
from wansleuth.service.alarms.batches import item_of
from wansleuth.service.alarms.check import LANE
from wansleuth.service.alarms.records import Records
from wansleuth.service.alarms.timeline import OVERTAKING_SECONDS, Arrival
from wansleuth.service.posting import short
from wansleuth.service.presence import Replica, SoleProcess
from wansleuth.store.inbox import Inbox, Item
from wansleuth.store.notes import Notes
from wansleuth.vmanage import logs
from wansleuth.vmanage.client import Manager

log = logging.getLogger(__name__)

# It gives the alarms of a window on the Manager's own clock, as webhooks have them, and how far that clock is ahead.
ReadList = Callable[[Window], Awaitable[tuple[Sequence[Alarm], float]]]

_READ = "alarms-read"
_OLD = "alarms-old"
_OVERLAP_SECONDS = 600
_FIRST_READ_SECONDS = 86400
# A fault that came and went longer ago than this is history, and gets no thread.
_STALE_SECONDS = 3600
# The webhook rule that the docs ask for leaves these out too.
_UNTOLD_SEVERITIES = ("minor", "warning", "info")


async def read_list(manager: Manager, window: Window) -> tuple[Sequence[Alarm], float]:
    found = await logs.alarms(manager, window, ())
    if not found.complete:
        log.warning("The Manager lists more alarms than can be read, so some that were missed may stay untold")
    lead = manager.clock.offset
    return [
        replace(one, at=one.at and one.at + lead, cleared_at=one.cleared_at and one.cleared_at + lead)
        for one in found.rows
    ], lead


class CatchUp:
    """`seconds` is the time between two reads, whichever replica makes them."""

    def __init__(
        self, read: ReadList, inbox: Inbox, notes: Notes, presence: SoleProcess | Replica, seconds: float
    ) -> None:
        self._read, self._inbox, self._notes, self._presence = read, inbox, notes, presence
        self._seconds = seconds
        self._handed_on: set[tuple[str, bool]] | None = None

    async def run(self) -> None:
        async with self._presence.holding(_READ) as held:
            if not held:
                return
            now = time.time()
            state = await self._notes.get(_READ)
            if state is None:
                await self._notes.put(_READ, state := {"started": now})
            if "at" not in state:
                await self._read_first(state["started"], now)
            elif self._handed_on is None or abs(now - state["at"]) >= self._seconds / 2:
                await self._read_since(state["at"], state["started"], now)
            else:
                return
            await self._notes.put(_READ, state | {"at": now})

    async def _read_first(self, started: float, now: float) -> None:
        """What is older than the first start is not told, but may end what a thread of an earlier release has open."""
        sites = await Records(self._notes).all_sites()
        told = [(alarm, one.began_at) for site in sites for one in site.incidents for alarm in one.open]
        since = min([started - _FIRST_READ_SECONDS, *(began_at - _OVERLAP_SECONDS for _, began_at in told)])
        rows, lead = await self._read(Window(since, now))
        old = {row.uuid for row in rows if (row.at or 0) - lead < started}
        names = {name for alarm, _ in told for name in (alarm.uuid, alarm.subject)}
        endings = [row for row in rows if row.uuid in old and not row.open and names & {row.uuid, row.subject}]
        await self._inbox.store_all(LANE, [item_of(Arrival(row, listed=True, after=0), now) for row in endings])
        await self._notes.put(_OLD, sorted(old))
        await self._hand_on([row for row in rows if row.uuid not in old], started, lead, now)

    async def _read_since(self, last: float, started: float, now: float) -> None:
        rows, lead = await self._read(Window(min(last, now) - _OVERLAP_SECONDS, now))
        # A row is weighed together with the others of its subject.
        changed = {row.subject for row in rows if (row.uuid, row.active) not in (self._handed_on or ())}
        new = [row for row in rows if row.subject in changed]
        old = set(await self._notes.get(_OLD) or ()) if new else set()
        # A clock that has stepped back brings rows into view that the first read did not reach.
        oldest = started - _FIRST_READ_SECONDS + lead
        new = [row for row in new if _is_closed_fault(row) or (row.uuid not in old and (row.at or now) >= oldest)]
        await self._hand_on(new, last, lead, now, old)
        self._handed_on = {(row.uuid, row.active) for row in rows}

    async def _hand_on(
        self, rows: list[Alarm], last: float, lead: float, now: float, old: Collection[str] = ()
    ) -> None:
        """The inbox ignores those that it has had, by webhook or from an earlier read."""
        rows = [row for row in rows if not row.housekeeping and row.severity.lower() not in _UNTOLD_SEVERITIES]
        rows.sort(key=lambda row: row.at or 0)
        after = last - OVERTAKING_SECONDS
        items: list[Item] = []
        # These must be weighed after the others.
        last_items: list[Item] = []
        for row in rows:
            # When a webhook would have brought it, which tells a burst from a night's worth of lone alarms.
            due = min(max((row.at or now) - lead, last), now)
            if not _is_closed_fault(row):
                items.append(item_of(Arrival(row, listed=True, after=after), due))
                continue
            ended = min(max((row.cleared_at or now) - lead, due), now)
            if row.uuid not in old and now - ended < _STALE_SECONDS:
                items.append(
                    item_of(Arrival(replace(row, active=True, cleared_at=None), listed=True, after=after), due)
                )
            last_items.append(item_of(Arrival(row, listed=True), ended))
        for fault, evidence in _outlasting(rows):
            # It may have come by webhook already, and been misplaced. So it has an id of its own.
            again = item_of(Arrival(fault, listed=True, after=now), now)
            last_items.append(replace(again, id=short(f"{fault.uuid} outlasts {evidence}")))
        await self._inbox.store_all(LANE, items + last_items)


def _is_closed_fault(row: Alarm) -> bool:
    return not (row.active or row.recovery)


def _outlasting(rows: list[Alarm]) -> Iterator[tuple[Alarm, int]]:
    """The open faults that only seem to be over, because the Manager's clock stepped back before them.

    Each recovery with a later time is then one with which the Manager closed another fault. Each fault comes with
    the number of rows that show it.
    """
    by_subject = defaultdict(list)
    for row in rows:
        by_subject[row.subject].append(row)
    for same in by_subject.values():
        closings = [row.cleared_at or 0 for row in same if _is_closed_fault(row)]
        unpaired = [
            row for row in same if row.open or (row.recovery and all(abs((row.at or 0) - at) > 1 for at in closings))
        ]
        if unpaired and unpaired[-1].open and unpaired[-1].plane and unpaired[-1] is not same[-1]:
            yield unpaired[-1], len(same)
