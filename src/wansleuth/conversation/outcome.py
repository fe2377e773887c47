"""What the caller of a turn gets."""

from dataclasses import dataclass, field
from typing import Any

from wansleuth.conversation.reply import diagnosis_told
from wansleuth.conversation.state import Turn
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.fact import Record
from wansleuth.facts.steps import Step
from wansleuth.facts.trace import Order, TraceResult
from wansleuth.report.facts.wording import illustrated, tabulated
from wansleuth.report.reply import Reply
from wansleuth.report.result import result
from wansleuth.report.table import Table
from wansleuth.report.wording import Words


@dataclass(frozen=True)
class Outcome:
    """`diagnosis` is what the reply is about, and is `fresh` if this turn made it."""

    reply: Reply
    words: Words
    diagnosis: Diagnosis | None = None
    fresh: bool = False
    question: str | None = None
    watch: Order | None = None
    route: tuple[str, ...] = ()
    usage: dict[str, int] = field(default_factory=dict)
    steps: tuple[Step, ...] = ()
    records: tuple[Record, ...] = ()
    unanswered: tuple[str, ...] = ()
    read_as: str | None = None
    suggestions: tuple[str, ...] = ()

    @classmethod
    def of(cls, turn: Turn, words: Words) -> "Outcome":
        assert turn.reply, "the supervisor writes the reply before it ends a turn"
        return cls(
            reply=turn.reply,
            words=words,
            diagnosis=diagnosis_told(turn),
            fresh=bool(turn.facts(TraceResult)),
            question=turn.question,
            watch=turn.watch,
            route=tuple(turn.route),
            usage={key: getattr(turn.spent, key) for key in ("model_calls", "input_tokens", "output_tokens")},
            steps=tuple(turn.steps),
            records=tuple(turn.records),
            unanswered=tuple(turn.unanswered),
            read_as="; ".join(turn.plan.read_as) or None,
            suggestions=tuple(turn.plan.suggestions),
        )

    @property
    def then(self) -> str:
        """A command to run unasked, as a turn of its own, once this reply is out."""
        traces = (record.fact for record in self.records)
        return next((fact.then for fact in traces if isinstance(fact, TraceResult) and fact.then), "")

    @property
    def language(self) -> str:
        return self.words.language

    @property
    def picture(self) -> Any:
        """The first path or chart that a fact of the reply has, for `report.picture` to draw."""
        new = (record for record in self.records if record.shown and record.tool != "recall")
        return next(filter(None, (illustrated(record.fact, self.words) for record in new)), None)

    @property
    def table(self) -> Table | None:
        """The first long list that a fact of the reply has, to go with it as a file."""
        return next(filter(None, (tabulated(one.fact, self.words) for one in self.records if one.shown)), None)

    def json(self) -> dict[str, Any]:
        common = result(self.reply, self.diagnosis, self.words, self.records)
        return common | {
            "question": self.question,
            "route": list(self.route),
            "usage": common["usage"] | self.usage,
            "unanswered": list(self.unanswered),
            "read_as": self.read_as,
            "suggestions": list(self.suggestions),
        }
