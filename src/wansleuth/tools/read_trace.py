from wansleuth.facts.fact import Fact
from wansleuth.facts.remark import Remark
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.diagnoses import trace_result
from wansleuth.toolkit.tool import tool


@tool("Tracer")
async def read_trace(context: ToolContext, trace_id: int | None = None) -> Fact:
    """Diagnose an earlier trace by its id."""
    investigator = context.investigator
    if trace_id is None:
        newest = next(iter(await investigator.slots.history.get(0)), None)
        if newest is None:
            return Remark("lookup.no_traces")
        trace_id = newest.id
    return trace_result(await investigator.read(await investigator.find(trace_id)), context.runbooks)
