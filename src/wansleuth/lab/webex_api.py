"""The REST API of the simulated Webex, as a bot's token sees it."""

from collections.abc import Callable
from typing import Any

from wansleuth.lab.webex_limits import EDITS, Refusal, checked_card, checked_text
from wansleuth.lab.webex_rooms import Post, webex_id

Json = dict[str, Any]

_NOT_FOUND = "The requested resource could not be found."


class WebexApi:
    """Holds people, rooms, messages and webhooks in their wire form, and answers one request at a time."""

    def __init__(self, bot: Json, changed: Callable[[Post], None]) -> None:
        self.bot = bot
        self.people: dict[str, Json] = {bot["id"]: bot}
        self.room_types: dict[str, str] = {}
        self.messages: dict[str, Json] = {}
        self.clicks: dict[str, Json] = {}
        self.webhooks: list[Json] = []
        self.posts: list[Post] = []
        self._posts_by_id: dict[str, Post] = {}
        self._changed = changed

    def answer(self, method: str, path: str, fields: Json) -> Json | None:
        """`fields` is the query of a GET, or the body of anything else. None stands for 204."""
        match method, path.removeprefix("/").split("/"):
            case "GET", ["v1", "people", "me"]:
                return self.bot
            case "GET", ["v1", "people", id]:
                return _found(self.people.get(id))
            case "GET", ["v1", "rooms", id]:
                return {"id": id, "type": self._room_type(id)}
            case "GET", ["v1", "attachment", "actions", id]:
                return _found(self.clicks.get(id))
            case "GET", ["v1", "messages"]:
                return self._list_messages(fields)
            case "GET", ["v1", "messages", id]:
                message = _found(self.messages.get(id))
                return _found(message if self._is_visible(message) else None)
            case "POST", ["v1", "messages"]:
                return self._post(fields)
            case "PUT", ["v1", "messages", id]:
                return self._edit(id, fields)
            case "GET", ["v1", "webhooks"]:
                return {"items": self.webhooks}
            case "POST", ["v1", "webhooks"]:
                _require(fields, "name", "targetUrl", "resource", "event")
                self.webhooks.append({**fields, "id": webex_id("WEBHOOK"), "status": "active"})
                return self.webhooks[-1]
            case "PUT", ["v1", "webhooks", id]:
                return self._update_webhook(id, fields)
            case "DELETE", ["v1", "webhooks", id]:
                self.webhooks.remove(self._webhook(id))
                return None
        raise Refusal(404, _NOT_FOUND)

    def _is_visible(self, message: Json) -> bool:
        involved = [message["personId"], *message.get("mentionedPeople", ())]
        return message["roomType"] == "direct" or self.bot["id"] in involved

    def _list_messages(self, query: Json) -> Json:
        _require(query, "roomId")
        if self._room_type(query["roomId"]) == "group" and query.get("mentionedPeople") not in ("me", self.bot["id"]):
            raise Refusal(403, "Failed to get activity.")
        in_room = (message for message in reversed(self.messages.values()) if message["roomId"] == query["roomId"])
        # In a group room that leaves out the bot's own posts too.
        listed = (
            one for one in in_room if one["roomType"] == "direct" or self.bot["id"] in one.get("mentionedPeople", ())
        )
        return {"items": list(listed)[:50]}

    def _room_type(self, room_id: str) -> str:
        if room_id not in self.room_types:
            raise Refusal(404, "Could not find a room with the provided id.")
        return self.room_types[room_id]

    def _post(self, body: Json) -> Json:
        _require(body, "roomId")
        room_id, parent_id = body["roomId"], body.get("parentId")
        room_type = self._room_type(room_id)
        text, card = checked_text(body), checked_card(body)
        file = body["files"] if isinstance(body.get("files"), bytes) else None
        if not text and not file:
            raise Refusal(400, "One of the following must be non-empty: text, markdown or files.")
        if parent_id:
            parent = self.messages.get(parent_id)
            if parent is None or parent["roomId"] != room_id or "parentId" in parent:
                raise Refusal(400, "The parent must be a message in this room that is not itself a reply.")
        post = Post(webex_id("MESSAGE"), room_id, parent_id, text, card, file)
        self.messages[post.id] = {
            "id": post.id,
            "roomId": room_id,
            "roomType": room_type,
            "personId": self.bot["id"],
            "personEmail": self.bot["emails"][0],
            "text": text,
            "markdown": text,
            **({"parentId": parent_id} if parent_id else {}),
        }
        self.posts.append(post)
        self._posts_by_id[post.id] = post
        self._changed(post)
        return self.messages[post.id]

    def _edit(self, id: str, body: Json) -> Json:
        _require(body, "roomId")
        post = self._posts_by_id.get(id)
        if post is None or post.room_id != body["roomId"]:
            raise Refusal(404, _NOT_FOUND)
        if post.card or post.file:
            raise Refusal(400, "A message with files or attachments cannot be edited.")
        if len(post.edits) >= EDITS:
            raise Refusal(400, f"A message can be edited {EDITS} times.")
        text = checked_text(body)
        if not text:
            raise Refusal(400, "One of the following must be non-empty: text or markdown.")
        post.markdown = text
        post.edits.append(text)
        self.messages[id].update(text=text, markdown=text)
        self._changed(post)
        return self.messages[id]

    def _webhook(self, id: str) -> Json:
        return _found(next((hook for hook in self.webhooks if hook["id"] == id), None))

    def _update_webhook(self, id: str, body: Json) -> Json:
        hook = self._webhook(id)
        _require(body, "name", "targetUrl")
        # Whether Webex keeps a secret that is left out is unknown, so the lab does the less forgiving thing.
        hook.update(name=body["name"], targetUrl=body["targetUrl"], secret=body.get("secret"))
        if body.get("status") == "active":
            hook["status"] = "active"
        return hook


def _found(item: Json | None) -> Json:
    if item is None:
        raise Refusal(404, _NOT_FOUND)
    return item


def _require(fields: Json, *names: str) -> None:
    for name in names:
        if not fields.get(name) or not isinstance(fields[name], str):
            raise Refusal(400, f"{name} cannot be empty.")
