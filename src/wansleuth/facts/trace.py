"""A trace: what waits to run, how far it has come, and what it found."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.fact import Fact
from wansleuth.facts.prediction import Prediction
from wansleuth.facts.runbooks import Excerpt
from wansleuth.network.trace import Scope

View = Literal["why", "shorter", "verdict", "news", "advice"]


@dataclass(frozen=True)
class Order:
    """A trace or a watch, exactly as it will run."""

    scope: Scope
    minutes: int | None = None
    watch: bool = False


@dataclass(frozen=True)
class WatchStarted(Fact):
    KIND, SOURCE = "watch", "wansleuth"

    order: Order

    def values(self) -> dict[str, Any]:
        return ordered(self.order)


@dataclass(frozen=True)
class TraceResult(Fact):
    """`before` is the last diagnosis of the same traffic, and `beside` the open fault that it is compared with.

    An `aside` answers a side question, and leaves the open fault the thread's subject. A `partial` result would be
    healthy, had it covered all of the message. It is `unmatched` if no flow was known to be of the scope's application.
    `disputed` is a prediction that the trace proved wrong. `then` is a command to run unasked, once the verdict is out.
    """

    KIND, SOURCE = "trace", "NWPI trace"

    diagnosis: Diagnosis
    before: Diagnosis | None = None
    beside: Diagnosis | None = None
    runbooks: tuple[Excerpt, ...] = ()
    aside: bool = False
    partial: bool = False
    unmatched: bool = False
    disputed: Prediction | None = None
    then: str = ""

    def values(self) -> dict[str, Any]:
        return summary(self.diagnosis) | ({"compared_with": summary(self.beside)} if self.beside else {})


@dataclass(frozen=True)
class EarlierTrace(Fact):
    """A diagnosis that the conversation already has. `background` tells of the thread's alarm and watch."""

    KIND, SOURCE = "earlier_trace", "NWPI trace"

    diagnosis: Diagnosis
    view: View
    background: tuple[tuple[str, str], ...] = ()

    def values(self) -> dict[str, Any]:
        return summary(self.diagnosis)


@dataclass(frozen=True)
class ListedTrace:
    id: int
    name: str
    state: str
    started: float
    scope: Scope | None


@dataclass(frozen=True)
class TraceList(Fact):
    KIND, SOURCE = "traces", "Manager"

    traces: tuple[ListedTrace, ...]


def summary(diagnosis: Diagnosis) -> dict[str, Any]:
    cause = next(iter(diagnosis.causes), None)
    return {
        "verdict": diagnosis.verdict,
        "trace_id": diagnosis.trace.id if diagnosis.trace else None,
        "device": cause.device if cause else None,
        "scope": asdict(diagnosis.scope) if diagnosis.scope else None,
    }


def ordered(order: Order) -> dict[str, Any]:
    return {"scope": asdict(order.scope), "minutes": order.minutes, "watch": order.watch}
