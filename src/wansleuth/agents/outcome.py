"""A turn's reply, made from its facts, and what the turn's caller gets."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from wansleuth.agents.context import TurnContext
from wansleuth.agents.reading import LONGEST_QUOTE
from wansleuth.agents.state import Turn
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.fact import Fact, Record
from wansleuth.facts.fix import NoCommands
from wansleuth.facts.obstacles import Failure, Question
from wansleuth.facts.remark import Remark
from wansleuth.facts.runbooks import Runbooks
from wansleuth.facts.steps import Step
from wansleuth.facts.trace import ApprovalNeeded, EarlierTrace, Order, TraceResult
from wansleuth.names.spelling import fold
from wansleuth.report.answer import headline
from wansleuth.report.compose import compose, without_green, worst_first
from wansleuth.report.facts.wording import illustrated, tabulated, worded
from wansleuth.report.reply import Line, Reply
from wansleuth.report.result import result
from wansleuth.report.table import Table
from wansleuth.report.wording import Words

_DECLINES = ("puzzled", "foreign", "no_case", "two_sites", "write_up.no_subject")
_MOST_PARTS = 6
_STEM = 4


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

    @property
    def language(self) -> str:
        return self.words.language

    @property
    def picture(self) -> Any:
        """The first path or chart that a fact of the reply has, for `report.picture` to draw."""
        drawn = (
            illustrated(record.fact, self.words) for record in self.records if record.shown and record.tool != "recall"
        )
        return next(filter(None, drawn), None)

    @property
    def table(self) -> Table | None:
        """The first long list that a fact of the reply has, to go with it as a file."""
        return next(filter(None, (tabulated(one.fact, self.words) for one in self.records if one.shown)), None)

    def json(self) -> dict[str, Any]:
        common = result(self.reply, self.diagnosis, self.words, self.records)
        own = {"question": self.question, "route": list(self.route), "unanswered": list(self.unanswered)}
        return common | own | {"usage": common["usage"] | self.usage}


def write_reply(context: TurnContext) -> None:
    turn, words = context.turn, context.words
    if not (turn.answer or any(record.shown for record in turn.records)):
        turn.records.append(Record.of(Remark("puzzled"), "f0", "say", turn.at))
    turn.unanswered += () if turn.answer else [part for part in turn.reading.skipped if part not in turn.unanswered]
    facts = [record.fact for record in _shown(turn)]
    asking = [worded(fact, words) for fact in facts if isinstance(fact, Question | ApprovalNeeded)][:1]
    told = [fact for fact in facts if not isinstance(fact, Question | ApprovalNeeded)][:_MOST_PARTS]
    parts = _parts(told, words, complete=not turn.unanswered)
    if turn.declared and told and all(isinstance(fact, Runbooks) for fact in told):
        # The text is the answer, and the runbooks only its sources.
        parts = [replace(parts[0], headline="")]
    reply = compose([*parts, *asking], words, turn.answer, turn.unanswered)
    asks_itself = not facts and ("?" in turn.answer or "？" in turn.answer)
    turn.question = asking[0].headline if asking else turn.answer if asks_itself else None
    failed = any(isinstance(fact, Failure) for fact in facts)
    refused = not facts and any(step.action == "run_trace" and step.guard for step in turn.steps)
    refused &= not (turn.reading.defines or turn.reading.intent in ("thanks", "greeting"))
    # Bare prose declares nothing, and with no fact behind it "I know of no outage" would read as a finding.
    needed_a_look = "Tracer" in turn.route or (turn.reading.sites and not context.thread.records)
    refused |= bool(turn.answer and needed_a_look and not (facts or turn.declared or asks_itself))
    changes = Remark("read_only") in facts
    terms = tuple(term for reading in (turn.reading, *turn.reading.also) for term in reading.terms)
    refused |= not turn.answer and any(_passes_over(fact, terms) for fact in facts)
    if not turn.unanswered and (failed or refused or changes or (any(map(_declines, facts)) and not turn.answer)):
        turn.unanswered.append(turn.text[:LONGEST_QUOTE])
    turn.reply = _with_remarks(context, reply)


def _parts(facts: list[Fact], words: Words, *, complete: bool) -> list[Reply]:
    """A trace leads. Green is left only where nothing failed, went unanswered or went unseen."""
    traces = [fact for fact in facts if isinstance(fact, TraceResult | EarlierTrace)]
    leading, others = [worded(one, words) for one in traces], [worded(one, words) for one in facts if one not in traces]
    failed = any(isinstance(fact, Failure) for fact in facts)
    unseen = any(isinstance(fact, TraceResult) and not fact.diagnosis.asked for fact in traces)
    others = others if failed else worst_first(others)
    troubled = any(part.tone in ("fault", "degraded") for part in leading)
    others = others if complete and not (failed or unseen or troubled) else list(map(without_green, others))
    if unseen and others:
        # What is known without traffic is then the answer, and comes before the advice on tracing again.
        return [replace(leading[0], lines=()), *others, Reply("", leading[0].lines)]
    return [*leading, *others]


def outcome_of(turn: Turn, words: Words) -> Outcome:
    assert turn.reply, "the supervisor writes the reply before it ends a turn"
    spent = turn.spent
    about = next(filter(None, (getattr(record.fact, "diagnosis", None) for record in _shown(turn))), None)
    if about and about.verdict == "healthy" and turn.unanswered and not turn.facts(TraceResult):
        # An earlier all-clear says nothing of what went unanswered since. A new trace is judged in `coverage`.
        about = replace(about, verdict="inconclusive")
    return Outcome(
        reply=turn.reply,
        words=words,
        diagnosis=about,
        fresh=bool(turn.facts(TraceResult)),
        question=turn.question,
        watch=turn.watch,
        route=tuple(turn.route),
        usage={key: getattr(spent, key) for key in ("model_calls", "input_tokens", "output_tokens")},
        steps=tuple(turn.steps),
        records=tuple(turn.records),
        unanswered=tuple(turn.unanswered),
    )


def _shown(turn: Turn) -> list[Record]:
    """A trace first. Beside other facts, the model's text stands for the runbooks and remarks that it has read."""
    shown = sorted((one for one in turn.records if one.shown), key=lambda record: record.kind != TraceResult.KIND)
    read = {call.name for call in turn.calls if not call.by_rules}
    return [one for one in shown if not (one.kind in (Runbooks.KIND, Remark.KIND) and one.tool in read)] or shown


