from wansleuth.facts.remark import Remark
from wansleuth.facts.schedules import Scheduled, ScheduleList
from wansleuth.toolkit import schedules
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import tool


@tool("Tracer")
async def list_schedules(context: ToolContext) -> ScheduleList | Remark:
    """This room's notifications and digest, and all mutes."""
    if not schedules.has_service(context):
        return schedules.NEEDS_SERVICE
    room = schedules.address_of(context).room
    # A mute silences the alert room, whichever room it came from.
    found = [
        one
        for one in await schedules.store_of(context).all()
        if (one.due_at > context.now if one.kind == "mute" else one.address.room == room)
    ]
    return ScheduleList(tuple(map(Scheduled.of, sorted(found, key=lambda one: one.kind))))
