from datetime import timedelta

from wansleuth.facts.ranking import CircuitRanking
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.status.ranking import By
from wansleuth.toolkit.arguments import Color, Since, Site, Until
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.scope import site_and_color, window_of
from wansleuth.toolkit.tool import tool


@tool("Tracer")
async def rank_circuits(
    context: ToolContext,
    by: By,
    site: Site | None = None,
    color: Color | None = None,
    since: Since | None = None,
    until: Until | None = None,
) -> CircuitRanking:
    """Circuits over up to 31 days, 7 by default: upgrades needed, availability, how often one dropped."""
    window = window_of(context, since, until, timedelta(days=7))
    id, color = await site_and_color(context, site, color)
    return await context.services.shared(Surveyor).rank(by, id, window, color)
