"""Finds every value in a message, the least ambiguous kinds first."""

from dataclasses import dataclass

from wansleuth.reader.addresses import find_addresses
from wansleuth.reader.durations import find_minutes
from wansleuth.reader.mention import Mention
from wansleuth.reader.message import Message
from wansleuth.reader.numbers import find_flow, find_trace, find_vpns
from wansleuth.reader.reading import Problem
from wansleuth.reader.services import SERVICES, Traffic, find_traffic
from wansleuth.reader.site_index import SiteIndex
from wansleuth.reader.sites import find_sites
from wansleuth.reader.spelling import fold
from wansleuth.reader.vocabulary import ORDINARY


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


def scan(text: str, index: SiteIndex, whole_message: bool = False) -> Scan:
    """With `whole_message`, the text is known to be a site's name."""
    message = Message(text, lambda word: _is_name(word, index))
    problems: list[Problem] = []
    addresses = find_addresses(message, index, problems)
    minutes = find_minutes(message, problems)
    vpns = find_vpns(message, problems)
    flow_id, trace_id = find_flow(message), find_trace(message, index.ids)
    traffic = find_traffic(message, problems)
    mentions = sorted(addresses + find_sites(message, index, whole_message), key=lambda mention: mention.start)
    return Scan(message, mentions, vpns, traffic, minutes, flow_id, trace_id, problems)


def _is_name(word: str, index: SiteIndex) -> bool:
    """A compound like sd-wan occurs in host names without being one."""
    if index.named(word):
        return True
    pieces = fold(word).replace("_", "-").split("-")
    return bool(index.containing(word)) and not all(piece in ORDINARY or piece in SERVICES for piece in pieces)
