"""From the fates of all parts and paths to one answer."""

from dataclasses import dataclass, replace
from typing import Literal

from wansleuth.network.inventory import Inventory
from wansleuth.network.spans import Spans, addresses, spans, without
from wansleuth.network.trace import Scope
from wansleuth.policy.fabric import Fabric
from wansleuth.policy.fates import Block, Doubt, Fate, Reason
from wansleuth.policy.matching import TooManyParts
from wansleuth.policy.notation import some, traffic_text
from wansleuth.policy.packets import Packets, requests
from wansleuth.policy.walk import walk

Outcome = Literal["blocked", "allowed", "unknown"]

_HOSTS = ("sources", "destinations")
_MOST_NAMED = 5
# On the way to a sure block, these may drop the packets first.
_MAY_DROP: tuple[Reason, ...] = (
    *("routes_unread", "central_policy_unread"),
    *("depends_on_match", "no_session", "policy_group", "region_unknown", "zones_unclear", "transport_acl"),
    *("redirected", "service_inserted", "service_offered", "restricted", "interface_unknown", "config_disagrees"),
)


@dataclass(frozen=True)
class Verdict:
    """`blocked` holds for all the traffic or, if `partly`, for all that some of the hosts send.

    Where only some ports or only one router of a pair is blocked, the outcome is `unknown` and `blocks` says which.
    `passes_via` has the routers over which blocked traffic would get through, and `path` all that were examined.
    `left_out` counts further blocks. Where only an unread router leaves it `unknown`, `allowed_via` has its partners.
    `possible` are the blocks that would be sure but for the doubts, and `assumed` is what the answer takes on trust.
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
    possible: tuple[Block, ...] = ()
    assumed: tuple[Doubt, ...] = ()

    @property
    def lost_site(self) -> bool:
        """No router answers at one end of the traffic."""
        return any(doubt.reason == "site_unreachable" for doubt in self.doubts)


class Unanswerable(Exception):
    def __init__(self, reason: Reason, detail: str = "") -> None:
        self.doubt = Doubt(reason, detail=detail)


def traffic_of(scope: Scope, fabric: Fabric) -> Packets:
    """A site stands for its LANs, but for the server's own, whose hosts need no router. Raises Unanswerable."""
    servers = list(scope.servers) or ([scope.destination] if scope.destination else [])
    if any(":" in prefix for prefix in (scope.source or "", *servers)):
        raise Unanswerable("ipv6")
    if not (servers or scope.toward):
        raise Unanswerable("no_destination")
    # A site's hosts keep their addresses when its routers are taken away.
    destinations = addresses(servers) if servers else _lans(scope.toward or "", scope.vpn, fabric.with_none_removed())
    if scope.source:
        return requests(addresses([scope.source]), destinations, scope.protocol, scope.port)
    lans = _lans(scope.site, scope.vpn, fabric)
    shared = addresses(
        port.prefix for port in fabric.ports_holding(destinations) if port.prefix and port.vpn == scope.vpn
    )
    return requests(without(lans, shared) or lans, destinations, scope.protocol, scope.port)


def _lans(site: str, vpn: str, fabric: Fabric) -> Spans:
    if lans := fabric.lans(site, vpn):
        return lans
    raise Unanswerable("no_lans", site)


def predict(scope: Scope, fabric: Fabric) -> Verdict:
    try:
        packets = traffic_of(scope, fabric)
        verdict = conclude(walk(fabric, scope.site, scope.vpn, [packets]), fabric)
    except Unanswerable as error:
        return Verdict("unknown", doubts=(error.doubt,))
    except TooManyParts:
        return Verdict("unknown", doubts=(Doubt("too_wide"),))
    stopped_by_a_rule = verdict.blocks and verdict.blocks[0].kind != "no_route"
    if verdict.outcome == "allowed" or stopped_by_a_rule:
        return verdict
    ports = (port for port in fabric.ports_holding(packets.destinations) if port.vpn == scope.vpn)
    for site in (scope.site, scope.toward, *(fabric.inventory.site_of(port.system_ip) for port in ports)):
        if lost := _lost_routers(site or "", fabric):
            return _with_lost_site(verdict, lost)
    return verdict


def _with_lost_site(verdict: Verdict, lost: list[str]) -> Verdict:
    """A site that neither the Manager nor the far end can reach is cut off, whatever its config holds."""
    others = tuple(doubt for doubt in verdict.doubts if doubt.device not in lost)
    withdrawn = tuple(block for block in verdict.possible if block.kind == "no_route")
    verdict = replace(verdict, doubts=(Doubt("site_unreachable", ", ".join(lost)), *others), possible=())
    return replace(verdict, outcome="blocked", blocks=withdrawn) if withdrawn and not others else verdict


def _lost_routers(site: str, fabric: Fabric) -> list[str]:
    """The routers of a site, if none of them answers. Such a site's routes are withdrawn."""
    routers = [fabric.routers.get(edge.system_ip) for edge in fabric.inventory.sites.get(site, [])]
    lost = [one.edge.name for one in routers if one and not one.edge.reachable and "routes" in one.unread]
    return lost if len(lost) == len(routers) else []


def conclude(fates: list[Fate], fabric: Fabric) -> Verdict:
    if fabric.needs.missed:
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
    # A block rests on nothing that the traffic was taken to pass, but it may rest on its new address.
    assumed = (one for fate in certain or passed for one in fate.assumed if not certain or one.reason == "from_pool")
    # What a router does whose config or routes are unread is a guess, and not worth naming.
    unsure = (
        fate.unsure.block for fate in passed if fate.unsure and not _is_unread(fate.unsure.block.system_ip, fabric)
    )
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
        possible=() if certain else tuple(dict.fromkeys(unsure))[:_MOST_NAMED],
        assumed=tuple(dict.fromkeys(assumed))[:_MOST_NAMED],
    )


def _is_unread(system_ip: str, fabric: Fabric) -> bool:
    return not fabric.routers[system_ip].unread.keys().isdisjoint(("config", "routes"))


def _allowed_via(passed: list[Fate], fabric: Fabric) -> tuple[str, ...]:
    """The routers that surely carry all that the unread ones might."""
    unread = {system_ip for fate in passed for system_ip in fate.path if _is_unread(system_ip, fabric)}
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
