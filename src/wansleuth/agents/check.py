"""Finds what a model's text makes up: names of routers and policies, addresses, figures, and commands that change.

Everyday technical words and `show` commands are free. What the text claims is checked in `claims.py`.
"""

import math
import re
import unicodedata
from collections.abc import Iterator

from wansleuth.agents.known_values import ADDRESS, NUMBER, TOKEN, KnownValues, figure
from wansleuth.names.everyday_words import EVERYDAY
from wansleuth.names.hosts import find_names
from wansleuth.names.services import ports_named
from wansleuth.names.sites import SiteIndex
from wansleuth.names.spelling import fold
from wansleuth.network.inventory import full_interface, network

# IOS XE's commands are the same in every language.
_CHANGING_COMMAND = re.compile(
    r"""(?<!show\ )(?<!sh\ )\b(?:
      (?:clear|debug|request)\ (?:sdwan|ip|ipv6|platform|crypto|counters|arp|logging|zone-pair|policy-firewall)
    | no\ (?:ip\ (?:access|route|nat)|access-list|shut(?:down)?\b|zone-|service-policy|policy-map|default-action
        |sequence\ [0-9])
    | (?:permit|deny)\ (?:ip|tcp|udp|icmp)\ (?=any|host|[0-9]) | conf(?:ig(?:ure)?)?\ t(?:erm(?:inal)?)?\b
    | (?:(?<=run\ )|(?<=`))(?:reload|shutdown)\b | ip\ (?:mtu|tcp\ adjust-mss)\ [0-9]
    | config-transaction | write\ (?:erase|mem) | reload\ in\ [0-9] | allow-service\ [a-z] | default-action\ accept
    | ip\ (?:route|access-group|access-list)\ (?=vrf|[0-9]|extended|\S+\ (?:in|out))
    )(?:[^\n`"'“”‘’;,.()]|\.(?=\S))*""",
    re.VERBOSE,
)
_SHOW_COMMAND = re.compile(r"\bsh(?:ow)? (?:ip|sdwan) (?:route|access-lists?)\b")
_QUESTION = re.compile(r"[^.!?\n]{0,200}\?")
_MEASURE = re.compile(
    rf"(?<![0-9a-z_.,])((?:{NUMBER}(?: to | a | and | y |[-–/])){{0,2}}{NUMBER}) ?(%|ms\b|[kmg]bps\b)"
)
_COUNTED = re.compile(
    rf"(?<![\w.,/-])({NUMBER}) (?:of the |of |de )?(?:flows|packets|errors|drops|tunnels|sites|flujos|paquetes)\b"
    r"|\b(?:ports?|puerto|tcp|udp|vpn|site|sitio|trace)[ /]([0-9]+)\b(?![.-][0-9])"
)
_CLOCK = re.compile(r"(?<![\w:.])[0-9]{1,2}:(?!00)[0-9]{2}(?![\w:])")
_SEQUENCE = re.compile(r"\b(?:se[qck][a-z]*\.?|rule|regla|regle|regra|regel) (?:n[a-z°º]*\.? ?|#)?([0-9]+)")
# How routers, policies and interfaces are named, and no word of any language is.
_IDENTIFIER = re.compile(
    r"[^\W_]_\w|[A-Za-z]{2}[0-9]*-[A-Za-z]*[0-9]|[A-Za-z]{2}[0-9]+-[A-Za-z]|[A-Z]{3}-[A-Z]{2}|Ethernet[0-9]"
)
_NAMED_POLICY = re.compile(r"\b(?:ACL|[Ll]ist|[Pp]olicy) (?:called |named )?([A-Z]{5,})(?![\w-])")
_STANDARD = re.compile(
    r"(?i)(?:aes|sha|utf|rfc|iso|layer|tcp|udp|port|vpn|site|cat|ipv|tls|top|cve|isr|asr|syn|ios|nat|wan|ike|icmp|pre|post)[0-9]*-[^_]*"
)


