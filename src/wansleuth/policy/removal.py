"""A snapshot as it would be without some routers, or without a circuit of theirs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from wansleuth.network.edge_policy import NextHop
from wansleuth.network.overlay import BfdSession
from wansleuth.policy.routers import Router


@dataclass(frozen=True)
class Removal:
    """The `routers` are switched off or, with a `color`, lose that circuit. `sessions` are their tunnels now."""

    routers: frozenset[str]
    color: str = ""
    sessions: Mapping[str, tuple[BfdSession, ...]] = field(default_factory=dict)

    @property
    def switched_off(self) -> frozenset[str]:
        return frozenset() if self.color else self.routers

    def colors_left(self) -> dict[frozenset[str], set[str | None]]:
        """For each two routers that have a tunnel over the circuit, the colors that would still join them."""
        left: dict[frozenset[str], set[str | None]] = {}
        for router, sessions in self.sessions.items():
            up = [session for session in sessions if session.up]
            left |= {frozenset((router, one.peer)): set() for one in up if one.local_color == self.color}
            for one in up:
                if one.local_color != self.color and (pair := frozenset((router, one.peer))) in left:
                    left[pair].add(one.local_color)
        return left


class Without:
    """Changes each router as the removal would."""

    def __init__(self, removal: Removal) -> None:
        self.removal, self._colors_left = removal, removal.colors_left()

    def router(self, router: Router) -> Router:
        """A route that would lose its next hops is `other` until the router's OMP routes tell what replaces it."""
        system_ip, color = router.edge.system_ip, self.removal.color
        ways_out = [one for one in router.config.interfaces if one.nat_outside]
        loses_a_way = system_ip in self.removal.routers and any(one.color == color for one in ways_out)
        offline = loses_a_way and all(one.color == color for one in ways_out)
        usable = tuple(route for route in router.omp or () if not self._is_cut(system_ip, route.via[0]))
        spare: dict[tuple[str, object], list[str]] = {}
        for route in usable:
            spare.setdefault((route.vpn, route.extent), []).extend(route.via)
        configured = tuple(one for one in router.config.routes if not (offline and one.kind in ("internet", "sig")))
        withdrawn = {(one.vpn, one.extent) for one in router.config.routes if one not in configured}
        table = router.table and tuple(
            kept
            for route in router.table
            if route.kind == "overlay" or (route.vpn, route.extent) not in withdrawn
            for kept in self._routes(router, route, spare.get((route.vpn, route.extent), []))
        )
        # Routes that were installed are in the table already.
        omp = None if router.omp is None else () if table else usable
        config = replace(router.config, routes=configured)
        return replace(router, config=config, table=table, omp=omp, without_breakout=offline)

    def _routes(self, router: Router, route: NextHop, spare: list[str]) -> Iterator[NextHop]:
        via = tuple(peer for peer in route.via if not self._is_cut(router.edge.system_ip, peer))
        if route.kind != "overlay" or via == route.via:
            yield route
        elif via or spare:
            yield replace(route, via=via or tuple(dict.fromkeys(spare)))
        elif router.omp is None:
            yield replace(route, kind="other", via=())

    def _is_cut(self, one: str, other: str) -> bool:
        return other in self.removal.switched_off or self._colors_left.get(frozenset((one, other))) == set()

    def leaves_one_path(self, path: set[str], partners_left: int) -> bool:
        """Whether traffic that crosses these routers now, and still would, loses its last spare.

        `partners_left` counts the routers that stay at the removed ones' site.
        """
        if not self.removal.color:
            return partners_left <= 1 and not path.isdisjoint(self.removal.routers)
        pairs = (frozenset((router, peer)) for router in path & self.removal.routers for peer in path)
        return any(len(self._colors_left[pair]) <= 1 for pair in pairs if pair in self._colors_left)
