"""What the bot reads from Webex and sends to it."""

import asyncio
import json
import logging
import tempfile
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from wansleuth.webex.errors import WebexError
from wansleuth.webex.ids import check_ids, is_safe
from wansleuth.webex.mentions import defuse, read_text
from wansleuth.webex.splitting import PART_BYTES, split
from wansleuth.webex.transport import Transport
from wansleuth.webex.webhooks import Webhook, ensure_webhooks, list_webhooks

log = logging.getLogger(__name__)

T = TypeVar("T")

_CARD_TYPE = "application/vnd.microsoft.card.adaptive"
_CARD_BYTES = 22_740
_SMALLEST_PART_BYTES = 500


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    emails: tuple[str, ...]


@dataclass(frozen=True)
class Message:
    """`text` is without the bot's mention. `addressed` is False only if the message is known not to mention the bot."""

    id: str
    room_id: str
    direct: bool
    person_id: str
    email: str
    text: str
    parent_id: str | None
    has_files: bool
    addressed: bool
    markdown: str = ""


@dataclass(frozen=True)
class Click:
    """A press of a card's button. Anyone in the room can make one, with any `inputs`."""

    id: str
    room_id: str
    message_id: str
    person_id: str
    inputs: dict[str, str]


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


@dataclass(frozen=True)
class Draft:
    """One message that is about to be created."""

    room_id: str
    parent_id: str | None
    markdown: str


# It is given a draft and the call that creates it, decides whether to make that call, and returns the message's id.
Sender = Callable[[Draft, Callable[[], Awaitable[str]]], Awaitable[str]]


def _at_once(draft: Draft, create: Callable[[], Awaitable[str]]) -> Awaitable[str]:
    return create()


