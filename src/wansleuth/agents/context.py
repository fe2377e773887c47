"""What a node of the graph works with: the parts that every turn shares, who asks, and the turn so far."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from langchain_core.messages import AIMessage, AnyMessage

from wansleuth.agents.memory import memory_of, with_findings
from wansleuth.agents.model import Model
from wansleuth.agents.reading import Reading
from wansleuth.agents.state import Agent, State, Thread, dump, load_state
from wansleuth.facts.fact import Fact
from wansleuth.facts.progress import Progress
from wansleuth.facts.steps import Step
from wansleuth.investigation.locator import Request
from wansleuth.names.resolver import was_typed
from wansleuth.report.facts.progress import closing
from wansleuth.report.facts.wording import worded
from wansleuth.report.wording import Words
from wansleuth.toolkit.context import Asking, Memory, Services, ToolContext


@dataclass(frozen=True)
class Budget:
    """For one turn. Past any of these the rules finish it. `model_timeouts` is the time to spend on the model."""

    steps: int = 8
    model_calls: int = 12
    tokens: int = 30_000
    model_timeouts: float = 3
    tool_calls: int = 16
    traces: int = 2


class Planner(Protocol):
    async def plan(self, context: "TurnContext", messages: Sequence[AnyMessage]) -> AIMessage | None:
        """The agent's next tool calls, or with none its last word. None if this planner cannot go on."""


class Rules(Planner, Protocol):
    """The planner that needs no model. It also reads each message, for what only code may decide."""

    async def read(self, text: str, thread: Thread, now: float) -> Reading: ...

    def glance(self, text: str) -> Reading:
        """At once, and without the sites' names: enough to tell a stop, and the language."""

    def has_work(self, context: "TurnContext", agent: Agent) -> bool: ...

    def request(self, context: "TurnContext") -> Request:
        """The traffic that the message is about, with what carries over from the conversation."""


@dataclass(frozen=True)
class Team:
    """The same for every turn."""

    services: Services
    rules: Rules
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


@dataclass(frozen=True)
class RunContext:
    """What LangGraph hands to every node."""

    team: Team
    asker: Asker


class TurnContext:
    def __init__(self, agent: Agent, state: State, run: RunContext) -> None:
        self.agent, self.team, self.asker = agent, run.team, run.asker
        self.thread, self.turn = load_state(state)
        self.words = Words(self.thread.language, run.team.services.zone)

    def update(self) -> State:
        """The thread changes only between turns."""
        return {"turn": dump(self.turn)}

    @property
    def model(self) -> Model | None:
        """None when the rules must plan."""
        model, spent, budget = self.team.model, self.turn.spent, self.team.budget
        if model is None or model.resting or self.turn.by_rules:
            self.turn.by_rules = True
            return None
        within = spent.model_calls < budget.model_calls and spent.input_tokens + spent.output_tokens < budget.tokens
        return model if within and spent.model_seconds < budget.model_timeouts * model.timeout else None

    @property
    def decides(self) -> bool:
        """Whether the message answers a request for approval. After other talk, a mere "ok" is a nod to that."""
        turn, thread = self.turn, self.thread
        if turn.reading.intent not in ("yes", "no", "stop") or not (thread.approval or turn.token):
            return False
        just_asked = thread.approval and thread.history[-1][1].startswith(thread.approval.question[:100])
        return bool(turn.token or just_asked or not turn.reading.nods)

    @property
    def is_command(self) -> bool:
        """A model could add nothing to these, and must have no say in an approval."""
        intent = self.turn.reading.intent
        helps = intent == "help" and (not self.thread.history or len(self.turn.text.split()) == 1)
        return self.turn.pressed or self.decides or helps or intent in ("explain", "stop")

    def memory(self) -> Memory:
        return memory_of(with_findings(self.thread, self.turn), self.turn)

    def typed(self) -> list[str]:
        """What people have written in this conversation, newest first."""
        earlier = [text for role, text in reversed(self.thread.history) if role == "user"]
        return [self.turn.text, *earlier, *([self.thread.pending.text] if self.thread.pending else [])]

    def tool_context(self) -> ToolContext:
        turn, reading, memory = self.turn, self.turn.reading, self.memory()
        scopes = [one.scope for one in (memory.latest, memory.subject, *memory.faults) if one and one.scope]
        typed = [*self.typed(), *(scope.name or "" for scope in scopes)]
        asking = Asking(
            key=f"{turn.id} {turn.spent.traces + 1}" if turn.spent.traces else turn.id,
            name=self.asker.name,
            conversation=self.asker.conversation,
            can_watch=self.asker.can_watch,
            rechecks=reading.intent == "recheck" or turn.sent_back,
            refines=reading.refines and reading.intent == "trace",
            new_fault=reading.complains and not reading.foreign and reading.intent != "compare",
        )
        return ToolContext(
            self.team.services,
            turn.at,
            memory,
            lambda name: was_typed(name, typed),
            self._tell,
            asking,
            self.words.language,
        )

    def note(self, action: str, *, seconds: float = 0, **rest: Any) -> None:
        self.turn.steps.append(Step(self.agent, action, round(seconds, 2), **rest))

    async def _tell(self, fact: Fact) -> None:
        if self.asker.progress and isinstance(fact, Progress):
            await self.asker.progress(worded(fact, self.words).headline, closing(fact, self.words), fact.seconds)
