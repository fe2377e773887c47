"""What the graph checkpoints: a conversation's memory, and the turn under way. Both are stored as plain JSON.

A stored state must load in every later release, so a new field needs a default, and no field changes its meaning.
"""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypedDict, TypeVar

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.approval import Approval, ApprovalNeeded, HeldCall
from wansleuth.facts.fact import Fact, Record
from wansleuth.facts.obstacles import Question
from wansleuth.facts.steps import Step
from wansleuth.facts.trace import Order
from wansleuth.investigation.locator import Request
from wansleuth.names.entity import Entity
from wansleuth.names.language import Language
from wansleuth.report.reply import Line, Reply

F = TypeVar("F", bound=Fact)
Agent = Literal["supervisor", "Tracer", "Reviewer"]
Move = Literal["FINISH", "Tracer", "Reviewer"]

LONGEST_QUOTE = 120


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


@dataclass
class Call:
    """A `refused` call ended in an error or a question. `records` has the ids of what it found."""

    name: str
    arguments: dict[str, Any] = field(default_factory=dict)
    refused: bool = False
    records: list[str] = field(default_factory=list)


@dataclass
class Plan:
    """What is done about a message without a model.

    `calls` are still to be made. A `postponed` call waits for the answer to the plan's question. `read_as` has the
    commands that a free message was taken for, and `suggestions` those that it may have meant. A command that a
    person `typed_whole` needs no confirmation.
    """

    calls: list[Call] = field(default_factory=list)
    postponed: Call | None = None
    read_as: list[str] = field(default_factory=list)
    suggestions: list[str] = field(default_factory=list)
    typed_whole: bool = False


@dataclass(frozen=True)
class Pending:
    """The `call` for a message's `text` waits for the answer to our `question`."""

    text: str
    call: Call
    question: Question


@dataclass
class Thread:
    """The conversation before this turn.

    `request` is the latest traffic, which is `untraced` if its trace never ran, and `site` the latest site. `case` is
    the diagnosis that the thread is about, `earlier` the one that it rechecked, and `aside` a later trace that answered
    a side question. `faults` has the latest diagnosis with a cause for each of the last few scopes, and `records` the
    last look-ups, both newest first. `calls` has the latest looks at the network, one for each tool, of which the
    first is no trace if `looked_up`. `time` is the last one named. The `ticket` was named for the `ticket_sites`, if
    for any. `mended` has the `read_at` of each of the `faults` whose traffic has since been seen to work.
    """

    language: Language = "en"
    history: list[tuple[Literal["user", "assistant"], str]] = field(default_factory=list)
    request: Request | None = None
    requested_at: float = 0
    untraced: bool = False
    site: str | None = None
    pending: Pending | None = None
    approval: Approval | None = None
    just_asked_for_approval: bool = False
    suggestions: list[str] = field(default_factory=list)
    case: Diagnosis | None = None
    earlier: Diagnosis | None = None
    aside: Diagnosis | None = None
    faults: list[Diagnosis] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    looked_up: bool = False
    time: Entity | None = None
    steps: list[Step] = field(default_factory=list)
    ticket: str | None = None
    ticket_sites: list[str] = field(default_factory=list)
    mended: list[float] = field(default_factory=list)

    @property
    def last_call(self) -> Call | None:
        return next(iter(self.calls), None)


@dataclass
class Turn:
    """One message, and how far the answer to it has come.

    Its one `reader` is the grammar of commands, the model, or the nearest commands. `token` came with a button.
    `background` tells of the thread's alarm and watch. `records` are the facts found, `request` is the traffic last
    asked about, and `traces` has the arguments of each trace begun. `notes` pass between the Tracer and the Reviewer.
    `answer` is the model's text once it has passed the check, and `cites` has the facts that it rests on.
    """

    id: str
    text: str
    at: float
    reader: Literal["command", "model", "nearest"]
    entities: tuple[Entity, ...] = ()
    plan: Plan = field(default_factory=Plan)
    token: str = ""
    unasked: bool = False
    watching: bool = False
    unseen_thread: bool = False
    background: tuple[Line, ...] = ()
    route: list[Move] = field(default_factory=list)
    spent: Spent = field(default_factory=Spent)
    steps: list[Step] = field(default_factory=list)
    model_failed: bool = False
    calls: list[Call] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    request: Request | None = None
    traces: list[dict[str, Any]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    sent_back: bool = False
    rejections: int = 0
    answer: str = ""
    cites: list[str] | None = None
    unanswered: list[str] = field(default_factory=list)
    not_looked_at: list[str] = field(default_factory=list)
    not_understood: list[str] = field(default_factory=list)
    awaiting: bool = False
    question: str | None = None
    watch: Order | None = None
    reply: Reply | None = None

    def facts(self, kind: type[F]) -> list[F]:
        return [fact for record in self.records if isinstance(fact := record.fact, kind)]

    @property
    def named_sites(self) -> list[str]:
        """An address or a name stands for its site too, but a bare number does not."""
        return [site for entity in self.entities if entity.kind != "number" for site in entity.sites]

    def approval_needed(self) -> ApprovalNeeded | None:
        """One request for all the calls that wait for a yes. It holds one trace at most."""
        needed = sorted(self.facts(ApprovalNeeded), key=lambda one: isinstance(one.order, HeldCall))
        further = tuple(one.order for one in needed[1:] if isinstance(one.order, HeldCall))
        return replace(needed[0], further=further) if needed else None

    def leave_unanswered(self, part: str) -> None:
        if (quoted := part.strip()[:LONGEST_QUOTE]) not in self.unanswered:
            self.unanswered.append(quoted)
