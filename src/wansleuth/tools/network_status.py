from wansleuth.facts.status import FabricStatus, SiteStatus
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.tools.context import ToolContext
from wansleuth.tools.scope import site_or_fabric
from wansleuth.tools.tool import tool


@tool("Tracer")
async def network_status(
    context: ToolContext, site: str | None = None, color: str | None = None
) -> SiteStatus | FabricStatus:
    """Now: what is down, circuits, CPU, alarms, us or the carrier. No site: all."""
    surveyor, id = context.services.shared(Surveyor), await site_or_fabric(context, site)
    return await (surveyor.site(id, color) if id else surveyor.fabric(color))
