from wansleuth.facts.history import Changes
from wansleuth.status.routers import Routers
from wansleuth.status.timeline import change_entries
from wansleuth.toolkit.arguments import (
    Site,
)
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.scope import site_or_fabric
from wansleuth.toolkit.tool import tool

_MOST_ROWS = 10


@tool("Tracer", "Reviewer")
async def list_changes(context: ToolContext, site: Site | None = None) -> Changes:
    """Configuration changes of the last 24 hours."""
    id, routers = await site_or_fabric(context, site), Routers(await context.inventory())
    changes = change_entries(await context.investigator.manager.changes(), routers, id)
    return Changes(id, routers.site_name(id or ""), tuple(changes[:_MOST_ROWS]), max(len(changes) - _MOST_ROWS, 0))
