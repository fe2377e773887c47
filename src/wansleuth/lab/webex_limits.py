"""The documented limits on what a bot may send. Webex does not document its wording, so that is ours."""

import json
import re
from collections.abc import Iterator
from typing import Any

MESSAGE_BYTES = 7439
CARD_BYTES = 22_740
EDITS = 10

_CARD_TYPE = "application/vnd.microsoft.card.adaptive"
_UNSUPPORTED_TYPES = ("Media", "Table", "Action.Execute")
_UNSUPPORTED_KEYS = frozenset({"fallback", "fallbackText", "requires", "speak"})
# The documentation gives both 5 and 20.
_ACTIONS = 5


class Refusal(Exception):
    """An error reply."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def checked_text(body: dict[str, Any]) -> str:
    """The message's Markdown, or else its text."""
    markdown, text = str(body.get("markdown") or ""), str(body.get("text") or "")
    if max(len(markdown.encode()), len(text.encode())) > MESSAGE_BYTES:
        raise Refusal(400, f"Message length limit is {MESSAGE_BYTES} bytes before encryption and 10000 after.")
    return markdown or text


def checked_card(body: dict[str, Any]) -> dict[str, Any] | None:
    """The message's card, if it has one."""
    match body.get("attachments"):
        case None | []:
            return None
        case [{"contentType": content_type, "content": dict(card)}] if content_type == _CARD_TYPE:
            pass
        case _:
            raise Refusal(400, "A message takes one attachment, which must be an Adaptive Card.")
    fallback = str(body.get("markdown") or "") + str(body.get("text") or "")
    if not fallback or re.search("<@|<spark-mention", fallback):
        raise Refusal(400, "A card needs text or markdown as its fallback, with no mentions.")
    if card.get("type") != "AdaptiveCard" or card.get("version") not in ("1.0", "1.1", "1.2", "1.3"):
        raise Refusal(400, "Adaptive Cards are supported up to version 1.3.")
    if len((fallback + json.dumps(body["attachments"], ensure_ascii=False)).encode()) > CARD_BYTES:
        raise Refusal(400, f"A card and its fallback may take {CARD_BYTES} bytes.")
    elements = list(_elements(card))
    if any(element.get("type") in _UNSUPPORTED_TYPES or _UNSUPPORTED_KEYS & element.keys() for element in elements):
        raise Refusal(400, "The card uses a feature that Webex does not support.")
    if sum(str(element.get("type")).startswith("Action.") for element in elements) > _ACTIONS:
        raise Refusal(400, f"A card may have {_ACTIONS} actions.")
    return card


def _elements(node: object) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict):
        yield node
        node = [value for key, value in node.items() if key != "data"]
    if isinstance(node, list):
        for child in node:
            yield from _elements(child)
