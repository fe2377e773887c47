from wansleuth.facts.trace import ListedTrace, TraceList
from wansleuth.tools.context import ToolContext
from wansleuth.tools.tool import tool

_MOST_TRACES = 10


@tool("Tracer")
async def list_traces(context: ToolContext, site: str | None = None) -> TraceList:
    """Old traces."""
    id = await context.site(site) if site else None
    history = await context.investigator.slots.history.get(0)
    traces = [one for one in history if id is None or (one.scope and one.scope.site == id)][:_MOST_TRACES]
    return TraceList(
        tuple(ListedTrace(one.id, one.name, one.state, one.entry_time / 1000, one.scope) for one in traces)
    )