def _declines(fact: object) -> bool:
    if isinstance(fact, NoCommands):
        return fact.problem == "no_fault"
    return (isinstance(fact, Remark) and fact.phrase in _DECLINES) or (isinstance(fact, Runbooks) and not fact.excerpts)


def _passes_over(fact: object, terms: tuple[str, ...]) -> bool:
    """A runbook may be found by a keyword that its text does not explain."""
    if not (isinstance(fact, Runbooks) and fact.excerpts and terms):
        return False
    best = fold(f"{fact.excerpts[0].heading} {fact.excerpts[0].text}")
    return not all(re.search(rf"\b{term[:_STEM]}", best) for term in terms)


def _with_remarks(context: TurnContext, reply: Reply) -> Reply:
    turn, words = context.turn, context.words
    remarks = [words("ping")] if turn.reading.ping and turn.request else []
    case = context.thread.case
    if (
        reply.tone == "healthy"
        and case
        and case.causes
        and not any(hasattr(one.fact, "diagnosis") for one in turn.records)
    ):
        remarks.append(words("still_open", claim=headline(case, words)))
    # The rules' question may come of a misreading, and then no answer to it would help.
    unserved = turn.unanswered or (turn.facts(Question) and all(call.by_rules for call in turn.calls))
    remarks += [words("commands")] if unserved and not (turn.answer or turn.facts(Failure)) else []
    lost = turn.unseen_thread and not context.thread.history and (turn.question or turn.unanswered)
    remarks += [words("unseen_thread")] if lost else []
    footer = " · ".join(
        filter(None, [reply.footer, words("by_rules") if turn.by_rules or not context.team.model else ""])
    )
    return replace(
        reply, lines=(*reply.lines, *(Line(words("label.note"), remark) for remark in remarks)), footer=footer
    )
