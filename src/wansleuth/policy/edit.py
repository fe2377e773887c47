"""The narrowest rules that let some packets through one policy, and their place in it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count, islice, product
from typing import Literal

from wansleuth.network.edge_policy import EdgePolicy
from wansleuth.network.policy import DEFAULT, TCP_AND_UDP, Combined, Match, Policy, Sequence
from wansleuth.network.spans import Spans, common, extent, prefixes, size, spans
from wansleuth.policy.fates import Block
from wansleuth.policy.matching import touches
from wansleuth.policy.notation import as_match
from wansleuth.policy.packets import ANY_ADDRESS, ANY_PORT, ANY_PROTOCOL, CLIENT_PORTS, HIGH_PORTS, Packets

Problem = Literal[
    "no_fault",
    "not_a_policy",
    "rule_unknown",
    "not_found",
    "unread",
    "needs_port",
    "too_wide",
    "no_room",
    "odd_name",
    "unsure",
    "same_zone",
    "shared_list",
    "mixed_treatment",
    "translated",
    "which_fault",
    "not_checked",
    "no_zone",
    "no_drop_rule",
]

_MOST_RULES = 16
_MOST_MOVED = 20
# The range of a voice call's ports.
_MOST_PORTS = 16384
_LAST_NUMBER = {"acl": 65534, "data_policy": 65534, "extended": 2**31 - 1, "standard": 2**31 - 1}


class NoFix(Exception):
    """`then` has what would still drop the traffic after the change that was turned down."""

    def __init__(self, problem: Problem, detail: str = "", then: tuple[Block, ...] = ()) -> None:
        super().__init__(problem)
        self.problem, self.detail, self.then = problem, detail, then


@dataclass(frozen=True)
class Edit:
    """`added` go ahead of the sequence `before`. To make room, each of `moved` gets a new number, in the same order.

    `like` is the sequence whose actions the new ones must have, if a plain accept will not do. `remarks` are
    those that might have marked some of the packets in another way.
    """

    policy: Policy
    before: str
    rules: tuple[Match, ...]
    added: tuple[Sequence, ...]
    moved: tuple[tuple[Sequence, str], ...] = ()
    like: str = ""
    remarks: tuple[str, ...] = ()

    @property
    def result(self) -> Policy:
        renumbered = {old.number: replace(old, number=number) for old, number in self.moved}
        kept = [renumbered.get(one.number, one) for one in self.policy.sequences]
        place = [one.number for one in self.policy.sequences].index(self.before)
        return replace(self.policy, sequences=(*kept[:place], *self.added, *kept[place:]))


def rules_for(wanted: Iterable[Packets], policy: Policy) -> tuple[Match, ...]:
    """One value of each kind in a rule, which every CLI takes."""
    rules = list(islice((rule for packets in wanted for rule in _rules(packets, policy)), 50 * _MOST_RULES))
    if len(distinct := tuple(dict.fromkeys(rules))) > _MOST_RULES:
        raise NoFix("too_wide")
    return distinct


def _rules(packets: Packets, policy: Policy) -> Iterator[Match]:
    service = packets.source_ports if packets.reply else packets.destination_ports
    hosts = size(packets.sources) * size(packets.destinations)
    if common(packets.protocols, TCP_AND_UDP) and size(service) > _MOST_PORTS and hosts > 1:
        # That would be the end of the control, and not an exception to it.
        raise NoFix("needs_port")
    # A client picks a new port each time.
    if not packets.reply:
        packets = replace(packets, source_ports=ANY_PORT)
    elif common(packets.destination_ports, CLIENT_PORTS):
        packets = replace(packets, destination_ports=spans([*packets.destination_ports, *HIGH_PORTS]))
    match = as_match(packets)
    ends = (_each_prefix(packets.sources), _each_prefix(packets.destinations))
    rest = (_each(values) for values in (match.protocols, match.source_ports, match.destination_ports))
    for source, destination, protocol, source_port, destination_port in product(*ends, *rest):
        if policy.kind == "standard":
            yield Match(source)
        elif policy.kind == "extended" and packets.reply and protocol == ((6, 6),):
            yield Match(source, destination, protocol, source_port, reply=True)
        else:
            yield Match(source, destination, protocol, source_port, destination_port)


def _each(values: Spans) -> list[Spans]:
    return [(span,) for span in values] or [()]


def _each_prefix(values: Spans) -> list[Spans]:
    return [(extent(str(prefix)),) for span in values for prefix in prefixes(span)]


def numbered_edit(policy: Policy, rules: tuple[Match, ...], before: str) -> Edit:
    """A free number is best. It may be further up, if the sequences in between do not concern these packets."""
    sequences = sorted(policy.sequences[:-1], key=lambda one: int(one.number))
    numbers = [0, *(int(one.number) for one in sequences)]
    numbers.append(min(numbers[-1] + 10 * (len(rules) + _MOST_MOVED + 1), _LAST_NUMBER[policy.kind] + 1))
    place = len(sequences) if before == DEFAULT else [one.number for one in sequences].index(before)

    def edit(ahead_of: int, free: list[int], moved: list[Sequence]) -> Edit:
        added = tuple(Sequence(str(number), "accept", rule) for number, rule in zip(free, rules, strict=False))
        renumbered = zip(moved, map(str, free[len(rules) :]), strict=False)
        return Edit(policy, (*sequences, policy.sequences[-1])[ahead_of].number, rules, added, tuple(renumbered))

    for ahead_of in range(place, -1, -1):
        if free := _spread(numbers[ahead_of], numbers[ahead_of + 1], len(rules)):
            return edit(ahead_of, free, [])
        if not ahead_of or any(touches(sequences[ahead_of - 1].condition, covered(rule)) for rule in rules):
            break
    for last in range(place + 1, min(place + _MOST_MOVED, len(sequences)) + 1):
        # A number that is used again merges with what it held, should the router miss the line that removes it.
        needed, limit = len(rules) + last - place, numbers[last + 1]
        if free := _spread(numbers[last], limit, needed) or _spread(numbers[place], limit, needed):
            return edit(place, free, sequences[place:last])
    raise NoFix("no_room")


def _spread(low: int, high: int, needed: int) -> list[int]:
    """Numbers between the two, leaving room on all sides for the next change."""
    step = min((high - low) // (needed + 1), 10)
    return [low + step * place for place in range(1, needed + 1)] if step > 0 else []


def firewall_edit(policy: Policy, rules: tuple[Match, ...], before: str, name: str, *, replies: bool) -> Edit:
    """A new class goes to the end of a policy map, so the classes that must follow it are entered again."""
    place = [one.number for one in policy.sequences].index(before)
    following = policy.sequences[place:-1]
    if len(following) > _MOST_MOVED:
        raise NoFix("no_room")
    # Replies reach a class only when their requests were passed without inspection.
    added = Sequence(f"{name}-cm", "pass" if replies else "inspect", Combined(False, rules), name=f"{name}-cm")
    return Edit(policy, before, rules, (added,), tuple((one, one.number) for one in following))


def unused_name(config: EdgePolicy) -> str:
    names = (f"ALLOW-{number}" for number in count(1))
    return next(name for name in names if config.names.isdisjoint(f"{name}-{part}" for part in ("acl", "cm", "pm")))


def covered(rule: Match) -> Packets:
    """All that one of our own rules matches."""
    sources, destinations = (end if isinstance(end, tuple) else () for end in (rule.sources, rule.destinations))
    ports = rule.source_ports or ANY_PORT, rule.destination_ports or ANY_PORT
    return Packets(sources, destinations or ANY_ADDRESS, rule.protocols or ANY_PROTOCOL, *ports, reply=rule.reply)
