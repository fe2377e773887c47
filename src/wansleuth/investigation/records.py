"""The Manager's records and the routers' live state, as status and history read them."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from wansleuth.facts.status import Share
from wansleuth.investigation.cached import Cached
from wansleuth.investigation.reads import Reads
from wansleuth.network.alarm import Alarm, still_open
from wansleuth.network.health import Tunnel
from wansleuth.network.history import Load, Sample, Window
from wansleuth.network.inventory import Inventory
from wansleuth.network.overlay import BfdSession, TunnelQuality
from wansleuth.status.load import Port
from wansleuth.status.problem import Gap
from wansleuth.status.routers import Routers
from wansleuth.status.tunnels import fastest, symptom
from wansleuth.vmanage import health, logs, statistics
from wansleuth.vmanage.client import Manager, if_supported

# Up to this size one read has the whole fabric's health, and so that of a site's peers too.
_SMALL_FABRIC = 500
_MOST_SUSPECTS = 20
_MANY_TUNNELS = 400
_MOST_SHARES = 5


@dataclass
class Live:
    """What one router says of its tunnels. `sources` has the color of each of their local addresses."""

    tunnels: list[Tunnel] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)


def shareable_seconds(inventory: Inventory) -> float:
    """How old a fabric-wide read may be. A small fabric is cheap to read anew, and a large one is not."""
    return min(len(inventory.edges) // 200, 15)


class Records:
    """Those who ask at about the same time share the reads of the whole fabric."""

    def __init__(self, manager: Manager, seconds: float) -> None:
        """A shared read is given up after `seconds`, so that one that hangs does not hold up later askers."""
        self.manager, self._seconds = manager, seconds
        self._peers: dict[str, Cached[Live]] = {}
        self._health = Cached(lambda: asyncio.wait_for(health.health(manager), seconds))
        self._alarms = Cached(lambda: asyncio.wait_for(logs.active_alarms(manager), seconds))

    async def routers(self, reads: Reads, inventory: Inventory, site: str | None) -> Routers:
        only = site if len(inventory.edges) > _SMALL_FABRIC else None
        read = health.health(self.manager, only) if only else self._health.get(shareable_seconds(inventory))
        devices = await reads.listed("health", read, needed=True)
        if not devices:
            return Routers(inventory, await reads.get(None, health.reachability(self.manager, only)) or ())
        routers = Routers(inventory, devices)
        if absent := [edge for edge in routers.edges(site) if edge not in routers.health]:
            reads.note([Gap("health", "partial", some(routers[edge].name for edge in absent))])
            return Routers(
                inventory, [*(await reads.get(None, health.reachability(self.manager, only)) or ()), *devices]
            )
        return routers

    async def active_alarms(self, reads: Reads, inventory: Inventory) -> list[Alarm]:
        return await reads.listed("alarms", self._alarms.get(shareable_seconds(inventory)))

    async def open_alarms(self, reads: Reads, inventory: Inventory) -> list[Alarm]:
        return still_open(await self.active_alarms(reads, inventory))

    async def live(self, reads: Reads, edge: str, name: str = "") -> Live:
        """BFD has the state of each tunnel, and the app-route statistics its figures."""
        sessions, quality = await asyncio.gather(
            reads.get("sessions", self.manager.bfd(edge), name, needed=True), self.quality(reads, edge, name)
        )
        if not sessions:
            return quality
        figures = {(one.near, one.far): one for one in quality.tunnels}
        states = (Tunnel(edge, one.local_color or "", one.peer, one.remote_color or "", one.up) for one in sessions)
        tunnels = [replace(figures.get((one.near, one.far), one), up=True) if one.up else one for one in states]
        return Live(tunnels, quality.sources | _sources(sessions))

    async def peer(self, reads: Reads, edge: str, inventory: Inventory) -> Live:
        """A hub is every spoke's peer, so this read is shared too. It only makes an answer surer, and leaves no gap."""
        age = shareable_seconds(inventory)
        self._peers = {key: one for key, one in self._peers.items() if one.latest is None or one.age <= age}
        shared = self._peers.setdefault(edge, Cached(lambda: self.live(Reads(self._seconds), edge)))
        return await reads.get(None, shared.get(age)) or Live()

    async def quality(self, reads: Reads, edge: str, name: str = "") -> Live:
        """Without BFD, a tunnel that loses everything counts as down."""
        found = await reads.get("quality", self.manager.quality(edge), name, needed=True) or ()
        tunnels = [
            Tunnel(
                *(edge, one.local_color or "", one.peer, one.remote_color or ""),
                *((one.loss or 0) < 100, one.loss, one.latency_ms, one.jitter_ms),
            )
            for one in found
        ]
        return Live(tunnels, _sources(found))

    async def ports(self, reads: Reads, edge: str, name: str, live: Live) -> tuple[list[Load], dict[Port, str]]:
        """The WAN ports' load now, and their colors. Without them, load is told by interface."""
        ports = await reads.get("ports", health.wan_ports(self.manager, edge, live.sources), name, needed=True) or []
        return [load for load, _ in ports], {(edge, load.interface): color for load, color in ports if color}

    async def samples(self, routers: Routers, edges: Sequence[str], window: Window) -> list[Sample]:
        return await statistics.tunnel_samples(self.manager, edges, window, _sessions(routers, edges))

    async def peer_samples(self, routers: Routers, peers: Sequence[str], window: Window) -> list[Sample]:
        """Of a peer with many tunnels, the circuits' averages say enough."""
        count = _sessions(routers, peers)
        return await statistics.tunnel_samples(self.manager, peers, window, count, by_circuit=count > _MANY_TUNNELS)

    async def fabric_samples(self, routers: Routers, window: Window) -> list[Sample]:
        """Every tunnel's, where they are few. Otherwise each circuit's average, and the detail of the worst routers."""
        count = _sessions(routers, routers.edges())
        if count <= statistics.MOST_TUNNELS:
            return await statistics.tunnel_samples(self.manager, (), window, count)
        averages = await statistics.circuit_averages(self.manager, window)
        tunnels = sorted((sample.tunnel for sample in averages), key=lambda tunnel: -(tunnel.loss or 0))
        best = fastest(tunnels)
        worst = dict.fromkeys(tunnel.edge for tunnel in tunnels if tunnel.loss or symptom(tunnel, best))
        suspects = list(worst)[:_MOST_SUSPECTS]
        return averages + (await self.samples(routers, suspects, window) if suspects else [])

    async def applications(self, edges: Sequence[str], window: Window, *, insist: bool = False) -> tuple[Share, ...]:
        """Only grouping by family is documented, so it stands in on a failure, and to `insist` on no rows too."""
        found = await if_supported(statistics.usage(self.manager, edges, window, "application"))
        if found is None or (insist and not found):
            found = await statistics.usage(self.manager, edges, window, "family")
        return _shares(found)

    async def talkers(self, edges: Sequence[str], window: Window) -> tuple[Share, ...]:
        return _shares(await statistics.usage(self.manager, edges, window, "source_ip"))


def _sources(rows: Iterable[BfdSession | TunnelQuality]) -> dict[str, str]:
    """A color with no known address stands under its own name, as a port's description may still name it."""
    return {row.source or row.local_color: row.local_color for row in rows if row.local_color}


def _sessions(routers: Routers, edges: Iterable[str]) -> int:
    """Where the Manager does not say, as many as a full mesh over two colors has."""
    counts = (routers[edge].sessions for edge in edges)
    return sum(2 * len(routers.inventory.edges) if count is None else count for count in counts)


def _shares(octets: Counter[str]) -> tuple[Share, ...]:
    top, total = octets.most_common(_MOST_SHARES), octets.total()
    return tuple(Share(name, round(100 * count / total, 1), round(count / 1e6, 1)) for name, count in top)


def some(names: Iterable[str]) -> str:
    """The first few, and how many more there are."""
    listed = list(names)
    return ", ".join(listed[:3]) + (f" +{len(listed) - 3}" if len(listed) > 3 else "")
