"""Spots the entities of a message, in any language. Each kind is sought in what the kinds before it have left."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from ipaddress import ip_network

from wansleuth.names.entity import Entity
from wansleuth.names.everyday_words import APPLICATIONS, EVERYDAY
from wansleuth.names.resolver import NameResolver
from wansleuth.names.services import SERVICES
from wansleuth.names.site_entities import sites_by_id, sites_by_name, unlisted_places
from wansleuth.names.sites import SiteIndex, in_order
from wansleuth.names.spelling import fold, fold_in_place
from wansleuth.names.time_entities import lengths_in, that_time, times_in
from wansleuth.network.inventory import Inventory, network
from wansleuth.network.vpn_names import words_of

# What an entity is overwritten with, so that no later kind finds a part of it.
_TAKEN = "§"
_OCTET = r"(?:[0-9]{1,3}|[x*])"
_ADDRESS = re.compile(
    rf"(?<![0-9a-z_.])(?P<host>[0-9]{{1,3}}(?:\.{_OCTET}){{3}})(?![0-9a-z_]|\.[0-9])"
    r"(?:/(?P<length>[0-9]{1,3})| (?:(?:net)?mask |mascara |wildcard )?(?P<mask>(?:255|0)(?:\.[0-9]{1,3}){3}))?"
    r"|(?<![\w:])(?P<six>(?=[0-9a-f:]*::|(?:[0-9a-f]{1,4}:){7})[0-9a-f:]*[0-9][0-9a-f:]*(?:/[0-9]{1,3})?)(?![\w:])"
)
_RELEASE = re.compile(r"\b(?:version|release|ios|xe|firmware|upgraded? to) $")
_TICKET = re.compile(
    r"\b((?:inc|ritm|req|prb|sr|cs)-?[0-9]{4,12})\b"
    r"|\b(?:ticket|case|incidencia|caso)\W{1,3}(?:is |es |n\w{0,6}\W{1,2})?([a-z]{0,8}-?[0-9][\w-]{2,18})"
)
_IS = r"[ _:=#-]{0,3}(?:(?:id|number|numero|no\.?|is|es|el|should be)[ :=#]{1,3}){0,2}"
_VPN = re.compile(rf"(?<![a-z0-9_-])(?:vpn|vrf|segment|segmento){_IS}([0-9]{{1,9}})\b")
_NETWORK = "(?:wi-?fi|wireless|network|vlan|lan|vpn|vrf|segment|red)"
_NAMED_VPN = re.compile(
    rf"\b(?:(guests?|invitados)(?: {_NETWORK})?|(?:vpn|vrf) ([a-z]+)|(?:red|wifi) de ([a-z]+)|([a-z]+) {_NETWORK})\b"
)
_PORT = re.compile(
    r"(?<![a-z0-9_-])(?:(?P<other>source|src|client|switch|lan|wan) )?(?:(?P<before>tcp|udp) )?"
    rf"(?:(?:ports?|puertos?|porta|poort|ポート|dport|dst ?port|eq){_IS}(?:(?P<inside>tcp|udp)[ /:]?)?"
    r"|(?P<key>tcp|udp)[ /:]?)(?P<port>[0-9]{1,9})(?![0-9]|[.:][0-9])(?:[ /](?P<after>tcp|udp)\b)?"
    rf"|(?<={_TAKEN}):(?P<joined>[0-9]{{1,9}})\b|\b(?P<leading>[0-9]{{1,5}})[ /](?P<trailing>tcp|udp)\b"
)
_SERVICE = re.compile(rf"(?<![a-z0-9_-])(?:{'|'.join(sorted(SERVICES, key=len, reverse=True))})(?![a-z0-9_])")
_PROTOCOL = re.compile(r"\b(?:(tcp|udp)|icmp|ping(?:s|ing|ed|uear)?)\b")
_COLOR = re.compile(
    r"(?<![\w-])(?:mpls|lte|(?:biz|public)[ -]internet|metro[ -]ethernet|private[1-6]|custom[1-3]|gold|silver|bronze"
    r"|internet(?= (?:link|circuit|line|tunnel)s?\b)|(?<=enlace de )internet)(?![\w-])"
)
_WORD = re.compile(r"(?<![\w-])[a-z][a-z0-9-]*(?![\w-])")
_BEFORE_A_SERVER = re.compile(r"\b(?:to|reach|access|open|load|hacia|(?:acceder|llegar?|entrar|abrir) a) $")
_BEFORE_A_PERSON = re.compile(
    r"\b(?:hand\w* (?:\w+ )?(?:over|off)|hand-?over|talked|spoke|speak|said|thanks|according"
    r"|escalat\w+|assign\w*) to $"
)
_BEFORE_A_HOST = re.compile(r"\b(?:server|host|box|app|servidor|it's|called),? $")
_NUMBER = re.compile(r"(?<![a-z0-9_.:/-])[0-9]{1,10}(?![a-z0-9_%/]|[.,:-][0-9])")
_COUNTS = re.compile(
    r" ?(?:%|(?:users|people|pcs|hosts|sites|flows|packets|times(?! out)|ms|[kmg]bps|meg|[mg]b|usuarios|personas)\b)"
)
_BEFORE_A_PORT = re.compile(rf"(?:{_TAKEN}[,(]? ?\(?|\b(?:on|over|en el|por el|al) )$")
_KNOWN_PORTS = {str(port) for port, _ in SERVICES.values() if port > 20} | {"8080", "8443", "1521"}
_LOWEST_BARE_PORT = 32


@dataclass(frozen=True)
class Spotter:
    """`now` is in the team's zone."""

    now: datetime
    sites: SiteIndex
    inventory: Inventory
    resolver: NameResolver

    def entities(self, text: str, last_time: Entity | None = None) -> tuple[Entity, ...]:
        """In the order of the message. Only a length of time may overlap another."""
        found = list(lengths_in(text, self.now))
        left = text
        finders: tuple[Callable[[str], Iterable[Entity]], ...] = (
            self._names,
            self._addresses,
            _tickets,
            _vpns,
            _ports,
            lambda left: sites_by_id(left, self.sites),
            lambda left: times_in(left, self.now),
            lambda left: (
                that_time(left, last_time, self.now) if last_time and all(one.kind != "time" for one in found) else ()
            ),
            _services,
            _colors,
            self._carriers,
            self._vpns_by_name,
            lambda left: sites_by_name(left, self.sites),
            _servers,
            unlisted_places,
            lambda left: self._numbers(left, found),
        )
        for finder in finders:
            for entity in list(finder(left)):
                found.append(replace(entity, text=text[entity.start : entity.end]))
                left = left[: entity.start] + _TAKEN * (entity.end - entity.start) + left[entity.end :]
        return tuple(sorted(found, key=lambda entity: entity.start))

    def sites_at(self, place: str) -> tuple[str, ...]:
        """The sites that an address, a name of the team's or a site's name stands for, without asking the Manager."""
        addresses = [place] if network(place) else self.resolver.listed_addresses(place)
        if not addresses or self.sites.named(place) or self.sites.with_system_ip(place):
            return self.sites.match(place)
        ports = (port for address in addresses for port in self.inventory.connected(address))
        return in_order({site for port in ports if (site := self.inventory.site_of(port.system_ip))})

    def _names(self, text: str) -> Iterator[Entity]:
        for name in self.resolver.find(text):
            is_a_router = "." in name.name and not name.in_file and self.sites.match(name.name)
            if not (is_a_router or self.sites.named(name.text)):
                yield Entity("name", name.start, name.end, "", name.text, self.sites_at(name.text))

    def _addresses(self, text: str) -> Iterator[Entity]:
        folded = fold_in_place(text)
        for found in _ADDRESS.finditer(folded):
            if sites := self.sites.with_system_ip(found[0]):
                yield Entity("site", *found.span(), "", found[0], in_order(sites))
            elif not _RELEASE.search(folded[: found.start()][-20:]):
                prefix = found["six"] or _prefix(found["host"], found["length"] or found["mask"])
                yield Entity("address", *found.span(), "", prefix, self.sites_at(prefix) if network(prefix) else ())

    def _carriers(self, text: str) -> Iterator[Entity]:
        """A carrier stands for the color of its circuit."""
        folded = fold_in_place(text)
        for carrier in self.inventory.circuits.carriers:
            words = [word for word in fold(carrier).split() if word not in EVERYDAY and len(word) > 2]
            found = (
                re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", folded) for name in (fold(carrier), *words[:1])
            )
            if named := next(filter(None, found), None):
                yield Entity("color", *named.span(), "", text[named.start() : named.end()])

    def _vpns_by_name(self, text: str) -> Iterator[Entity]:
        """LANs' descriptions hold everyday words too, so most count only beside a word for a network."""
        for found in _NAMED_VPN.finditer(fold_in_place(text)):
            word = next(filter(None, found.groups()))
            if not self.inventory.vpn_words.isdisjoint(words_of(word)):
                yield Entity("vpn", *found.span(), "", word)

    def _numbers(self, text: str, found: list[Entity]) -> Iterator[Entity]:
        """A number beside a server, or a well-known one, is a port. Another may be a site's id."""
        folded = fold_in_place(text)
        servers = [one.end for one in found if one.kind in ("address", "name", "application", "port")]
        for number in _NUMBER.finditer(folded):
            entity = Entity("number", *number.span(), "", number[0], in_order(self.sites.ids & {number[0]}))
            if _COUNTS.match(folded, number.end()) or any(one.overlaps(entity) for one in found):
                continue
            lead = _BEFORE_A_PORT.search(folded[: number.start()][-12:])
            placed = lead and (_TAKEN not in lead[0] or any(0 < number.start() - end <= 3 for end in servers))
            known = number[0] in _KNOWN_PORTS
            if (placed and (known or int(number[0]) >= _LOWEST_BARE_PORT)) or (known and not entity.sites):
                entity = replace(entity, kind="port", sites=())
            yield entity


