"""A new rule takes its packets away from every later one, so it must do to them what that one would have done."""

from dataclasses import replace

from wansleuth.network.policy import DEFAULT, Match, Policy, Sequence
from wansleuth.policy.edit import Edit, NoFix, covered
from wansleuth.policy.matching import TooManyParts, decide
from wansleuth.policy.notation import as_match, condition_text, some
from wansleuth.policy.packets import Packets

_MOST_PARTS_NAMED = 16
_MOST_OVERRIDDEN = 5
_PLAIN_ACTIONS = ((), ("action accept",), ("inspect",), ("pass",))


def with_treatment(edit: Edit, wanted: list[Packets]) -> Edit:
    """Raises NoFix where the packets would not all have gone the same way."""
    if edit.policy.classic or edit.added[0].action == "pass":
        return edit
    later = _without_drops(edit)
    takers = [taker for rule in edit.rules for one in decide(later, covered(rule)) for taker in one.possible]
    if len({_way(taker) for taker in takers}) > 1 or any(taker.treatment.unknown for taker in takers):
        raise NoFix("mixed_treatment", some(dict.fromkeys(taker.number for taker in takers)))
    if edit.policy.kind == "firewall":
        models = [_firewall_model(edit.policy, takers[0])]
    else:
        models = [_taker_of(rule, wanted, later) for rule in edit.rules]
    added = tuple(map(_like, edit.added, models))
    likes = (model.number for model, new in zip(models, added, strict=True) if new.treatment.lines)
    remarks = (taker.number for taker in takers if all(_lines(taker) != _lines(model) for model in models))
    others = () if edit.policy.kind == "firewall" else tuple(dict.fromkeys(remarks))
    return replace(edit, added=added, like=next(likes, ""), remarks=others)


def overridden(policy: Policy, wanted: list[Packets], culprit: str | None) -> tuple[str, ...]:
    """The other sequences that drop some of the packets before any accepts them. The default action is not one."""
    found: list[str] = []
    while len(found) < _MOST_OVERRIDDEN:
        rest = replace(
            policy,
            sequences=tuple(
                one for one in policy.sequences if one.number == DEFAULT or one.number not in (culprit, *found)
            ),
        )
        drops = (one.sequence for packets in wanted for one in decide(rest, packets) if one.sequence.drops)
        if not (new := [one.number for one in drops if one.number != DEFAULT]):
            break
        found += dict.fromkeys(new)
    return tuple(found)


def _without_drops(edit: Edit) -> Policy:
    """The sequences after the new ones, as they would be if none of them dropped."""
    sequences = edit.policy.sequences
    place = [one.number for one in sequences].index(edit.before)
    default = Sequence(DEFAULT, "drop") if sequences[-1].drops else sequences[-1]
    return replace(edit.policy, sequences=(*(one for one in sequences[place:-1] if not one.drops), default))


def _way(taker: Sequence) -> tuple[str, ...]:
    return taker.treatment.steering


def _taker_of(rule: Match, wanted: list[Packets], later: Policy) -> Sequence:
    """The sequence whose marks the traffic that was asked about would have got."""
    packets = next((one for one in wanted if one.meets(covered(rule))), covered(rule))
    return decide(later, packets)[0].sequence


def _firewall_model(policy: Policy, taker: Sequence) -> Sequence:
    """Where no class would have taken the traffic, it must not be the only one that goes without a profile."""
    inspecting = [one for one in policy.sequences if one.action in ("inspect", "inspect_apps")]
    if not taker.drops or not inspecting or not all(map(_way, inspecting)):
        return taker
    if len(set(map(_way, inspecting))) > 1:
        raise NoFix("mixed_treatment", some(one.number for one in inspecting))
    return inspecting[0]


def _like(added: Sequence, model: Sequence) -> Sequence:
    if model.action in ("drop", "pass") or model.treatment.lines in _PLAIN_ACTIONS:
        return added
    return replace(added, action=model.action, treatment=model.treatment)


def opened(edit: Edit) -> tuple[str, ...]:
    """What the new rules take that the policy dropped, may have dropped, or treated in another way."""
    result, rules = edit.result, tuple(map(condition_text, edit.rules))
    try:
        taken = [one for rule in edit.rules for one in decide(result, covered(rule)) if one.sequence in edit.added]
        earlier = [(one, new.sequence) for new in taken for one in decide(edit.policy, new.packets)]
    except TooManyParts:
        return rules
    parts = [one.packets for one, new in earlier if one.before or not _alike(one.sequence, new)]
    texts = tuple(dict.fromkeys(condition_text(replace(as_match(part), reply=part.reply)) for part in parts))
    # Where a list was cut short, the rules themselves say more.
    return texts if len(texts) <= _MOST_PARTS_NAMED and "…" not in "".join(texts) else rules


def _alike(old: Sequence, new: Sequence) -> bool:
    return old.action == new.action and _lines(old) == _lines(new)


def _lines(sequence: Sequence) -> tuple[str, ...]:
    return () if sequence.treatment.lines in _PLAIN_ACTIONS else sequence.treatment.lines
