"""The second durable stage, in order for each conversation: run the graph, and reply."""

import asyncio
import logging
import time
from dataclasses import dataclass
from weakref import WeakValueDictionary

from wansleuth.agents.assistant import Assistant, Message
from wansleuth.agents.state import Order, dump, load
from wansleuth.agents.visit import Asker
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.reader.reading import Intent
from wansleuth.report.reply import Reply
from wansleuth.report.wording import Words
from wansleuth.service.alarms import origin
from wansleuth.service.durable import Durable, Json
from wansleuth.service.metrics import Metrics
from wansleuth.service.posting import Address, Poster, Posting, illustrated, short
from wansleuth.service.presence import Replica
from wansleuth.service.watches import Watch, Watches
from wansleuth.store.notes import Notes

log = logging.getLogger(__name__)

# DBOS looks for cancellations once a second.
_CANCEL_SECONDS = 2
_PROGRESS_SECONDS = 5


@dataclass(frozen=True)
class Job:
    """A message, or with `intent` and `token` the press of a button."""

    id: str
    address: Address
    email: str
    at: float
    text: str = ""
    intent: Intent | None = None
    token: str = ""
    in_thread: bool = False


@dataclass(frozen=True)
class _Answer:
    posting: Posting
    language: str = "en"
    watch: Order | None = None


class Turns:
    def __init__(
        self, assistant: Assistant, durable: Durable, poster: Poster, watches: Watches, notes: Notes, metrics: Metrics
    ) -> None:
        self._assistant, self._durable, self._poster = assistant, durable, poster
        self._watches, self._notes, self._metrics = watches, notes, metrics
        # A stopped turn frees its conversation at once, but takes a moment to die.
        self._busy: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        durable.define("turn", self._run)

    async def enqueue(self, job: Job) -> None:
        await self._durable.enqueue("turn", f"turn-{_label(job)}", job.address.conversation, dump(job))

    async def stop(self, job: Job, words: Words) -> None:
        """Steps of the intake workflow."""
        turns, watches = await self._durable.step(self._stoppable, job, name="find_running")
        if not turns and not watches:
            # A question or an approval may be waiting, which only the graph knows.
            await self.enqueue(job)
            return
        await self._durable.cancel(turns + watches)
        summaries = await self._durable.step(self._after_stop, turns, watches, name="after_stop")
        replies = [load(Reply, summary) for summary in summaries]
        if turns or not replies:
            replies.append(Reply(words("stop.done")))
        for reply in replies:
            await self._poster.deliver(job.address, Posting(reply))

    async def _stoppable(self, job: Job) -> list[list[str]]:
        """In a thread, all that runs there. At the top of a team room, what this person started in the room."""
        room, conversation, person, _ = _label(job).split("-")
        place, wanted = (2, conversation) if job.in_thread or job.address.direct else (3, person)
        found = [await self._durable.unfinished(f"{kind}-{room}-") for kind in ("turn", "watch")]
        return [[id for id in ids if id.split("-")[place] == wanted] for ids in found]

    async def _after_stop(self, turns: list[str], watches: list[str]) -> list[Json]:
        self._metrics.turns.labels("stopped").inc(len(turns))
        if turns and isinstance(self._durable.presence, Replica):
            # The room's next message must not overlap with a turn that is still dying on another replica.
            await asyncio.sleep(_CANCEL_SECONDS)
        for id in turns:
            await self._poster.close_progress(id.rpartition("-")[2])
        return [
            dump(summary) for id in watches if (summary := await self._watches.end(id.split("-")[2], "watch.stopped"))
        ]

    async def _run(self, given: Json) -> None:
        job, outcome = load(Job, given), "answered"
        try:
            answer = load(_Answer, await self._durable.step(self._think, job, name="think"))
        except Exception:
            log.exception("The turn failed for good")
            answer, outcome = _Answer(Posting(Reply(Words("en")("refusal.failed", reference=short(job.id))))), "failed"
        if answer.watch:
            await self._watches.start(_label(job), Watch(job.address, job.email, answer.watch, answer.language, job.at))
        delivered = await self._poster.deliver(job.address, answer.posting)
        await self._durable.step(self._poster.close_progress, short(job.id), name="close_progress")
        self._metrics.turns.labels(outcome if delivered else "undelivered").inc()
        self._metrics.seconds.observe(time.time() - job.at)

    async def _message(self, job: Job) -> Message:
        """The message, with what a watch or an alarm has brought to its conversation."""
        conversation = job.address.conversation
        news, (subject, alarm) = await self._notes.get(f"news:{conversation}"), await origin(self._notes, conversation)
        return Message(
            job.id,
            job.text,
            job.at,
            job.intent,
            job.token,
            news=news and load(Diagnosis, news),
            watching=await self._watches.running(conversation),
            unseen_thread=job.in_thread and not job.address.direct and not (news or alarm),
            background=(*alarm, *await self._watches.account(conversation)),
            subject=subject,
        )

    async def _think(self, job: Job) -> Json:
        conversation = job.address.conversation
        telling: list[asyncio.Task[None]] = []

        async def progress(text: str, closing: str) -> None:
            # In the background, so that a slow Webex does not hold up the listening; in order all the same.
            async def tell(earlier: list[asyncio.Task[None]]) -> None:
                await asyncio.gather(*earlier, return_exceptions=True)
                await self._poster.progress(job.address, short(job.id), text, closing)

            telling.append(asyncio.create_task(tell(telling[-1:])))

        message = await self._message(job)
        await self._notes.put(f"conversation:{conversation}", True)
        try:
            async with self._busy.setdefault(conversation, asyncio.Lock()):
                outcome = await self._assistant.answer(
                    message, Asker(job.email, conversation, progress, can_watch=True)
                )
            if telling:
                await asyncio.wait(telling, timeout=_PROGRESS_SECONDS)
        finally:
            for task in telling:
                task.cancel()
        verdict = outcome.diagnosis.verdict if outcome.diagnosis and outcome.fresh else None
        log.info("Answered %s by %s: verdict %s", job.email, " > ".join(outcome.route), verdict)
        if verdict:
            self._metrics.verdicts.labels(verdict).inc()
        for direction in ("input", "output"):
            self._metrics.tokens.labels(direction).inc(outcome.usage.get(f"{direction}_tokens", 0))
        posting = illustrated(outcome.reply, outcome.diagnosis if outcome.fresh else None, Words(outcome.language))
        return dump(_Answer(posting, outcome.language, outcome.watch))


def _label(job: Job) -> str:
    """Part of a workflow's id, by which "stop" finds it."""
    return "-".join(map(short, (job.address.room, job.address.conversation, job.email.lower(), job.id)))