class WebexClient:
    """An async Webex client for one bot. Every failure is a WebexError.

    `on_error` hears of each failed attempt, as an HTTP status or `timeout`, `connection`, `tls` or `malformed`.
    """

    def __init__(
        self, token: str, base_url: str, *, timeout: float = 15, on_error: Callable[[str], None] | None = None
    ) -> None:
        self.transport = Transport(token, base_url, timeout, on_error)
        self._me: Person | None = None

    async def close(self) -> None:
        self.transport.close()

    async def me(self) -> Person:
        if self._me is None:
            self._me = await self.transport.call(lambda api: _person(api.people.me()))
        return self._me

    async def person(self, id: str) -> Person:
        check_ids(id)
        return await self.transport.call(lambda api: _person(api.people.get(id)))

    async def is_in_room(self, room_id: str) -> bool:
        check_ids(room_id)
        try:
            await self.transport.call(lambda api: api.rooms.get(room_id))
        except WebexError as error:
            if error.status not in (403, 404):
                raise
            return False
        return True

    async def message(self, id: str, url: str = "") -> Message:
        """`url` is the event's."""
        check_ids(id)
        bot = await self.me()
        return await self._announced(lambda api, id: _message(api.messages.get(id), bot), id, url)

    async def click(self, id: str, url: str = "") -> Click:
        check_ids(id)
        return await self._announced(lambda api, id: _click(api.attachment_actions.get(id)), id, url)

    async def post(self, room_id: str, markdown: str, parent_id: str | None = None, sender: Sender = _at_once) -> str:
        """Post in as many messages as it takes, and return the first one's id."""
        return await self._post_parts(Draft(room_id, parent_id, _sendable(markdown)), sender, PART_BYTES)

    async def post_one(self, room_id: str, markdown: str, parent_id: str | None, sender: Sender) -> str:
        """Post one message that can be edited later, and leave off what does not fit."""
        return await self._create(Draft(room_id, parent_id, _one_part(markdown)), sender)

    async def post_card(
        self, room_id: str, card: dict[str, Any], markdown: str, parent_id: str | None = None, sender: Sender = _at_once
    ) -> str:
        """Post a card with its Markdown fallback, or the Markdown alone if Webex will not take the card."""
        draft = Draft(room_id, parent_id, _sendable(markdown))
        attachments = [{"contentType": _CARD_TYPE, "content": card}]
        size = len(draft.markdown.encode())
        if size <= PART_BYTES and size + len(json.dumps(attachments)) <= _CARD_BYTES:
            try:
                return await self._create(draft, sender, attachments=attachments)
            except WebexError as error:
                if error.status not in (400, 413, 415, 422):
                    raise
                log.warning("Sending Markdown in place of a card. %s", error)
        return await self._post_parts(draft, sender, PART_BYTES)

    async def post_file(
        self, room_id: str, file: File, caption: str, parent_id: str | None = None, sender: Sender = _at_once
    ) -> str:
        # The SDK uploads only from a path.
        with tempfile.TemporaryDirectory(prefix="wansleuth-") as folder:
            path = Path(folder, Path(file.name).name)
            await asyncio.to_thread(path.write_bytes, file.content)
            draft = Draft(room_id, parent_id, _one_part(caption) if caption.strip() else "")
            return await self._create(draft, sender, files=[str(path)])

    async def check_posting(self, room_id: str) -> None:
        """Raises if Webex fails at posts for now. It sends an empty one, which a working Webex refuses."""
        check_ids(room_id)
        try:
            await self.transport.call(lambda api: api.messages.create(roomId=room_id), creates=True)
        except WebexError as error:
            if error.temporary:
                raise

    async def edit(self, message_id: str, room_id: str, markdown: str) -> None:
        """Replace a message's text. Webex allows ten edits, and none of a message with a card or a file."""
        check_ids(message_id, room_id)
        text = _one_part(markdown)
        await self.transport.call(lambda api: api.messages.edit(message_id, roomId=room_id, markdown=text))

    async def webhooks(self) -> list[Webhook]:
        return await list_webhooks(self.transport)

    async def ensure_webhooks(self, url: str, secret: str) -> list[str]:
        return await ensure_webhooks(self.transport, url, secret)

    async def _announced(self, fetch: Callable[[Any, str], T], id: str, url: str) -> T:
        if url:
            try:
                return await self.transport.call(lambda api: fetch(api, id))
            except WebexError as error:
                if error.status not in (400, 403, 404):
                    raise
            id = await self._id_at(url) or id
        return await self.transport.call(lambda api: fetch(api, id), announced=True)

    async def _id_at(self, url: str) -> str | None:
        """The id of something that is kept in another region."""
        try:
            id = (await self.transport.request("GET", url)).get("id")
        except WebexError as error:
            if error.status not in (400, 403, 404):
                raise
            return None
        return id if is_safe(id) else None

    async def _post_parts(self, draft: Draft, sender: Sender, limit: int) -> str:
        ids = []
        for text in split(draft.markdown, limit):
            part = replace(draft, markdown=text)
            try:
                ids.append(await self._create(part, sender))
            except WebexError as error:
                half = len(text.encode()) // 2
                if not _is_too_long(error) or half < _SMALLEST_PART_BYTES:
                    raise
                ids.append(await self._post_parts(part, sender, half))
        return ids[0]

    async def _create(self, draft: Draft, sender: Sender, **content: Any) -> str:
        parent_id = draft.parent_id or None
        check_ids(draft.room_id, *([parent_id] if parent_id else []))
        fields = {"roomId": draft.room_id, "parentId": parent_id, "markdown": draft.markdown or None, **content}

        def create() -> Awaitable[str]:
            return self.transport.call(lambda api: str(api.messages.create(**fields)["id"]), creates=True)

        try:
            return await sender(draft, create)
        except WebexError as error:
            if not parent_id or error.status not in (400, 403, 404) or _is_too_long(error):
                raise
            # Webex's wording for a refused parent is not documented, so any other refusal is taken for one. But a
            # card is the likelier culprit, and it is better to lose the card than the thread.
            if "attachments" in content and error.status == 400 and "parent" not in error.detail.lower():
                raise
            log.warning("Posting outside the thread. %s", error)
            return await self._create(replace(draft, parent_id=None), sender, **content)


def _is_too_long(error: WebexError) -> bool:
    said = error.detail.lower()
    return error.status == 413 or (error.status == 400 and any(sign in said for sign in ("7439", "length", "too long")))


def _sendable(markdown: str) -> str:
    # JSON can carry half of a surrogate pair, which UTF-8 cannot; and Webex refuses an empty message.
    return defuse(markdown).encode(errors="replace").decode() if markdown.strip() else "…"


def _one_part(markdown: str) -> str:
    first, *rest = split(_sendable(markdown))
    return f"{first}\n…" if rest else first


def _person(data: dict[str, Any]) -> Person:
    return Person(data["id"], data.get("displayName") or "", tuple(data.get("emails") or ()))


def _message(data: dict[str, Any], bot: Person) -> Message:
    text, addressed = read_text(data, bot.id, bot.name, bot.emails)
    return Message(
        id=data["id"],
        room_id=data["roomId"],
        direct=data.get("roomType") == "direct",
        person_id=data["personId"],
        email=data.get("personEmail") or "",
        text=text.encode(errors="replace").decode(),
        parent_id=data.get("parentId") or None,
        has_files=bool(data.get("files")),
        addressed=addressed,
        markdown=data.get("markdown") or "",
    )


def _click(data: dict[str, Any]) -> Click:
    given = data["inputs"] if isinstance(data.get("inputs"), dict) else {}
    inputs = {key: value if isinstance(value, str) else json.dumps(value) for key, value in given.items()}
    return Click(data["id"], data["roomId"], data["messageId"], data["personId"], inputs)
