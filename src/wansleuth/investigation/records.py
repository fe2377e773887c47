"""The Manager's records and the routers' live state, as status and history read them."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from wansleuth.bulk import in_bulk
from wansleuth.facts.status import Share
from wansleuth.investigation.reads import Reads, some
from wansleuth.investigation.shared_reads import SharedReads
from wansleuth.network.alarm import Alarm, still_open
from wansleuth.network.health import Health, Tunnel
from wansleuth.network.history import Sample, Window
from wansleuth.network.interface import Interface, SigTunnel
from wansleuth.network.inventory import Edge, Inventory
from wansleuth.network.overlay import BfdSession, TunnelQuality
from wansleuth.status.ends import both_ends
from wansleuth.status.problem import Gap, Read
from wansleuth.status.routers import Routers
from wansleuth.status.tunnels import fastest, symptoms
from wansleuth.vmanage import health, logs, neighbors, statistics
from wansleuth.vmanage.client import Manager, if_supported

# Up to this size one read has the whole fabric's health, and so that of a site's peers too.
_SMALL_FABRIC = 500
MOST_ROUTERS = 4
_MOST_SUSPECTS = 20
_MANY_TUNNELS = 400
_MOST_SHARES = 5
_STORED_SECONDS = 30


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

    def __init__(self, manager: Manager, called_hub: Callable[[Edge], bool]) -> None:
        self.manager, self._called_hub = manager, called_hub
        self._shared = SharedReads()

    def known_routers(self, inventory: Inventory, devices: Iterable[Health] = ()) -> Routers:
        return Routers(inventory, devices, self._called_hub)

    async def routers(self, reads: Reads, inventory: Inventory, site: str | None) -> Routers:
        only = site if len(inventory.edges) > _SMALL_FABRIC else None
        age = 0 if only else shareable_seconds(inventory)
        read = self._shared.get(("health", only), partial(health.health, self.manager, only), age, _own_limit(reads))
        about = Routers(inventory).edges(site) if site else None
        devices = await reads.rows("health", read, needed=True, about=about)
        routers = self.known_routers(inventory, devices)
        absent = [edge for edge in routers.edges(site) if edge not in routers.health]
        if devices and not absent:
            return routers
        if devices:
            reads.note([Gap("health", "partial", some(routers[edge].name for edge in absent))])
        listed = await reads.get(None, health.reachability(self.manager, only))
        return self.known_routers(inventory, [*(listed or ()), *devices])

    def to_ask(self, reads: Reads, routers: Routers, site: str, read: Read) -> list[str]:
        """The site's routers that are to be asked. Each of the others leaves a gap."""
        edges = routers.edges(site)
        asked = [edge for edge in edges if routers[edge].reachable][:MOST_ROUTERS]
        others = (routers[edge] for edge in edges if edge not in asked)
        reads.note(Gap(read, "partial" if one.reachable else "unreachable", one.name) for one in others)
        return asked

    async def active_alarms(self, reads: Reads, inventory: Inventory, site: str | None) -> list[Alarm]:
        """The whole fabric's active rows, also for a site, whose peers' alarms bear on it."""
        age = shareable_seconds(inventory)
        read = self._shared.get("alarms", partial(logs.active_alarms, self.manager), age, _own_limit(reads))
        return await reads.rows("alarms", read, about=Routers(inventory).edges(site) if site else None)

    async def recoveries(
        self, reads: Reads, faults: Iterable[Alarm], routers: Routers, site: str | None
    ) -> list[Alarm]:
        """The rows that may end the site's faults. One that is cut off leaves its alarm open, which is no gap."""
        edges = set(routers.edges(site))
        own = [one for one in faults if site is None or edges.intersection(routers.concerned(one))]
        found = await reads.get("recoveries", logs.recoveries(self.manager, own)) if own else None
        return found.rows if found else []

    async def open_alarms(self, reads: Reads, inventory: Inventory, site: str | None) -> list[Alarm]:
        active = await self.active_alarms(reads, inventory, site)
        return still_open(active + await self.recoveries(reads, still_open(active), Routers(inventory), site))

    async def live(self, reads: Reads, edge: str, name: str = "") -> Live:
        """BFD has the state of each tunnel, and the app-route statistics its figures."""
        sessions, quality = await asyncio.gather(
            reads.rows("sessions", health.sessions(self.manager, edge), name, needed=True),
            self.quality(reads, edge, name),
        )
        if not sessions:
            return quality
        live, incomplete = await in_bulk(len(sessions), _with_states, edge, quality, sessions)
        reads.note(Gap(read, "incomplete", name) for read in incomplete)
        return live

    async def peer(self, reads: Reads, edge: str, inventory: Inventory) -> Live:
        """A hub is every spoke's peer, so this read is shared too. It leaves no gap of its own."""
        # What the first list gave is kept if the second comes too late.
        read = partial(self.live, Reads(0.9 * reads.seconds), edge)
        shared = self._shared.get(("peer", edge), read, shareable_seconds(inventory))
        return await reads.apart().get(None, shared) or Live()

    async def quality(self, reads: Reads, edge: str, name: str = "") -> Live:
        found = await reads.rows("quality", health.quality(self.manager, edge), name, needed=True)
        return await in_bulk(len(found), lambda: Live([_measured(edge, one) for one in found], _sources(found)))

    async def interfaces(self, reads: Reads, edge: str, name: str) -> list[Interface]:
        return await reads.rows("ports", health.interfaces(self.manager, edge), name, needed=True)

    async def sig_tunnels(self, reads: Reads, inventory: Inventory, site: str | None) -> list[SigTunnel]:
        """Where the Manager has no such list, the tunnels' interfaces are all there is to know."""
        edges, own = Routers(inventory).edges(site), reads.apart()
        in_use = any(one.role == "sig" for edge in edges for one in inventory.interfaces_of(edge).values())
        if site is None and not in_use:
            return []
        age = shareable_seconds(inventory)
        read = self._shared.get("sig", partial(health.sig_tunnels, self.manager), age, _own_limit(reads))
        by_name = {inventory.name_of(edge): edge for edge in edges}
        listed = await own.rows("sig", read, about=self.manager.addresses(edges))
        found = [replace(one, edge=by_name.get(one.device, one.edge)) for one in listed]
        found = [one for one in found if site is None or one.edge in edges]
        if found or in_use:
            reads.note(gap for gap in own.gaps if gap.reason != "missing")
        return found

    async def stored_bgp_down(self, reads: Reads, inventory: Inventory) -> set[str]:
        """It only points at routers, so its failure is no gap. The Manager allows few such reads in a minute."""
        found: set[str] = set()
        for ios_xe in sorted({edge.ios_xe for edge in inventory.edges.values()}):
            read = partial(neighbors.stored_bgp_down, self.manager, ios_xe=ios_xe)
            shared = self._shared.get(("bgp", ios_xe), read, _STORED_SECONDS, _own_limit(reads))
            found |= await reads.apart().get(None, shared) or set()
        return found

    async def samples(self, reads: Reads, routers: Routers, edges: Sequence[str], window: Window) -> list[Sample]:
        read = statistics.tunnel_samples(self.manager, edges, window, _sessions(routers, edges))
        return await reads.rows("statistics", read, needed=True)

    async def far_samples(self, reads: Reads, routers: Routers, edges: Sequence[str], window: Window) -> list[Sample]:
        """The same tunnels as their peers measured them."""
        read = statistics.far_end_samples(self.manager, edges, window, _sessions(routers, edges))
        return await reads.rows("far_end", read, needed=True)

    async def peer_samples(self, reads: Reads, routers: Routers, peers: Sequence[str], window: Window) -> list[Sample]:
        """They only make an answer surer. Of a peer with many tunnels, the circuits' averages say enough."""
        count = _sessions(routers, peers)
        read = statistics.tunnel_samples(self.manager, peers, window, count, by_circuit=count > _MANY_TUNNELS)
        return await reads.apart().rows("statistics", read)

    async def fabric_samples(self, reads: Reads, routers: Routers, window: Window) -> list[Sample]:
        """Every tunnel's, where they are few. Otherwise each circuit's average, and the detail of the worst routers."""
        count = _sessions(routers, routers.edges())
        if count <= statistics.MOST_TUNNELS:
            return await reads.rows(
                "statistics", statistics.tunnel_samples(self.manager, (), window, count), needed=True
            )
        near, far = await asyncio.gather(
            reads.rows("statistics", statistics.circuit_averages(self.manager, window), needed=True),
            reads.rows("far_end", statistics.circuit_averages(self.manager, window, far_end=True)),
        )
        averages = both_ends(near, far) if near else []
        tunnels = sorted((sample.tunnel for sample in averages), key=lambda tunnel: -(tunnel.loss or 0))
        best = fastest(tunnels)
        tunnels.sort(key=lambda tunnel: not symptoms(tunnel, best))
        worst = dict.fromkeys(tunnel.edge for tunnel in tunnels if tunnel.loss or symptoms(tunnel, best))
        if not (suspects := list(worst)[:_MOST_SUSPECTS]):
            return averages
        detail = await asyncio.gather(
            self.samples(reads, routers, suspects, window), self.far_samples(reads, routers, suspects, window)
        )
        return averages + both_ends(*detail)

    async def applications(self, edges: Sequence[str], window: Window, *, insist: bool = False) -> tuple[Share, ...]:
        """Only grouping by family is documented, so it stands in on a failure, and to `insist` on no rows too."""
        found = await if_supported(statistics.usage(self.manager, edges, window, "application"))
        if found is None or (insist and not found):
            found = await statistics.usage(self.manager, edges, window, "family")
        return _shares(found)

    async def talkers(self, edges: Sequence[str], window: Window) -> tuple[Share, ...]:
        return _shares(await statistics.usage(self.manager, edges, window, "source_ip"))


