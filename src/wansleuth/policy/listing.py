"""What is bound where on a router, cut to a size that can be read."""

from collections.abc import Iterator
from dataclasses import dataclass

from wansleuth.network.policy import DEFAULT, Policy, PolicyKind, Side
from wansleuth.policy.notation import condition_text, number_words, some
from wansleuth.policy.routers import Router


@dataclass(frozen=True)
class ShownRule:
    number: str
    action: str
    match: str = ""
    sla: str = ""
    steering: str = ""


@dataclass(frozen=True)
class Place:
    """An ACL's interface, a firewall policy's zone pair, or a centralized policy's VPNs. The last has no `device`."""

    device: str = ""
    interface: str = ""
    side: Side | None = None
    zone_pair: str = ""
    zones: str = ""
    vpns: str = ""
    origin: str = ""
    group: str = ""


@dataclass(frozen=True)
class ShownPolicy:
    """`rules` is empty for a policy that is bound but not defined."""

    name: str
    kind: PolicyKind
    place: Place
    rules: tuple[ShownRule, ...] = ()
    left_out: int = 0


def bound(router: Router) -> Iterator[tuple[Place, Policy]]:
    config, device = router.config, router.edge.name
    for binding in config.bindings:
        undefined = Policy(binding.acl, "extended" if binding.classic else "acl", ())
        yield Place(device, binding.interface, binding.side), config.acl(binding) or undefined
    for pair in config.zone_pairs:
        place = Place(device, zone_pair=pair.name, zones=f"{pair.source} → {pair.destination}")
        yield place, pair.policy or Policy("", "firewall", ())
    for interface in config.interfaces:
        if interface.route_map:
            yield Place(device, interface.name, "in"), interface.route_map
    for applied in router.in_force:
        origin = applied.direction if applied.policy.kind == "data_policy" else ""
        yield Place(vpns=some(number_words(applied.vpns)), origin=origin, group=applied.group), applied.policy


def shown(place: Place, policy: Policy, most: int, around: str | None = None) -> ShownPolicy:
    """The first sequences, or those that lead up to the one at fault; and always the default action."""
    sequences = policy.sequences[:-1]
    last = next((index for index, one in enumerate(sequences) if one.number == around), 0)
    start = max(0, last + 2 - most)
    kept = sequences[start : start + most]
    rules = tuple(
        ShownRule(
            one.number,
            one.action,
            "" if one.number == DEFAULT else condition_text(one.condition),
            one.name if policy.kind == "app_route" else "",
            some(one.treatment.steering),
        )
        for one in (*kept, *policy.sequences[-1:])
    )
    return ShownPolicy(policy.name, policy.kind, place, rules, len(sequences) - len(kept))