def _prefix(host: str, mask: str | None) -> str:
    """An address that is not valid stays as it was typed, for the tool to ask about."""
    octets = host.split(".")
    known = [octet for octet in octets if octet.isdigit()]
    if len(known) < len(octets) and octets[: len(known)] == known:
        host, mask = ".".join(known + ["0"] * (len(octets) - len(known))), mask or str(8 * len(known))
    # As an ACL's wildcard, 0.0.0.0 is one host. Read as a netmask it would be every address.
    typed = host if mask in (None, "0.0.0.0") else f"{host}/{mask}"
    try:
        return str(ip_network(typed, strict=False)).removesuffix("/32")
    except ValueError:
        return typed


def _tickets(text: str) -> Iterator[Entity]:
    for found in _TICKET.finditer(fold_in_place(text)):
        start, end = found.span(1) if found[1] else found.span(2)
        yield Entity("ticket", start, end, "", text[start:end])


def _vpns(text: str) -> Iterator[Entity]:
    for found in _VPN.finditer(fold_in_place(text)):
        yield Entity("vpn", *found.span(), "", str(int(found[1])))


def _ports(text: str) -> Iterator[Entity]:
    for found in _PORT.finditer(fold_in_place(text)):
        port = found["port"] or found["joined"] or found["leading"]
        protocol = next(filter(None, found.group("before", "inside", "key", "after", "trailing")), None)
        start = found.start("joined") if found["joined"] else found.start()
        yield Entity("number" if found["other"] else "port", start, found.end(), "", port, protocol=protocol)


