import time

from wansleuth.facts.tunnels import RouterTunnels, TunnelRow, Tunnels
from wansleuth.investigation.records import MOST_ROUTERS
from wansleuth.investigation.site_survey import RECENT_SECONDS
from wansleuth.investigation.site_tunnels import read_tunnels
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.network.health import Tunnel, fits
from wansleuth.network.history import Window
from wansleuth.status.problem import State
from wansleuth.status.routers import Routers
from wansleuth.status.tunnels import fastest, symptoms
from wansleuth.toolkit.arguments import Color, Site
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.scope import site_in_question
from wansleuth.toolkit.tool import tool

_MOST_ROWS = 10


@tool("Tracer")
async def check_tunnels(context: ToolContext, site: Site | None = None, color: Color | None = None) -> Tunnels:
    """A site's SD-WAN tunnels peer by peer, with loss and latency. For SIG tunnels use list_interfaces."""
    id, surveyor = await site_in_question(context, site), context.services.shared(Surveyor)
    reads, now = surveyor.reads(), time.time()
    routers = await surveyor.records.routers(reads.apart(), await context.inventory(), id)
    named_first = sorted(routers.edges(id), key=lambda edge: routers[edge].name.lower() != (site or "").lower())
    edges = named_first[:MOST_ROUTERS]
    asked = [edge for edge in edges if routers[edge].reachable]
    every = (await read_tunnels(surveyor.records, reads, routers, id, asked, Window(now - RECENT_SECONDS, now))).own
    reads.require_an_answer()
    carriers = routers.inventory.circuits
    wanted = [one for one in every if fits(one.color, color, carriers.of(*one.near).carrier)]
    found = tuple(_of_router(edge, every, wanted, routers, max(_MOST_ROWS // len(edges), 4)) for edge in edges)
    whole = not reads.gaps and len(edges) == len(named_first)
    state = _state(wanted, len(asked) == len(edges), whole)
    return Tunnels(id, color, found, reads.gaps, state)


def _of_router(edge: str, every: list[Tunnel], wanted: list[Tunnel], routers: Routers, most: int) -> RouterTunnels:
    own = [tunnel for tunnel in every if tunnel.edge == edge]
    tunnels = [tunnel for tunnel in wanted if tunnel.edge == edge]
    tunnels.sort(key=lambda tunnel: (tunnel.up, -(tunnel.loss or 0), -(tunnel.latency_ms or 0)))
    rows = tuple(
        TunnelRow(routers[one.peer].name, one.color, one.far[1], one.up, one.loss, one.latency_ms, one.jitter_ms)
        for one in tunnels[:most]
    )
    colors, up = tuple(sorted({tunnel.color for tunnel in own})), sum(one.up for one in tunnels)
    return RouterTunnels(routers[edge].name, routers[edge].reachable, bool(own), up, len(tunnels), colors, rows)


def _state(tunnels: list[Tunnel], reachable: bool, whole: bool) -> State:
    """It is about the tunnels alone, whichever end is to blame for them."""
    best = fastest(tunnels)
    if tunnels and not any(one.up for one in tunnels):
        return "fault"
    if not reachable or any(symptoms(one, best) for one in tunnels):
        return "degraded"
    return "healthy" if whole and any(one.loss is not None for one in tunnels) else "inconclusive"
