"""From a tool's arguments to a sweep of the fabric: its services, what it goes without, and a person's leave."""

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.reach import Reach
from wansleuth.investigation.router_reads import or_error
from wansleuth.investigation.sweep import Sweep
from wansleuth.names.spelling import fold
from wansleuth.network.health import fits
from wansleuth.network.inventory import Edge, Inventory, network
from wansleuth.policy.reach import Service
from wansleuth.policy.removal import Removal
from wansleuth.toolkit.context import NeedsApproval, Services, ToolContext, Unclear
from wansleuth.toolkit.open_fault import open_fault
from wansleuth.vmanage import health
from wansleuth.vmanage.errors import ManagerError

MOST_ROUTERS_UNASKED = 100
_MOST_SERVICES = 50
_BY_CONFIG = ("acl_drop", "data_policy_drop", "firewall_drop", "no_route", "routing_loop")


async def new_sweep(context: ToolContext, services: Iterable[Service], removal: Removal | None = None) -> Sweep:
    """Raises NeedsApproval."""
    inventory = await context.inventory()
    if len(inventory.edges) > MOST_ROUTERS_UNASKED and not context.asking.approved:
        raise NeedsApproval("reach.approval", count=len(inventory.edges))
    inventory = await _with_todays_reachability(context, inventory)
    return Sweep(context.investigator, inventory, tuple(services), context.progress, context.asking.key, removal)


async def _with_todays_reachability(context: ToolContext, inventory: Inventory) -> Inventory:
    """The inventory may be minutes old, and a change may have taken a router down since."""
    listed = await or_error(health.reachability(context.investigator.manager))
    now = {} if isinstance(listed, ManagerError) else {device.system_ip: device.reachable for device in listed}
    edges = [replace(edge, reachable=now.get(edge.system_ip, edge.reachable)) for edge in inventory.edges.values()]
    return Inventory(edges, inventory.ports, partial=inventory.partial)


async def reach_of(context: ToolContext, services: list[Service], removal: Removal | None = None) -> Reach:
    sweep = await new_sweep(context, services, removal)
    return Reach(sweep.by_service(await sweep.run()), site_names(sweep.inventory), read_at=context.now)


async def named_reach(services: Services) -> Reach | None:
    """For work that nobody waits for. None where there are no names, or a person would have to approve."""
    context = ToolContext(services, time.time())
    try:
        named, skipped = await named_services(context, None)
        return replace(await reach_of(context, named), skipped=skipped) if named else None
    except (NeedsApproval, Unclear):
        return None


async def reach_of_the_open_fault(context: ToolContext, site: str | None = None) -> Reach | None:
    """Who shares the thread's fault, if it follows from policy or routes. With its `site`: is it only there?"""
    fault = open_fault(context.memory)
    scope = fault.scope if fault else None
    if fault is None or scope is None or site not in (None, scope.site):
        return None
    servers, port, protocol = scope.servers or tuple(filter(None, [scope.destination])), scope.port, scope.protocol
    if isinstance(fault, Diagnosis):
        cause, flow = [*fault.causes, *fault.untried][0], fault.witness
        if cause.kind not in _BY_CONFIG or cause.variant in ("sig", "implicit"):
            return None
        if flow and cause in fault.causes and network(flow.destination):
            servers, port, protocol = (flow.destination,), flow.port, flow.protocol
    if not (servers or scope.toward):
        return None
    toward = site_names(await context.inventory()).get(scope.toward or "", "")
    name = scope.name or scope.application or (servers[0].removesuffix("/32") if servers else toward)
    service = Service(name, scope.vpn, servers, port, protocol, None if servers else scope.toward)
    return replace(await reach_of(context, [service]), site=site)


def site_names(inventory: Inventory) -> dict[str, str]:
    """A site with no name of its own goes by its first router's."""
    return {site: inventory.site_name(site) or edges[0].name for site, edges in inventory.sites.items()}


async def named_services(context: ToolContext, vpn: str | None) -> tuple[list[Service], tuple[str, ...]]:
    """Those of the names file that have an IPv4 address, and the names of the others."""
    services: list[Service] = []
    skipped: list[str] = []
    for entry in context.services.resolver.team.values():
        servers = tuple(str(network(address)) for address in entry.addresses if ":" not in address)
        if servers and len(services) < _MOST_SERVICES:
            services.append(
                Service(entry.name, vpn or await vpn_of(context, servers[0]), servers, entry.port, entry.protocol)
            )
        else:
            skipped.append(entry.name)
    return services, tuple(skipped)


async def vpn_of(context: ToolContext, server: str | None, site: str | None = None) -> str:
    """The server's VPN. Of several, or for a server on the internet, the one that most sites have."""
    inventory = await context.inventory()
    sites = Counter(vpn for _, vpn in {(inventory.site_of(port.system_ip), port.vpn) for port in inventory.ports})
    own = set(inventory.vpns_at(site)) if site else set()
    if server and (address := network(server)) and (address.is_private or inventory.connected(server)):
        own = {vpn for _, vpn in await context.investigator.locator.locate(server)}
    if not (own or sites):
        raise context.unclear("reach_vpn")
    return max(sorted(own or sites), key=lambda vpn: sites[vpn])


async def removal_of(context: ToolContext, place: str, color: str | None) -> tuple[Removal, str]:
    """Of a router or a site, or of its circuit. With its name as we show it. Raises Unclear."""
    edges = await _routers_named(context, place)
    if edges and not color:
        return Removal(frozenset(edge.system_ip for edge in edges)), ", ".join(edge.name for edge in edges)
    if color and (circuit := await _circuit(context, edges, color)):
        return circuit
    raise context.unclear("reach_without", f"{place} {color or ''}".strip())


async def _routers_named(context: ToolContext, name: str) -> list[Edge]:
    """Only a whole name will do, since a loose match could take a circuit for all of its site."""
    inventory = await context.inventory()
    edges = [edge for edge in inventory.edges.values() if name.lower() in (edge.name.lower(), edge.system_ip)]
    sites = [site for site, title in site_names(inventory).items() if fold(name) in (site, fold(title))]
    return edges or (inventory.sites[sites[0]] if len(sites) == 1 else [])


async def _circuit(context: ToolContext, edges: list[Edge], asked: str) -> tuple[Removal, str] | None:
    """Raises ManagerError if the routers' tunnels cannot be read."""
    sessions = {
        edge.system_ip: await context.investigator.manager.bfd(edge.system_ip) for edge in edges if edge.reachable
    }
    colors = {one.local_color for found in sessions.values() for one in found if fits(one.local_color, asked)}
    if len(colors) != 1 or not (color := colors.pop()):
        return None
    having = {ip: found for ip, found in sessions.items() if any(one.local_color == color for one in found)}
    names = ", ".join(f"{edge.name} {color}" for edge in edges if edge.system_ip in having)
    return Removal(frozenset(having), color, having), names
