"""Decides which of a subject's faults and recoveries came last, when the Manager's clock may have stepped back.

Webhooks overtake each other by seconds, so among those that come close together the alarms' own times decide. They
do not where they make nonsense, such as two faults with no recovery between, and the order of arrival makes sense.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from wansleuth.network.alarm import Alarm

# No alarm overtakes one that the Manager recorded this much earlier.
OVERTAKING_SECONDS = 60
# An all-clear against the alarms' own times needs a step of the clock that no delay explains.
_SMALLEST_STEP = 120
_KEPT = 6
_MOMENT = 0.001


@dataclass(frozen=True)
class Arrival:
    """An alarm as it waits in the inbox. A `listed` one was read from the Manager's list, and came by no webhook.

    It happened after all that we had seen before `after`. With 0 there, only its own time can place it.
    """

    alarm: Alarm
    listed: bool = False
    after: float | None = None


@dataclass(frozen=True)
class Sighting:
    """`at` is on the Manager's clock and `seen` on ours. `left_open` is the subject's state once this was weighed."""

    uuid: str
    at: float
    open: bool
    seen: float
    left_open: bool


def placed(arrival: Arrival, now: float, history: list[Sighting], deciding: Sequence[Alarm]) -> Alarm | None:
    """The alarm, with a time that sorts it rightly against those that decide its subject. It joins the `history`.

    None for one that is outdated, where there is nothing to sort it against.
    """
    alarm = arrival.alarm
    after = now - OVERTAKING_SECONDS if arrival.after is None else arrival.after
    new = Sighting(alarm.uuid, alarm.at or now, alarm.open, now, alarm.open)
    settled = [one for one in history if one.seen < after]
    unsettled = [*(one for one in history if one.seen >= after), new]
    last = _last(unsettled, was_open=bool(settled) and settled[-1].left_open, listed=arrival.listed)
    is_open = any(one.open for one in deciding)
    decides = last is new or (last.open == new.open != is_open)
    history[:] = [*history, replace(new, left_open=new.open if decides else is_open)][-_KEPT:]
    if not deciding:
        return alarm if decides else None
    latest = max(one.at or 0 for one in deciding)
    if decides:
        return replace(alarm, uuid=last.uuid, at=max(last.at, latest + _MOMENT))
    return replace(alarm, at=min(new.at, latest - _MOMENT))


def _last(arrived: list[Sighting], *, was_open: bool, listed: bool) -> Sighting:
    """When a listed alarm was read says nothing about its order."""
    by_time = sorted(arrived, key=lambda one: one.at)
    if listed or _alternates(by_time, was_open) or not _alternates(arrived, was_open):
        return by_time[-1]
    stepped = any(earlier.at - later.at > _SMALLEST_STEP for earlier, later in pairwise(arrived))
    return arrived[-1] if arrived[-1].open or stepped else by_time[-1]


def _alternates(sightings: list[Sighting], was_open: bool) -> bool:
    return all(before != after for before, after in pairwise([was_open, *(one.open for one in sightings)]))
