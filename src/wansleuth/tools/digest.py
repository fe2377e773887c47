from dataclasses import replace

from wansleuth.facts.remark import Remark
from wansleuth.toolkit import schedules
from wansleuth.toolkit.arguments import Unlisted
from wansleuth.toolkit.context import NeedsApproval, ToolContext
from wansleuth.toolkit.digests import read_digest
from wansleuth.toolkit.tool import Found, tool


@tool("Tracer", changes_state=True)
async def digest(context: ToolContext, at: str, rest: Unlisted[str] = "") -> Found:
    """A summary of the night. `at` is HH:MM for every day in this room, "now" or "off"."""
    at, earlier = f"{at} {rest}".strip(), None
    if schedules.has_service(context):
        earlier = await schedules.store_of(context).get(f"digest {schedules.address_of(context).room}")
    if at.lower() == "now":
        return await read_digest(context.services, earlier, context.now)
    if not schedules.has_service(context):
        return schedules.NEEDS_SERVICE
    if at.lower() == "off":
        if earlier and not context.asking.is_a_persons_word:
            raise NeedsApproval("digest.confirm_end")
        if earlier:
            await schedules.store_of(context).remove(earlier.id)
        return Remark("digest.off" if earlier else "digest.none")
    if (clock := schedules.clock_of(at, context.zone)) is None:
        raise context.unclear("digest_at", at)
    due_at = schedules.next_time(clock, context.now, context.zone)
    schedule = schedules.new_schedule(context, "digest", schedules.address_of(context).room, due_at, clock=clock)
    if earlier:
        schedule = replace(schedule, covered_until=earlier.covered_until, reachable=earlier.reachable)
    return await schedules.add(context, schedule)
