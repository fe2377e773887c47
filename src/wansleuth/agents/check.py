"""Whether each name, address, number and command in a model's text stands in what it was given. It reads no meaning."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache

from wansleuth.agents.grounds import ADDRESS, FIGURE, TOKEN, Grounds, figure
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
        |logging|version|processes|arp|bgp|bfd\ |omp\ |counters)
    | no\ (?:ip\ (?:access|route|nat)|access-list|shut(?:down)?\b|zone-|service-policy|policy-map|default-action)
    | (?:permit|deny)\ (?:ip|tcp|udp|icmp)\ (?=any|host|[0-9]) | conf(?:ig(?:ure)?)?\ t(?:erm(?:inal)?)?\b
    | config-transaction | write\ (?:erase|mem) | reload\ in\ [0-9] | allow-service\ [a-z]
    | ip\ (?:route|access-group|access-list)\ (?=vrf|[0-9]|extended|\S+\ (?:in|out))
    )(?:[^\n`"'“”‘’;,.()]|\.(?=\S))*""",
    re.VERBOSE,
)
_LIST_MARK = re.compile(r"(?m)^\s*[0-9]{1,2}[.)]\s")
_SEQUENCE = re.compile(r"\bse[qck][a-z]*\.? (?:n[a-z°º]*\.? ?|#)?([0-9]+)")
_SENTENCE_START = re.compile(r"(?:^|[.!?:;\n。…)]\s*|[¿¡(\"“‘'«„*•—–-]\s*)$")
# German gives every noun a capital, so there one marks no name.
_GERMAN = words("der das und ist nicht wird werden eine einen dem den auf mit wegen keine kein sind fur von zum zur im")
_COMMON = words("""
    cisco catalyst manager vmanage webex wansleuth ios ipv4 ipv6 ipsec internet ethernet wi-fi wifi secure shell remote
    desktop protocol monday tuesday wednesday thursday friday saturday sunday english spanish qos voip saas
    e.g i.e p.ej z.b d.h a.m p.m
""")
_LONGEST_ACRONYM = 5


def ungrounded(text: str, grounds: Grounds, sites: SiteIndex) -> list[str]:
    """What the text holds that nobody gave, as it is written there."""
    found = [code for code in map(str.strip, _CODE.findall(text)) if not _is_quoted(code, grounds)]
    found += _commands(fold(text), grounds)
    found += [address for address in ADDRESS.findall(text) if not _is_an_address(address, grounds)]
    sequences = set(_SEQUENCE.findall(grounds.text)) | set(re.findall(r"(?m)^ ?([0-9]+) ", grounds.text))
    found += [said[0] for said in _SEQUENCE.finditer(fold(text)) if sequences and said[1] not in sequences]
    rest = _LIST_MARK.sub("\n", ADDRESS.sub("@", text))
    capitals_name = len(_GERMAN.intersection(fold(rest).split())) < 2 - (" der " in f" {fold(rest)}")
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
        rounded = {f"{float(one):.0f}" for one in grounds.numbers}
        return (
            value in grounds.numbers
            or value in rounded
            or bare in grounds.numbers
            or (value.isdigit() and int(value) in grounds.ports)
        )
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
    return bool(get_close_matches(word, [known for known in grounds.words if known[:1] == word[0]], 1, 0.7))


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
