from wansleuth.facts.sites import SiteList
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import tool

_MOST_SITES = 20


@tool("Tracer")
async def list_sites(context: ToolContext) -> SiteList:
    """All sites, with their ids, names and VPNs."""
    inventory = await context.inventory()
    first = ((site, ", ".join(inventory.vpns_at(site))) for site in list(inventory.sites)[:_MOST_SITES])
    return SiteList(len(inventory.sites), context.places(first))
