"""The first stage, in order for each room: fetch the message, check access, handle "stop", and enqueue the turn."""

import asyncio
import logging
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from wansleuth.agents.assistant import LONGEST_MESSAGE
from wansleuth.agents.reading import Intent, Reading
from wansleuth.plain import dump, load
from wansleuth.redaction import Redactor
from wansleuth.report.reply import Reply
from wansleuth.report.wording import Words
from wansleuth.service.durable import Durable, Json
from wansleuth.service.lanes import Lanes
from wansleuth.service.posting import Address, Poster, Posting, patiently, short
from wansleuth.service.turns import Job, Turns
from wansleuth.store.errors import is_unavailable
from wansleuth.store.inbox import Inbox, Item
from wansleuth.store.notes import Notes
from wansleuth.webex.client import WebexClient
from wansleuth.webex.errors import WebexError
from wansleuth.webex.events import Event

log = logging.getLogger(__name__)

_BUTTONS: dict[str, Intent] = {
    "details": "more_detail",
    "recheck": "recheck",
    "fix": "fix",
    "write_up": "write_up",
    "approve": "yes",
    "refuse": "no",
}
_REFUSALS_PER_MINUTE = 3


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
    def __init__(
        self,
        webex: WebexClient,
        inbox: Inbox,
        durable: Durable,
        poster: Poster,
        turns: Turns,
        notes: Notes,
        policy: Policy,
        redact: Redactor,
        glance: Callable[[str], Reading],
    ) -> None:
        self._glance = glance
        self._webex, self._durable, self._poster, self._turns = webex, durable, poster, turns
        self._notes, self._policy, self._redact = notes, policy, redact
        self.bot_id: str | None = None
        self.lanes = Lanes(inbox, durable.presence, "room ", self._handle)
        durable.define("intake", self._run)

    async def accept(self, event: Event | None, at: float) -> bool:
        """Returns once the event is stored, or raises StoreError. A repeated event is answered once.

        The bot cares for its own memberships, and for others' messages.
        """
        if event is None or (self.bot_id and (event.person_id == self.bot_id) != (event.kind == "membership")):
            return False
        await self.lanes.store(event.room_id, Item(short(event.id), dump(event), at))
        return True

    async def identify(self) -> str:
        self.bot_id = (await self._webex.me()).id
        return self.bot_id

    async def _handle(self, items: list[Item]) -> None:
        """Fetches side by side, so that a crowd in one room does not wait for each other's calls to Webex."""
        events = [load(Event, item.body) for item in items]
        fetches = [asyncio.create_task(self._fetch(event, item.at)) for event, item in zip(events, items, strict=True)]
        try:
            for event, fetch in zip(events, fetches, strict=True):
                try:
                    if admission := await self._judge(await fetch, event):
                        await self._pass_on(admission, event)
                except Exception as error:
                    if is_unavailable(error):
                        raise
                    log.exception("A %s could not be taken in, and is skipped", event.kind)
        finally:
            for fetch in fetches:
                fetch.cancel()
            await asyncio.gather(*fetches, return_exceptions=True)

    async def _pass_on(self, admission: _Admission, event: Event) -> None:
        if not (admission.stops or admission.remark):
            await self._turns.begin(admission.job)
            return
        id = f"intake-{short(event.id)}"
        await self._durable.enqueue("intake", id, event.room_id, {"admission": dump(admission)})
        if admission.stops:
            # Or it would stop the room's next message too.
            await self._durable.wait_for([id])

    async def _run(self, given: Json) -> None:
        """Format 1 stored the event here, and not yet its admission."""
        plain = given.get("admission") or await self._durable.step(self._admit, given, name="admit")
        if plain is None:
            return
        admission = load(_Admission, plain)
        job, words = admission.job, Words(admission.language)
        if admission.stops:
            await self._turns.stop(job, words)
        elif admission.remark:
            await self._poster.deliver(job.address, Posting(Reply(admission.remark)))
        else:
            await self._turns.enqueue(job)

    async def _admit(self, given: Json) -> Json | None:
        event = load(Event, given["event"])
        admission = await self._judge(await self._fetch(event, given["at"]), event)
        return dump(admission) if admission else None

    async def _fetch(self, event: Event, at: float) -> Job | None:
        try:
            if (event.person_id == (self.bot_id or await patiently(self.identify))) != (event.kind == "membership"):
                return None
            if event.kind == "membership":
                return Job(event.id, Address(event.room_id), "", at)
            return await patiently(
                lambda: self._click(event, at) if event.kind == "click" else self._message(event, at)
            )
        except WebexError as error:
            log.error("The %s that Webex announced could not be fetched. %s", event.kind, error)
            return None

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
        intent = _BUTTONS.get(click.inputs.get("action", "")) if address else None
        token = click.inputs.get("token", "")[:40]
        # Without its token, a press would approve whatever is waiting, and not what its card shows.
        intent = None if intent in ("yes", "no") and not token else intent
        return Job(click.id, address or Address(click.room_id), email, at, intent=intent, token=token, in_thread=True)

    async def _judge(self, job: Job | None, event: Event) -> _Admission | None:
        if job is None:
            return None
        if event.kind == "membership":
            return _Admission(job, Words("en")("greeting"))
        reading = self._glance(job.text[:300])
        words, policy, person = Words(reading.language or "en"), self._policy, short(job.email.lower())
        if not policy.allows(job.email):
            log.warning("Refused %s, who is not in WEBEX_ALLOWED_USERS", job.email)
            refusal = words("refusal.stranger")
        elif reading.intent == "stop":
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
