import re
from datetime import datetime

from wansleuth.facts.remark import Remark
from wansleuth.names.moments import TimeError, read_stamp
from wansleuth.names.time_entities import lengths_in
from wansleuth.toolkit import schedules
from wansleuth.toolkit.arguments import Deadline, Site, Unlisted
from wansleuth.toolkit.context import NeedsApproval, ToolContext
from wansleuth.toolkit.tool import Found, tool

_MINUTE = 60
_NARROWING = re.compile(
    r"\b(?:only|just|except|but|from|starting|s[oó]lo|excepto|menos|salvo|desde|partir)\b", re.IGNORECASE
)
_TIME_OF_DAY = re.compile(r"\d{1,2}:\d\d(?: ?[ap]m)?", re.IGNORECASE)


@tool("Tracer", changes_state=True)
async def mute(
    context: ToolContext,
    site: Site | None = None,
    until: Deadline | None = None,
    reason: str = "",
    rest: Unlisted[str] = "",
) -> Found:
    """Hold back a site's alarms during maintenance, for 24 hours at most."""
    if not schedules.has_service(context):
        return schedules.NEEDS_SERVICE
    id, end = await context.site(site), _end_of(context, until or rest)
    if end - context.now > schedules.LONGEST_SECONDS:
        return Remark("mute.too_long")
    name = await schedules.site_name(context, id)
    if not context.asking.is_a_persons_word or (_is_doubtful(context, id, end, reason) and not context.asking.approved):
        when = f"{datetime.fromtimestamp(end, context.zone):%Y-%m-%d %H:%M %Z}"
        raise NeedsApproval("mute.confirm", site=id, name=name, until=when)
    return await schedules.add(
        context, schedules.new_schedule(context, "mute", id, end, site=id, site_name=name, reason=reason)
    )


def _is_doubtful(context: ToolContext, site: str, end: float, reason: str) -> bool:
    """What follows the end may be meant to narrow the mute, and the end may be a time of day that has just passed."""
    named = context.services.spotter(context.now).entities(reason)
    narrows = any(one.kind in ("color", "time", "length") or set(one.sites) - {site} for one in named)
    just_passed = _MINUTE < context.now + schedules.LONGEST_SECONDS - end < 60 * _MINUTE
    return narrows or bool(_NARROWING.search(reason)) or just_passed


def _end_of(context: ToolContext, until: str) -> float:
    """It may be a date and a time, a time of day, or a length such as "1h30m". Anything more is refused whole."""
    if not until:
        raise context.unclear("mute_how_long")
    try:
        end = read_stamp(until, context.zone).timestamp()
    except TimeError:
        end = _typed_end(until, datetime.fromtimestamp(context.now, context.zone))
    if not end:
        raise context.unclear("mute_until", until)
    if end <= context.now:
        raise context.unclear("mute_how_long")
    return end


def _typed_end(typed: str, now: datetime) -> float:
    until_then = [f"until {typed}"] if _TIME_OF_DAY.fullmatch(typed) else []
    for text in (typed, *until_then):
        lengths = list(lengths_in(text, now))
        left = "".join(char for at, char in enumerate(text) if not any(one.start <= at < one.end for one in lengths))
        if lengths and left.lower().split() in ([], ["and"], ["y"]):
            return now.timestamp() + sum(one.window[1] - one.window[0] for one in lengths if one.window)
    return 0
