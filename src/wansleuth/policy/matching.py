"""Which sequence of a policy decides for which packets. A condition holds, fails, or cannot be told (None)."""

from collections.abc import Iterator
from dataclasses import dataclass

from wansleuth.network.policy import Combined, Condition, Match, Policy, Sequence, Wildcard
from wansleuth.network.spans import Span, Spans, common, spans, without
from wansleuth.policy.packets import FIELDS, Packets

# With the number of parts bounded, the time is linear in the number of sequences.
MOST_PARTS = 400

Part = tuple[Packets, bool | None]


class TooManyParts(Exception):
    """The packets asked about have more different fates than anyone could read."""


@dataclass(frozen=True, slots=True)
class Decision:
    """`sequence` surely matches. Those `before` it may match first: of them, the first with each effect is kept."""

    packets: Packets
    sequence: Sequence
    before: tuple[Sequence, ...] = ()

    @property
    def possible(self) -> tuple[Sequence, ...]:
        return *self.before, self.sequence


def decide(policy: Policy, packets: Packets) -> list[Decision]:
    decided: list[Decision] = []
    open: list[tuple[Packets, tuple[Sequence, ...]]] = [(packets, ())]
    for sequence in policy.sequences:
        if not touches(sequence.condition, packets):
            continue
        undecided, open = open, []
        for rest, before in undecided:
            for part, holds in split(sequence.condition, rest):
                if holds:
                    decided.append(Decision(part, sequence, before))
                elif holds is None and all(earlier.effect != sequence.effect for earlier in before):
                    open.append((part, (*before, sequence)))
                else:
                    open.append((part, before))
        if not open:
            break
        if len(decided) + len(open) > MOST_PARTS:
            raise TooManyParts
    return decided


def candidates(policy: Policy, packet: Packets) -> list[Sequence]:
    """For one packet, of which some fields may be unknown: every sequence that may be the first to match."""
    found: list[Sequence] = []
    for sequence in policy.sequences if policy.ipv6 == packet.ipv6 else ():
        outcomes = {holds for _, holds in split(sequence.condition, packet)}
        if outcomes != {False}:
            found.append(sequence)
        if outcomes == {True}:
            break
    return found


def touches(condition: Condition, packets: Packets) -> bool:
    """Whether it may hold for any of them."""
    if isinstance(condition, Match):
        return _inside(condition, packets) is not None
    return any(holds is not False for _, holds in split(condition, packets))


def split(condition: Condition, packets: Packets) -> list[Part]:
    if isinstance(condition, Match):
        return _split_by_match(condition, packets)
    if isinstance(condition, Combined):
        return _split_by_parts(condition, packets)
    return [(decision.packets, _accepts(decision)) for decision in decide(condition, packets)]


def _accepts(decision: Decision) -> bool | None:
    outcomes = {None if rule.treatment.unknown else not rule.drops for rule in decision.possible}
    return outcomes.pop() if len(outcomes) == 1 else None


def _split_by_parts(condition: Combined, packets: Packets) -> list[Part]:
    # One part that fails settles "every", and one that holds settles "any".
    settles = not condition.every
    settled: list[Part] = []
    open: list[Part] = [(packets, condition.every)]
    for inner in condition.parts:
        found = [(part, holds, so_far) for rest, so_far in open for part, holds in split(inner, rest)]
        settled += [(part, settles) for part, holds, _ in found if holds is settles]
        open = [(part, None if holds is None else so_far) for part, holds, so_far in found if holds is not settles]
        if len(settled) + len(open) > MOST_PARTS:
            raise TooManyParts
    parts = settled + open
    return [(packets, parts[0][1])] if len({holds for _, holds in parts}) == 1 else parts


def _split_by_match(match: Match, packets: Packets) -> list[Part]:
    inside = _inside(match, packets)
    if inside is None:
        return [(packets, False)]
    outside: list[Part] = []
    for field, values in zip(FIELDS, inside, strict=True):
        if values != getattr(packets, field):
            outside.append((packets.having(field, without(getattr(packets, field), values)), False))
            packets = packets.having(field, values)
    unknown = (match.dscps and packets.dscp is None) or (match.reply is not None and packets.reply is None)
    return [(packets, None if unknown or match.opaque else True), *outside]


def _inside(match: Match, packets: Packets) -> list[Spans] | None:
    """For each field, the packets' values that the match allows. None when it allows no packet."""
    if None not in (match.reply, packets.reply) and match.reply != packets.reply:
        return None
    if match.dscps and packets.dscp is not None and not common(match.dscps, ((packets.dscp, packets.dscp),)):
        return None
    inside = []
    for field in FIELDS:
        wanted, values = getattr(match, field), getattr(packets, field)
        if isinstance(wanted, Wildcard):
            values = _masked(wanted, values)
        elif wanted:
            values = common(wanted, values)
        if not values:
            return None
        inside.append(values)
    return inside


def _masked(wildcard: Wildcard, values: Spans) -> Spans:
    found: list[Span] = []
    for span in values:
        for block in _blocks(wildcard.address & ~wildcard.ignored, wildcard.ignored, span):
            found.append(block)
            if len(found) > 4 * MOST_PARTS:
                raise TooManyParts
    return spans(found)


def _blocks(first: int, ignored: int, span: Span) -> Iterator[Span]:
    """The runs of addresses in the span that differ from `first` only in ignored bits."""
    low, high = max(first, span[0]), min(first | ignored, span[1])
    if low > high:
        return
    if ignored & (ignored + 1) == 0:
        yield low, high
        return
    top = 1 << ignored.bit_length() - 1
    yield from _blocks(first, ignored ^ top, span)
    yield from _blocks(first | top, ignored ^ top, span)