def _services(text: str) -> Iterator[Entity]:
    folded = fold_in_place(text)
    for found in _SERVICE.finditer(folded):
        port, protocol = SERVICES[found[0]]
        yield Entity("port", *found.span(), "", str(port), protocol=protocol)
    for found in _PROTOCOL.finditer(folded):
        yield Entity("protocol", *found.span(), "", found[1] or "icmp")


def _colors(text: str) -> Iterator[Entity]:
    for found in _COLOR.finditer(fold_in_place(text)):
        yield Entity("color", *found.span(), "", found[0].replace(" ", "-"))


def _servers(text: str) -> Iterator[Entity]:
    """Well-known applications, and what is shaped like a name where a server would stand."""
    folded = fold_in_place(text)
    for word in _WORD.finditer(folded):
        typed = text[word.start() : word.end()]
        sought = word[0] not in EVERYDAY and _BEFORE_A_SERVER.search(folded[: word.start()][-12:])
        is_a_person = sought and _BEFORE_A_PERSON.search(folded[: word.start()][-30:])
        if word[0] in APPLICATIONS or (sought and typed.istitle() and typed.isalpha() and not is_a_person):
            yield Entity("application", *word.span(), "", typed)
        elif word[0][-1].isdigit() and (sought or _BEFORE_A_HOST.search(folded[: word.start()][-12:])):
            yield Entity("name", *word.span(), "", typed)
