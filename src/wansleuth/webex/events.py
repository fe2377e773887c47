"""The webhook events that the bot acts on."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from wansleuth.webex.ids import is_safe

Kind = Literal["message", "click", "membership", "departure"]

RESOURCES: dict[str, Kind] = {"messages": "message", "attachmentActions": "click", "memberships": "membership"}


@dataclass(frozen=True)
class Event:
    """Something was created, or with a `departure` a membership ended. `id` names that thing, not the webhook,
    so a redelivery repeats it.

    The websocket gives ids without their region. Its events carry a `url`, at which Webex tells the whole id.
    """

    kind: Kind
    id: str
    room_id: str
    person_id: str
    url: str = ""


def parse_event(body: bytes) -> Event | None:
    """Read a webhook body. None means an event of no interest; ValueError, a body that Webex would not send."""
    try:
        envelope = json.loads(body)
    except (ValueError, RecursionError):
        raise ValueError("The body is not JSON.") from None
    if not isinstance(envelope, dict) or not all(isinstance(envelope.get(key), str) for key in ("resource", "event")):
        raise ValueError("The body is not a Webex event: it needs a resource and an event.")
    kind = RESOURCES.get(envelope["resource"])
    if kind == "membership" and envelope["event"] == "deleted":
        kind = "departure"
    elif kind is None or envelope["event"] != "created":
        return None
    data = envelope.get("data")
    if not isinstance(data, dict):
        raise ValueError("The event has no data.")
    return Event(kind, _id(data, "id"), _id(data, "roomId"), _id(data, "personId"))


def _id(data: dict[str, Any], key: str) -> str:
    value = data.get(key)
    if not is_safe(value):
        raise ValueError(f"The event's {key} is missing or is not a Webex id.")
    return value
