"""What is settled before a trace starts: whether it can, on which edges, and whether it must be sampled."""

import asyncio
import re
import statistics
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from wansleuth.investigation.locator import Locator
from wansleuth.investigation.shared_reads import SharedRead
from wansleuth.investigation.slots import CannotTrace
from wansleuth.network.evidence import Gap
from wansleuth.network.inventory import Edge
from wansleuth.network.slot import Claim
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.errors import ManagerError, before

_FIRST_RELEASE = (17, 4)
_FULL_RELEASE = (17, 9)
_HUB_NAME = re.compile(r"(?<![a-z])(hub|dc|datacent(er|re))(?![a-z])", re.IGNORECASE)
_HUB_PEERS = 20
_PEERS_ASKED = 3
_CHECK_SECONDS = 5
_KEPT_SECONDS = 300


@dataclass(frozen=True)
class Plan:
    """`plain` leaves out the options, after an edge refused one."""

    claim: Claim
    edges: list[Edge]
    gaps: list[Gap]
    plain: bool = False


class Planner:
    """No check is worth failing or waiting long for: the start itself is refused if it must be."""

    def __init__(self, manager: Manager, locator: Locator, hub_sites: Collection[str]) -> None:
        self._manager, self._locator, self._hub_sites = manager, locator, hub_sites
        self._data_stream = SharedRead(manager.data_stream)
        self._reachability: dict[str, SharedRead[dict[str, bool]]] = {}
        self._hubs: dict[str, SharedRead[bool]] = {}

    async def plan(self, claim: Claim) -> Plan:
        site = claim.scope.site
        edges = (await self._locator.inventory()).sites.get(site, [])
        reachable, streaming = await asyncio.gather(self._reachable(site), self._streaming())
        if not streaming:
            raise ManagerError("data_stream_off")
        capable = [edge for edge in edges if edge.ios_xe and (edge.release or _FIRST_RELEASE) >= _FIRST_RELEASE]
        usable = [edge for edge in capable if reachable.get(edge.system_ip, edge.reachable)]
        if not usable:
            names = ", ".join(edge.name for edge in capable or edges)
            raise CannotTrace("edges_unreachable" if capable else "edges_unsupported", names or site)
        gaps = [
            Gap("edge_unreachable" if edge in capable else "edge_unsupported", edge.name)
            for edge in edges
            if edge not in usable
        ]
        gaps += [Gap("older_edge", edge.name) for edge in usable if edge.release and edge.release < _FULL_RELEASE]
        return Plan(replace(claim, sampled=not claim.scope.filtered and await self._is_hub(usable[0])), usable, gaps)

    async def _reachable(self, site: str) -> dict[str, bool]:
        read = self._reachability.setdefault(site, SharedRead(partial(self._manager.reachability, site)))
        with suppress(ManagerError):
            return await before(_CHECK_SECONDS, read.get(0))
        return {}

    async def _streaming(self) -> bool:
        # "Off" is read afresh, since it may just have been switched on.
        with suppress(ManagerError):
            for max_age in (_KEPT_SECONDS, 0):
                if await before(_CHECK_SECONDS, self._data_stream.get(max_age)) is not False:
                    return True
            return False
        return True

    def called_hub(self, edge: Edge) -> bool:
        if self._hub_sites:
            return edge.site in self._hub_sites
        return bool(_HUB_NAME.search(f"{edge.name} {edge.site_name}"))

    async def _is_hub(self, edge: Edge) -> bool:
        if self._hub_sites or self.called_hub(edge):
            return self.called_hub(edge)
        known = self._hubs.setdefault(edge.system_ip, SharedRead(partial(self._outranks_its_peers, edge.system_ip)))
        with suppress(ManagerError):
            return await before(_CHECK_SECONDS, known.get(_KEPT_SECONDS))
        return False

    async def _outranks_its_peers(self, system_ip: str) -> bool:
        """In a full mesh every branch has many peers. A hub has many more than they have."""
        peers = await self._peers(system_ip)
        if len(peers) < _HUB_PEERS:
            return False
        inventory = await self._locator.inventory()
        reachable = [peer for peer in peers if (edge := inventory.edge(peer)) is None or edge.reachable]
        # Spread over the list, whose first entries are often the other hubs.
        asked = reachable[:: -max(1, len(reachable) // _PEERS_ASKED)][:_PEERS_ASKED]
        answers = await asyncio.gather(*map(self._peers, asked), return_exceptions=True)
        counts = [len(answer) for answer in answers if isinstance(answer, list)]
        return not counts or len(peers) >= 2 * statistics.median(counts)

    async def _peers(self, system_ip: str) -> list[str]:
        """One router of each site that this one has tunnels with."""
        return list({one.site or one.peer: one.peer for one in await self._manager.bfd(system_ip)}.values())
