from dataclasses import replace

from wansleuth.facts.neighbors import Neighbors
from wansleuth.facts.status import FabricStatus, SiteStatus
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.network.circuit_book import COLORS
from wansleuth.network.health import fits
from wansleuth.toolkit.arguments import Color, Site
from wansleuth.toolkit.context import ToolContext, Unclear
from wansleuth.toolkit.scope import site_and_color
from wansleuth.toolkit.tool import tool


@tool("Tracer")
async def network_status(
    context: ToolContext, site: Site | None = None, color: Color | None = None
) -> SiteStatus | FabricStatus | Neighbors:
    """The state now: what is down, circuits, CPU, alarms, us or the carrier. With no site, the whole fabric."""
    surveyor = context.services.shared(Surveyor)
    # A router that has never joined is not in the inventory, so its name passes for an unknown site or color.
    try:
        id, color = await site_and_color(context, site, color)
    except Unclear:
        if site and (newcomers := await surveyor.newcomers(site)):
            return newcomers
        raise
    is_known = any(fits(one, color) for one in COLORS) or (await context.inventory()).circuits.has_carrier(color or "")
    if color and not (id or is_known) and (newcomers := await surveyor.newcomers(color)):
        return newcomers
    muted = await context.services.schedules.muted_sites() if context.services.schedules else {}
    if id:
        return replace(await surveyor.site(id, color), muted_until=muted.get(id))
    fabric = await surveyor.fabric(color)
    return replace(
        fabric, problems=tuple(replace(one, muted_until=muted.get(one.site or "")) for one in fabric.problems)
    )
