"""Reads one site's tunnels now: from its own routers, and from those of its peers that can add something."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from wansleuth.bulk import in_bulk
from wansleuth.investigation.reads import Reads
from wansleuth.investigation.records import Live, Records
from wansleuth.network.health import Tunnel
from wansleuth.network.history import Sample, Window
from wansleuth.status.ends import disputing_peers, with_far_figures
from wansleuth.status.episodes import latest
from wansleuth.status.problem import Gap
from wansleuth.status.routers import Routers
from wansleuth.status.tunnels import doubtful_peers

MOST_PEERS = 4
_WITNESSES = 2


@dataclass
class SiteTunnels:
    """`own` are as bad as either end says. `far` are the peers' statistics of them, and `peers` those asked live."""

    lives: dict[str, Live]
    far: list[Sample]
    own: list[Tunnel] = field(default_factory=list)
    peers: dict[str, Live] = field(default_factory=dict)

    @property
    def theirs(self) -> list[Tunnel]:
        return [tunnel for live in self.peers.values() for tunnel in live.tunnels]


async def read_tunnels(
    records: Records, reads: Reads, routers: Routers, site: str, asked: Sequence[str], recent: Window
) -> SiteTunnels:
    far_reads, edges = reads.apart(), routers.edges(site)
    lives, far = await asyncio.gather(
        asyncio.gather(*(records.live(reads, edge, routers[edge].name) for edge in asked)),
        records.far_samples(far_reads, routers, edges, recent),
    )
    found = SiteTunnels(dict(zip(asked, lives, strict=True)), far, [one for live in lives for one in live.tunnels])

    async def ask(peers: Iterable[str], most: int) -> list[str]:
        chosen = [peer for peer in dict.fromkeys(peers) if routers[peer].reachable][:most]
        new = [peer for peer in chosen if peer not in found.peers]
        answers = await asyncio.gather(*(records.peer(reads, peer, routers.inventory) for peer in new))
        found.peers |= zip(new, answers, strict=True)
        return chosen

    # The peers' statistics lag, so they only tell whom to ask. Without them, any peer is asked.
    recorded = await in_bulk(len(far), latest, far, recent.until)
    blind = bool(far_reads.gaps) or not recorded
    suspects = await in_bulk(len(found.own), disputing_peers, found.own, recorded)
    suspects += [one.peer for one in found.own if one.up and blind]
    lost = [edge for edge in edges if not routers[edge].reachable]
    chosen, _ = await asyncio.gather(ask(suspects, _WITNESSES), ask(_peers_of(lost, far, routers), _WITNESSES))
    heard = [one.turned() for one in found.theirs if one.peer in asked and one.loss is not None]
    if blind and chosen and not heard:
        reads.note(far_reads.gaps or [Gap("far_end", "stale")])
    found.own = await in_bulk(len(found.own), _with_far_ends, found.own, recorded, heard, chosen)
    await ask(await in_bulk(len(found.own), doubtful_peers, found.own, routers), MOST_PEERS)
    return found


def _with_far_ends(own: list[Tunnel], recorded: list[Tunnel], heard: list[Tunnel], chosen: list[str]) -> list[Tunnel]:
    """Where every peer that was asked now sees nothing wrong, the others' statistics are of a trouble that is over."""
    answered = {tunnel.peer for tunnel in heard}
    if answered.issuperset(chosen) and chosen and not disputing_peers(own, heard):
        recorded = []
    return with_far_figures(own, [one for one in recorded if one.peer not in answered] + heard)


def _peers_of(lost: Sequence[str], far: Iterable[Sample], routers: Routers) -> list[str]:
    """Who can tell whether routers that the Manager cannot reach still forward. The largest peer with most others."""
    if not lost:
        return []
    known = [sample.tunnel.peer for sample in far if sample.tunnel.edge in lost and sample.tunnel.peer]
    others = (edge for edge in routers.edges() if routers.site_of(edge) != routers.site_of(lost[0]))
    return sorted(
        set(known or others), key=lambda edge: (-(routers[edge].sessions or 0), not routers.named_as_hub(edge), edge)
    )
