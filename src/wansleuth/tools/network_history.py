from datetime import timedelta

from wansleuth.facts.history import History
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.tools.context import ToolContext
from wansleuth.tools.scope import site_or_fabric, window_of
from wansleuth.tools.tool import tool


@tool("Tracer")
async def network_history(
    context: ToolContext, site: str | None = None, since: str | None = None, until: str | None = None
) -> History:
    """The past: outages, loss, reboots, changes. Times in ISO 8601 or as typed."""
    window = window_of(context, since, until, timedelta(hours=24))
    return await context.services.shared(Surveyor).history(await site_or_fabric(context, site), window)
