"""One message in, one reply out: starts, resumes or repeats a turn of the graph."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, cast

import langsmith
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.types import Command
from langsmith.utils import tracing_is_enabled

from wansleuth.agents.context import Asker, Dependencies, RunContext
from wansleuth.agents.graph import Graph, build_graph
from wansleuth.agents.reader import choose_reader
from wansleuth.commands.buttons import Press, pressed
from wansleuth.conversation.memory import after_turn, take_news
from wansleuth.conversation.outcome import Outcome
from wansleuth.conversation.state import LONGEST_QUOTE, State, Thread, Turn
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.investigation.locator import Request
from wansleuth.names.language import language_of
from wansleuth.plain import dump, load
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words
from wansleuth.store.migrations.conversations import is_old, upgraded
from wansleuth.toolkit.tool import tool_named

LONGEST_MESSAGE = 4000


@dataclass(frozen=True)
class Message:
    """A press of a button comes with its `intent` and `token`, and no text.

    `news` is what a watch or an alarm found in this conversation, and `background` tells of them. `subject` is where
    the thread's alarm is. `unseen_thread` says that the message is a reply to one that we may never have seen.
    An `unasked` one is the command that an earlier answer left to follow it.
    """

    id: str
    text: str
    at: float = field(default_factory=time.time)
    intent: Press | None = None
    token: str = ""
    news: Diagnosis | None = None
    watching: bool = False
    unseen_thread: bool = False
    background: tuple[Line, ...] = ()
    subject: Request | None = None
    unasked: bool = False


class Assistant:
    """`redact` takes the secrets out of a text. Only the evaluation gives another `build`."""

    def __init__(
        self,
        dependencies: Dependencies,
        checkpointer: BaseCheckpointSaver[Any],
        redact: Callable[[str], str],
        build: Callable[[BaseCheckpointSaver[Any]], Graph] = build_graph,
    ) -> None:
        self.dependencies, self.services = dependencies, dependencies.services
        self._checkpointer, self._redact, self._graph = checkpointer, redact, build(checkpointer)

    async def answer(self, message: Message, asker: Asker) -> Outcome:
        """Asked again with the same id, it carries on where it stopped. One conversation's turns must not overlap."""
        if len(message.text) > LONGEST_MESSAGE:
            words = Words("en")
            refusal = Reply(words("refusal.too_long", limit=LONGEST_MESSAGE))
            return Outcome(refusal, words, unanswered=(self._redact(message.text)[:LONGEST_QUOTE],))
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
        stored = snapshot.values
        state = cast(State, upgraded(stored, self._redact))
        is_new = stored.get("turn", {}).get("id") != message.id
        if not is_new and (snapshot.interrupts or not snapshot.tasks):
            return self.outcome(state)
        start: State | Command[Any] | None = None
        durability = "sync"
        if is_new:
            start = await self.beginning(message, state)
            if state:
                await self._checkpointer.aprune([asker.conversation])
            tools = [tool_named(call["name"]) for call in start["turn"].get("plan", {}).get("calls", ())]
            # A command's look-up is simply made again after a crash, so it needs only its last checkpoint.
            if tools and not any(tool.loads_router or tool.changes_state for tool in tools):
                durability = "exit"
            if snapshot.interrupts and any(tool.settles_approval for tool in tools):
                start = Command(resume=start)
        elif is_old(stored):
            start = await self._begun_again(message, state)
        run = RunContext(self.dependencies, asker)
        return self.outcome(await self._graph.ainvoke(start, config, context=run, durability=durability))  # type: ignore[call-overload]

    async def beginning(self, message: Message, state: State) -> State:
        """The graph's input for a message, given the state in which the last turn left the conversation."""
        thread = load(Thread, state.get("thread", {}))
        if "turn" in state:
            words = self.services.words(thread.language)
            thread = after_turn(thread, load(Turn, state["turn"]), message.at, words)
        if message.news:
            take_news(thread, message.news)
        if message.subject and thread.request is None:
            thread.request, thread.requested_at, thread.site = message.subject, message.at, message.subject.site
        if not message.unasked:
            thread.language = language_of(message.text) or thread.language
        turn = Turn(message.id, message.text or f"({message.intent})", message.at, "command", token=message.token)
        turn.watching, turn.unseen_thread, turn.background = message.watching, message.unseen_thread, message.background
        turn.unasked = message.unasked
        if message.intent:
            turn.plan.calls = [pressed(message.intent, message.token)]
        else:
            await choose_reader(turn, thread, self.dependencies)
        return {"thread": dump(thread), "turn": dump(turn)}

    async def _begun_again(self, message: Message, state: State) -> State:
        """A turn that an earlier release left unfinished keeps what it had found, and its trace keeps its name."""
        old = load(Turn, state["turn"])
        start = await self.beginning(message, {"thread": state["thread"]})
        turn = load(Turn, start["turn"])
        if old.records or old.reply:
            turn = replace(old, route=["Tracer"])
        return {"thread": start["thread"], "turn": dump(turn)}

    def outcome(self, state: State) -> Outcome:
        words = self.services.words(state["thread"].get("language", "en"))
        return Outcome.of(load(Turn, state["turn"]), words)
