"""What the graph checkpoints: a conversation's memory, and the turn under way. Both are stored as plain JSON.

A stored state must load in every later release, so a new field needs a default, and no field changes its meaning.
"""

from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict, TypeVar

from wansleuth.agents.reading import Expecting, Intent, Problem, Reading
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.fact import Fact, Record
from wansleuth.facts.steps import Step
from wansleuth.facts.trace import Approval, Order, TraceResult
from wansleuth.investigation.locator import Location, Request
from wansleuth.plain import dump as dump
from wansleuth.plain import load as load
from wansleuth.report.reply import Line, Reply

F = TypeVar("F", bound=Fact)
Agent = Literal["supervisor", "Tracer", "Reviewer"]
Move = Literal["FINISH", "Tracer", "Reviewer"]


class State(TypedDict, total=False):
    thread: dict[str, Any]
    turn: dict[str, Any]


@dataclass
class Spent:
    """The turn's budget, as used so far."""

    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    model_seconds: float = 0
    traces: int = 0


@dataclass
class Call:
    """A tool call as it was run, and as the rules had `planned` it. A `refused` one ended in a question or error."""

    name: str
    arguments: dict[str, Any]
    by_rules: bool = False
    refused: bool = False
    planned: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Pending:
    """A message that waits for the answer to our question: about its place, about a `wrong` value, or for approval."""

    text: str
    reading: Reading
    expecting: Expecting | None = None
    wrong: Problem | None = None
    choices: tuple[Location, ...] = ()
    problem: str = ""
    subject: str = ""


@dataclass
class Thread:
    """The conversation before this turn.

    `request` is the latest, traced or not. `case` is the diagnosis that the thread is about, `earlier` the one that it
    rechecked, and `aside` a later trace that answered a side question. `faults` has the latest diagnosis with a cause
    for each of the last few scopes, and `records` the last look-ups, both newest first. `lookup` is what the last
    message looked up, if anything, and `asked` how that message read. `missed` is a message that got only a decline or
    a question, until a later one is served.
    """

    language: str = "en"
    history: list[tuple[Literal["user", "assistant"], str]] = field(default_factory=list)
    request: Request | None = None
    requested_at: float = 0
    pending: Pending | None = None
    approval: Approval | None = None
    case: Diagnosis | None = None
    earlier: Diagnosis | None = None
    steps: list[Step] = field(default_factory=list)
    faults: list[Diagnosis] = field(default_factory=list)
    lookup: Intent | None = None
    asked: Reading | None = None
    aside: Diagnosis | None = None
    records: list[Record] = field(default_factory=list)
    ticket: str | None = None
    missed: str = ""


@dataclass
class Turn:
    """One message, and how far the answer to it has come.

    `records` are the facts found, and `request` the traffic that `run_trace` was last given. `untraced` are the sites
    of traces that were one too many. `notes` pass between the Tracer and the Reviewer. `answer` is the model's text
    once it has passed the check, and `declared` says that it came through `reply`. `background` tells of the thread's
    alarm and watch.
    """

    id: str
    text: str
    reading: Reading
    at: float
    token: str = ""
    watching: bool = False
    unseen_thread: bool = False
    background: tuple[Line, ...] = ()
    pressed: bool = False
    route: list[Move] = field(default_factory=list)
    spent: Spent = field(default_factory=Spent)
    steps: list[Step] = field(default_factory=list)
    by_rules: bool = False
    calls: list[Call] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    request: Request | None = None
    untraced: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    sent_back: bool = False
    rejections: int = 0
    answer: str = ""
    declared: bool = False
    unanswered: list[str] = field(default_factory=list)
    awaiting: bool = False
    question: str | None = None
    watch: Order | None = None
    reply: Reply | None = None

    def forget_answer(self) -> None:
        """A text that was checked before a look at the network says nothing of what that finds."""
        if self.answer:
            self.records = [record for record in self.records if record.tool != "recall"]
            self.unanswered = []
        self.answer, self.declared, self.rejections = "", False, 0

    def facts(self, kind: type[F]) -> list[F]:
        return [fact for record in self.records if isinstance(fact := record.fact, kind)]


def load_state(state: State) -> tuple[Thread, Turn]:
    """A turn of format 1 holds no facts. It has put its diagnosis into the thread, and its reply into `draft`."""
    stored = state["turn"]
    thread, turn = load(Thread, state["thread"]), load(Turn, stored)
    if stored.get("diagnosed") and thread.case:
        turn.records = [Record.of(TraceResult(thread.case, thread.earlier), "f1", "run_trace", turn.at)]
        turn.calls = [Call("run_trace", {})]
    elif "draft" in stored:
        turn.reply = turn.reply or load(Reply, stored["draft"])
    return thread, turn
