from wansleuth.facts.sites import AddressLocation
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.toolkit.arguments import (
    Host,
)
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import tool

_MOST_PLACES = 10


@tool("Tracer")
async def locate_address(context: ToolContext, address: Host) -> AddressLocation:
    """The site and VPN that hold an IP address or prefix, and a host's port and MAC."""
    end, inventory = await context.end(address), await context.inventory()
    if end.site:
        found = [(end.site, vpn) for vpn in inventory.vpns_at(end.site) or [""]]
    else:
        found = [place for prefix in end.prefixes[:2] for place in await context.investigator.locator.locate(prefix)]
    places = list(dict.fromkeys(found))[:_MOST_PLACES]
    sightings = await context.services.shared(Surveyor).host(end.prefixes[0], places) if len(end.prefixes) == 1 else ()
    return AddressLocation(address.removesuffix("/32"), context.places(places), sightings)
