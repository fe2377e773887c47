"""What the tools for notifications, mutes and digests share: where they are kept, and how many there may be."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any

from wansleuth.facts.remark import Remark
from wansleuth.facts.schedules import Scheduled
from wansleuth.investigation.reads import some
from wansleuth.network.schedule import Address, Kind, Schedule, Schedules
from wansleuth.status.routers import Routers
from wansleuth.toolkit.context import ToolContext

LONGEST_SECONDS = 24 * 3600
NEEDS_SERVICE = Remark("schedule.needs_service")

_MOST: dict[Kind, int] = {"notify": 500, "mute": 200, "digest": 20}
_MOST_NOTIFICATIONS_IN_A_ROOM = 200
# These are looked at one after another, as each takes the routers' configurations.
_MOST_AWAITED_BLOCKS = 10
_MOST_NAMED = 10
_CLOCK = re.compile(r"(?:(?:at|a las?) )?t?(?P<hour>\d{1,2})(?:[:.h]?(?P<minute>[0-5]\d)(?::00)?)? ?(?P<half>[ap]m|h)?")


def has_service(context: ToolContext) -> bool:
    return context.asking.address is not None and context.services.schedules is not None


def store_of(context: ToolContext) -> Schedules:
    assert context.services.schedules
    return context.services.schedules


def address_of(context: ToolContext) -> Address:
    assert context.asking.address
    return context.asking.address


async def site_name(context: ToolContext, site: str) -> str:
    return Routers(await context.inventory()).site_name(site)


def new_schedule(context: ToolContext, kind: Kind, key: str, due_at: float, **details: Any) -> Schedule:
    """It replaces one of the same kind and key."""
    asking = context.asking
    return Schedule(
        f"{kind} {key}", kind, address_of(context), asking.name, asking.language, context.now, due_at, **details
    )


async def add(context: ToolContext, schedule: Schedule) -> Scheduled | Remark:
    def has_room(others: Sequence[Schedule]) -> bool:
        alike = [other for other in others if other.kind == schedule.kind]
        here = sum(other.address.room == schedule.address.room for other in alike)
        blocks = {one.awaited.scope for one in (schedule, *alike)} - {None}
        return (
            len(alike) < _MOST[schedule.kind]
            and here < _MOST_NOTIFICATIONS_IN_A_ROOM
            and len(blocks) <= _MOST_AWAITED_BLOCKS
        )

    earlier = await store_of(context).get(schedule.id)
    if not await store_of(context).put(schedule, has_room):
        return Remark(f"schedule.too_many.{schedule.kind}")
    # A turn that is resumed finds its own schedule.
    is_replaced = earlier and earlier.kind != "notify" and earlier.created_at != schedule.created_at
    return replace(Scheduled.of(schedule), replaces=Scheduled.of(earlier) if earlier and is_replaced else None)


async def notifications(context: ToolContext, site: str | None = None) -> list[Schedule]:
    """The room's about a site or, with none, those of this thread."""
    if not has_service(context):
        return []
    address = address_of(context)
    in_room = [one for one in await store_of(context).all("notify") if one.address.room == address.room]
    if site:
        return [one for one in in_room if one.site == site]
    return [one for one in in_room if one.address.conversation == address.conversation]


async def end_notifications(context: ToolContext, ending: Sequence[Schedule]) -> Remark:
    for notification in ending:
        await store_of(context).remove(notification.id)
    return Remark("notify.ended", sites_of(ending)) if ending else Remark("notify.none")


def sites_of(schedules: Sequence[Schedule]) -> str:
    return some(dict.fromkeys(one.site_name or f"site {one.site}" for one in schedules), _MOST_NAMED)


def next_time(clock: str, after: float, zone: tzinfo) -> float:
    """When the clocks next show that time. One that they show twice counts once, and one that they skip comes late."""

    def on(day: date) -> float:
        return datetime.combine(day, time.fromisoformat(clock), zone).timestamp()

    today = datetime.fromtimestamp(after, zone).date()
    return next(at for days in range(-1, 3) if (at := on(today + timedelta(days))) > after)


def clock_of(typed: str, zone: tzinfo) -> str | None:
    """The time of day as HH:MM in that zone, or None if it is none."""
    if found := _CLOCK.fullmatch(typed.lower().replace(".m.", "m").replace(".m", "m").replace(" y media", ":30")):
        hour = int(found["hour"])
        if found["half"] in ("am", "pm") and 1 <= hour <= 12:
            hour = hour % 12 + (12 if found["half"] == "pm" else 0)
        if hour < 24:
            return f"{hour:02}:{found['minute'] or '00'}"
    if "T" in typed:
        with suppress(ValueError, OverflowError):
            stamp = datetime.fromisoformat(typed)
            return f"{stamp.astimezone(zone) if stamp.tzinfo else stamp:%H:%M}"
    return None
