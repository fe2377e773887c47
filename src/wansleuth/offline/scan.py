"""Finds every value in a message, the least ambiguous kinds first."""

from collections.abc import Sequence
from dataclasses import dataclass

from wansleuth.agents.reading import Problem
from wansleuth.names.hosts import TypedName
from wansleuth.names.services import SERVICES
from wansleuth.names.sites import SiteIndex
from wansleuth.names.spelling import fold
from wansleuth.offline.addresses import find_addresses
from wansleuth.offline.durations import find_minutes
from wansleuth.offline.mention import Mention
from wansleuth.offline.message import Message
from wansleuth.offline.numbers import find_flow, find_trace, find_vpns
from wansleuth.offline.services import Traffic, find_traffic
from wansleuth.offline.sites import find_sites
from wansleuth.offline.vocabulary import ORDINARY

Span = tuple[int, int]


@dataclass(frozen=True)
class Scan:
    message: Message
    mentions: list[Mention]
    vpns: list[tuple[int, str]]
    traffic: list[Traffic]
    minutes: int | None
    flow_id: int | None
    trace_id: int | None
    problems: list[Problem]


def scan(
    text: str,
    index: SiteIndex,
    names: Sequence[TypedName] = (),
    times: Sequence[Span] = (),
    whole_message: bool = False,
) -> Scan:
    """`names` and `times` are those of the `cleaned` text. With `whole_message`, it is known to be a site's name."""
    spans = [*((name.start, name.end, "host") for name in names), *((*span, "time") for span in times)]
    message = Message(text, lambda word: _is_name(word, index), spans)
    problems: list[Problem] = []
    addresses = find_addresses(message, index, problems)
    hosts, traffic = _hosts(message, names)
    minutes = find_minutes(message, problems)
    vpns = find_vpns(message, problems)
    flow_id, trace_id = find_flow(message), find_trace(message, index.ids)
    traffic += find_traffic(message, problems)
    mentions = sorted(addresses + hosts + find_sites(message, index, whole_message), key=lambda mention: mention.start)
    return Scan(message, mentions, vpns, traffic, minutes, flow_id, trace_id, problems)


def _hosts(message: Message, names: Sequence[TypedName]) -> tuple[list[Mention], list[Traffic]]:
    """The port that the names file gives is left to the tool, since the message may give another."""
    by_start, hosts, traffic = {name.start: name for name in names}, [], []
    for at, token in message.free("host"):
        name = by_start[token.start]
        hosts.append(Mention(at, at + 1, network=name.name, is_address=True, host=True))
        traffic += (
            [Traffic(at, name.port, "udp" if name.protocol == "udp" else "tcp", by_name=True)]
            if name.port and not name.in_file
            else []
        )
        message.claim(at, at + 1, "@address")
    return hosts, traffic


def _is_name(word: str, index: SiteIndex) -> bool:
    """A compound like sd-wan occurs in host names without being one."""
    if index.named(word):
        return True
    pieces = fold(word).replace("_", "-").split("-")
    return bool(index.containing(word)) and not all(piece in ORDINARY or piece in SERVICES for piece in pieces)
