import asyncio

from wansleuth.facts.tunnels import RouterTunnels, TunnelRow, Tunnels
from wansleuth.investigation.site_survey import MOST_ROUTERS
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.network.health import fits
from wansleuth.status.routers import Routers
from wansleuth.toolkit.arguments import (
    Color,
    Site,
)
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.scope import site_in_question
from wansleuth.toolkit.tool import tool
from wansleuth.vmanage import health

_MOST_ROWS = 10


@tool("Tracer")
async def check_tunnels(context: ToolContext, site: Site | None = None, color: Color | None = None) -> Tunnels:
    """A site's SD-WAN tunnels peer by peer, with loss and latency."""
    id, surveyor = await site_in_question(context, site), context.services.shared(Surveyor)
    reads = surveyor.reads()
    listed = await reads.get(None, health.reachability(context.investigator.manager, id))
    routers = Routers(await context.inventory(), listed or ())
    edges = sorted(routers.edges(id), key=lambda edge: routers[edge].name.lower() != (site or "").lower())[
        :MOST_ROUTERS
    ]

    async def of_router(edge: str) -> RouterTunnels:
        device = routers[edge]
        if not device.reachable:
            return RouterTunnels(device.name, reachable=False, read=False)
        every = (await surveyor.records.live(reads, edge, device.name)).tunnels
        tunnels = [tunnel for tunnel in every if fits(tunnel.color, color)]
        tunnels.sort(key=lambda tunnel: (tunnel.up, -(tunnel.loss or 0), -(tunnel.latency_ms or 0)))
        rows = tuple(
            TunnelRow(routers[one.peer].name, one.color, one.far[1], one.up, one.loss, one.latency_ms, one.jitter_ms)
            for one in tunnels[: max(_MOST_ROWS // len(edges), 4)]
        )
        colors = tuple(sorted({tunnel.color for tunnel in every}))
        return RouterTunnels(device.name, True, bool(every), sum(one.up for one in tunnels), len(tunnels), colors, rows)

    found = await asyncio.gather(*map(of_router, edges))
    reads.require_an_answer()
    return Tunnels(id, color, tuple(found), reads.gaps)
