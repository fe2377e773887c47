from datetime import timedelta

from wansleuth.facts.history import History
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.toolkit.arguments import Color, Since, Site, Until
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.scope import site_and_color, window_of
from wansleuth.toolkit.tool import tool


@tool("Tracer")
async def network_history(
    context: ToolContext,
    site: Site | None = None,
    since: Since | None = None,
    until: Until | None = None,
    color: Color | None = None,
) -> History:
    """What happened at a past time: outages, loss, reboots, changes. With no site, the whole fabric."""
    window = window_of(context, since, until, timedelta(hours=24))
    id, color = await site_and_color(context, site, color)
    return await context.services.shared(Surveyor).history(id, window, color)
