from wansleuth.facts.trace import ListedTrace, TraceList
from wansleuth.toolkit.arguments import (
    Site,
)
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import tool

_MOST_TRACES = 10


@tool("Tracer")
async def list_traces(context: ToolContext, site: Site | None = None) -> TraceList:
    """Earlier traces on the Manager, whoever started them."""
    id = await context.site(site) if site else None
    history = await context.investigator.slots.history.get(0)
    traces = [one for one in history if id is None or (one.scope and one.scope.site == id)][:_MOST_TRACES]
    return TraceList(
        tuple(ListedTrace(one.id, one.name, one.state, one.entry_time / 1000, one.scope) for one in traces)
    )
