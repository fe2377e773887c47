"""A turn's reply, made from its facts. The answer comes first."""

from dataclasses import replace

from wansleuth.conversation.state import Thread, Turn
from wansleuth.diagnosis.finding import Diagnosis, Verdict
from wansleuth.facts.approval import ApprovalNeeded
from wansleuth.facts.fact import Fact, Record
from wansleuth.facts.mentions import Mentions
from wansleuth.facts.obstacles import Failure, Question
from wansleuth.facts.runbooks import Runbooks
from wansleuth.facts.trace import EarlierTrace, Order, TraceResult
from wansleuth.facts.write_up import WriteUp
from wansleuth.report.answer import headline
from wansleuth.report.claims import scope_text
from wansleuth.report.compose import Parts, compose, is_trouble, without_green, worst_first
from wansleuth.report.facts.wording import worded
from wansleuth.report.reply import Reply
from wansleuth.report.wording import Words
from wansleuth.toolkit.tool import tool_named

_MOST_PARTS = 6


def write_reply(thread: Thread, turn: Turn, words: Words, *, has_model: bool) -> None:
    shown = [record.fact for record in turn.records if record.shown]
    question, approval = next((fact for fact in shown if isinstance(fact, Question)), None), turn.approval_needed()
    asking = [worded(fact, words) for fact in (approval, question) if fact]
    for other in turn.facts(ApprovalNeeded):
        if approval and isinstance(other.order, Order) and other.order != approval.order:
            turn.leave_unanswered(scope_text(other.order.scope, words))
    model_asks = not shown and ("?" in turn.answer or "？" in turn.answer)
    turn.question = asking[0].headline if asking else turn.answer if model_asks else None
    # With no fact behind it, "I know of no outage" would read as a finding.
    looked_in_vain = "Tracer" in turn.route and not (shown or model_asks)
    serves_nothing = any(isinstance(fact, Failure) or (fact.declines and not turn.answer) for fact in shown)
    if not turn.unanswered and (looked_in_vain or serves_nothing):
        turn.leave_unanswered(turn.text)
    withhold_green(turn)
    parts = _parts(turn, words)
    # Where the model has put the question in its own words, only the choices are added.
    parts.shown += [replace(part, headline="") if "?" in turn.answer and not part.buttons else part for part in asking]
    parts.notes = _notes(thread, turn, words, parts)
    parts.remark = words("by_rules") if turn.model_failed or not has_model else ""
    parts.to_send_on = any(isinstance(fact, WriteUp) for fact in shown)
    turn.reply = compose(parts, words)


def withhold_green(turn: Turn) -> None:
    """A trace that found nothing wrong is healthy only while nothing is unanswered."""
    for at, record in enumerate(turn.records):
        if isinstance(fact := record.fact, TraceResult) and (fact.partial or fact.diagnosis.verdict == "healthy"):
            verdict: Verdict = "inconclusive" if turn.unanswered else "healthy"
            judged = replace(fact, diagnosis=replace(fact.diagnosis, verdict=verdict), partial=bool(turn.unanswered))
            turn.records[at] = Record.of(judged, record.id, record.tool, record.at)


def diagnosis_told(turn: Turn) -> Diagnosis | None:
    """Of several, a new one with a fault. An earlier all-clear says nothing of what went unanswered since."""
    records = sorted((one for one in turn.records if one.shown), key=lambda record: record.kind != TraceResult.KIND)
    held: list[Diagnosis] = list(filter(None, (getattr(record.fact, "diagnosis", None) for record in records)))
    traced = [fact.diagnosis for fact in turn.facts(TraceResult)]
    about = min(traced, key=lambda one: (not one.causes, one.verdict == "healthy"), default=next(iter(held), None))
    if about and about.verdict == "healthy" and turn.unanswered:
        return replace(about, verdict="inconclusive")
    return about


def _parts(turn: Turn, words: Words) -> Parts:
    """Green is left only where nothing failed, went unanswered or went unseen."""
    records = [one for one in turn.records if one.shown and not isinstance(one.fact, Question | ApprovalNeeded)]
    traces = [one for one in records if isinstance(one.fact, TraceResult | EarlierTrace)]
    others = [(one, _worded(one.fact, turn, words)) for one in records if one not in traces]
    verdicts = worst_first([worded(one.fact, words) for one in traces])
    unseen = any(not fact.diagnosis.asked for fact in turn.facts(TraceResult))
    if turn.unanswered:
        verdicts = list(map(without_green, verdicts))
    if turn.unanswered or turn.facts(Question) or unseen or any(map(is_trouble, verdicts)):
        others = [(record, without_green(part)) for record, part in others]
    whole = [part for record, part in others if _is_shown_whole(record, part, turn)]
    folded = [part for record, part in others if not _is_shown_whole(record, part, turn)]
    whole = whole if turn.facts(Failure) else worst_first(whole)
    parts = Parts(verdicts, whole[:_MOST_PARTS], folded + whole[_MOST_PARTS:], turn.answer, turn.unanswered)
    parts.read_as, parts.suggestions = turn.plan.read_as, turn.plan.suggestions
    if unseen and whole and len(verdicts) == 1:
        # What is known without traffic is then the answer, and comes before the advice on tracing again.
        parts.verdicts, parts.shown = [replace(verdicts[0], lines=())], [*parts.shown, Reply("", verdicts[0].lines)]
    return parts


def _worded(fact: Fact, turn: Turn, words: Words) -> Reply:
    """Under a model's text, the runbooks that it read are only its sources."""
    part = worded(fact, words)
    return replace(part, headline="") if turn.answer and isinstance(fact, Runbooks) else part


def _is_shown_whole(record: Record, part: Reply, turn: Turn) -> bool:
    """Only a look-up that the text does not cite shrinks to its headline, and never trouble at the site asked about."""
    tool = tool_named(record.tool)
    if turn.cites is None or record.id in turn.cites or not tool.looks or tool.loads_router:
        return True
    mentions = Mentions.of(record)
    asked = set(turn.named_sites)
    about_what_was_asked = mentions.own_site is not None or not asked.isdisjoint(mentions.sites)
    return isinstance(record.fact, Failure) or (is_trouble(part) and about_what_was_asked)


def _notes(thread: Thread, turn: Turn, words: Words, parts: Parts) -> list[str]:
    notes = []
    faulty = [fact.diagnosis.scope for fact in turn.facts(TraceResult) if fact.diagnosis.causes]
    if len({scope.site for scope in faulty if scope}) > 1:
        notes.append(words("two_faults"))
    if turn.not_looked_at:
        notes.append(words("not_looked_at", subject=", ".join(turn.not_looked_at)))
    if turn.traces and any(entity.value == "icmp" for entity in turn.entities):
        notes.append(words("ping"))
    is_green = any(part.tone == "healthy" for part in (*parts.shown, *parts.folded))
    if is_green and thread.case and thread.case.causes and diagnosis_told(turn) is None:
        notes.append(words("still_open", claim=headline(thread.case, words)))
    if turn.unseen_thread and not thread.history and (turn.question or turn.unanswered):
        notes.append(words("unseen_thread"))
    return notes
