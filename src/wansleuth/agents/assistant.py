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

from wansleuth.agents.context import Asker, RunContext, Team
from wansleuth.agents.graph import Graph, build_graph
from wansleuth.agents.memory import after_turn, hear
from wansleuth.agents.outcome import Outcome, outcome_of
from wansleuth.agents.reading import REQUESTS, Intent, Reading
from wansleuth.agents.state import State, Thread, Turn, dump, load_state
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.investigation.locator import Request
from wansleuth.report.reply import Line, Reply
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


class Assistant:
    """`redact` takes the secrets out of a text. Only the evaluation gives another `build`."""

    def __init__(
        self,
        team: Team,
        checkpointer: BaseCheckpointSaver[Any],
        redact: Callable[[str], str],
        build: Callable[[BaseCheckpointSaver[Any]], Graph] = build_graph,
    ) -> None:
        self.team, self.services, self._checkpointer, self._redact = team, team.services, checkpointer, redact
        self._graph = build(checkpointer)

    async def answer(self, message: Message, asker: Asker) -> Outcome:
        """Asked again with the same id, it carries on where it stopped. One conversation's turns must not overlap."""
        if len(message.text) > LONGEST_MESSAGE:
            words = Words("en")
            refusal = Reply(words("refusal.too_long", limit=LONGEST_MESSAGE))
            return Outcome(refusal, words, unanswered=(self._redact(message.text)[:120],))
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
        repeatable = False
        if state.get("turn", {}).get("id") != message.id:
            start = await self.beginning(message, state)
            if state:
                await self._checkpointer.aprune([asker.conversation])
            intent = start["turn"]["reading"]["intent"]
            # Rules look up the same things again after a crash, so such a turn needs only its last checkpoint.
            repeatable = self.team.model is None and intent not in (*REQUESTS, "yes")
            if snapshot.interrupts and intent in ("yes", "no", "stop"):
                start = Command(resume=start)
        elif snapshot.interrupts or not snapshot.tasks:
            return self.outcome(state)
        run, durability = RunContext(self.team, asker), "exit" if repeatable else "sync"
        return self.outcome(await self._graph.ainvoke(start, config, context=run, durability=durability))  # type: ignore[call-overload]

    async def beginning(self, message: Message, state: State) -> State:
        """The graph's input for a message, given the state in which the last turn left the conversation."""
        thread = Thread()
        if "turn" in state:
            thread, last = load_state(state)
            thread = after_turn(thread, last, message.at, Words(thread.language, self.services.zone))
        if message.news:
            hear(thread, message.news)
        if message.subject and thread.request is None:
            thread.request, thread.requested_at = message.subject, message.at
        if message.intent:
            # A card's buttons carry its trace's id.
            trace_id = int(message.token) if _TRACE_ID.fullmatch(message.token) else None
            reading = Reading(message.intent, trace_id=trace_id)
        else:
            reading = await self.team.rules.read(message.text, thread, message.at)
        thread.language = reading.language or thread.language
        text = message.text or f"({message.intent})"
        turn = Turn(message.id, text, reading, message.at, message.token, message.watching, message.unseen_thread)
        turn.background, turn.pressed = message.background, message.intent is not None
        return {"thread": dump(thread), "turn": dump(turn)}

    def outcome(self, state: State) -> Outcome:
        thread, turn = load_state(state)
        return outcome_of(turn, Words(thread.language, self.services.zone))
