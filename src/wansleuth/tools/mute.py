from datetime import datetime

from wansleuth.facts.remark import Remark
from wansleuth.names.moments import TimeError, read_stamp
from wansleuth.names.time_entities import lengths_in
from wansleuth.toolkit import schedules
from wansleuth.toolkit.arguments import Deadline, Site
from wansleuth.toolkit.context import NeedsApproval, ToolContext
from wansleuth.toolkit.tool import Found, tool


@tool("Tracer", changes_state=True)
async def mute(context: ToolContext, site: Site, until: Deadline | None = None) -> Found:
    """Hold back a site's alarms during maintenance, for 24 hours at most."""
    if not schedules.has_service(context):
        return schedules.NEEDS_SERVICE
    id, end = await context.site(site), _end_of(context, until)
    if end - context.now > schedules.LONGEST_SECONDS:
        return Remark("mute.too_long")
    name = await schedules.site_name(context, id)
    if not (context.asking.commanded or context.asking.approved):
        when = f"{datetime.fromtimestamp(end, context.zone):%Y-%m-%d %H:%M %Z}"
        raise NeedsApproval("mute.confirm", site=id, name=name, until=when)
    return await schedules.add(context, schedules.new_schedule(context, "mute", id, end, site=id, site_name=name))


def _end_of(context: ToolContext, until: str | None) -> float:
    """A model may pass on what was typed, such as "2 hours" or "18:00", in place of a date and a time."""
    if until is None:
        raise context.unclear("mute_how_long")
    try:
        end = read_stamp(until, context.zone).timestamp()
    except TimeError:
        now = datetime.fromtimestamp(context.now, context.zone)
        lengths = (length for text in (until, f"until {until}") for length in lengths_in(text, now))
        end = next((length.window[1] for length in lengths if length.window), 0)
    if end <= context.now:
        raise context.unclear("mute_until", until)
    return end
