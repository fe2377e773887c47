from wansleuth.facts.sites import SiteList
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import tool


@tool("Tracer")
async def list_sites(context: ToolContext) -> SiteList:
    """All sites, with their ids, names and VPNs."""
    inventory = await context.inventory()
    every = ((site, ", ".join(inventory.vpns_at(site))) for site in inventory.sites)
    return SiteList(len(inventory.sites), context.places(every))