def made_up(text: str, known: KnownValues, sites: SiteIndex, *, of_a_network: bool = True) -> list[str]:
    """As the text writes them. In one that is not `of_a_network`, figures are general knowledge."""
    text = unicodedata.normalize("NFKC", text)
    folded = fold(text)
    found = list(_commands(_SHOW_COMMAND.sub("show", folded), known))
    found += [address for address in ADDRESS.findall(text) if not _is_known_address(address, known)]
    found += _figures(ADDRESS.sub("@", folded), known) if of_a_network else []
    # A question may offer any site to choose from.
    statements = ADDRESS.sub("@", _QUESTION.sub(" ", text))
    found += [name for name in TOKEN.findall(statements) if _is_an_unknown_site(name, known, sites)]
    words = (name for token in TOKEN.findall(ADDRESS.sub("@", text)) for name in _names(token))
    names = [
        *filter(_IDENTIFIER.search, words),
        *_NAMED_POLICY.findall(text),
        *(host.name for host in find_names(text, {})),
    ]
    found += [name for name in names if not (_is_known_name(name, known) or sites.named(name))]
    return list(dict.fromkeys(found))


def _commands(text: str, known: KnownValues) -> Iterator[str]:
    """Prose may go on after a command, so it is enough that it begins with a whole one that was given."""
    given = [command.split() for command in _CHANGING_COMMAND.findall(known.text)]
    for command in _CHANGING_COMMAND.findall(text):
        said = command.split()
        if not any(said[: len(one)] == one or one[: len(said)] == said for one in given):
            yield " ".join(said[:6])


def _figures(text: str, known: KnownValues) -> Iterator[str]:
    """A figure must stand with its unit: a port or a trace's id is no loss, latency or time of day."""
    given = {(near, unit) for number, unit in measures(known.text) for near in rounded(number)}
    for number, unit in measures(text):
        if (number, unit) not in given and number != "0" and (number, unit) != ("100", "%"):
            yield f"{number} {unit}"
    numbers = known.numbers | known.sites | {str(port) for port in known.ports | ports_named(text)} | {"0"}
    yield from (
        said[0] for said in _COUNTED.finditer(text) if figure((said[1] or said[2]).replace(",", "")) not in numbers
    )
    yield from (clock for clock in _CLOCK.findall(text) if clock not in known.text)
    sequences = set(_SEQUENCE.findall(known.text)) | set(re.findall(r"(?m)^ ?([0-9]+) ", known.text))
    yield from (said[0] for said in _SEQUENCE.finditer(text) if sequences and said[1] not in sequences)


def measures(text: str) -> Iterator[tuple[str, str]]:
    for numbers, unit in _MEASURE.findall(text):
        yield from ((figure(number), unit) for number in re.findall(NUMBER, numbers))


def rounded(number: str) -> set[str]:
    return {number, str(math.floor(float(number))), str(math.ceil(float(number)))}


def _is_known_address(address: str, known: KnownValues) -> bool:
    is_a_subnets_own = "/" not in address and any(address == str(one[0]) for one in known.addresses)
    prefix = network(address)
    is_given = prefix in known.addresses if prefix else address.lower() in known.text
    return is_given or is_a_subnets_own or address in ("0.0.0.0/0", "0.0.0.0")


def _is_an_unknown_site(name: str, known: KnownValues, sites: SiteIndex) -> bool:
    """A site or router of this fabric that nothing in the conversation is about."""
    if fold(name) in EVERYDAY or len(name) < 4 or known.has_name(name):
        return False
    named = sites.named(name) or (sites.containing(name) if name.istitle() else frozenset())
    # People call a router by its site's name.
    return bool(named) and named.isdisjoint(known.sites.union(*map(sites.named, known.words - EVERYDAY)))


def _names(token: str) -> list[str]:
    """A slash parts two names, but belongs to an interface's."""
    return re.split(r"/(?![0-9])|\.(?![0-9])", token)


def _is_known_name(name: str, known: KnownValues) -> bool:
    """A router adds to a policy's name, and people add words, as in "Oslo_10-1-Router"."""
    spellings = {fold(name), full_interface(name).lower()}
    if "_" in name:
        spellings.add(re.sub(r"(?<=[0-9])(-[a-z]+)+$", "", fold(name)))
    given = (re.search(rf"(?<![a-z0-9]){re.escape(one)}(?![a-z0-9])", known.text) for one in spellings)
    return bool(_STANDARD.fullmatch(name)) or any(given)
