from datetime import timedelta

from wansleuth.facts.history import History
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.toolkit.arguments import (
    Since,
    Site,
    Until,
)
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.scope import site_or_fabric, window_of
from wansleuth.toolkit.tool import tool


@tool("Tracer")
async def network_history(
    context: ToolContext, site: Site | None = None, since: Since | None = None, until: Until | None = None
) -> History:
    """What happened at a past time: outages, loss, reboots, changes. With no site, the whole fabric."""
    window = window_of(context, since, until, timedelta(hours=24))
    return await context.services.shared(Surveyor).history(await site_or_fabric(context, site), window)
