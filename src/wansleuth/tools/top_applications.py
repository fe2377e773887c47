from datetime import timedelta

from wansleuth.facts.history import TopApplications
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.tools.context import ToolContext
from wansleuth.tools.scope import window_of
from wansleuth.tools.tool import tool


@tool("Tracer")
async def top_applications(
    context: ToolContext, site: str, since: str | None = None, until: str | None = None
) -> TopApplications:
    """What and who uses a site's bandwidth."""
    # The statistics may be most of an hour behind.
    window = window_of(context, since, until, timedelta(hours=2))
    return await context.services.shared(Surveyor).top_applications(await context.site(site), window)
