"""A model's arguments for a trace. The reader's values stand, and the model's fill gaps only if the user said them."""

import re
from dataclasses import replace
from typing import Any

from wansleuth.agents.requests import request_of
from wansleuth.agents.state import Thread, Turn
from wansleuth.investigation.locator import Request
from wansleuth.network.inventory import network
from wansleuth.reader.places import Places

_ADDRESS = re.compile(r"[0-9a-fA-F:.]{3,45}(?:/\d{1,3})?")
_BEFORE = {"vpn": r"(?:vpn|vrf|segment\w*)\D{0,12}", "port": r"(?:port|puerto|tcp|udp)\W{0,3}"}


def grounded(arguments: dict[str, Any], turn: Turn, thread: Thread, places: Places) -> tuple[Request, list[str]]:
    """The request to run, and the names of the model's arguments that it does not follow."""
    request, reading = request_of(turn, thread), turn.reading
    earlier = " \n ".join(text for role, text in thread.history if role == "user")
    given = {key: str(value).strip() for key, value in arguments.items() if value not in (None, "", 0, "null", "None")}
    # A site or VPN holds for a whole conversation. Yesterday's addresses and ports would only hide today's traffic.
    everything = f"{turn.text} \n {earlier}"
    lately = everything if turn.sent_back or not (reading.site or reading.source or thread.request) else turn.text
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
