from wansleuth.facts.remark import Remark
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.schedules import end_notifications
from wansleuth.toolkit.tool import tool


@tool("Tracer", offered=False, changes_state=True)
async def stop(context: ToolContext) -> Remark:
    """Withdraws what waits for an answer, or else the thread's notifications. The service has stopped what runs."""
    waiting = context.memory.approval or context.memory.question
    if not waiting and await end_notifications(context):
        return Remark("notify.ended")
    return Remark("approval.refused" if waiting else "stop.nothing")
