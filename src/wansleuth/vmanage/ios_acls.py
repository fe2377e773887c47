"""A config's IOS access lists and the object groups that they use, as types."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from ipaddress import IPv4Address

from wansleuth.network.policy import (
    DEFAULT,
    DSCP_NUMBERS,
    LAST_PORT,
    PROTOCOL_NUMBERS,
    TCP_AND_UDP,
    Action,
    Combined,
    Match,
    Policy,
    Sequence,
    Treatment,
    Wildcard,
)
from wansleuth.network.spans import Span, Spans, extent, only, spans, without
from wansleuth.vmanage.config_tree import Node

# IOS has no name for 22 or 443, but hand-made configs use them.
PORT_NAMES = {
    "echo": 7, "discard": 9, "daytime": 13, "chargen": 19, "ftp-data": 20, "ftp": 21, "ssh": 22, "telnet": 23,
    "smtp": 25, "time": 37, "nameserver": 42, "whois": 43, "tacacs": 49, "domain": 53, "bootps": 67, "bootpc": 68,
    "tftp": 69, "gopher": 70, "finger": 79, "www": 80, "hostname": 101, "pop2": 109, "pop3": 110, "sunrpc": 111,
    "ident": 113, "nntp": 119, "ntp": 123, "msrpc": 135, "netbios-ns": 137, "netbios-dgm": 138, "netbios-ss": 139,
    "snmp": 161, "snmptrap": 162, "xdmcp": 177, "bgp": 179, "irc": 194, "dnsix": 195, "mobile-ip": 434, "https": 443,
    "pim-auto-rp": 496, "isakmp": 500, "biff": 512, "exec": 512, "login": 513, "who": 513, "cmd": 514, "syslog": 514,
    "lpd": 515, "talk": 517, "rip": 520, "ripv6": 521, "uucp": 540, "klogin": 543, "kshell": 544, "drip": 3949,
    "non500-isakmp": 4500, "onep-plain": 15001, "onep-tls": 15002,
}  # fmt: skip
_PORT_OPERATORS = ("eq", "neq", "gt", "lt", "range")
_FLAGS = {"established": True, "echo-reply": True, "echo": False}
_GROUPS = ("object-group", "fqdn-group", "geo-group", "addrgroup")
_MOST_NESTED = 1000


def ios_acls(root: Node) -> list[Policy]:
    """An empty list permits everything, as an undefined one does, so it is left out."""
    entries: dict[str, list[list[str]]] = {}
    standard = set()
    for node in root.under("ip access-list standard", "ip access-list extended"):
        name = " ".join(node.words[3:])
        entries.setdefault(name, []).extend(line.words for line in node.children)
        standard |= {name} if node.words[2] == "standard" else set()
    for node in root.under("access-list"):
        # An anonymized capture has no number to tell the kind by.
        if len(words := node.words) > 3 and words[2] != "remark":
            entries.setdefault(words[1], []).append(words[2:])
            standard |= {words[1]} if words[3] in ("any", "host") or "." in words[3] else set()
    reader = _Reader(root)
    lists = ((name, reader.sequences(lines, name in standard)) for name, lines in entries.items())
    return [
        Policy(name, "standard" if name in standard else "extended", (*sequences, Sequence(DEFAULT, "drop")))
        for name, sequences in lists
        if sequences
    ]


class _Reader:
    def __init__(self, root: Node) -> None:
        self._groups = {(node.words[1], node.words[2]): node for node in root.under("object-group") if node.words[2:]}
        self._network: Callable[[str], Spans] = cache(self._network_group)
        self._service: Callable[[str], tuple[Match, ...]] = cache(self._service_group)

    def sequences(self, lines: list[list[str]], standard: bool) -> list[Sequence]:
        found, number = [], 0
        for words in lines:
            numbered = words[0].isdecimal() and len(words[0]) <= 10
            verb, *rest = (words[1:] if numbered else words) or [""]
            if verb in ("remark", "description", "statistics"):
                continue
            number = int(words[0]) if numbered else number + 10
            line = " ".join([verb, *rest])
            known = verb in ("permit", "deny")
            condition = self._condition(rest, standard) if known else Match(opaque=(line,))
            treatment = Treatment() if known or verb == "evaluate" else Treatment(unknown=(Node(line or "?").keyword,))
            action: Action = "drop" if verb == "deny" else "accept"
            found.append(Sequence(str(number), action, condition, (line,), treatment=treatment))
        # A standard list is shown in the order in which it is tried, whatever its numbers.
        return found if standard else sorted(found, key=lambda sequence: int(sequence.number))

    def _condition(self, words: list[str], standard: bool) -> Match | Combined:
        """What was understood before a word that is not still narrows the entry."""
        words = _without_logging(words)
        rest, match, services = list(words), Match(), tuple[Match, ...]()
        try:
            if not standard:
                if (protocol := rest.pop(0)) == "object-group":
                    services = self._service(rest.pop(0))
                else:
                    match = Match(protocols=_protocols(protocol))
            match = self._take_end(rest, match, "source")
            match = _with_options(rest, match if standard else self._take_end(rest, match, "destination"))
        except (ValueError, LookupError):
            return replace(match, opaque=(" ".join(words),))
        parts = tuple(
            replace(match, protocols=one.protocols, source_ports=one.source_ports, opaque=match.opaque + one.opaque,
                    destination_ports=one.destination_ports)
            for one in services
        )  # fmt: skip
        return Combined(False, parts) if parts[1:] else parts[0] if parts else match

    def _take_end(self, words: list[str], match: Match, end: str) -> Match:
        found: Spans | Wildcard = ()
        if words[0] in _GROUPS:
            kind, name = words.pop(0), words.pop(0)
            with suppress(ValueError, LookupError):
                found = self._network(name) if kind == "object-group" else ()
            match = match if found else replace(match, opaque=(*match.opaque, f"{kind} {name}"))
        else:
            found = _take_address(words)
        if end == "source":
            return replace(match, sources=found, source_ports=_take_ports(words))
        return replace(match, destinations=found, destination_ports=_take_ports(words))

    def _members(self, kind: str, name: str) -> Iterator[list[str]]:
        """Those of nested groups too. Raises for a group that is not defined."""
        names = [name]
        for group in names:
            for line in self._groups[kind, group].children:
                if line.words[0] != "group-object":
                    yield from [] if line.words[0] == "description" else [line.words]
                elif line.words[1] not in names:
                    names.append(line.words[1])
            if len(names) > _MOST_NESTED:
                raise ValueError("too many nested groups")

    def _network_group(self, name: str) -> Spans:
        return spans(map(_member_extent, self._members("network", name)))

    def _service_group(self, name: str) -> tuple[Match, ...]:
        with suppress(ValueError, LookupError):
            if found := tuple(map(_member_service, self._members("service", name))):
                return found
        return (Match(opaque=(f"object-group {name}",)),)


def _without_logging(words: list[str]) -> list[str]:
    """A last word after `log` is a tag for the messages, unless it is an option."""
    place = next((place for place, word in enumerate(words) if word in ("log", "log-input")), len(words))
    after = words[place + 1 :]
    tagged = len(after) == 1 and after[0] not in (*_FLAGS, "fragments")
    return words[:place] if tagged else words[:place] + after


def _member_extent(words: list[str]) -> Span:
    """Unlike an entry, a group has netmasks."""
    if words[0] == "range":
        return int(IPv4Address(words[1])), int(IPv4Address(words[2]))
    prefix = "0.0.0.0/0" if words == ["any"] else "/".join(word.lstrip("/") for word in words if word != "host")
    return extent(prefix)


def _member_service(words: list[str]) -> Match:
    protocol, *rest = words
    match = Match(protocols=_protocols(protocol))
    if protocol in ("tcp", "udp", "tcp-udp"):
        if rest[:1] == ["source"]:
            del rest[0]
            match = replace(match, source_ports=_take_ports(rest, bare=True))
        match = replace(match, destination_ports=_take_ports(rest, bare=True))
    return replace(match, opaque=(" ".join(words),)) if rest else match


def _protocols(name: str) -> Spans:
    return () if name == "ip" else TCP_AND_UDP if name == "tcp-udp" else only(PROTOCOL_NUMBERS.get(name) or int(name))


def _take_address(words: list[str]) -> Spans | Wildcard:
    first = words.pop(0)
    if first == "any":
        return ()
    address = int(IPv4Address(words.pop(0) if first == "host" else first))
    ignored = int(IPv4Address(words.pop(0))) if first != "host" and words and "." in words[0] else 0
    return Wildcard(address, ignored) if ignored & (ignored + 1) else ((address & ~ignored, address | ignored),)


def _take_ports(words: list[str], *, bare: bool = False) -> Spans:
    """In a service group, a port may stand `bare`, with no operator."""
    if not words or not (words[0] in _PORT_OPERATORS or bare):
        return ()
    operator = words.pop(0) if words[0] in _PORT_OPERATORS else "eq"
    most = 2 if operator == "range" else 1 if bare or operator in ("lt", "gt") else len(words)
    ports: list[int] = []
    while words and len(ports) < most and (words[0].isdecimal() or words[0] in PORT_NAMES):
        word = words.pop(0)
        ports.append(PORT_NAMES.get(word) or int(word))
    found = {
        "eq": only(*ports),
        "neq": without(((0, LAST_PORT),), only(*ports)),
        "lt": spans([(0, ports[0] - 1)]),
        "gt": spans([(ports[0] + 1, LAST_PORT)]),
        "range": spans([(ports[0], ports[-1])]),
    }[operator]
    if not found:
        raise ValueError("no port fits")
    return found


def _with_options(words: list[str], match: Match) -> Match:
    while words:
        if words[0] in _FLAGS:
            match = replace(match, reply=_FLAGS[words.pop(0)])
        elif words[0] == "dscp":
            value = DSCP_NUMBERS[words[1]] if words[1] in DSCP_NUMBERS else int(words[1])
            match, words = replace(match, dscps=only(value)), words[2:]
        else:
            return replace(match, opaque=(*match.opaque, " ".join(words)))
    return match
