"""A simulated Webex: people talk to the bot, and the bot's messages are kept to be looked at."""

import asyncio
import contextlib
import html
import json
import random
import uuid
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute

from wansleuth.lab.webex_api import Json, WebexApi
from wansleuth.lab.webex_limits import Refusal
from wansleuth.lab.webex_rooms import Delivery, Post, webex_id
from wansleuth.lab.webex_socket import SimulatedSocket

__all__ = ["Delivery", "Post", "SimulatedWebex"]

_BOT_NAME = "wansleuth"
_JSON = "application/json"
_USER = "oncall@example.com"


class SimulatedWebex:
    """Serve `app`, and give the bot its URL with `/v1` added. `socket` is the websocket's side.

    `calls` lists each request as `"POST /v1/messages"`. A key of `overrides` is any part of such a line; its
    function may return a response, to be sent in place of the usual one. `messages` and `webhooks` hold the wire
    form, and may be changed to imitate an odd client or an earlier installation. `cluster` is the region in the
    ids of what people write. `on_event` is given Webex's event about each of the bot's own posts. `lost_answers` is
    the share of posts that are stored and yet answered with 504.
    """

    def __init__(self, token: str = "lab-webex-token") -> None:
        self.token = token
        self.bot_id = webex_id("PEOPLE", _BOT_NAME)
        bot = {"id": self.bot_id, "displayName": _BOT_NAME, "emails": [f"{_BOT_NAME}@webex.bot"], "type": "bot"}
        self._api = WebexApi(bot, self._changed)
        self.posts = self._api.posts
        self.messages = self._api.messages
        self.webhooks = self._api.webhooks
        self.calls: list[str] = []
        self.overrides: dict[str, Callable[[], Response | None]] = {}
        self.on_change: Callable[[Post], None] | None = None
        self.on_event: Callable[[Delivery], object] | None = None
        self.lost_answers = 0.0
        self.cluster = "us"
        self.socket = SimulatedSocket(self._api, token)
        self.app = Starlette(
            routes=[
                WebSocketRoute("/v1/apps/wx2/registrations/{device}/messages", self.socket.serve),
                Route("/{path:path}", self._serve, methods=["GET", "POST", "PUT", "DELETE"]),
            ]
        )
        self._watchers: set[Callable[[Post], object]] = set()
        self.chaos(0)

    def room_id(self, room: str = "team") -> str:
        """The id of the room of that name, which exists from then on."""
        id = webex_id("ROOM", room)
        self._api.room_types.setdefault(id, "group")
        return id

    def say(
        self,
        text: str,
        *,
        email: str = _USER,
        room: str = "team",
        direct: bool = False,
        parent_id: str | None = None,
        mention: bool = True,
    ) -> Delivery:
        """Someone writes a message. A direct one that names no room goes to the room named by `email`."""
        room_id = self.room_id(email if direct and room == "team" else room)
        self._api.room_types[room_id] = "direct" if direct else "group"
        data = {
            "id": webex_id("MESSAGE", cluster=self.cluster),
            "roomId": room_id,
            "roomType": self._api.room_types[room_id],
            "personId": self._person_id(email),
            "personEmail": email,
            "created": _now(),
        }
        message: Json = {**data, "text": text}
        if mention and not direct:
            tag = f'<spark-mention data-object-type="person" data-object-id="{self.bot_id}">{_BOT_NAME}</spark-mention>'
            markup = html.escape(text).replace("\n", "<br>")
            message.update(text=f"{_BOT_NAME} {text}", html=f"<p>{tag} {markup}</p>", mentionedPeople=[self.bot_id])
        if parent_id:
            # Webex's apps put a reply to a reply under the thread's root.
            message["parentId"] = self.messages.get(parent_id, {}).get("parentId", parent_id)
        self.messages[data["id"]] = message
        return _delivery("messages", data)

    def click(self, card_message_id: str, inputs: Mapping[str, Any], *, email: str = _USER) -> Delivery:
        """Someone presses a button on one of the bot's cards."""
        data = {
            "id": webex_id("ATTACHMENT_ACTION", cluster=self.cluster),
            "type": "submit",
            "messageId": card_message_id,
            "personId": self._person_id(email),
            "roomId": self.messages[card_message_id]["roomId"],
            "created": _now(),
        }
        self._api.clicks[data["id"]] = {**data, "inputs": dict(inputs)}
        return _delivery("attachmentActions", data)

    def join(self, room: str = "team", *, email: str | None = None) -> Delivery:
        """The bot, or else the person with that address, is added to a room."""
        data = {
            "id": webex_id("MEMBERSHIP"),
            "roomId": self.room_id(room),
            "personId": self._person_id(email) if email else self.bot_id,
            "personEmail": email or self._api.bot["emails"][0],
            "created": _now(),
        }
        return _delivery("memberships", data, actor_id=self._person_id(_USER))

    def leave(self, room: str = "team") -> Delivery:
        """The bot is removed from a room, and can post there no more."""
        data = json.loads(self.join(room).body)["data"]
        del self._api.room_types[data["roomId"]]
        return _delivery("memberships", data, actor_id=self._person_id(_USER), event="deleted")

    def disable_webhooks(self) -> None:
        """What Webex does after repeated failures to deliver."""
        for hook in self.webhooks:
            hook["status"] = "inactive"

    def chaos(self, rate: float, seed: int = 0, hang_seconds: float = 5) -> None:
        """Fail that share of requests with a 429, a 5xx or a hang, always before they take effect."""
        self._chaos_rate, self._dice, self._hang_seconds = rate, random.Random(seed), hang_seconds

    async def wait_for(self, predicate: Callable[[Post], object], timeout: float = 30) -> Post:
        """The first post that satisfies `predicate`, now or after a later post or edit."""
        loop = asyncio.get_running_loop()
        changes: asyncio.Queue[Post] = asyncio.Queue()

        def watcher(post: Post) -> None:
            # The app may be served from another thread.
            loop.call_soon_threadsafe(changes.put_nowait, post)

        self._watchers.add(watcher)
        try:
            found = next(filter(predicate, self.posts), None)
            async with asyncio.timeout(timeout):
                while found is None:
                    post = await changes.get()
                    found = post if predicate(post) else None
            return found
        except TimeoutError:
            latest = [post.markdown[:200] for post in self.posts[-5:]]
            raise TimeoutError(f"The bot posted nothing like that in {timeout} s. Its latest: {latest}") from None
        finally:
            self._watchers.discard(watcher)

    def _changed(self, post: Post) -> None:
        for watcher in list(self._watchers):
            watcher(post)
        if self.on_change:
            self.on_change(post)
        if self.on_event and not post.edits:
            known = {
                key: self.messages[post.id][key] for key in ("id", "roomId", "roomType", "personId", "personEmail")
            }
            self.on_event(_delivery("messages", known | {"created": _now()}))

    def _person_id(self, email: str) -> str:
        id = self.bot_id if email in self._api.bot["emails"] else webex_id("PEOPLE", email.lower())
        self._api.people.setdefault(id, {"id": id, "displayName": email.partition("@")[0].title(), "emails": [email]})
        return id

    async def _serve(self, request: Request) -> Response:
        path = request.scope["path"]
        call = f"{request.method} {path}"
        self.calls.append(call)
        try:
            fields = await _fields(request)
            for part, override in list(self.overrides.items()):
                if part in call and (response := override()) is not None:
                    return response
            if self._dice.random() < self._chaos_rate:
                return await self._misbehave(request)
            if request.headers.get("authorization") != f"Bearer {self.token}":
                raise Refusal(401, "The request requires a valid access token set in the Authorization header.")
            if path.startswith("/v1/"):
                answer = self._api.answer(request.method, path, fields)
                if call == "POST /v1/messages" and self.lost_answers and self._dice.random() < self.lost_answers:
                    raise Refusal(504, "The server did not answer in time.")
            else:
                answer = self.socket.answer(request.method, path, fields, str(request.base_url).rstrip("/"))
        except Refusal as refusal:
            return _error(refusal.status, str(refusal))
        return Response(status_code=204) if answer is None else Response(json.dumps(answer), media_type=_JSON)

    async def _misbehave(self, request: Request) -> Response:
        status = self._dice.choice([429, 429, 500, 502, 503, 504])
        if status == 429:
            retry_after = self._dice.choice(["1", "1", "rand(30),add(30)"])
            return Response("Too Many Requests", 429, {"Retry-After": retry_after}, media_type="text/html")
        if status == 504:
            # Ends early if the caller gives up, so that a hang does not hold up the server's shutdown.
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(request.receive(), self._hang_seconds)
        return _error(status, "The server could not complete the request.")


async def _fields(request: Request) -> Json:
    try:
        body = await request.body()
        if request.headers.get("content-type", "").startswith("multipart/form-data"):
            async with request.form() as form:
                return {name: part if isinstance(part, str) else await part.read() for name, part in form.items()}
        return dict(json.loads(body) if body else request.query_params)
    except (ValueError, TypeError, ClientDisconnect):
        raise Refusal(400, "The request could not be understood.") from None


def _error(status: int, message: str) -> Response:
    body = {"message": message, "errors": [{"description": message}], "trackingId": f"LAB_{uuid.uuid4()}"}
    return JSONResponse(body, status)


def _delivery(resource: str, data: dict[str, str], actor_id: str | None = None, event: str = "created") -> Delivery:
    envelope = {
        # This names the registration, so every event of one resource carries the same id.
        "id": webex_id("WEBHOOK", resource),
        "name": f"{_BOT_NAME} {resource}",
        "resource": resource,
        "event": event,
        "status": "active",
        "actorId": actor_id or data["personId"],
        "data": data,
    }
    return Delivery(data["id"], json.dumps(envelope).encode())


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
