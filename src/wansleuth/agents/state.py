"""What the graph checkpoints: a conversation's memory, and the turn under way. Both are stored as plain JSON.

A stored state must load in every later release, so a new field needs a default, and no field changes its meaning.
"""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, TypedDict, TypeVar

from pydantic import TypeAdapter

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.investigation.locator import Location, Request
from wansleuth.network.trace import Scope
from wansleuth.reader.reading import Expecting, Intent, Problem, Reading
from wansleuth.report.reply import Line, Reply

T = TypeVar("T")
Agent = Literal["supervisor", "Tracer", "Reviewer"]
Move = Literal["FINISH", "Tracer", "Reviewer"]


class State(TypedDict, total=False):
    thread: dict[str, Any]
    turn: dict[str, Any]


@dataclass(frozen=True)
class Step:
    """`guard` names the check that overruled the model here; `proposed` is what the model had wanted."""

    agent: Agent
    action: str
    seconds: float = 0
    tokens: int = 0
    guard: str = ""
    proposed: dict[str, Any] | None = None


@dataclass
class Spent:
    """The turn's budget, as used so far."""

    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    model_seconds: float = 0
    traces: int = 0


@dataclass(frozen=True)
class Order:
    """A trace or a watch, exactly as it will run."""

    scope: Scope
    minutes: int | None = None
    watch: bool = False


@dataclass(frozen=True)
class Approval:
    order: Order
    question: str
    token: str
    expires: float


@dataclass(frozen=True)
class Pending:
    """A message that waits for the answer to our question: about its place, about a `wrong` value, or for approval."""

    text: str
    reading: Reading
    expecting: Expecting | None = None
    wrong: Problem | None = None
    choices: tuple[Location, ...] = ()
    question: Reply | None = None


@dataclass
class Thread:
    """`request` is the latest, traced or not. `case` is the latest diagnosis, and `earlier` the one it rechecked.

    `faults` has the latest diagnosis with a cause for each of the last few scopes, the newest first. `lookup` is what
    the last message looked up, if anything.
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


@dataclass
class Turn:
    """One message, and how far the answer to it has come.

    `draft` is what code has rendered so far, and `reply` what the Reviewer made of it. `notes` pass between the
    Tracer and the Reviewer, and `looked_up` holds what their tools returned. `background` tells of the thread's alarm
    and watch.
    """

    id: str
    text: str
    reading: Reading
    at: float
    token: str = ""
    watching: bool = False
    unseen_thread: bool = False
    route: list[Move] = field(default_factory=list)
    spent: Spent = field(default_factory=Spent)
    steps: list[Step] = field(default_factory=list)
    by_rules: bool = False
    tracer_done: bool = False
    tracer_failed: bool = False
    tracer_question: str = ""
    sent_back: bool = False
    notes: list[str] = field(default_factory=list)
    looked_up: list[str] = field(default_factory=list)
    awaiting: bool = False
    draft: Reply | None = None
    diagnosed: bool = False
    recalled: bool = False
    question: str | None = None
    watch: Order | None = None
    reply: Reply | None = None
    background: tuple[Line, ...] = ()


@cache
def _adapter(kind: type[Any]) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(value: object) -> dict[str, Any]:
    plain: dict[str, Any] = _adapter(type(value)).dump_python(value, mode="json", exclude_defaults=True)  # type: ignore[arg-type]
    return plain


def load(kind: type[T], plain: dict[str, Any]) -> T:
    value: T = _adapter(kind).validate_python(plain)  # type: ignore[arg-type]
    return value
