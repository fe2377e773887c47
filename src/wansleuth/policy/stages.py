"""The filters on one router. Each yields the packets that go on, and notes the fate of those that end there."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from wansleuth.network.flow import Direction
from wansleuth.network.policy import DEFAULT, Policy, Sequence, Side
from wansleuth.policy.fates import Block, BlockKind, Doubt, Fate, Reason, Stop
from wansleuth.policy.matching import MOST_PARTS, Decision, TooManyParts, decide
from wansleuth.policy.notation import condition_text, some, unknowns
from wansleuth.policy.packets import ANY_ADDRESS, ANY_PORT, Packets
from wansleuth.policy.routers import Router
from wansleuth.policy.zones import Way, crossing

_UDP = ((17, 17),)


@dataclass(frozen=True, slots=True)
class Trip:
    """Packets on their way. `path` has the request's routers, and `inspected` those whose firewall holds a session.

    Once `diverted`, a data policy may have sent them elsewhere than routing says.
    """

    packets: Packets
    path: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    suspects: tuple[Stop, ...] = ()
    inspected: frozenset[str] = frozenset()
    standby: bool = False
    diverted: bool = False
    internet: bool = False

    @property
    def direction(self) -> Direction:
        return "downstream" if self.packets.reply else "upstream"

    def doubting(self, reason: Reason, router: Router, **about: str) -> Self:
        return replace(self, doubts=(*self.doubts, Doubt(reason, router.edge.name, **about)))


class Stages:
    def __init__(self, vpn: str) -> None:
        self._vpn = vpn
        self.fates: list[Fate] = []

    def end(self, trip: Trip, stop: Stop | None = None) -> None:
        packets = trip.packets.turned() if trip.packets.reply else trip.packets
        self.fates.append(Fate(packets, trip.path, stop, trip.doubts, trip.suspects, trip.standby, trip.internet))
        if len(self.fates) > 2 * MOST_PARTS:
            raise TooManyParts

    def drop(self, trip: Trip, router: Router, kind: BlockKind, **about: Any) -> None:
        self.end(trip, _stop(trip, router, kind, None, None, about))

    def acls(self, trip: Trip, router: Router, interface: str | None, side: Side) -> list[Trip]:
        if interface is None:
            lans = [one.name for one in router.config.interfaces if one.vpn == self._vpn]
            if len(lans) != 1:
                bound = any(True for lan in lans for _ in router.acls(lan, side))
                return [trip.doubting("interface_unknown", router) if bound else trip]
            [interface] = lans
        trips = [trip]
        for binding, acl in router.acls(interface, side):
            about = {"interface": interface, "side": side, "variant": "classic" * binding.classic}
            trips = [on for one in trips for on, _ in self._filter(one, router, acl, "acl_drop", about)]
        return trips

    def transport_acls(self, trip: Trip, router: Router, way: Way, side: Side) -> Trip:
        """Which transport a flow takes is not known, nor whether an SD-WAN list there sees inside the tunnel.

        An IOS list sees only the tunnel itself, and on the way to the internet a translated address and port.
        """
        packets = trip.packets
        if way.kind == "internet":
            ours = ("sources", "source_ports") if side == "out" else ("destinations", "destination_ports")
            packets = packets.having(ours[0], ANY_ADDRESS).having(ours[1], ANY_PORT)
        for interface in router.config.interfaces:
            crossed = interface.nat_outside if way.kind == "internet" else interface.transport
            for binding, acl in router.acls(interface.name, side) if crossed else ():
                if binding.classic and way.kind == "overlay" and not interface.name.startswith("Tunnel"):
                    continue
                if rule := next((rule for one in decide(acl, packets) for rule in one.possible if rule.drops), None):
                    about = {"interface": interface.name, "side": side, "variant": "classic" * binding.classic}
                    suspects = [_stop(trip, router, "acl_drop", acl, rule, about)] if way.kind == "overlay" else []
                    trip = replace(trip, suspects=(*trip.suspects, *suspects))
                    trip = trip.doubting("transport_acl", router, **_naming(acl, rule) | {"detail": interface.name})
        return trip

    def data_policy(self, trip: Trip, router: Router, origin: str) -> Iterator[tuple[Trip, Sequence | None]]:
        """With the sequence that surely takes the packets off their route, if one does."""
        policy = router.central("data_policy", self._vpn, origin)
        if policy is None:
            yield trip, None
            return
        for on, possible in self._filter(trip, router, policy, "data_policy_drop", {}):
            if len({rule.action for rule in possible}) == 1 and possible[-1].action in ("nat", "sig"):
                yield on, possible[-1]
                continue
            for rule in (rule for rule in possible if rule.action != "accept"):
                reason: Reason = "redirected" if rule.action == "redirect" else "depends_on_match"
                on = replace(on, diverted=True).doubting(reason, router, **_naming(policy, rule))
            yield on, None

    def strict_sla(self, trip: Trip, router: Router) -> Iterator[Trip]:
        """App-route policy picks a tunnel. Only a strict sequence drops, and only while every tunnel is poor."""
        policy = router.central("app_route", self._vpn)
        if policy is None or all(rule.action != "strict" for rule in policy.sequences):
            yield trip
            return
        for decision in decide(policy, trip.packets):
            on, rule = replace(trip, packets=decision.packets), decision.sequence
            yield on.doubting("strict_sla", router, **_naming(policy, rule)) if rule.action == "strict" else on

    def firewall(self, trip: Trip, router: Router, entry: Way, exit: Way) -> Iterator[Trip]:
        found = crossing(router.config, self._vpn, entry, exit)
        about = {"zones": (found.source, found.destination), "zone_pair": found.pair.name if found.pair else ""}
        if found.case == "unfiltered" or (trip.packets.reply and router.edge.system_ip in trip.inspected):
            yield trip
        elif found.pair and found.pair.policy:
            yield from self._inspect(trip, router, found.pair.policy, about)
        elif found.case == "unclear":
            yield trip.doubting("zones_unclear", router)
        elif found.case == "same_zone":
            suspect = _stop(trip, router, "firewall_drop", None, None, about | {"variant": found.case})
            yield replace(trip, suspects=(*trip.suspects, suspect)).doubting("same_zone", router, detail=found.source)
        else:
            self.drop(trip, router, "firewall_drop", variant=found.case, **about)

    def _inspect(self, trip: Trip, router: Router, policy: Policy, about: dict[str, Any]) -> Iterator[Trip]:
        for on, possible in self._filter(trip, router, policy, "firewall_drop", about):
            inspecting = [rule for rule in possible if rule.action != "pass"]
            for rule in inspecting:
                if rule.action == "inspect_apps":
                    on = on.doubting("depends_on_match", router, **_naming(policy, rule) | {"detail": "application"})
            if inspecting and on.packets.reply and on.packets.protocols != _UDP:
                on = on.doubting("no_session", router, **_naming(policy, inspecting[0]))
            elif inspecting:
                if len(inspecting) < len(possible):
                    on = on.doubting("depends_on_match", router, **_naming(policy, possible[0]))
                on = replace(on, inspected=on.inspected | {router.edge.system_ip})
            yield on

    def _filter(
        self, trip: Trip, router: Router, policy: Policy, kind: BlockKind, about: dict[str, Any]
    ) -> Iterator[tuple[Trip, list[Sequence]]]:
        """What may get through, with the sequences that may be the one to let it."""
        for decision in decide(policy, trip.packets):
            on = replace(trip, packets=decision.packets)
            passing = [rule for rule in decision.possible if not rule.drops]
            if not passing:
                self.end(on, _stop(on, router, kind, policy, decision.sequence, about))
                continue
            if dropping := [rule for rule in decision.possible if rule.drops]:
                suspects = (_stop(on, router, kind, policy, rule, about) for rule in dropping)
                on = replace(on, suspects=(*on.suspects, *suspects))
                on = on.doubting("depends_on_match", router, **_naming(policy, _pivot(decision)))
            yield on, passing


def _pivot(decision: Decision) -> Sequence:
    """The first sequence that would change the outcome if it matched."""
    return next(rule for rule in decision.before if rule.drops != decision.sequence.drops)


def _naming(policy: Policy, rule: Sequence) -> dict[str, str]:
    return {"policy": policy.name, "sequence": rule.number, "detail": some(unknowns(rule.condition))}


def _stop(
    trip: Trip, router: Router, kind: BlockKind, policy: Policy | None, rule: Sequence | None, about: dict[str, Any]
) -> Stop:
    block = Block(kind, router.edge.system_ip, router.edge.name, trip.direction, **about)
    if policy and rule:
        shown = "" if rule.number == DEFAULT else condition_text(rule.condition)
        block = replace(block, policy=policy.name, sequence=rule.number, rule=shown)
    return Stop(block, policy, trip.packets)
