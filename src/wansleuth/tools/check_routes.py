from contextlib import suppress

from wansleuth.facts.routes import RouteRow, Routes
from wansleuth.network.inventory import within
from wansleuth.toolkit.arguments import (
    Host,
    Site,
    Vpn,
)
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import tool
from wansleuth.vmanage.errors import ManagerError

_MOST_ROWS = 10


@tool("Tracer")
async def check_routes(
    context: ToolContext, site: Site | None = None, address: Host | None = None, vpn: Vpn | None = None
) -> Routes:
    """A site's routes, or those to one address."""
    id, inventory, manager = await context.site(site), await context.inventory(), context.investigator.manager
    vpn = vpn and vpn.rpartition(" ")[2]
    if vpn and not vpn.isdecimal() and vpn not in inventory.vpns_at(id):
        raise context.unclear("vpn", vpn)
    router = min(inventory.sites[id], key=lambda edge: (edge.name.lower() != (site or "").lower(), not edge.reachable))
    end = await context.end(address) if address else None
    wanted = next(iter(end.prefixes), None) if end else None
    routes = list(await manager.omp_routes(router.system_ip))
    with suppress(ManagerError):
        routes += await manager.local_routes(router.system_ip)
    routes = [
        route
        for route in routes
        if vpn in (None, route.vpn)
        and (not wanted or within(wanted, route.prefix))
        and (not (end and end.site) or end.site == (route.site or inventory.site_of(route.originator)))
    ]
    routes.sort(key=lambda route: (not route.installed, -int(route.prefix.partition("/")[2] or 0) if wanted else 0))
    rows = [
        RouteRow(one.prefix, one.vpn, inventory.name_of(one.originator), one.color, one.installed) for one in routes
    ]
    installed, asked = sum(row.installed for row in rows), wanted.removesuffix("/32") if wanted else address
    return Routes(id, router.name, asked, vpn, installed, len(rows) - installed, tuple(rows[:_MOST_ROWS]))
