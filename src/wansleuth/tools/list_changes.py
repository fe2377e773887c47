from datetime import timedelta

from wansleuth.facts.config_changes import ConfigChanges
from wansleuth.facts.history import Changes
from wansleuth.investigation.recent_changes import recent_changes
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.investigation.timelines import open_ended
from wansleuth.status.routers import Routers
from wansleuth.status.timeline import change_entries
from wansleuth.toolkit.arguments import Since, Site, Until
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.scope import site_or_fabric, window_of
from wansleuth.toolkit.tool import tool
from wansleuth.vmanage import logs

_MOST_ROWS = 10


@tool("Tracer", "Reviewer")
async def list_changes(
    context: ToolContext, site: Site | None = None, since: Since | None = None, until: Until | None = None
) -> Changes | list[Changes | ConfigChanges]:
    """Configuration and policy changes, by default of the last 24 hours."""
    window = window_of(context, since, until, timedelta(hours=24))
    id, routers = await site_or_fabric(context, site), Routers(await context.inventory())
    found = await logs.changes(context.investigator.manager, open_ended(window))
    reads = context.services.shared(Surveyor).reads()
    changes = change_entries(reads.checked("audit", found), routers, id)
    listed = Changes(
        site=id,
        site_name=routers.site_name(id or ""),
        changes=tuple(changes[:_MOST_ROWS]),
        more=max(len(changes) - _MOST_ROWS, 0),
        since=window.since if since or until else None,
        until=window.until if since or until else None,
        gaps=reads.gaps,
    )
    lines = await recent_changes(context.investigator.manager, routers.inventory, id, window)
    return [listed, lines] if lines.changes or (lines.unread and listed.changes) else listed
