from wansleuth.facts.remark import Remark
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import tool


@tool("Tracer", offered=False, changes_state=True)
async def stop(context: ToolContext) -> Remark:
    """Withdraws a request that waits for an answer. What is running, the service has stopped before it gets here."""
    waiting = context.memory.approval or context.memory.question
    return Remark("approval.refused" if waiting else "stop.nothing")
