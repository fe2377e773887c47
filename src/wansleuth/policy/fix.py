"""Finds the rule at fault and writes the change. It is checked by reading the changed config, and walking again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from wansleuth.network.edge_policy import Applied, EdgePolicy, ZonePair
from wansleuth.network.policy import DEFAULT, Policy, Sequence, is_named
from wansleuth.policy.edit import Edit, NoFix, firewall_edit, numbered_edit, rules_for, unused_name
from wansleuth.policy.fabric import Fabric
from wansleuth.policy.fates import Block, Fate, Stop
from wansleuth.policy.lines import Lines, lines_of
from wansleuth.policy.matching import TooManyParts, decide
from wansleuth.policy.notation import condition_text, number_words, some
from wansleuth.policy.packets import Packets
from wansleuth.policy.routers import Router
from wansleuth.policy.treatment import opened, overridden, with_treatment
from wansleuth.policy.verdict import Verdict, conclude
from wansleuth.policy.walk import walk

# What a config's text reads as, once some lines are pasted into it.
Reread = Callable[[str, Lines], EdgePolicy]

# The requests, then their replies, which the same policy may drop too.
_ROUNDS = 3


@dataclass(frozen=True)
class FailingTraffic:
    """Requests from a site, and the drop that they meet. If a trace has `proven` it, it holds whatever is unread."""

    site: str
    vpn: str
    packets: list[Packets]
    culprit: Block
    proven: bool

    def fates(self, fabric: Fabric) -> list[Fate]:
        return walk(fabric, self.site, self.vpn, self.packets)


@dataclass(frozen=True)
class Proposal:
    """`rules` go ahead of the sequence `before`, with `action` or with the actions of the sequence `like`.

    `moved` pairs each old number with its new one.
    `opens` is all that the policy newly accepts, and `shared` the other interfaces, zone pairs or sites that use it.
    `after` is the verdict on the same traffic with the edit made. `group` is the policy group that holds a data policy.

    `number` is the first new sequence's, and `actions` spells out those of `like`. The rules also go ahead of the drops
    that it `overrides`, and of the sequences that `remarks` has. A standard list matches by `source_only`. Where
    replies were dropped, the policy that now `inspects` their requests is named.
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
    group: str = ""
    number: str = ""
    actions: str = ""
    overrides: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    source_only: bool = False
    inspects: str = ""


def propose(fabric: Fabric, failing: FailingTraffic, reread: Reread) -> Proposal:
    """Raises NoFix."""
    try:
        return _proposal(fabric, failing, reread)
    except TooManyParts:
        raise NoFix("too_wide") from None


def _proposal(fabric: Fabric, failing: FailingTraffic, reread: Reread) -> Proposal:
    stops = located(fabric, failing)
    block, router = stops[0].block, fabric.routers[failing.culprit.system_ip]
    # A rule that passed the replies would let anybody in who claims the server's address. A session lets in only them.
    stops = [stop.passed for stop in stops if stop.passed] or stops
    at = stops[0].block
    policy, new_pair = _policy_at(stops[0], router)
    applied = next((one for one in router.applied if one.policy is policy), None)
    wanted: list[Packets] = []
    for _ in range(_ROUNDS):
        if any(stop.translated for stop in stops):
            raise NoFix("translated")
        wanted += [stop.packets for stop in stops]
        edit = _edit(policy, wanted, at, router)
        lines, undo = lines_of(edit, vpn_list=applied.vpn_list if applied else "", new_pair=new_pair)
        if applied:
            changed = with_central_policy(fabric, applied, edit.result)
        else:
            changed = fabric.with_routers({block.system_ip: replace(router, config=reread(router.source.text, lines))})
        fates = failing.fates(changed)
        ends = (stop for fate in fates for stop in (fate.stop, fate.unsure) if stop)
        stops = [stop.passed or stop for stop in ends if _in(stop.passed or stop, router, policy)]
        if not stops:
            break
    else:
        raise NoFix("not_checked")
    after = conclude(fates, changed)
    if policy.classic and (uses := router.source.list_uses.get(policy.name)):
        raise NoFix("shared_list", f"{policy.name}: {some(uses, most=8)}", after.blocks)
    return Proposal(
        block,
        tuple(map(condition_text, edit.rules)),
        edit.added[0].action,
        edit.like,
        edit.before,
        tuple((old.number, number) for old, number in edit.moved),
        lines,
        undo,
        opened(edit),
        other_places(router, policy, at),
        after,
        applied.group if applied else "",
        "" if policy.kind == "firewall" else edit.added[0].number,
        ", ".join(line.strip() for line in edit.added[0].treatment.lines if line.strip() != "set"),
        overridden(policy, wanted, at.sequence) if at is block else (),
        edit.remarks,
        policy.kind == "standard",
        "" if at is block else policy.name,
    )


