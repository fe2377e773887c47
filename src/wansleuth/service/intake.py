"""The first stage, in order for each room: fetch the message, check access, handle "stop", and enqueue the turn."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Coroutine
from dataclasses import dataclass, replace
from typing import Any

from wansleuth.agents.assistant import LONGEST_MESSAGE
from wansleuth.commands.buttons import Press
from wansleuth.commands.grammar import is_stop
from wansleuth.names.language import language_of
from wansleuth.network.schedule import Address
from wansleuth.plain import dump, load
from wansleuth.redaction import Redactor
from wansleuth.report.reply import Reply
from wansleuth.report.wording import Words
from wansleuth.service.durable import Durable, Json
from wansleuth.service.fetches import Fetches, Postponed
from wansleuth.service.lanes import Lanes
from wansleuth.service.outbox import Outbox
from wansleuth.service.posting import Poster, Posting, short
from wansleuth.service.turns import Job, Turns
from wansleuth.store.database import StoreError
from wansleuth.store.errors import is_unavailable
from wansleuth.store.inbox import Inbox, Item
from wansleuth.store.notes import Notes
from wansleuth.webex.client import WebexClient
from wansleuth.webex.events import Event

log = logging.getLogger(__name__)

_BUTTONS: dict[str, Press] = {
    "details": "more_detail",
    "recheck": "recheck",
    "fix": "fix",
    "write_up": "write_up",
    "approve": "yes",
    "refuse": "no",
}
_REFUSALS_PER_MINUTE = 3
_LONGEST_TOKEN = 300


@dataclass(frozen=True)
class Policy:
    """`users` are whole addresses and `@domains`, in lower case."""

    users: Collection[str]
    requests_per_minute: int

    def allows(self, email: str) -> bool:
        name, at, domain = email.lower().partition("@")
        # Lower-casing maps some other scripts' letters onto ASCII ones.
        return (
            bool(name and at) and email.isascii() and (f"{name}@{domain}" in self.users or f"@{domain}" in self.users)
        )


@dataclass(frozen=True)
class _Admission:
    """What is to be done about an event: answer it at once with `remark`, stop, or run the job."""

    job: Job
    remark: str = ""
    stops: bool = False
    language: str = "en"


class Intake:
    """`leave` is told of each room that the bot is removed from."""

    def __init__(
        self,
        webex: WebexClient,
        inbox: Inbox,
        durable: Durable,
        outbox: Outbox,
        poster: Poster,
        turns: Turns,
        notes: Notes,
        policy: Policy,
        redact: Redactor,
        leave: Callable[[str], Awaitable[None]],
    ) -> None:
        self._webex, self._durable, self._poster, self._turns = webex, durable, poster, turns
        self._notes, self._policy, self._redact = notes, policy, redact
        self._outbox, self._leave = outbox, leave
        self._stopping: dict[str, asyncio.Event] = {}
        self.bot_id: str | None = None
        self.fetches = Fetches(self._fetch)
        self.lanes = Lanes(inbox, durable.presence, "room ", self._handle)
        durable.define("intake", self._run)

    async def accept(self, event: Event | None, at: float) -> bool:
        """Returns once the event is stored, or raises StoreError. A repeated event is answered once.

        It returns whether the event is to be answered: the bot's own membership, or someone else's message or click.
        """
        if event is None:
            return False
        if self._is_own_post(event):
            await self._outbox.accept(event, at)
        if self.bot_id and not self._is_for_us(event):
            return False
        # A membership keeps its id when it ends, and when the bot is added again.
        id = f"{event.id} ended {at}" if event.kind == "departure" else event.id
        await self.lanes.store(event.room_id, Item(short(id), dump(event), at))
        return True

    async def identify(self) -> str:
        self.bot_id = (await self._webex.me()).id
        return self.bot_id

    def _is_own_post(self, event: Event) -> bool:
        return event.kind == "message" and event.person_id == self.bot_id

    def _is_for_us(self, event: Event) -> bool:
        is_ours = event.person_id == self.bot_id
        return is_ours if event.kind in ("membership", "departure") else not is_ours

    async def _handle(self, items: list[Item]) -> list[Item]:
        """Returns those that are done with. One that cannot be fetched yet stays, and the later ones go on."""
        self.fetches.start(items)
        done = []
        for item in items:
            event = load(Event, item.body)
            try:
                if admission := await self._judge(await self.fetches.result(item), event):
                    await self._pass_on(admission, event)
            except Postponed:
                continue
            except Exception as error:
                if is_unavailable(error) or isinstance(error, StoreError):
                    raise
                log.exception("A %s could not be taken in, and is skipped", event.kind)
            done.append(item)
        return done

    async def _pass_on(self, admission: _Admission, event: Event) -> None:
        if not (admission.stops or admission.remark):
            await self._turns.begin(admission.job)
            return
        id, stopped = f"intake-{short(event.id)}", asyncio.Event()
        self._stopping[admission.job.id] = stopped
        try:
            if not await self._durable.unfinished(id):
                await self._durable.start("intake", id, {"admission": dump(admission)})
            if admission.stops:
                # Or it would stop the room's next message too.
                await _first_of(stopped.wait(), self._durable.wait_for([id]))
        finally:
            del self._stopping[admission.job.id]

    async def _run(self, given: Json) -> None:
        admission = load(_Admission, given["admission"])
        job = admission.job
        if admission.stops:
            await self._turns.stop(job, Words(admission.language), self._stopping.get(job.id, asyncio.Event()).set)
        else:
            await self._poster.deliver(job.address, Posting(Reply(admission.remark)))

    async def _fetch(self, item: Item) -> Job | None:
        event = load(Event, item.body)
        if self.bot_id is None:
            await self.identify()
        if self._is_own_post(event):
            # It came before we knew who we are.
            await self._outbox.accept(event, item.at)
        if not self._is_for_us(event):
            return None
        if event.kind in ("membership", "departure"):
            return Job(event.id, Address(event.room_id), "", item.at)
        return await (self._click if event.kind == "click" else self._message)(event, item.at)

    async def _message(self, event: Event, at: float) -> Job | None:
        message = await self._webex.message(event.id, event.url)
        if not (message.direct or message.addressed):
            return None
        address = Address(
            message.room_id, message.parent_id or (None if message.direct else message.id), message.direct
        )
        text = self._redact(message.text[: 2 * LONGEST_MESSAGE]).strip()
        return Job(message.id, address, message.email, at, text, in_thread=bool(message.parent_id))

    async def _click(self, event: Event, at: float) -> Job:
        click = await self._webex.click(event.id, event.url)
        emails = (await self._webex.person(click.person_id)).emails
        email = next(filter(self._policy.allows, emails), emails[0] if emails else "")
        address = await self._poster.address_of_card(click.message_id)
        action, token = click.inputs.get("action", ""), self._redact(click.inputs.get("token", "")[:_LONGEST_TOKEN])
        if address and action == "command":
            return Job(click.id, address, email, at, token.strip(), in_thread=True)
        intent = _BUTTONS.get(action) if address else None
        # Without its token, a press would approve whatever is waiting, and not what its card shows.
        intent = None if intent in ("yes", "no") and not token else intent
        return Job(click.id, address or Address(click.room_id), email, at, intent=intent, token=token, in_thread=True)

    async def _judge(self, job: Job | None, event: Event) -> _Admission | None:
        if job is None:
            return None
        if event.kind == "departure":
            await self._leave(event.room_id)
            return None
        if event.kind == "membership":
            return _Admission(job, Words("en")("greeting"))
        words, policy, person = Words(language_of(job.text[:300]) or "en"), self._policy, short(job.email.lower())
        if not policy.allows(job.email):
            log.warning("Refused %s, who is not in WEBEX_ALLOWED_USERS", job.email)
            refusal = words("refusal.stranger")
        elif is_stop(job.text):
            return _Admission(replace(job, intent="stop"), stops=True, language=words.language)
        elif not await self._notes.admit(f"requests:{person}", short(job.id), policy.requests_per_minute, 60):
            refusal = words("refusal.too_many", limit=policy.requests_per_minute)
        elif len(job.text) > LONGEST_MESSAGE:
            return _Admission(
                Job(job.id, job.address, job.email, job.at), words("refusal.too_long", limit=LONGEST_MESSAGE)
            )
        elif not (job.text or job.intent):
            return _Admission(job, words("refusal.unknown_button" if event.kind == "click" else "refusal.no_text"))
        else:
            return _Admission(replace(job, language=words.language))
        # Another bot would answer the refusal, and a flood would be doubled by it.
        told = not job.email.endswith(".bot") and await self._notes.admit(
            f"refusals:{person}", short(job.id), _REFUSALS_PER_MINUTE, 60
        )
        return _Admission(Job(job.id, job.address, job.email, job.at), refusal) if told else None


async def _first_of(*waits: Coroutine[Any, Any, object]) -> None:
    tasks = list(map(asyncio.create_task, waits))
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
