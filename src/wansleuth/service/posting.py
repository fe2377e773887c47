"""Getting a reply into its thread, through Webex outages: text or a card, a picture, a table, and progress."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, stop_after_delay

from wansleuth.network.schedule import Address
from wansleuth.plain import dump, load
from wansleuth.report.card import card
from wansleuth.report.markdown import markdown
from wansleuth.report.picture import Drawing, picture
from wansleuth.report.reply import Reply
from wansleuth.report.wording import Words
from wansleuth.service.durable import Durable, Json
from wansleuth.service.outbox import Outbox, Unconfirmed
from wansleuth.store.errors import when_available
from wansleuth.store.notes import Notes
from wansleuth.webex.client import File, Sender, WebexClient
from wansleuth.webex.errors import WebexError

log = logging.getLogger(__name__)

T = TypeVar("T")

_PATIENCE_SECONDS = 24 * 3600
_PICTURE_SECONDS = 10
_ATTACHMENT_SECONDS = 120
_LONGEST_WAIT = 30
# Webex allows ten, and the last is kept for the end.
_MOST_EDITS = 9


@dataclass(frozen=True)
class Attachment:
    name: str
    text: str


@dataclass(frozen=True)
class Posting:
    reply: Reply
    picture: Drawing | None = None
    attachment: Attachment | None = None
    language: str = "en"


def short(id: str) -> str:
    """Webex's ids are long, and workflow ids are made of several."""
    return hashlib.sha256(id.encode()).hexdigest()[:16]


async def with_retries(call: Callable[[], Awaitable[T]], seconds: float = _PATIENCE_SECONDS) -> T:
    """Retries while Webex is away, and while it refuses our token, which an operator can replace."""

    def wait(state: RetryCallState) -> float:
        asked = getattr(state.outcome and state.outcome.exception(), "retry_after", None) or 0
        return max(min(asked, 10 * _LONGEST_WAIT), min(0.25 * 2.0 ** min(state.attempt_number, 10), _LONGEST_WAIT))

    async def attempt() -> T:
        return await call()

    passing = retry_if_exception(
        lambda error: isinstance(error, WebexError) and (error.temporary or error.status == 401)
    )
    return await AsyncRetrying(retry=passing, wait=wait, stop=stop_after_delay(seconds), reraise=True)(attempt)


class Poster:
    def __init__(self, webex: WebexClient, outbox: Outbox, notes: Notes, durable: Durable) -> None:
        self._webex, self._outbox, self._notes, self._durable = webex, outbox, notes, durable
        # One thread: each that draws keeps the memory of its largest picture.
        self._drawing = ThreadPoolExecutor(1, "drawing")

    async def deliver(self, address: Address, posting: Posting) -> str | None:
        """Steps of the calling workflow. Returns the reply's id, or None if Webex refused it for good."""
        id = await self._durable.step(self._post, address, posting, name="post")
        if posting.picture and id:
            await self._durable.step(self._post_picture, address, posting.picture, name="post_picture")
        if posting.attachment and id:
            await self._durable.step(self._post_attachment, address, posting.attachment, name="post_attachment")
        return id

    async def address_of_card(self, card_id: str) -> Address | None:
        saved = await self._notes.get(f"card:{card_id}")
        return saved and load(Address, saved)

    async def edit(self, address: Address, id: str, reply: Reply) -> None:
        """An edit is a nicety, and is not tried again."""
        try:
            await self._webex.edit(id, address.room, markdown(reply))
        except WebexError as error:
            log.warning("A message could not be edited. %s", error)

    async def remark(self, address: Address, key: str, text: str) -> str | None:
        """For what soon goes stale, and so is not tried again. Returns the message's id."""
        sender = self._outbox.sender(key, repeats=False)
        with suppress(WebexError):
            return await self._webex.post(address.room, markdown(Reply(text)), address.parent, sender)
        return None

    async def progress(self, address: Address, key: str, text: str, closing: str, *, replacing: bool) -> None:
        """The first call for a key posts, and later ones edit. A turn that resumes finds its message by the key."""
        shown: Json = await self._notes.get(f"progress:{key}") or {"edits": -1}
        if shown.get("text") == text or shown["edits"] >= _MOST_EDITS or ("id" in shown and not replacing):
            return
        if id := shown.get("id"):
            self._durable.presence.check()
            await self.edit(address, id, Reply(text))
        if id := id or await self.remark(address, f"progress {key}", text):
            shown = {"id": id, "text": text, "closing": closing, "edits": shown["edits"] + 1, "address": dump(address)}
            await when_available(lambda: self._notes.put(f"progress:{key}", shown))

    async def close_progress(self, key: str) -> None:
        """So that nobody is still told to reproduce the problem."""
        if shown := await self._notes.get(f"progress:{key}"):
            await self.edit(load(Address, shown["address"]), shown["id"], Reply(shown["closing"]))
            await self._notes.put(f"progress:{key}", None)

    async def _post(self, address: Address, posting: Posting) -> str | None:
        try:
            return await self._post_reply(address, posting.reply)
        except WebexError as error:
            log.error("A reply could not be delivered. %s", error)
            if isinstance(error, Unconfirmed):
                with suppress(WebexError):
                    await self._post_reply(address, Reply(Words(posting.language)("turn.unconfirmed")))
            return None

    async def _post_reply(self, address: Address, reply: Reply) -> str:
        room, text, sender = address.room, markdown(reply), self._outbox.sender(self._durable.step_id)
        if not reply.buttons:
            return await with_retries(lambda: self._webex.post(room, text, address.parent, sender))
        id = await with_retries(lambda: self._webex.post_card(room, card(reply), text, address.parent, sender))
        await when_available(lambda: self._notes.put(f"card:{id}", dump(address)))
        return id

    async def _post_picture(self, address: Address, drawing: Drawing) -> None:
        """The reply stands without it, so it holds up the thread only briefly."""
        png = await asyncio.get_running_loop().run_in_executor(self._drawing, picture, drawing)
        sender = self._outbox.sender(self._durable.step_id, repeats=False)
        await self._post_file(address, File("path.png", png), drawing.title, sender, _PICTURE_SECONDS)

    async def _post_attachment(self, address: Address, attachment: Attachment) -> None:
        file = File(attachment.name, attachment.text.encode())
        sender = self._outbox.sender(self._durable.step_id)
        await self._post_file(address, file, attachment.name, sender, _ATTACHMENT_SECONDS)

    async def _post_file(self, address: Address, file: File, caption: str, sender: Sender, seconds: float) -> None:
        post = partial(self._webex.post_file, address.room, file, markdown(Reply(caption)), address.parent, sender)
        try:
            await with_retries(post, seconds)
        except WebexError as error:
            log.warning("The file %s could not be delivered. %s", file.name, error)
