from wansleuth.facts.remark import Remark
from wansleuth.toolkit import schedules
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import tool


@tool("Tracer", offered=False, changes_state=True)
async def stop(context: ToolContext) -> Remark:
    """Withdraws what waits for an answer, or else the thread's one notification. The service has stopped what runs."""
    if context.memory.approval or context.memory.question:
        return Remark("approval.refused")
    waiting = await schedules.notifications(context)
    if waiting[1:]:
        return Remark("notify.several", schedules.sites_of(waiting))
    return await schedules.end_notifications(context, waiting) if waiting else Remark("stop.nothing")
