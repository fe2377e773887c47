from datetime import timedelta

from wansleuth.facts.history import TopApplications
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.toolkit.arguments import (
    Since,
    Site,
    Until,
)
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.scope import window_of
from wansleuth.toolkit.tool import tool


@tool("Tracer")
async def top_applications(
    context: ToolContext, site: Site, since: Since | None = None, until: Until | None = None
) -> TopApplications:
    """Which applications and hosts use a site's bandwidth."""
    # The statistics may be most of an hour behind.
    window = window_of(context, since, until, timedelta(hours=2))
    return await context.services.shared(Surveyor).top_applications(await context.site(site), window)
