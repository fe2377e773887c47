"""Finds the port and protocol, from numbers and from the names of services."""

from dataclasses import dataclass

from wansleuth.agents.reading import Problem, Protocol
from wansleuth.names.services import SERVICES
from wansleuth.names.spelling import words
from wansleuth.offline.clauses import Clauses
from wansleuth.offline.message import Message
from wansleuth.offline.numbers import is_identifier, numbers_after
from wansleuth.offline.patterns import ending

_PROTOCOLS: dict[str, Protocol] = {"tcp": "tcp", "udp": "udp"}
_PROTOCOL_NUMBERS: dict[str, Protocol] = {"6": "tcp", "17": "udp"}
_PROTOCOL_KEYS = words("proto protocol protocolo")
_PORT_KEYS = words("port ports puerto puertos dport dstport tcp udp eq")
_BEFORE_PORT = words("number numero is es el was should be de destino tcp udp to")
_PING = words("ping pings pinging pinged icmp pingable pinguear pingear")
_OTHER_PORT = ending("source, src, client, ephemeral, switch, lan, wan, ethernet, physical, router")
_LEADS_TO_PORT = ending("""
    (@service|@address|@site|server|servidor) (on|over|en el|por el|al), @service [(], @service on the
""")
_LEADS_TO_KNOWN_PORT = ending("""
    on, over, about, try, and, to, for, with, same, but, port [,] (its|it is), (en|por|con|y|para) el, al, @service
    @address, @site, @vpn, ^
""")
_KNOWN_PORTS = {port for port, _ in SERVICES.values()} | {8080, 8443, 1521}
_LAST_PORT = 65535


@dataclass(frozen=True)
class Traffic:
    """One thing said about the traffic."""

    at: int
    port: int | None = None
    protocol: Protocol | None = None
    by_name: bool = False
    ping: bool = False


def find_traffic(message: Message, problems: list[Problem]) -> list[Traffic]:
    found = [
        Traffic(at, protocol=_PROTOCOLS[token.text]) for at, token in message.free("word") if token.text in _PROTOCOLS
    ]
    for span in numbers_after(message, _PROTOCOL_KEYS):
        if protocol := _PROTOCOL_NUMBERS.get(message.word(span[-1])):
            found.append(Traffic(span.start, protocol=protocol))
            message.claim(span.start, span.stop, "@service")
    for span in numbers_after(message, _PORT_KEYS, _BEFORE_PORT):
        if _OTHER_PORT.search(message.before(span.start)) or message.word(span.stop) == "origen":
            message.claim(span.start, span.stop, "@figure")
        else:
            found += _port(message, span.start, span[-1], problems)
    for at, token in message.free("number"):
        if message.word(at + 1) in _PROTOCOLS or (token.gap == ":" and "." in message.word(at - 1).strip(".")):
            found += _port(message, at, at, problems)
    for at, token in message.free("word", "scheme"):
        size = next((size for size in (3, 2, 1) if _phrase(message, at, size) in SERVICES), 0)
        if size:
            found.append(Traffic(at, *SERVICES[_phrase(message, at, size)], by_name=True))
            message.claim(at, at + size, "@service")
        elif token.text in _PING:
            found.append(Traffic(at, ping=True))
            message.claim(at, at + 1, "@ping")
        elif token.text in _PROTOCOLS:
            message.claim(at, at + 1, "@service")
    return found


def find_bare_ports(message: Message, problems: list[Problem]) -> list[Traffic]:
    """Numbers that only their position marks as ports. Call it once every other number is claimed."""
    found = []
    for at, token in message.free("number"):
        before, number = message.before(at), int(token.text)
        after_service = message.word(at - 1) == "@service" and token.gap in ("/", ":")
        as_in_telnet = before.endswith("@service @address") and token.gap == " "
        as_in_a_log = before.endswith("-> @address (") and not token.gap and not message.tokens[at - 1].gap
        placed = after_service or as_in_telnet or as_in_a_log or (number > 31 and _LEADS_TO_PORT.search(before))
        known = number in _KNOWN_PORTS and _LEADS_TO_KNOWN_PORT.search(before)
        if (placed or known) and is_identifier(message, at):
            found += _port(message, at, at, problems)
    return found


def settle(found: list[Traffic], clauses: Clauses) -> tuple[int | None, Protocol | None, bool]:
    """The port, the protocol, and whether only ping is named. Several different ports leave the port empty."""
    failing = [said for said in found if not clauses.works(said.at) and not clauses.ruled_out(said.at)]
    if not failing and clauses.same_traffic:
        failing = [said for said in found if not clauses.ruled_out(said.at)]
    numbers = {said.port for said in failing if said.port and not said.by_name}
    named = {said.port for said in failing if said.by_name}
    ports = numbers | named if len(named) > 1 else numbers or named
    stated = {said.protocol for said in failing if said.protocol and not said.by_name}
    protocols: set[Protocol | None] = {*stated} or {said.protocol for said in failing if said.by_name}
    return (
        ports.pop() if len(ports) == 1 else None,
        protocols.pop() if len(protocols) == 1 else None,
        bool(failing) and all(said.ping for said in failing),
    )


def _phrase(message: Message, at: int, size: int) -> str:
    return " ".join(message.word(index) for index in range(at, at + size))


def _port(message: Message, start: int, at: int, problems: list[Problem]) -> list[Traffic]:
    number = message.tokens[at]
    message.claim(start, at + 1, "@service")
    if 0 < int(number.text) <= _LAST_PORT and number.gap != " -":
        return [Traffic(start, int(number.text))]
    problems.append(Problem("port", number.gap.strip(" :=#/") + number.typed))
    return []
