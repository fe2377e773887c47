"""The traffic that a message asks about: its own values, and those that carry over from the conversation."""

import re
from dataclasses import asdict, replace
from typing import Any

from wansleuth.agents.state import Thread, Turn
from wansleuth.investigation.locator import Request
from wansleuth.network.inventory import network
from wansleuth.network.trace import Scope

# In a direct chat, yesterday's site says nothing about today's problem.
CONTEXT_SECONDS = 3600
NAMES_A_CLIENT = re.compile(r"(?i)\b(from|desde|source|origen|client\w*|users?|usuarios?|pc|laptop)\b")
_NAMES_A_SERVER = re.compile(r"(?i)\b(server|servidor|destin\w+)\b")
_SAME_SUBNET_BITS = 24


def scope_request(scope: Scope) -> Request:
    # Somebody else's trace may span several VPNs.
    vpn = scope.vpn if scope.vpn.isdecimal() else None
    return Request(scope.site, vpn, scope.source, scope.destination, scope.port, scope.protocol, scope.toward)


def request_of(turn: Turn, thread: Thread) -> Request:
    """The message's own values, over those of the request that it answers, refines or repeats."""
    reading, last = turn.reading, thread.request
    own = Request(
        reading.site, reading.vpn, reading.source, reading.destination, reading.port, reading.protocol,
        reading.destination_site, reading.minutes,
    )  # fmt: skip
    if last is None:
        return own
    # A second attempt in one turn finds the request already turned round.
    if reading.reverse and thread.requested_at != turn.at:
        return _refined(_reversed(last), own, moved=False)
    if reading.intent in ("recheck", "watch") and not _points_at(own, last):
        faults = [scope_request(fault.scope) for fault in thread.faults if fault.scope]
        # A port alone leads back only to a fault at the same site.
        faults = [fault for fault in faults if own.site or own.toward or own.source or fault.site == last.site]
        if meant := next((fault for fault in faults if _points_at(own, fault)), None):
            return replace(meant, minutes=own.minutes)
    if reading.widens:
        last = replace(last, port=None, protocol=None)
        last = replace(last, destination=None, toward=None) if reading.widens == "traffic" else last
    recent, corrected = turn.at - thread.requested_at < CONTEXT_SECONDS, _corrects_the_server(own, last, turn.text)
    if corrected and recent:
        own = replace(own, source=None, destination=own.source)
    placed = bool(own.site or own.source or reading.unknown_site or reading.site_choices)
    leans = reading.refines or reading.intent in ("recheck", "watch", "unknown") or (corrected and recent)
    # Any message that only supplies what a question asked for answers it, however it is worded.
    completes = thread.pending and not thread.approval and not (placed and (own.destination or own.toward or own.port))
    if leans or completes:
        last = last if thread.pending else replace(last, minutes=None)
        return _refined(last, own, moved=placed and last.site not in (None, own.site))
    # A new complaint is probably about the same people, but not about the same traffic.
    return replace(own, site=last.site, vpn=own.vpn or last.vpn) if recent and not placed else own


def _points_at(own: Request, request: Request) -> bool:
    """All that the message names belongs to the request. In "back to the Oslo problem", Oslo reads as a destination."""
    same = ("site", "vpn", "source", "destination", "port", "protocol")
    return own.toward in (None, request.site, request.toward) and all(
        getattr(own, key) in (None, getattr(request, key)) for key in same
    )


def _reversed(last: Request) -> Request:
    """A trace sees only flows that start at its own site, so the other direction is a trace from the far end."""
    return replace(
        last, site=last.toward, toward=last.site, source=last.destination, destination=last.source, minutes=None
    )


def _corrects_the_server(own: Request, last: Request, text: str) -> bool:
    """On its own, the reader takes a lone address for the client's."""
    if not own.source or own.site or own.destination or NAMES_A_CLIENT.search(text):
        return False
    near_client = _shared_bits(own.source, last.source) if last.source else _SAME_SUBNET_BITS - 1
    return bool(_NAMES_A_SERVER.search(text)) or _shared_bits(own.source, last.destination) > max(near_client, 15)


def _shared_bits(one: str, other: str | None) -> int:
    first, second = network(one), network(other or "")
    if first is None or second is None or first.version != second.version:
        return 0
    return first.max_prefixlen - (int(first.network_address) ^ int(second.network_address)).bit_length()


def _refined(last: Request, own: Request, *, moved: bool) -> Request:
    """A new value takes with it the old ones that depended on it."""
    stale: dict[str, Any] = {}
    if moved:
        stale |= {"site": None, "source": None, "vpn": None}
    if own.vpn and last.site and last.vpn not in (None, own.vpn):
        stale |= {"source": None}
    if own.destination or own.toward:
        stale |= {"destination": None, "toward": None}
    if own.port:
        stale |= {"protocol": None}
    return replace(last, **stale | {key: value for key, value in asdict(own).items() if value})
