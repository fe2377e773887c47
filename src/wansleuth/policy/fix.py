"""Finds the rule at fault, edits the parsed configuration, and walks the traffic again to check the edit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from wansleuth.network.policy import DEFAULT, Policy, Sequence, ZonePair, is_named
from wansleuth.policy.edit import (
    Edit,
    NoFix,
    firewall_edit,
    numbered_edit,
    opened,
    rules_for,
    unused_name,
    with_steering,
)
from wansleuth.policy.fates import Block, Fate, Stop
from wansleuth.policy.lines import Lines, lines_of
from wansleuth.policy.matching import TooManyParts, decide
from wansleuth.policy.notation import condition_text, number_words, some
from wansleuth.policy.packets import Packets
from wansleuth.policy.routers import Fabric, Router
from wansleuth.policy.verdict import Verdict, conclude
from wansleuth.policy.walk import walk

# The requests, then their replies, which the same policy may drop too.
_ROUNDS = 3


@dataclass(frozen=True)
class Proposal:
    """`rules` go ahead of the sequence `before`, with `action` or with the actions of the sequence `like`.

    `moved` pairs each old number with its new one.
    `opens` is all that the policy newly accepts, and `shared` the other interfaces, zone pairs or sites that use it.
    `after` is the verdict on the same traffic with the edit made.
    """

    block: Block
    rules: tuple[str, ...]
    action: str
    like: str
    before: str
    moved: tuple[tuple[str, str], ...]
    lines: Lines
    undo: Lines
    opens: tuple[str, ...]
    shared: str
    after: Verdict


def propose(fabric: Fabric, site: str, traffic: list[Packets], culprit: Block, *, proven: bool) -> Proposal:
    """If a trace has `proven` the culprit, it counts even where its match cannot be evaluated. Raises NoFix."""
    try:
        fates = walk(fabric, site, traffic)
        stops = _accused(fates, culprit, proven)
        router = fabric.routers.get(culprit.system_ip)
        if not stops or router is None:
            unread = router and router.unread.get("central_policy" if culprit.kind == "data_policy_drop" else "config")
            gone = culprit.policy and any(culprit.system_ip in fate.path for fate in fates)
            raise NoFix("unread", unread) if unread else NoFix("not_found" if gone else "rule_unknown")
        block = stops[0].block
        policy, new_pair = _policy_at(stops[0], router)
        wanted: list[Packets] = []
        for _ in range(_ROUNDS):
            wanted += [stop.packets for stop in stops]
            edit = _edit(policy, wanted, block, router)
            fates = walk(_changed(fabric, router, edit.result, new_pair), site, traffic)
            if not (stops := [fate.stop for fate in fates if fate.stop and _in(fate.stop, router, policy)]):
                break
    except TooManyParts:
        raise NoFix("too_wide") from None
    vpn_list = next((one.vpn_list for one in router.applied if one.policy is policy), "")
    return Proposal(
        block,
        tuple(map(condition_text, edit.rules)),
        edit.added[0].action,
        edit.like,
        edit.before,
        tuple((old.number, number) for old, number in edit.moved),
        *lines_of(edit, vpn_list=vpn_list, new_pair=new_pair),
        opened(edit),
        some(_shared(router, policy, block), most=8),
        conclude(fates, fabric),
    )


def _accused(fates: list[Fate], culprit: Block, proven: bool) -> list[Stop]:
    """The drops of one policy on the culprit's router."""

    def fits(block: Block) -> bool:
        named = not (culprit.policy and block.policy) or is_named(culprit.policy, block.policy)
        return named and (block.system_ip, block.kind) == (culprit.system_ip, culprit.kind)

    sure = [fate.stop for fate in fates if fate.stop and fits(fate.stop.block)]
    suspects = [stop for fate in fates for stop in fate.suspects if proven and fits(stop.block)]
    suspects = [stop for stop in suspects if stop.block.direction == culprit.direction]
    if culprit.sequence:
        suspects = [stop for stop in suspects if stop.block.sequence == culprit.sequence]
    elif sure or len({stop.block for stop in suspects}) > 1:
        suspects = []
    stops = suspects + sorted(sure, key=lambda stop: stop.block.direction != culprit.direction)
    return [stop for stop in stops if stop.policy is stops[0].policy and stop.block.zones == stops[0].block.zones]


def _in(stop: Stop, router: Router, policy: Policy) -> bool:
    here = stop.block.system_ip == router.edge.system_ip or policy.kind == "data_policy"
    return here and stop.policy is not None and (stop.policy.name, stop.policy.kind) == (policy.name, policy.kind)


def _policy_at(stop: Stop, router: Router) -> tuple[Policy, ZonePair | None]:
    """Between zones with no pair everything is dropped, which a new pair with an empty policy leaves as it is."""
    if stop.policy:
        return stop.policy, None
    if stop.block.variant not in ("no_pair", "same_zone"):
        # Putting a VPN into a zone changes the fate of all its traffic.
        raise NoFix("rule_unknown")
    name, (source, destination) = unused_name(router.config), stop.block.zones
    return Policy(f"{name}-pm", "firewall", (Sequence(DEFAULT, "drop"),)), ZonePair(f"{name}-zp", source, destination)


def _edit(policy: Policy, wanted: list[Packets], block: Block, router: Router) -> Edit:
    dropping = {
        rule.number
        for packets in wanted
        for decision in decide(policy, packets)
        for rule in decision.possible
        if rule.drops and (rule is decision.sequence or rule.number == block.sequence)
    }
    before = next((rule.number for rule in policy.sequences if rule.number in dropping), DEFAULT)
    rules = rules_for(wanted, policy)
    if policy.kind == "firewall":
        return firewall_edit(policy, rules, before, unused_name(router.config), replies=bool(wanted[0].reply))
    edit = numbered_edit(policy, rules, before)
    return with_steering(edit, wanted[0]) if policy.kind == "data_policy" else edit


def _changed(fabric: Fabric, router: Router, result: Policy, new_pair: ZonePair | None) -> Fabric:
    def swapped(policy: Policy) -> Policy:
        return result if (policy.name, policy.kind, policy.ipv6) == (result.name, result.kind, False) else policy

    config = router.config
    pairs = [replace(pair, policy=pair.policy and swapped(pair.policy)) for pair in config.zone_pairs]
    pairs += [replace(new_pair, policy=result)] if new_pair else []
    config = replace(config, acls=tuple(map(swapped, config.acls)), zone_pairs=tuple(pairs))
    routers = {
        system_ip: replace(one, applied=tuple(replace(part, policy=swapped(part.policy)) for part in one.applied))
        for system_ip, one in (fabric.routers | {router.edge.system_ip: replace(router, config=config)}).items()
    }
    changed = Fabric(fabric.inventory, routers, fabric.vpn)
    # Past the block lie routers that the first walk never reached.
    changed.missed, changed.unrouted = fabric.missed, fabric.unrouted
    return changed


def _shared(router: Router, policy: Policy, block: Block) -> Iterator[str]:
    for binding in router.config.bindings:
        if (binding.interface, binding.side) != (block.interface, block.side) and router.config.acl(binding) is policy:
            yield f"{binding.interface} {binding.side}"
    yield from (one.name for one in router.config.zone_pairs if one.policy is policy and one.name != block.zone_pair)
    for applied in router.applied:
        if applied.policy is policy and (sites := list(number_words(applied.sites))) != [router.edge.site]:
            yield from sites
