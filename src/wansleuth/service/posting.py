"""Getting a reply into its thread, through Webex outages: text or a card, a picture, and one progress message."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, stop_after_delay

from wansleuth.plain import dump, load
from wansleuth.report.card import card
from wansleuth.report.markdown import markdown
from wansleuth.report.picture import Drawing, picture
from wansleuth.report.reply import Reply
from wansleuth.service.durable import Durable, Json
from wansleuth.store.errors import when_available
from wansleuth.store.notes import Notes
from wansleuth.webex.client import WebexClient
from wansleuth.webex.errors import WebexError

log = logging.getLogger(__name__)

T = TypeVar("T")

_PATIENCE_SECONDS = 24 * 3600
_LONGEST_WAIT = 30
# Webex allows ten, and the last is kept for the end.
_MOST_EDITS = 9


@dataclass(frozen=True)
class Address:
    """Where a reply goes. `parent` is the thread's root, which in a direct chat is usually none."""

    room: str
    parent: str | None = None
    direct: bool = False

    @property
    def conversation(self) -> str:
        return self.parent if self.parent and not self.direct else self.room


@dataclass(frozen=True)
class Posting:
    reply: Reply
    picture: Drawing | None = None


def short(id: str) -> str:
    """Webex's ids are long, and workflow ids are made of several."""
    return hashlib.sha256(id.encode()).hexdigest()[:16]


async def patiently(call: Callable[[], Awaitable[T]], seconds: float = _PATIENCE_SECONDS) -> T:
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
    def __init__(self, webex: WebexClient, notes: Notes, durable: Durable) -> None:
        self._webex, self._notes, self._durable = webex, notes, durable
        # One thread: each that draws keeps the memory of its largest picture.
        self._drawing = ThreadPoolExecutor(1, "drawing")

    async def deliver(self, address: Address, posting: Posting) -> str | None:
        """Steps of the calling workflow. Returns the reply's id, or None if Webex refused it for good."""
        id = await self._durable.step(self._post, address, posting.reply, name="post")
        if posting.picture and id:
            await self._durable.step(self._post_picture, address, posting.picture, name="post_picture")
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

    async def remark(self, address: Address, text: str) -> str | None:
        """For what soon goes stale, and so is not tried again. Returns the message's id."""
        self._durable.presence.check()
        with suppress(WebexError):
            return await self._webex.post(address.room, markdown(Reply(text)), address.parent)
        return None

    async def progress(self, address: Address, key: str, text: str, closing: str, *, replacing: bool) -> None:
        """The first call for a key posts, and later ones edit. A turn that resumes finds its message by the key."""
        shown: Json = await self._notes.get(f"progress:{key}") or {"edits": -1}
        if shown.get("text") == text or shown["edits"] >= _MOST_EDITS or ("id" in shown and not replacing):
            return
        if id := shown.get("id"):
            self._durable.presence.check()
            await self.edit(address, id, Reply(text))
        if id := id or await self.remark(address, text):
            shown = {"id": id, "text": text, "closing": closing, "edits": shown["edits"] + 1, "address": dump(address)}
            await when_available(lambda: self._notes.put(f"progress:{key}", shown))

    async def close_progress(self, key: str) -> None:
        """So that nobody is still told to reproduce the problem."""
        if shown := await self._notes.get(f"progress:{key}"):
            await self.edit(load(Address, shown["address"]), shown["id"], Reply(shown["closing"]))
            await self._notes.put(f"progress:{key}", None)

    async def _post(self, address: Address, reply: Reply) -> str | None:
        async def send() -> str:
            self._durable.presence.check()
            if reply.buttons:
                return await self._webex.post_card(address.room, card(reply), markdown(reply), address.parent)
            return await self._webex.post(address.room, markdown(reply), address.parent)

        try:
            id = await patiently(send)
        except WebexError as error:
            log.error("A reply could not be delivered. %s", error)
            return None
        if reply.buttons:
            await when_available(lambda: self._notes.put(f"card:{id}", dump(address)))
        return id

    async def _post_picture(self, address: Address, drawing: Drawing) -> None:
        png = await asyncio.get_running_loop().run_in_executor(self._drawing, picture, drawing)
        try:
            await patiently(
                lambda: self._webex.post_picture(address.room, png, markdown(Reply(drawing.title)), address.parent), 10
            )
        except WebexError as error:
            log.warning("The picture could not be delivered. %s", error)
