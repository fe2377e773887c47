"""Reads what the websocket says happened, as the event that a webhook would have announced."""

from typing import Any

from wansleuth.webex.events import Event, Kind
from wansleuth.webex.ids import is_safe, is_same, rest_id

# Each verb's kind of event, the type in its REST id, and its folder on the conversation's own server.
_VERBS: dict[str, tuple[Kind, str, str]] = {
    "post": ("message", "MESSAGE", "messages"),
    "share": ("message", "MESSAGE", "messages"),
    "cardAction": ("click", "ATTACHMENT_ACTION", "attachment/actions"),
    "add": ("membership", "MEMBERSHIP", ""),
    "leave": ("departure", "MEMBERSHIP", ""),
}


def parse_activity(frame: Any, bot_id: str) -> Event | None:
    """None means a frame of no interest, or of a shape that we do not know."""
    activity = _at(frame, "data", "activity")
    verb, id, room = (_at(activity, *keys) for keys in (["verb"], ["id"], ["target", "id"]))
    if _at(frame, "data", "eventType") != "conversation.activity" or str(verb) not in _VERBS:
        return None
    # To a webhook an edit is an update, and starts nothing.
    if not (is_safe(id) and is_safe(room)) or _at(activity, "parent", "type") == "edit":
        return None
    kind, id_type, folder = _VERBS[verb]
    whose = "object" if id_type == "MEMBERSHIP" else "actor"
    person = str(_at(activity, whose, "entryUUID") or _at(activity, whose, "id") or "unknown")
    conversations, found, _ = str(_at(activity, "target", "url")).partition(f"conversations/{room}")
    return Event(
        kind,
        rest_id(id_type, id),
        rest_id("ROOM", room),
        bot_id if is_same(person, bot_id) else rest_id("PEOPLE", person),
        url=f"{conversations}{folder}/{id}" if found and folder else "",
    )


def _at(node: Any, *keys: str) -> Any:
    for key in keys:
        node = node.get(key) if isinstance(node, dict) else None
    return node
