"""Reads whether a site's routing neighbors are up, for its status."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from wansleuth.investigation.reads import Reads
from wansleuth.network.neighbor import ROUTING, NeighborProtocol
from wansleuth.status.problem import Gap, Problem
from wansleuth.status.routers import Routers
from wansleuth.vmanage.client import Manager, if_supported
from wansleuth.vmanage.listing import Listing
from wansleuth.vmanage.neighbors import neighbors


@dataclass
class SiteNeighbors:
    """A release may lack a protocol's table altogether. That is no gap in the status, but leaves it `unchecked`."""

    problems: list[Problem] = field(default_factory=list)
    unchecked: list[Gap] = field(default_factory=list)


async def read_site_neighbors(manager: Manager, reads: Reads, routers: Routers, edges: Sequence[str]) -> SiteNeighbors:
    # A missing table may come as any error, and so is no sign that the Manager answers.
    found, own = SiteNeighbors(), reads.apart()

    async def read(edge: str, protocol: NeighborProtocol) -> list[Problem]:
        name = routers[edge].name
        listed = await own.get(protocol, if_supported(neighbors(manager, edge, protocol)), name)
        if not isinstance(listed, Listing):
            found.unchecked.append(Gap(protocol, "missing", name))
            return []
        down = (one for one in own.checked(protocol, listed, name) if one.up is False)
        return [
            routers.problem("neighbor_down", edge, [one.peer], detail=protocol.upper(), state=one.state) for one in down
        ]

    for problems in await asyncio.gather(*(read(edge, protocol) for edge in edges for protocol in ROUTING)):
        found.problems += problems
    reads.note(own.gaps)
    return found
