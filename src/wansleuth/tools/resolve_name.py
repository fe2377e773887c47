from contextlib import suppress
from typing import Literal

from wansleuth.facts.names import Located, Name
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.network.inventory import network
from wansleuth.toolkit.arguments import (
    Host,
)
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import tool
from wansleuth.vmanage.errors import ManagerError

# Placing an address outside the connected subnets costs calls to routers.
_MOST_ADDRESSES = 4


@tool("Tracer")
async def resolve_name(context: ToolContext, name: Host) -> Name:
    """Where a host name, URL, application or address is, with its port and MAC. Other tools take names directly."""
    with suppress(ManagerError):
        if not network(name) and await context.is_site(name):
            return await _site(context, name)
    found = await context.resolve(name)
    if found.question:
        raise context.unclear(*found.question)
    located = [Located(address) for address in found.addresses[:_MOST_ADDRESSES]]
    with suppress(ManagerError):
        await context.inventory()
        for at, one in enumerate(located):
            places = await context.investigator.locator.locate(one.address)
            sightings = await context.services.shared(Surveyor).host(one.address, places)
            located[at] = Located(one.address, context.places(places[:_MOST_ADDRESSES]), sightings)
    outcome: Literal["found", "application"] = "found" if located else "application"
    return Name(found.name, outcome, tuple(located), len(found.addresses), found.port, found.protocol, found.source)


async def _site(context: ToolContext, name: str) -> Name:
    site, inventory = await context.site(name), await context.inventory()
    ports = [port for edge in inventory.sites[site] for port in inventory.ports_of(edge.system_ip)]
    lans = list(dict.fromkeys((port.prefix or port.address, port.vpn) for port in ports))
    located = (Located(lan, context.places([(site, vpn)])) for lan, vpn in lans[:_MOST_ADDRESSES])
    return Name(name, "site", tuple(located), len(lans))
