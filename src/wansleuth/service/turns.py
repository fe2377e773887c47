"""The second stage, in order for each conversation: run the graph, and reply."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from wansleuth.agents.assistant import Assistant, Message
from wansleuth.agents.context import Asker
from wansleuth.commands.buttons import Press
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.trace import Order
from wansleuth.network.schedule import Address
from wansleuth.plain import dump, load
from wansleuth.report.reply import Reply
from wansleuth.report.wording import Words
from wansleuth.service.alarms.records import Records, Topic
from wansleuth.service.durable import Durable, Json
from wansleuth.service.late_flows import LateFlows, Told
from wansleuth.service.metrics import Metrics
from wansleuth.service.posting import Attachment, Poster, Posting, short
from wansleuth.service.presence import Replica
from wansleuth.service.progress import SIGN_OF_LIFE_SECONDS, Overdue, Progress
from wansleuth.service.watches import Watch, Watches, account, watch_keys
from wansleuth.store.notes import Notes

log = logging.getLogger(__name__)

# DBOS looks for cancellations once a second.
_CANCEL_SECONDS = 2
# A turn that starts late may yet be quick, and is spared its sign of life for this long.
_LEAST_QUIET_SECONDS = 0.5


@dataclass(frozen=True)
class Job:
    """A message, or with `intent` and `token` the press of a button.

    `after` has the turn that was running in its conversation, outside the queue, when this one joined the queue.
    An `unasked` job is a command that an answer left to follow it.
    """

    id: str
    address: Address
    email: str
    at: float
    text: str = ""
    intent: Press | None = None
    token: str = ""
    in_thread: bool = False
    language: str = "en"
    after: tuple[str, ...] = ()
    unasked: bool = False


@dataclass(frozen=True)
class _Answer:
    """`unsettled` is a diagnosis that late flows may yet change, and `then` a command to run next."""

    posting: Posting
    language: str = "en"
    watch: Order | None = None
    showed_progress: bool = True
    outcome: str = "answered"
    unsettled: Diagnosis | None = None
    then: str = ""


class Turns:
    """`allowance` is the time that a turn may take, beyond what its trace waits and listens."""

    def __init__(
        self,
        assistant: Assistant,
        durable: Durable,
        poster: Poster,
        notes: Notes,
        metrics: Metrics,
        allowance: float,
    ) -> None:
        self._assistant, self._durable, self._poster = assistant, durable, poster
        self._notes, self._metrics, self._allowance = notes, metrics, allowance
        self._watches = Watches(assistant.services, durable, poster, notes)
        self._late_flows = LateFlows(assistant.services, durable, poster, notes)
        self._queued: set[asyncio.Task[None]] = set()
        # A stopped turn frees its conversation at once, but takes a moment to die.
        self._busy: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        durable.define("turn", self._run)

    async def begin(self, job: Job) -> None:
        """At once if the conversation is idle, and else in its queue. Calls for one room must not overlap."""
        id = f"turn-{_label(job)}"
        earlier = await self._durable.unfinished_places(_conversation_prefix(id))
        if not earlier:
            await self._durable.start("turn", id, dump(job))
        elif id not in earlier:
            await self.enqueue(replace(job, after=tuple(other for other, queued in earlier.items() if not queued)))
            self._queued.add(task := asyncio.create_task(self._tell_if_queued(id, set(earlier), job)))
            task.add_done_callback(self._queued.discard)

    async def enqueue(self, job: Job) -> None:
        """It may be a step of a workflow."""
        await self._durable.enqueue("turn", f"turn-{_label(job)}", job.address.conversation, dump(job))

    async def close(self) -> None:
        for task in self._queued:
            task.cancel()
        await asyncio.gather(*self._queued, return_exceptions=True)

    async def _tell_if_queued(self, id: str, earlier: set[str], job: Job) -> None:
        """The sign of life for a turn that waits behind another of its conversation."""
        await asyncio.sleep(_quiet_seconds(job))
        unfinished = await self._durable.unfinished(_conversation_prefix(id))
        if id in unfinished and earlier.intersection(unfinished):
            await self._poster.remark(job.address, f"queued {id}", Words(job.language)("turn.queued"))

    async def stop(self, job: Job, words: Words, stopped: Callable[[], None]) -> None:
        """Steps of the intake workflow. It calls `stopped` before it replies, which may take long."""
        turns, watches = await self._durable.step(self._stoppable, job, name="find_running")
        if not turns and not watches:
            # A question or an approval may be waiting, which only the graph knows.
            await self.enqueue(job)
            return
        await self._durable.cancel(turns + watches)
        summaries = await self._durable.step(self._after_stop, turns, watches, name="after_stop")
        stopped()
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
        job = load(Job, given)
        try:
            answer = load(_Answer, await self._durable.step(self._think, job, name="think"))
        except Exception:
            log.exception("The turn failed for good")
            apology = Words(job.language)("refusal.failed", reference=short(job.id))
            answer = _Answer(Posting(Reply(apology)), outcome="failed")
        if answer.watch:
            await self._watches.start(_label(job), Watch(job.address, job.email, answer.watch, answer.language, job.at))
        delivered = await self._poster.deliver(job.address, answer.posting)
        if answer.showed_progress:
            await self._durable.step(self._poster.close_progress, short(job.id), name="close_progress")
        if answer.unsettled:
            await self._late_flows.follow(_label(job), Told(job.address, answer.unsettled, answer.language))
        if answer.then and delivered:
            following = Job(
                f"{job.id} then", job.address, job.email, time.time(), answer.then, language=answer.language
            )
            await self.enqueue(replace(following, after=(f"turn-{_label(job)}",), unasked=True))
        self._metrics.turns.labels(answer.outcome if delivered else "undelivered").inc()
        self._metrics.seconds.observe(time.time() - job.at)

    async def _message(self, job: Job) -> tuple[Message, bool]:
        """The message, with what a watch or an alarm has brought to its conversation.

        Also whether an earlier attempt at the turn left a progress message.
        """
        conversation = job.address.conversation
        keys = (f"news:{conversation}", f"progress:{short(job.id)}", *watch_keys(conversation))
        news, shown, watching, watched = map((await self._notes.get_many(keys)).get, keys)
        topic = await Records(self._notes).topic(conversation) if job.in_thread else Topic()
        message = Message(
            job.id,
            job.text,
            job.at,
            job.intent,
            job.token,
            news=load(Diagnosis, news) if news else None,
            watching=watching is not None,
            unseen_thread=job.in_thread and not job.address.direct and not (news or topic.lines),
            background=(*topic.lines, *account(watched, self._assistant.services)),
            subject=topic.subject,
            unasked=job.unasked,
        )
        return message, shown is not None

    async def _think(self, job: Job) -> Json:
        await self._durable.wait_for(job.after)
        conversation, words, began = job.address.conversation, Words(job.language), time.monotonic()
        progress = Progress(self._poster, job.address, short(job.id), self._allowance)
        message, shown = await self._message(job)
        await self._notes.put(f"conversation:{conversation}", True)
        try:
            async with (
                progress.running(math.inf if job.unasked else _quiet_seconds(job), words),
                self._busy.setdefault(conversation, asyncio.Lock()),
            ):
                asker = Asker(job.email, conversation, progress.tell, can_watch=True, address=job.address)
                outcome = await self._assistant.answer(message, asker)
        except Overdue:
            log.error("The turn passed its deadline")
            apology = words("turn.overdue", seconds=round(time.monotonic() - began))
            return dump(_Answer(Posting(Reply(apology)), outcome="failed"))
        made = outcome.diagnosis if outcome.fresh else None
        verdict = made.verdict if made else None
        log.info("Answered %s by %s: verdict %s", job.email, " > ".join(outcome.route), verdict)
        if verdict:
            self._metrics.verdicts.labels(verdict).inc()
        for direction in ("input", "output"):
            self._metrics.tokens.labels(direction).inc(outcome.usage.get(f"{direction}_tokens", 0))
        attachment = Attachment(outcome.table.file_name, outcome.table.csv().decode()) if outcome.table else None
        posting = Posting(outcome.reply, outcome.picture, attachment, outcome.language)
        unsettled = None if made and made.settled else made
        answer = _Answer(posting, outcome.language, outcome.watch, shown or progress.told)
        return dump(replace(answer, unsettled=unsettled, then=outcome.then))


def _conversation_prefix(id: str) -> str:
    return "-".join(id.split("-")[:3]) + "-"


def _quiet_seconds(job: Job) -> float:
    return max(job.at + SIGN_OF_LIFE_SECONDS - time.time(), _LEAST_QUIET_SECONDS)


def _label(job: Job) -> str:
    """Part of a workflow's id, by which "stop" finds it."""
    return "-".join(map(short, (job.address.room, job.address.conversation, job.email.lower(), job.id)))
