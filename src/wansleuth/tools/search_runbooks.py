from wansleuth.facts.runbooks import Runbooks
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import tool


@tool("Reviewer")
async def search_runbooks(context: ToolContext, query: str | None = None) -> Runbooks:
    """General knowledge and the team's procedures."""
    if query:
        return Runbooks(context.runbooks.search(query))
    return Runbooks(context.runbooks.on(context.memory.subject) if context.memory.subject else ())
