"""Whether each name, address, number and command in a model's text stands in what it was given. It reads no meaning."""

import math
import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache

from wansleuth.agents.grounds import ADDRESS, FIGURE, TOKEN, Grounds, figure
from wansleuth.names.services import ports_named
from wansleuth.names.sites import SiteIndex
from wansleuth.names.spelling import fold, words
from wansleuth.network.inventory import network
from wansleuth.report.wording import table

_CODE = re.compile(r"`{1,3}([^`]+)`{1,3}")
# IOS XE's commands are the same in every language.
_COMMAND = re.compile(
    r"""\b(?:
      (?:show|sh|clear|debug|undebug|request)\ (?:sdwan|ip|ipv6|platform|policy-map|class-map|zone-pair|zone\ security
        |running-config|run\b|interfaces?\ (?=[a-z]+[0-9]|brief|counters|status)|crypto|utd|access-lists?|adjacency
        |logging|version|processes|arp|bgp|bfd\ |omp\ |counters|tech-|policy-firewall)
    | no\ (?:ip\ (?:access|route|nat)|access-list|shut(?:down)?\b|zone-|service-policy|policy-map|default-action
        |sequence\ [0-9])
    | (?:permit|deny)\ (?:ip|tcp|udp|icmp)\ (?=any|host|[0-9]) | conf(?:ig(?:ure)?)?\ t(?:erm(?:inal)?)?\b
    | (?<=run\ )reload\b | ip\ (?:mtu|tcp\ adjust-mss)\ [0-9]
    | config-transaction | write\ (?:erase|mem) | reload\ in\ [0-9] | allow-service\ [a-z]
    | ip\ (?:route|access-group|access-list)\ (?=vrf|[0-9]|extended|\S+\ (?:in|out))
    )(?:[^\n`"'“”‘’;,.()]|\.(?=\S))*""",
    re.VERBOSE,
)
_LIST_MARK = re.compile(r"(?m)^\s*(?:[0-9]{1,2}[.)]|(?:Step|Paso) [0-9]:)\s")
_QUESTION = re.compile(r"[^.!?\n]{0,200}\?")
_MEASURE = re.compile(
    r"(?<![\w.,])((?:[0-9]+(?:[.,][0-9]+)?(?: to | a | and | y |[-–/])){0,2}[0-9]+(?:[.,][0-9]+)?) ?(%|ms\b)"
)
_CLOCK = re.compile(r"(?<![\w:.])[0-9]{1,2}:(?!00)[0-9]{2}(?![\w:])")
_SEQUENCE = re.compile(r"\b(?:se[qck][a-z]*\.?|rule|regla|regle|regra|regel) (?:n[a-z°º]*\.? ?|#)?([0-9]+)")
_SENTENCE_START = re.compile(r"(?:^|[.!?:;\n。…)]\s*|[¿¡(\"“‘'«„*•—–-]\s*)$")
# German gives every noun a capital, so there one marks no name.
_GERMAN = words("der und ist nicht wird werden eine einen auf mit wegen keine kein sind fur zum zur blockiert verwirft")
_COMMON = words("""
    cisco catalyst manager vmanage webex wansleuth ios ipv4 ipv6 ipsec internet ethernet wi-fi wifi secure shell remote
    desktop protocol monday tuesday wednesday thursday friday saturday sunday english spanish qos voip saas
    vsmart vbond vedge cedge linux windows layer l2 l3 l4 l7 insights important warning e.g i.e p.ej z.b d.h a.m p.m
""")
_LONGEST_ACRONYM = 5


def ungrounded(text: str, grounds: Grounds, sites: SiteIndex, *, general: bool = False) -> list[str]:
    """What the text holds that nobody gave, as it is written there. In a `general` answer, capitals mark terms."""
    text = unicodedata.normalize("NFKC", text)
    # A question may offer any site to choose from, and a service may be given with its port.
    offered = [word for one in _QUESTION.findall(text) for word in re.findall(r"\w+", one) if sites.named(word)]
    grounds = Grounds(" ".join([grounds.text, *offered, *map(str, ports_named(fold(text))), "0 100"]))
    found = [code for code in map(str.strip, _CODE.findall(text)) if not _is_quoted(code, grounds)]
    found += _commands(fold(text), grounds)
    found += [address for address in ADDRESS.findall(text) if not _is_an_address(address, grounds)]
    sequences = set(_SEQUENCE.findall(grounds.text)) | set(re.findall(r"(?m)^ ?([0-9]+) ", grounds.text))
    found += [said[0] for said in _SEQUENCE.finditer(fold(text)) if sequences and said[1] not in sequences]
    found += _borrowed(fold(text), grounds)
    rest = _LIST_MARK.sub("\n", ADDRESS.sub("@", text))
    capitals_name = not (general or _GERMAN.intersection(fold(rest).split()))
    for token in TOKEN.finditer(rest):
        named = capitals_name and not _SENTENCE_START.search(rest[max(0, token.start() - 4) : token.start()] or "\n")
        found += [] if _is_given(token[0], grounds, sites, capital_names=named) else [token[0]]
    return list(dict.fromkeys(found))