def located(fabric: Fabric, failing: FailingTraffic) -> list[Stop]:
    """The culprit's drops, as the config has them. Raises NoFix."""
    fates, culprit = failing.fates(fabric), failing.culprit
    router = fabric.routers.get(culprit.system_ip)
    if router and (stops := accused(fates, failing)):
        return stops
    reads = ("central_policy", "policy_group") if culprit.kind == "data_policy_drop" else ("config",)
    if router and (unread := next((why for read, why in router.unread.items() if read in reads), "")):
        raise NoFix("unread", unread)
    if any(fate.unsure and _fits(fate.unsure.block, culprit) for fate in fates):
        raise NoFix("unsure")
    gone = culprit.policy and any(culprit.system_ip in fate.path for fate in fates)
    raise NoFix("not_found" if gone else "rule_unknown")


def accused(fates: list[Fate], failing: FailingTraffic) -> list[Stop]:
    """The drops of one policy on the culprit's router."""
    culprit = failing.culprit
    ends = (stop for fate in fates for stop in (fate.stop, fate.unsure if failing.proven else None))
    sure = [stop for stop in ends if stop and _fits(stop.block, culprit)]
    suspects = [stop for fate in fates for stop in fate.suspects if failing.proven and _fits(stop.block, culprit)]
    suspects = [stop for stop in suspects if stop.block.direction == culprit.direction]
    if culprit.sequence:
        suspects = [stop for stop in suspects if stop.block.sequence == culprit.sequence]
    elif sure or len({stop.block for stop in suspects}) > 1:
        suspects = []
    stops = suspects + sorted(sure, key=lambda stop: stop.block.direction != culprit.direction)
    return [stop for stop in stops if stop.policy is stops[0].policy and stop.block.zones == stops[0].block.zones]


def _fits(block: Block, culprit: Block) -> bool:
    named = not (culprit.policy and block.policy) or is_named(culprit.policy, block.policy)
    return named and (block.system_ip, block.kind) == (culprit.system_ip, culprit.kind)


def _in(stop: Stop, router: Router, policy: Policy) -> bool:
    here = stop.block.system_ip == router.edge.system_ip or policy.kind == "data_policy"
    same = stop.policy is not None and (stop.policy.name, stop.policy.kind) == (policy.name, policy.kind)
    return here and same and stop.block.fixable


def _policy_at(stop: Stop, router: Router) -> tuple[Policy, ZonePair | None]:
    """Between zones with no pair everything is dropped, which a new pair with an empty policy leaves as it is."""
    if not stop.block.fixable:
        raise NoFix("not_a_policy")
    if stop.policy:
        if stop.policy.unknown or any(
            one.treatment.unknown for one in stop.policy.sequences if one.number == stop.block.sequence
        ):
            raise NoFix("unsure")
        return stop.policy, None
    if stop.block.variant == "same_zone":
        # A pair from a zone to itself would filter all that the VPN sends between its LANs and the overlay.
        raise NoFix("same_zone", stop.block.zones[0])
    if stop.block.variant != "no_pair":
        # Putting a VPN into a zone changes the fate of all its traffic.
        raise NoFix("no_zone", " → ".join(stop.block.zones))
    name, (source, destination) = unused_name(router.config), stop.block.zones
    return Policy(f"{name}-pm", "firewall", (Sequence(DEFAULT, "drop"),)), ZonePair(f"{name}-zp", source, destination)


def _edit(policy: Policy, wanted: list[Packets], block: Block, router: Router) -> Edit:
    dropping = {
        rule.number
        for packets in wanted
        for decision in decide(policy, packets)
        for rule in decision.possible
        if (rule.drops and rule is decision.sequence) or rule.number == block.sequence
    }
    before = next((rule.number for rule in policy.sequences if rule.number in dropping), DEFAULT)
    rules = rules_for(wanted, policy)
    if policy.kind == "firewall":
        edit = firewall_edit(policy, rules, before, unused_name(router.config), replies=bool(wanted[0].reply))
    else:
        edit = numbered_edit(policy, rules, before)
    return with_treatment(edit, wanted)


def with_central_policy(fabric: Fabric, applied: Applied, policy: Policy) -> Fabric:
    """Every router that has the policy gets the new one."""

    def changed(router: Router) -> Router:
        parts = (replace(part, policy=policy) if part.policy == applied.policy else part for part in router.applied)
        return replace(router, applied=tuple(parts))

    return fabric.with_routers({system_ip: changed(router) for system_ip, router in fabric.routers.items()})


def other_places(router: Router, policy: Policy, block: Block) -> str:
    """The other interfaces, zone pairs or sites on which a change to the policy takes effect."""
    return some(dict.fromkeys(_other_places(router, policy, block)), most=8)


def _other_places(router: Router, policy: Policy, block: Block) -> Iterator[str]:
    for binding in router.config.bindings:
        if (binding.interface, binding.side) != (block.interface, block.side) and router.config.acl(binding) is policy:
            yield f"{binding.interface} {binding.side}"
    yield from (one.name for one in router.config.zone_pairs if one.policy is policy and one.name != block.zone_pair)
    for applied in router.applied:
        if applied.policy is policy and (sites := list(number_words(applied.sites))) != [router.edge.site]:
            yield from sites