def _own_limit(reads: Reads) -> float:
    """A shared read must run out before its asker gives up, or later askers would queue behind it."""
    return 0.95 * reads.seconds


def _measured(edge: str, quality: TunnelQuality) -> Tunnel:
    """Without BFD, a tunnel that loses everything counts as down."""
    loss, latency, jitter = quality.latest or (quality.loss, quality.latency_ms, quality.jitter_ms)
    ends = edge, quality.local_color or "", quality.peer, quality.remote_color or ""
    return Tunnel(*ends, (loss or 0) < 100, loss, latency, jitter, hour_loss=quality.loss)


def _with_states(edge: str, quality: Live, sessions: list[BfdSession]) -> tuple[Live, list[Read]]:
    """Each list should have the other's tunnels. It also returns those that do not."""
    figures = {(one.near, one.far): one for one in quality.tunnels}
    tunnels, listed, unmeasured = [], set(), False
    for session in sessions:
        color = session.local_color or ""
        ends = (edge, color), (session.peer, session.remote_color or color)
        listed.add(ends)
        if session.up and (measured := figures.get(ends)):
            tunnels.append(measured if measured.up else replace(measured, up=True))
        else:
            tunnels.append(Tunnel(edge, color, session.peer, session.remote_color or "", session.up))
            unmeasured |= session.up
    lacking: dict[Read, object] = {"sessions": figures.keys() - listed, "quality": figures and unmeasured}
    return Live(tunnels, quality.sources | _sources(sessions)), [read for read, lacks in lacking.items() if lacks]


def _sources(rows: Iterable[BfdSession | TunnelQuality]) -> dict[str, str]:
    return {row.source: row.local_color for row in rows if row.source and row.local_color}


def _sessions(routers: Routers, edges: Iterable[str]) -> int:
    """Where the Manager does not say, as many as a full mesh over two colors has."""
    counts = (routers[edge].sessions for edge in edges)
    return sum(2 * len(routers.inventory.edges) if count is None else count for count in counts)


def _shares(octets: Counter[str]) -> tuple[Share, ...]:
    top, total = octets.most_common(_MOST_SHARES), octets.total()
    return tuple(Share(name, round(100 * count / total, 1), round(count / 1e6, 1)) for name, count in top)
