"""One agent's visit to a turn: what it may use, and what it has spent."""

import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import langsmith
from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage
from langsmith.utils import tracing_is_enabled

from wansleuth.agents.model import Answer, Model, ModelFailure
from wansleuth.agents.sites import Sites
from wansleuth.agents.state import Agent, State, Step, Thread, Turn, dump, load
from wansleuth.investigation.investigator import Investigator
from wansleuth.report.wording import Words
from wansleuth.runbooks.library import Library

_LONGEST_MESSAGE = 2000


@dataclass(frozen=True)
class Budget:
    """For one turn. Past any of these the rules finish it. `model_timeouts` is the time to spend on the model."""

    steps: int = 8
    model_calls: int = 10
    tokens: int = 20_000
    model_timeouts: float = 3
    traces: int = 1


@dataclass(frozen=True)
class Desk:
    """What the agents work with, the same for every turn."""

    investigator: Investigator
    sites: Sites
    library: Library
    prompts: dict[Agent, str]
    model: Model | None = None
    confirm_sites: frozenset[str] = frozenset()
    approval_seconds: float = 900
    budget: Budget = field(default_factory=Budget)


@dataclass(frozen=True)
class Asker:
    """Who asks. It stays out of the state, and so out of LangSmith.

    `progress` is given what to show now, and what to leave in its place once the turn is over.
    """

    name: str
    conversation: str
    progress: Callable[[str, str], Awaitable[None]] | None = None
    can_watch: bool = False


class Visit:
    def __init__(self, agent: Agent, state: State, desk: Desk, asker: Asker) -> None:
        self.agent, self.desk, self.asker = agent, desk, asker
        self.thread, self.turn = load(Thread, state["thread"]), load(Turn, state["turn"])

    @property
    def words(self) -> Words:
        return Words(self.thread.language)

    def state(self) -> State:
        return {"thread": dump(self.thread), "turn": dump(self.turn)}

    @property
    def model(self) -> Model | None:
        """None when the rules must take over."""
        model, spent, budget = self.desk.model, self.turn.spent, self.desk.budget
        if model is None or model.resting or self.turn.by_rules:
            self.turn.by_rules = True
            return None
        within = spent.model_calls < budget.model_calls and spent.input_tokens + spent.output_tokens < budget.tokens
        return model if within and spent.model_seconds < budget.model_timeouts * model.timeout else None

    def briefing(self, *sections: str) -> list[BaseMessage]:
        """The system prompt never varies, so that a provider can cache it."""
        earlier = "\n".join(f"{role}: {text}" for role, text in self.thread.history)
        parts = [f"Earlier in this conversation:\n{earlier}\n\nThe user's new message:" if earlier else ""]
        parts += [self.turn.text[:_LONGEST_MESSAGE], *(f"\n{section}" for section in sections if section)]
        return [SystemMessage(self.desk.prompts[self.agent]), HumanMessage("\n".join(filter(None, parts)))]

    async def consult(
        self, messages: Sequence[BaseMessage], *, may_refuse: bool = False, **options: Any
    ) -> Answer | None:
        """None when there is no model, or it failed. With `may_refuse`, a rejected request is an empty answer."""
        model, spent, began = self.model, self.turn.spent, time.monotonic()
        if model is None:
            return None
        spent.model_calls += 1
        try:
            answer = await model.ask(messages, **options)
        except ModelFailure as failure:
            self.note("model", seconds=time.monotonic() - began, guard=str(failure))
            self.turn.by_rules = not (may_refuse and failure.rejected)
            return None if self.turn.by_rules else Answer()
        spent.input_tokens += answer.input_tokens
        spent.output_tokens += answer.output_tokens
        spent.model_seconds += (seconds := time.monotonic() - began)
        self.note(
            "model", seconds=seconds, tokens=answer.input_tokens + answer.output_tokens, guard="cut off" * answer.cut
        )
        return answer

    def note(self, action: str, *, seconds: float = 0, **rest: Any) -> None:
        self.turn.steps.append(Step(self.agent, action, round(seconds, 2), **rest))

    @contextmanager
    def using(self, tool: str, arguments: dict[str, Any]) -> Iterator[dict[str, str]]:
        """Times a tool, and shows it in LangSmith with whatever the caller puts into the yielded outputs."""
        began, place, outputs = time.monotonic(), len(self.turn.steps), dict[str, str]()
        self.note(tool)
        try:
            if tracing_is_enabled():
                with langsmith.trace(tool, "tool", inputs=arguments) as run:
                    yield outputs
                    run.end(outputs=outputs)
            else:
                yield outputs
        finally:
            self.turn.steps[place] = replace(self.turn.steps[place], seconds=round(time.monotonic() - began, 2))
