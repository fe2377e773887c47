from dataclasses import replace

from wansleuth.facts.reach import Reach
from wansleuth.investigation.locator import Unsettled
from wansleuth.policy.reach import Service
from wansleuth.toolkit.arguments import Color, Port, Protocol, Server, Site, Unlisted, Vpn
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.sweeps import named_services, reach_of, reach_of_the_open_fault, removal_of, site_names, vpn_of
from wansleuth.toolkit.tool import tool


@tool("Tracer")
async def check_reach(
    context: ToolContext,
    destination: Server | None = None,
    port: Port | None = None,
    protocol: Protocol | None = None,
    vpn: Vpn | None = None,
    without: Site | None = None,
    color: Color | None = None,
    of_the_fault: Unlisted[bool] = False,
) -> Reach:
    """Which sites can reach a server, or all named services? From config. `without` a router, or its `color`."""
    if of_the_fault and (affected := await reach_of_the_open_fault(context)):
        return affected
    number = await context.investigator.locator.vpn_named(vpn) if vpn else None
    if isinstance(number, Unsettled):
        raise context.unclear(number.problem, number.subject, number.choices)
    removal, gone = await removal_of(context, without or "", color) if without or color else (None, "")
    skipped: tuple[str, ...] = ()
    if destination:
        services = [await _service(context, destination, port, protocol, number)]
    else:
        services, skipped = await named_services(context, number)
    if without and not services:
        # With no names file, what matters most is whether the others still reach that site.
        services = [await _service(context, without, None, None, number)]
    if not services or (port and not destination):
        raise context.unclear("reach_destination")
    return replace(await reach_of(context, services, removal), without=gone, skipped=skipped)


async def _service(
    context: ToolContext, destination: str, port: int | None, protocol: str | None, vpn: str | None
) -> Service:
    end = await context.end(destination)
    servers = tuple(prefix for prefix in end.prefixes if ":" not in prefix)
    if not (end.site or servers):
        raise context.unclear("reach_ipv6" if end.prefixes else "no_address", destination)
    name = site_names(await context.inventory())[end.site] if end.site else end.name or servers[0].removesuffix("/32")
    protocol = protocol or end.protocol
    vpn = vpn or await vpn_of(context, next(iter(servers), None), end.site)
    return Service(name, vpn, servers, None if protocol == "icmp" else port or end.port, protocol, end.site)