def _is_quoted(code: str, grounds: Grounds) -> bool:
    rows = (" ".join(fold(row).split()) for row in code.splitlines())
    return all(row in grounds.text or row in _own_text() or row.removesuffix("/32") in grounds.text for row in rows)


def _commands(text: str, grounds: Grounds) -> Iterator[str]:
    """Prose may go on after a command, so it is enough that it begins with a whole one that was given."""
    given = [command.split() for command in _COMMAND.findall(grounds.text)]
    for command in _COMMAND.findall(text):
        said = command.split()
        if not any(said[: len(one)] == one or one[: len(said)] == said for one in given):
            yield " ".join(said[:6])


def _borrowed(text: str, grounds: Grounds) -> Iterator[str]:
    """A port or a trace's id is no loss, latency or time of day."""
    given = {(near, unit) for number, unit in _measures(grounds.text) for near in _spellings(number)}
    for number, unit in _measures(text):
        yield from [] if (number, unit) in given or number == "0" or (number, unit) == ("100", "%") else [number]
    yield from (clock for clock in _CLOCK.findall(text) if clock not in grounds.text)


def _measures(text: str) -> Iterator[tuple[str, str]]:
    for numbers, unit in _MEASURE.findall(text):
        yield from ((figure(number), unit) for number in re.findall(r"[0-9]+(?:[.,][0-9]+)?", numbers))


def _spellings(number: str) -> set[str]:
    """As it is, and rounded either way."""
    return {number, str(math.floor(float(number))), str(math.ceil(float(number)))}


def _is_an_address(address: str, grounds: Grounds) -> bool:
    prefix = network(address)
    return prefix in grounds.addresses or (
        "/" not in address and any(address == str(one[0]) for one in grounds.addresses)
    )


def _is_given(token: str, grounds: Grounds, sites: SiteIndex, *, capital_names: bool) -> bool:
    folded = fold(token)
    if folded in _COMMON or grounds.has_name(token):
        return True
    if number := FIGURE.fullmatch(folded):
        value, bare = figure(number[1]), re.sub(r"[.,]", "", number[1])
        rounded = {near for one in grounds.numbers for near in _spellings(one)}
        rounded |= {str(prefix.prefixlen) for prefix in grounds.addresses if prefix.num_addresses > 1}
        return value in rounded or bare in grounds.numbers or (value.isdigit() and int(value) in grounds.ports)
    if "/" in token:
        return all(_is_given(part, grounds, sites, capital_names=capital_names) for part in token.split("/"))
    if "-" in token and not sites.named(token):
        return _is_a_compound(token.split("-"), grounds, sites, capital_names)
    if not token.isalpha():
        return False
    if token[0].isupper() and len(token) > 3 and not _is_a_word(folded) and (named := sites.containing(token)):
        return not named.isdisjoint(grounds.sites)
    if token.isupper():
        return len(token) <= _LONGEST_ACRONYM or _is_a_word(folded)
    if not token[1:].islower():
        # As in SdwanAclDrop, but not ACLs.
        return len(token) <= 2 or (token[:-1].isupper() and len(token) <= _LONGEST_ACRONYM + 1)
    return token.islower() or len(token) <= 3 or not capital_names or _is_a_word(folded) or _is_alike(folded, grounds)


def _is_a_compound(pieces: list[str], grounds: Grounds, sites: SiteIndex, capital_names: bool) -> bool:
    """Plain words may be joined to a name, as in "Lisbon_10-1-Router", but nothing that makes another name of it."""
    marked = [at for at, piece in enumerate(pieces) if not piece.isalpha()]
    if not marked or (
        all(FIGURE.fullmatch(pieces[at]) for at in marked)
        and not any(piece[0].isupper() for piece in pieces)
        and pieces[0][0].isdigit()
    ):
        return all(
            _is_given(piece, grounds, sites, capital_names=capital_names and not at) for at, piece in enumerate(pieces)
        )
    if len(pieces) == 2 and pieces[0].lower() in ("port", "vpn", "tcp", "udp", "site"):
        return _is_given(pieces[1], grounds, sites, capital_names=False)
    spans = (
        "-".join(pieces[start:end]) for start in range(marked[0] + 1) for end in range(marked[-1] + 1, len(pieces) + 1)
    )
    return any(fold(span) in grounds.tokens for span in spans)


def _is_alike(word: str, grounds: Grounds) -> bool:
    """A place has another spelling in another language."""
    alike = [known for known in grounds.words if known[:1] == word[0]]
    return bool(
        get_close_matches(word, alike, 1, 0.7) or get_close_matches(word, [one for one in alike if one[:4] == word[:4]])
    )


def _is_a_word(word: str) -> bool:
    return word in _own_words()


@cache
def _own_text() -> str:
    return fold("\n".join([*table("en").values(), *table("es").values()]))


@cache
def _own_words() -> frozenset[str]:
    """Those of the bot's own sentences, but for the examples of its help."""
    sentences = (
        text for language in ("en", "es") for key, text in table(language).items() if not key.startswith("help")
    )
    return frozenset(word for text in sentences for word in re.findall(r"[a-z]+", fold(text)))
