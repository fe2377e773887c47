from dataclasses import replace

from wansleuth.facts.status import FabricStatus, SiteStatus
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.toolkit.arguments import Color, Site
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.scope import site_and_color
from wansleuth.toolkit.tool import tool


@tool("Tracer")
async def network_status(
    context: ToolContext, site: Site | None = None, color: Color | None = None
) -> SiteStatus | FabricStatus:
    """The state now: what is down, circuits, CPU, alarms, us or the carrier. With no site, the whole fabric."""
    surveyor, (id, color) = context.services.shared(Surveyor), await site_and_color(context, site, color)
    muted = await context.services.schedules.muted_sites() if context.services.schedules else {}
    if id:
        return replace(await surveyor.site(id, color), muted_until=muted.get(id))
    fabric = await surveyor.fabric(color)
    return replace(
        fabric, problems=tuple(replace(one, muted_until=muted.get(one.site or "")) for one in fabric.problems)
    )
