"""The request that a message makes. The reader's values stand, and a model's fill gaps only if the user said them."""

import re
from dataclasses import asdict, replace
from typing import Any

from wansleuth.agents.state import Thread, Turn
from wansleuth.investigation.locator import Request
from wansleuth.network.inventory import network
from wansleuth.reader.places import Places

# In a direct chat, yesterday's site says nothing about today's problem.
_CONTEXT_SECONDS = 3600
_ADDRESS = re.compile(r"[0-9a-fA-F:.]{3,45}(?:/\d{1,3})?")
_BEFORE = {"vpn": r"(?:vpn|vrf|segment\w*)\D{0,12}", "port": r"(?:port|puerto|tcp|udp)\W{0,3}"}


def by_rules(turn: Turn, thread: Thread) -> Request:
    """The message's own values, over those of the request that it answers, refines or repeats."""
    reading, case = turn.reading, thread.case
    own = Request(
        reading.site, reading.vpn, reading.source, reading.destination, reading.port, reading.protocol,
        reading.destination_site, reading.minutes,
    )  # fmt: skip
    placed = bool(own.site or own.source or reading.unknown_site or reading.site_choices)
    leans = reading.refines or reading.intent in ("recheck", "watch")
    if thread.pending and (leans or not placed or not (own.destination or own.toward or own.port)):
        return replace(thread.pending, **{key: value for key, value in asdict(own).items() if value})
    if case is None or case.scope is None:
        return own
    recent = turn.at - (case.read_at or 0) < _CONTEXT_SECONDS
    # Somebody else's trace may span several VPNs.
    last = replace(Request(**asdict(case.scope)), vpn=case.scope.vpn if case.scope.vpn.isdecimal() else None)
    if leans or (recent and not placed):
        return _refined(last, own, moved=placed and own.site != last.site)
    return own


def _refined(last: Request, own: Request, *, moved: bool) -> Request:
    """A new value takes with it the old ones that depended on it."""
    stale: dict[str, Any] = {}
    if moved:
        stale |= {"site": None, "source": None, "vpn": None}
    if own.vpn and own.vpn != last.vpn:
        stale |= {"source": None}
    if own.destination or own.toward:
        stale |= {"destination": None, "toward": None}
    if own.port:
        stale |= {"protocol": None}
    return replace(last, **stale | {key: value for key, value in asdict(own).items() if value})


def grounded(arguments: dict[str, Any], turn: Turn, thread: Thread, places: Places) -> tuple[Request, list[str]]:
    """The request to run, and the names of the model's arguments that it does not follow."""
    request, reading = by_rules(turn, thread), turn.reading
    earlier = " \n ".join(text for role, text in thread.history if role == "user")
    given = {key: str(value).strip() for key, value in arguments.items() if value not in (None, "", 0, "null", "None")}
    # A site or VPN holds for a whole conversation. Yesterday's addresses and ports would only hide today's traffic.
    everything = f"{turn.text} \n {earlier}"
    lately = everything if turn.sent_back or not (reading.site or reading.source) else turn.text
    overruled = []
    for key, text in given.items():
        value = _value(key, text, places)
        if key not in vars(request) or key == "toward" or value is None:
            overruled.append(key)
        elif getattr(request, key) is None and _said(
            key, value, everything if key in ("site", "vpn") else lately, request, turn, places
        ):
            request = replace(request, **{key: value})
        elif getattr(request, key) != value:
            overruled.append(key)
    return request, overruled


def _value(key: str, text: str, places: Places) -> Any:
    digits = re.fullmatch(r"(?:[a-z]+[ _-]?)?(\d{1,10})(?:\.0)?", text.lower())
    if key == "site":
        sites = places.match(text)
        return sites[0] if len(sites) == 1 else digits and str(int(digits[1]))
    if key in ("source", "destination"):
        return str(found) if ("." in text or ":" in text) and (found := network(text)) else None
    if key == "protocol":
        return {"tcp": "tcp", "6": "tcp", "udp": "udp", "17": "udp"}.get(text.lower())
    return None if not digits else str(int(digits[1])) if key == "vpn" else int(digits[1])


def _said(key: str, value: Any, said: str, request: Request, turn: Turn, places: Places) -> bool:
    if key == "site":
        # An address says more surely where the client is, and a name that the reader doubts deserves a question.
        doubted = turn.reading.unknown_site or turn.reading.site_choices
        return not (request.source or doubted) and value != request.toward and value in places.mentioned(said)
    if key in ("source", "destination"):
        written = {str(network(word.rstrip(".:"))) for word in _ADDRESS.findall(said)}
        return value in written and value not in (request.source, request.destination)
    if key == "protocol":
        return bool(re.search(rf"\b{value}\b", said, re.IGNORECASE))
    # "For 20 minutes" more often says how long a fault has lasted, so only the reader may set a duration.
    valid = key == "vpn" or (key == "port" and 0 < value < 65536)
    return valid and bool(re.search(rf"{_BEFORE[key]}{value}(?!\d|\.\d)", said, re.IGNORECASE))
