"""One message in, one reply out: starts, resumes or repeats a turn of the graph."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import langsmith
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.types import Command
from langsmith.utils import tracing_is_enabled

from wansleuth.agents.graph import Context, build_graph
from wansleuth.agents.in_context import read_in_context
from wansleuth.agents.memory import file_away, hear
from wansleuth.agents.state import Order, State, Step, Thread, Turn, dump, load
from wansleuth.agents.visit import Asker, Desk
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.investigation.locator import Request
from wansleuth.reader.reading import Intent, Reading
from wansleuth.report.reply import Line, Reply
from wansleuth.report.result import result
from wansleuth.report.wording import Words

LONGEST_MESSAGE = 4000
_TRACE_ID = re.compile(r"[0-9]{1,9}")


@dataclass(frozen=True)
class Message:
    """A press of a button comes with its `intent` and `token`, and no text.

    `news` is what a watch or an alarm found in this conversation, and `background` tells of them. `subject` is where
    the thread's alarm is. `unseen_thread` says that the message is a reply to one that we may never have seen.
    """

    id: str
    text: str
    at: float = field(default_factory=time.time)
    intent: Intent | None = None
    token: str = ""
    news: Diagnosis | None = None
    watching: bool = False
    unseen_thread: bool = False
    background: tuple[Line, ...] = ()
    subject: Request | None = None


@dataclass(frozen=True)
class Outcome:
    """`diagnosis` is what the reply is about, and is `fresh` if this turn made it."""

    reply: Reply
    language: str
    diagnosis: Diagnosis | None = None
    fresh: bool = False
    question: str | None = None
    watch: Order | None = None
    route: tuple[str, ...] = ()
    usage: dict[str, int] = field(default_factory=dict)
    steps: tuple[Step, ...] = ()

    def json(self) -> dict[str, Any]:
        common = result(self.reply, self.diagnosis, Words(self.language))
        return common | {"question": self.question, "route": list(self.route), "usage": common["usage"] | self.usage}


class Assistant:
    """`redact` takes the secrets out of a text."""

    def __init__(self, desk: Desk, checkpointer: BaseCheckpointSaver[Any], redact: Callable[[str], str]) -> None:
        self.desk, self._checkpointer, self._redact = desk, checkpointer, redact
        self._graph = build_graph(checkpointer)

    async def answer(self, message: Message, asker: Asker) -> Outcome:
        """Asked again with the same id, it carries on where it stopped. One conversation's turns must not overlap."""
        if len(message.text) > LONGEST_MESSAGE:
            return Outcome(Reply(Words("en")("refusal.too_long", limit=LONGEST_MESSAGE)), "en")
        message = replace(message, text=self._redact(message.text))
        if not tracing_is_enabled():
            return await self._turn(message, asker)
        thread = {"thread_id": asker.conversation}
        with langsmith.trace("wansleuth turn", inputs={"message": message.text}, metadata=thread) as run:
            outcome = await self._turn(message, asker)
            told = outcome.json()
            trace = told["trace"] or {}
            run.add_metadata({"site": trace.get("site"), "trace": trace.get("id"), "verdict": told["verdict"]})
            run.end(outputs={"reply": told["reply"]})
        return outcome

    async def forget(self, conversation: str) -> None:
        await self._checkpointer.adelete_thread(conversation)

    async def _turn(self, message: Message, asker: Asker) -> Outcome:
        config: RunnableConfig = {"configurable": {"thread_id": asker.conversation}}
        snapshot = await self._graph.aget_state(config)
        state: State = snapshot.values  # type: ignore[assignment]
        start: State | Command[Any] | None = None
        if state.get("turn", {}).get("id") != message.id:
            start = await self._beginning(message, state)
            if snapshot.interrupts and start["turn"]["reading"]["intent"] in ("yes", "no", "stop"):
                start = Command(resume=start)
        elif snapshot.interrupts or not snapshot.tasks:
            return _outcome(state)
        context = Context(self.desk, asker)
        return _outcome(await self._graph.ainvoke(start, config, context=context, durability="sync"))  # type: ignore[arg-type]

    async def _beginning(self, message: Message, state: State) -> State:
        thread = load(Thread, state.get("thread", {}))
        if "turn" in state:
            file_away(load(Turn, state["turn"]), thread, message.at)
        if message.news:
            hear(thread, message.news)
        if message.subject and thread.request is None:
            thread.request, thread.requested_at = message.subject, message.at
        if message.intent:
            # A card's buttons carry its trace's id.
            reading = Reading(
                message.intent, trace_id=int(message.token) if _TRACE_ID.fullmatch(message.token) else None
            )
        else:
            reading = await read_in_context(message.text, thread, self.desk.sites)
        thread.language = reading.language or thread.language
        text = message.text or f"({message.intent})"
        turn = Turn(message.id, text, reading, message.at, message.token, message.watching, message.unseen_thread)
        turn.background = message.background
        return {"thread": dump(thread), "turn": dump(turn)}


def _outcome(state: State) -> Outcome:
    thread, turn = load(Thread, state["thread"]), load(Turn, state["turn"])
    reply = turn.draft if turn.awaiting else turn.reply
    assert reply, "the supervisor ends a turn only after the Reviewer"
    spent = turn.spent
    return Outcome(
        reply=reply,
        language=thread.language,
        diagnosis=thread.case if turn.diagnosed or turn.recalled else None,
        fresh=turn.diagnosed,
        question=turn.question,
        watch=turn.watch,
        route=tuple(turn.route),
        usage={
            "model_calls": spent.model_calls,
            "input_tokens": spent.input_tokens,
            "output_tokens": spent.output_tokens,
        },
        steps=tuple(turn.steps),
    )
