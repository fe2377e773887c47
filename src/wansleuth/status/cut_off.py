"""Who is hit: the sites that have no tunnel left because their hub or their last circuit has failed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from wansleuth.network.health import Tunnel
from wansleuth.status.blame import Evidence
from wansleuth.status.problem import MOST_NAMES, OUTAGES, Problem
from wansleuth.status.routers import Routers


def isolated_sites(routers: Routers, tunnels: Iterable[Tunnel], evidence: Evidence) -> list[str]:
    """The sites that the Manager still reaches, but that have no tunnel up."""
    has_tunnel: dict[str, bool] = {}
    for tunnel in (tunnel for tunnel in tunnels if tunnel.peer):
        has_tunnel[tunnel.edge] = tunnel.up or has_tunnel.get(tunnel.edge, False)

    def isolated(edge: str) -> bool:
        if edge in has_tunnel:
            return not has_tunnel[edge]
        return (edge, "") in evidence.silent or (routers[edge].sessions_up == 0 and bool(routers[edge].sessions))

    reached: dict[str, list[str]] = defaultdict(list)
    for edge in (edge for edge in routers.edges() if routers[edge].reachable):
        reached[routers.site_of(edge)].append(edge)
    return [site for site, edges in reached.items() if all(map(isolated, edges))]


def with_cut_off(
    problems: Sequence[Problem], isolated: Collection[str], tunnels: Iterable[Tunnel], routers: Routers
) -> tuple[list[Problem], set[str]]:
    """The problems, each outage with the sites that it cuts off, and all those sites. `tunnels` tell who peers whom."""
    peers: dict[str, set[str]] = defaultdict(set)
    for tunnel in (tunnel for tunnel in tunnels if tunnel.peer and isolated):
        peers[routers.site_of(tunnel.edge)].add(tunnel.peer)
        peers[routers.site_of(tunnel.peer)].add(tunnel.edge)
    outages: dict[str, list[int]] = defaultdict(list)
    for index, one in enumerate(problems):
        if one.kind in OUTAGES and one.system_ip and one.side != "path":
            for edge in routers.edges(one.site) if one.kind == "site_down" else [one.system_ip]:
                outages[edge].append(index)
    # Where a site's peers are not known, its hub is the largest router that has failed, if that is large enough.
    largest = max(outages, key=lambda edge: routers[edge].sessions or 0, default=None)
    presumed = [largest] if largest and (routers[largest].sessions or 0) >= len(isolated) else []
    hit: dict[int, dict[str, None]] = defaultdict(dict)
    for site in isolated:
        for hub in (hub for hub in peers.get(site, presumed) if hub in outages and serves(hub, site, routers)):
            for index in outages[hub]:
                hit[index][site] = None
    found = [cutting_off(one, hit[index], routers) if index in hit else one for index, one in enumerate(problems)]
    return found, {site for sites in hit.values() for site in sites}


def with_own_cut_off(problems: Sequence[Problem], isolated: Collection[str], routers: Routers) -> list[Problem]:
    """A site that has lost all its own circuits is cut off by the last of them."""
    own = (one for one in problems if one.kind == "circuit_down" and one.site in isolated and not one.cut_off)
    last = {one.site: one for one in sorted(own, key=lambda one: one.since or 0)}
    return [
        cutting_off(one, [one.site], routers) if one.site and last.get(one.site) is one else one for one in problems
    ]


def serves(hub: str, site: str, routers: Routers) -> bool:
    own = max(routers[edge].sessions or 0 for edge in routers.edges(site) or [site])
    sessions = routers[hub].sessions
    return routers.site_of(hub) != site and (not sessions or sessions > own or routers.named_as_hub(hub))


def cutting_off(problem: Problem, sites: Collection[str], routers: Routers) -> Problem:
    names = tuple(routers.label(site) for site in list(sites)[:MOST_NAMES])
    return replace(problem, cut_off=len(sites), cut_off_sites=names)
