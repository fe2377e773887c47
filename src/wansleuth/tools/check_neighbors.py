from wansleuth.facts.neighbors import Neighbors
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.toolkit.arguments import Site
from wansleuth.toolkit.context import ToolContext, Unclear
from wansleuth.toolkit.scope import site_in_question
from wansleuth.toolkit.tool import tool


@tool("Tracer")
async def check_neighbors(context: ToolContext, site: Site | None = None) -> Neighbors:
    """One site's BGP, OSPF, VRRP and control connections, and why a router lost control or never joined."""
    surveyor = context.services.shared(Surveyor)
    try:
        id = await site_in_question(context, site)
    except Unclear:
        # A router that has never joined is not in the inventory.
        if site and (newcomers := await surveyor.newcomers(site)):
            return newcomers
        raise
    return await surveyor.neighbors(id)
