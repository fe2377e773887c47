"""Finds the numbers that a word introduces: VPNs, flows and traces."""

import re
from collections.abc import Iterator

from wansleuth.agents.reading import Problem
from wansleuth.names.spelling import fold, words
from wansleuth.offline.message import Message
from wansleuth.offline.patterns import starting

_VPN_KEYS = words("vpn vrf vpns vrfs vpnid segment segmento")
_FLOW_KEYS = words("flow flujo flowid")
_TRACE_KEYS = words("trace traza traceid rastreo captura capture")
_BETWEEN = words("id number num no nr n numero is es was era el la should be to (")
_LIST_JOINS = words("and or y o")
_ORDINALS = {
    word: number
    for number, spellings in enumerate(
        ["first primer primero", "second segundo", "third tercer tercero", "fourth cuarto", "fifth quinto"], start=1
    )
    for word in spellings.split()
}
_PICK = re.compile(r"\W*(?:(?:it'?s|es|the|el|la) )*([a-z]+)(?: (?:one|option|opcion))?(?:,? (?:please|por favor))?\W*")
_SMALL_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "uno": 1, "dos": 2, "tres": 3}
# A number before one of these counts something, unless it directly follows the word that introduces it.
_COUNTED = starting("users, people, pcs, phones, hosts, devices, usuarios, personas, equipos, sites, flows, packets")
_MEASURED = starting("ms, times(?! out), veces, mbps, gbps, kbps, mb, gb, percent, am, pm, bytes, of \\d+, de \\d+")
_LAST_VPN = 65535
# No user's traffic is in these. In a message of any length they come from a pasted log.
_NO_SERVICE, _LONGEST_COMMAND = (0, 512), 10


def numbers_after(message: Message, keys: frozenset[str], between: frozenset[str] = _BETWEEN) -> Iterator[range]:
    """Spans that run from a key to its number, the span's last token. "VPN 10 and 20" gives two."""
    for at, token in message.free("word"):
        if token.text not in keys:
            continue
        number = at + 1
        while number < at + 4 and message.word(number) in between:
            number += 1
        plain = (
            number == at + 1 and message.is_free(number, "number") and message.tokens[number].gap in (" ", "", "-", "_")
        )
        if not is_identifier(message, number, plain):
            continue
        yield range(at, number + 1)
        while _continues_list(message, number, plural=token.text.endswith("s")):
            start = number + 1
            number = start if message.is_free(start, "number") else start + 1
            yield range(start, number + 1)


def is_identifier(message: Message, at: int, plain: bool = False) -> bool:
    """A number that names something, rather than one that counts or measures."""
    if not message.is_free(at, "number"):
        return False
    after = message.after(at + 1)
    return not _MEASURED.match(after) and (plain or not _COUNTED.match(after))


def _continues_list(message: Message, number: int, plural: bool) -> bool:
    if is_identifier(message, number + 1):
        return message.tokens[number + 1].gap in ("/", "-", " & ")
    join = message.word(number + 1)
    return (join in _LIST_JOINS or (plural and join == ",")) and is_identifier(message, number + 2)


def find_vpns(message: Message, problems: list[Problem]) -> list[tuple[int, str]]:
    found = []
    for span in numbers_after(message, _VPN_KEYS):
        number = message.tokens[span[-1]]
        if int(number.text) > _LAST_VPN or number.gap == " -":
            problems.append(Problem("vpn", number.gap.strip(" :=#") + number.typed))
        elif int(number.text) not in _NO_SERVICE or len(message.tokens) <= _LONGEST_COMMAND:
            found.append((span.start, str(int(number.text))))
        message.claim(span.start, span.stop, "@vpn")
    return found


def find_flow(message: Message) -> int | None:
    found = [_claim(message, span, "@flow") for span in numbers_after(message, _FLOW_KEYS)]
    for at, token in message.free("word"):
        if token.text in _FLOW_KEYS and message.word(at - 1) in _ORDINALS:
            found.append(_ORDINALS[message.word(at - 1)])
            message.claim(at - 1, at + 1, "@flow")
        elif token.text in _FLOW_KEYS and message.word(at + 1) in _SMALL_NUMBERS and message.word(at + 2) != "way":
            found.append(_SMALL_NUMBERS[message.word(at + 1)])
            message.claim(at, at + 2, "@flow")
    return found[0] if found else None


def position_in_list(text: str) -> int | None:
    """For a message like "the second one"."""
    found = _PICK.fullmatch(fold(text))
    return found and (_ORDINALS.get(found[1]) or _ORDINALS.get(f"{found[1][:-1]}o"))


def find_trace(message: Message, site_ids: frozenset[str]) -> int | None:
    for span in numbers_after(message, _TRACE_KEYS, words("id number num no nr n numero")):
        is_command = len(span) == 2 and message.word(span.start - 1) in ("", "please", "you", ",", ".", ";")
        if not (is_command and message.word(span[-1]) in site_ids):
            return _claim(message, span, "@trace")
    return None


def _claim(message: Message, span: range, label: str) -> int:
    number = int(message.word(span[-1]))
    message.claim(span.start, span.stop, label)
    return number
