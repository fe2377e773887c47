"""Traffic and match conditions in a notation that needs no translation: `TCP 10.1.0.0/16 → 10.9.9.9:22`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from ipaddress import IPv4Address
from itertools import islice

from wansleuth.network.policy import PROTOCOL_NUMBERS, Combined, Condition, Match, Wildcard
from wansleuth.network.spans import Spans, prefixes
from wansleuth.policy.packets import ANY_ADDRESS, ANY_PORT, ANY_PROTOCOL, CLIENT_PORTS, HIGH_PORTS, Packets

_PROTOCOL_NAMES = {number: name.upper() for name, number in PROTOCOL_NUMBERS.items()}
_MOST_VALUES = 4


def some(values: Iterable[str], separator: str = ", ", most: int = _MOST_VALUES) -> str:
    shown = list(islice(values, most + 1))
    return separator.join(shown[:most] + ["…"] * (len(shown) > most))


def number_words(values: Spans) -> Iterator[str]:
    return (str(low) if low == high else f"{low}-{high}" for low, high in values)


def address_text(values: Spans | Wildcard) -> str:
    """Empty for every address."""
    if isinstance(values, Wildcard):
        return f"{IPv4Address(values.address)} {IPv4Address(values.ignored)}"
    return "" if values == ANY_ADDRESS else some(_address_words(values))


def _address_words(values: Spans) -> Iterator[str]:
    for span in values:
        found = list(prefixes(span))
        if len(found) > 2:
            yield f"{found[0].network_address}-{found[-1].broadcast_address}"
        else:
            yield from (str(one.network_address if one.num_addresses == 1 else one) for one in found)


def as_match(packets: Packets) -> Match:
    """The condition that holds for just these packets."""
    protocols = () if packets.protocols == ANY_PROTOCOL else packets.protocols
    ports = [() if values == ANY_PORT else values for values in (packets.source_ports, packets.destination_ports)]
    return Match(packets.sources, packets.destinations, protocols, ports[0], ports[1])


def traffic_text(packets: Packets) -> str:
    """A client's port is left out where it may be any of the usual ones."""
    usual = packets.source_ports in (CLIENT_PORTS, HIGH_PORTS)
    return condition_text(as_match(replace(packets, source_ports=ANY_PORT) if usual else packets))


def condition_text(condition: Condition) -> str:
    if isinstance(condition, Match):
        return _match_text(condition)
    if isinstance(condition, Combined):
        inner = [f"({_nested(part)})" if _several(part) else _nested(part) for part in condition.parts[:5]]
        return _nested(condition.parts[0]) if len(inner) == 1 else some(inner, " & " if condition.every else " | ")
    return _nested(condition)


def _several(condition: Condition) -> bool:
    if isinstance(condition, Match):
        return False
    return len(condition.parts) > 1 if isinstance(condition, Combined) else len(condition.sequences) > 2


def _nested(condition: Condition) -> str:
    if isinstance(condition, Match | Combined):
        return condition_text(condition)
    entries = condition.sequences[:-1]
    return some((f"{'deny ' * entry.drops}{condition_text(entry.condition)}" for entry in entries), " | ")


def _match_text(match: Match) -> str:
    names = (_PROTOCOL_NAMES.get(low, word) if low == high else word for (low, high), word in _worded(match.protocols))
    words = [
        some(names, "/"),
        _end(match.sources, match.source_ports),
        "→",
        _end(match.destinations, match.destination_ports),
        match.dscps and f"dscp {some(number_words(match.dscps), ',')}",
        match.reply is not None and _flag(match),
        *match.opaque[:_MOST_VALUES],
    ]
    return " ".join(str(word) for word in words if word)


def _worded(values: Spans) -> Iterator[tuple[tuple[int, int], str]]:
    return zip(values, number_words(values), strict=True)


def _flag(match: Match) -> str:
    if match.protocols == ((1, 1),):
        return "echo-reply" if match.reply else "echo"
    return "established" if match.reply else "syn"


def _end(hosts: Spans | Wildcard, ports: Spans) -> str:
    text = address_text(hosts) or "any"
    text = f"[{text}]" if ports and (" " in text or ":" in text) else text
    return f"{text}:{some(number_words(ports), ',', 2 * _MOST_VALUES)}" if ports else text


def unknowns(condition: Condition) -> Iterator[str]:
    """What in a condition cannot be told from addresses and ports."""
    if isinstance(condition, Match):
        yield from condition.opaque
        yield from [f"dscp {some(number_words(condition.dscps), ',')}"] if condition.dscps else []
    else:
        parts = condition.parts if isinstance(condition, Combined) else (one.condition for one in condition.sequences)
        for part in parts:
            yield from unknowns(part)
