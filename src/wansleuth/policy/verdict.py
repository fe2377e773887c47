"""From the fates of all parts and paths to one answer."""

from dataclasses import dataclass, replace
from typing import Literal

from wansleuth.network.inventory import Inventory
from wansleuth.network.spans import addresses, spans, without
from wansleuth.network.trace import Scope
from wansleuth.policy.fates import Block, Doubt, Fate, Reason
from wansleuth.policy.matching import TooManyParts
from wansleuth.policy.notation import some, traffic_text
from wansleuth.policy.packets import Packets, requests
from wansleuth.policy.routers import Fabric
from wansleuth.policy.walk import walk

Outcome = Literal["blocked", "allowed", "unknown"]

_HOSTS = ("sources", "destinations")
_MOST_NAMED = 5
# On the way to a sure block, these may drop the packets first.
_MAY_DROP: tuple[Reason, ...] = (
    *("config_unread", "routes_unread", "central_policy_unread"),
    *("depends_on_match", "no_session", "same_zone"),
)


@dataclass(frozen=True)
class Verdict:
    """`blocked` holds for all the traffic or, if `partly`, for all that some of the hosts send.

    Where only some ports or only one router of a pair is blocked, the outcome is `unknown` and `blocks` says which.
    `passes_via` has the routers over which blocked traffic would get through, and `path` all that were examined.
    `left_out` counts further blocks. Where only an unread router leaves it `unknown`, `allowed_via` has its partners.
    """

    outcome: Outcome
    blocks: tuple[Block, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    partly: bool = False
    passes_via: tuple[str, ...] = ()
    path: tuple[str, ...] = ()
    internet: bool = False
    left_out: int = 0
    allowed_via: tuple[str, ...] = ()


class Unanswerable(Exception):
    def __init__(self, reason: Reason, detail: str = "") -> None:
        self.doubt = Doubt(reason, detail=detail)


def traffic_of(scope: Scope, fabric: Fabric) -> Packets:
    """A site stands for its LANs. Raises Unanswerable."""
    ends = []
    sources, destinations = ([end] if end else [] for end in (scope.source, scope.destination))
    for given, site in ((sources, scope.site), (list(scope.servers) or destinations, scope.toward)):
        if any(":" in prefix for prefix in given):
            raise Unanswerable("ipv6")
        if not (given or site):
            raise Unanswerable("no_destination")
        ends.append(addresses(given) if given else fabric.lans(site or ""))
        if not ends[-1]:
            raise Unanswerable("no_lans", site or "")
    return requests(ends[0], ends[1], scope.protocol, scope.port)


def predict(scope: Scope, fabric: Fabric) -> Verdict:
    try:
        verdict = conclude(walk(fabric, scope.site, [traffic_of(scope, fabric)]), fabric)
    except Unanswerable as error:
        return Verdict("unknown", doubts=(error.doubt,))
    except TooManyParts:
        return Verdict("unknown", doubts=(Doubt("too_wide"),))
    if verdict.blocks and verdict.blocks[0].kind == "no_route" and (lost := _lost_end(scope, fabric)):
        others = (doubt for doubt in verdict.doubts if doubt.device not in lost)
        return replace(verdict, doubts=(Doubt("site_unreachable", ", ".join(lost)), *others))
    return verdict


def _lost_end(scope: Scope, fabric: Fabric) -> list[str]:
    """The routers of an end's site, if none of them answers. Such a site's routes are withdrawn."""
    inventory = fabric.inventory
    ports = inventory.connected(scope.destination, scope.vpn) if scope.destination else []
    for site in (scope.site, scope.toward, *(inventory.site_of(port.system_ip) for port in ports)):
        routers = [fabric.routers.get(edge.system_ip) for edge in inventory.sites.get(site or "", [])]
        lost = [one.edge.name for one in routers if one and not one.edge.reachable and "routes" in one.unread]
        if lost and len(lost) == len(routers):
            return lost
    return []


def conclude(fates: list[Fate], fabric: Fabric) -> Verdict:
    if fabric.missed:
        # The traffic crosses more routers than were read.
        return Verdict("unknown", doubts=(Doubt("too_wide"),))
    inventory = fabric.inventory
    stopped = sorted((fate for fate in fates if fate.stop), key=_rank)
    passed = [fate for fate in fates if not fate.stop]
    in_use = [fate for fate in passed if not fate.standby]
    # Addresses that nobody has are in any wide prefix, and their lack of a route is no block.
    certain = [
        fate
        for fate in stopped
        if not fate.standby
        and not (in_use and fate.stop and fate.stop.block.kind == "no_route")
        and not any(fate.packets.meets(other.packets, _HOSTS) for other in in_use)
    ]
    rivals = [(fate, other) for fate in stopped for other in passed if fate.packets.meets(other.packets)]
    contested = {other.packets for _, other in rivals}
    partly = bool(stopped) and any(other.packets not in contested for other in in_use)
    doubts = [doubt for fate in passed or stopped for doubt in fate.doubts if passed or doubt.reason in _MAY_DROP]
    if stopped and not certain:
        doubts.insert(0, Doubt("depends_on_router" if rivals else "depends_on_traffic"))
    if not fates:
        doubts.append(Doubt("path_unknown"))
    partners = (router for fate, other in rivals if not other.doubts for router in _partners(fate, other, inventory))
    blocks = _blocks(certain + stopped, partly)
    return Verdict(
        outcome="blocked" if certain else "unknown" if doubts else "allowed",
        blocks=blocks[:_MOST_NAMED],
        left_out=len(blocks[_MOST_NAMED:]),
        doubts=tuple(dict.fromkeys(doubts))[:_MOST_NAMED],
        partly=partly,
        passes_via=tuple(dict.fromkeys(map(inventory.name_of, partners)))[:_MOST_NAMED],
        path=tuple(dict.fromkeys(inventory.name_of(router) for router in _in_order(fates)))[: 2 * _MOST_NAMED],
        internet=any(fate.internet for fate in passed),
        allowed_via=() if stopped else _allowed_via(passed, fabric)[:_MOST_NAMED],
    )


def _allowed_via(passed: list[Fate], fabric: Fabric) -> tuple[str, ...]:
    """The routers that surely carry all that the unread ones might."""
    unread = {system_ip for system_ip, router in fabric.routers.items() if {"config", "routes"} & router.unread.keys()}
    read = [fate for fate in passed if unread.isdisjoint(fate.path)]
    if any(fate.doubts for fate in read):
        return ()
    partners: list[str] = []
    for fate in (fate for fate in passed if fate.doubts):
        others = [other for other in read if other.packets.meets(fate.packets)]
        for hosts in _HOSTS:
            carried = spans(span for other in others for span in getattr(other.packets, hosts))
            if without(getattr(fate.packets, hosts), carried):
                return ()
        lost = {fabric.inventory.site_of(router) for router in unread.intersection(fate.path)}
        partners += (router for other in others for router in other.path if fabric.inventory.site_of(router) in lost)
    return tuple(dict.fromkeys(map(fabric.inventory.name_of, partners)))


def _rank(fate: Fate) -> tuple[bool, bool, bool]:
    block = fate.stop and fate.stop.block
    return fate.standby, not (block and block.kind != "no_route"), not (block and block.direction == "upstream")


def _in_order(fates: list[Fate]) -> list[str]:
    places = {(place, router): None for fate in fates for place, router in enumerate(fate.path)}
    return [router for _, router in sorted(places, key=lambda found: found[0])]


def _partners(stopped: Fate, passed: Fate, inventory: Inventory) -> list[str]:
    """The routers that make the difference: at the site of the block if possible."""
    others = [router for router in passed.path if router not in stopped.path]
    site = inventory.site_of(stopped.stop.block.system_ip) if stopped.stop else None
    return [router for router in others if inventory.site_of(router) == site] or others[:1]


def _blocks(stopped: list[Fate], partly: bool) -> tuple[Block, ...]:
    parts: dict[Block, dict[Packets, None]] = {}
    for fate in stopped:
        if fate.stop:
            parts.setdefault(fate.stop.block, {})[fate.packets] = None
    several = len({packets for found in parts.values() for packets in found}) > 1 and len(parts) > 1
    return tuple(
        replace(block, part=some(map(traffic_text, found), "; ")) if partly or several else block
        for block, found in parts.items()
    )
