"""What a node of the graph works with: the parts that every turn shares, who asks, and the turn so far."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from wansleuth.agents.model import Model
from wansleuth.conversation.memory import memory_of, with_findings
from wansleuth.conversation.reply import write_reply
from wansleuth.conversation.state import Agent, State, Thread, Turn
from wansleuth.facts.fact import Fact
from wansleuth.facts.progress import Progress
from wansleuth.facts.steps import Step
from wansleuth.names.entities import Spotter
from wansleuth.names.resolver import was_typed
from wansleuth.network.schedule import Address
from wansleuth.plain import dump, load
from wansleuth.report.facts.progress import closing
from wansleuth.report.facts.wording import worded
from wansleuth.toolkit.approval import forbids_a_trace
from wansleuth.toolkit.context import Asking, Memory, Services, ToolContext


@dataclass(frozen=True)
class Budget:
    """For one turn. Past any of these it is finished without the model. `model_timeouts` is the time to wait for it."""

    steps: int = 8
    model_calls: int = 12
    tokens: int = 40_000
    model_timeouts: float = 3
    tool_calls: int = 16
    traces: int = 2


@dataclass(frozen=True)
class Dependencies:
    """The same for every turn."""

    services: Services
    prompts: dict[Agent, str]
    model: Model | None = None
    budget: Budget = field(default_factory=Budget)


@dataclass(frozen=True)
class Asker:
    """Who asks. It stays out of the state, and so out of LangSmith.

    `progress` is given what to show now, what to leave in its place once the turn is over, and the seconds that this
    stage may take.
    """

    name: str
    conversation: str
    progress: Callable[[str, str, float], Awaitable[None]] | None = None
    can_watch: bool = False
    address: Address | None = None


@dataclass(frozen=True)
class RunContext:
    """What LangGraph hands to every node."""

    dependencies: Dependencies
    asker: Asker


class TurnContext:
    def __init__(self, agent: Agent, state: State, run: RunContext) -> None:
        self.agent, self.dependencies, self.asker = agent, run.dependencies, run.asker
        self.services, self.budget = run.dependencies.services, run.dependencies.budget
        self.thread, self.turn = load(Thread, state["thread"]), load(Turn, state["turn"])
        self.words = self.services.words(self.thread.language)

    def update(self) -> State:
        """The thread changes only between turns."""
        return {"turn": dump(self.turn)}

    @property
    def model(self) -> Model | None:
        """None unless the model reads this message, and can still be asked."""
        model, turn, budget = self.dependencies.model, self.turn, self.budget
        if model is None or turn.reader != "model":
            return None
        spent = turn.spent
        within = spent.model_calls < budget.model_calls and spent.input_tokens + spent.output_tokens < budget.tokens
        if model.resting or not within or spent.model_seconds >= budget.model_timeouts * model.timeout:
            turn.model_failed = True
        return None if turn.model_failed else model

    @cached_property
    def spotter(self) -> Spotter:
        return self.services.spotter(self.turn.at)

    def memory(self) -> Memory:
        return memory_of(with_findings(self.thread, self.turn), self.turn)

    def typed(self) -> list[str]:
        """What people have written in this conversation, newest first."""
        earlier = [text for role, text in reversed(self.thread.history) if role == "user"]
        return [self.turn.text, *earlier, *([self.thread.pending.text] if self.thread.pending else [])]

    def tool_context(self, key: str = "") -> ToolContext:
        """`key` names a trace, if it is not the turn's first."""
        turn, asker, memory = self.turn, self.asker, self.memory()
        scopes = [one.scope for one in (memory.latest, memory.subject, *memory.faults) if one and one.scope]
        typed = [*self.typed(), *(scope.name or "" for scope in scopes)]
        asking = Asking(
            key=key or turn.id,
            name=asker.name,
            conversation=asker.conversation,
            can_watch=asker.can_watch,
            address=asker.address,
            language=self.words.language,
            commanded=turn.plan.typed_whole,
            forbids_traces=turn.reader == "model" and forbids_a_trace(turn.text),
        )
        language = self.words.language
        return ToolContext(
            self.services, turn.at, memory, lambda name: was_typed(name, typed), self._tell, asking, language
        )

    def note(self, action: str, *, seconds: float = 0, **rest: Any) -> None:
        self.turn.steps.append(Step(self.agent, action, round(seconds, 2), **rest))

    def write_reply(self) -> None:
        write_reply(self.thread, self.turn, self.words, has_model=self.dependencies.model is not None)

    async def _tell(self, fact: Fact) -> None:
        if self.asker.progress:
            now = worded(fact, self.words).headline
            after = closing(fact, self.words) if isinstance(fact, Progress) else now
            await self.asker.progress(now, after, getattr(fact, "seconds", 0))
