"""What a conversation keeps of its turns, and which fault it is about."""

import re
from dataclasses import replace

from wansleuth.agents.reading import FOLLOW_UPS, LONGEST_QUOTE, LOOK_UPS, Expecting, Problem
from wansleuth.agents.state import Pending, Thread, Turn
from wansleuth.diagnosis.compare import in_light_of
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.fact import Record
from wansleuth.facts.history import History
from wansleuth.facts.obstacles import Failure, Question
from wansleuth.facts.prediction import Prediction
from wansleuth.facts.remark import Remark
from wansleuth.facts.runbooks import Runbooks
from wansleuth.facts.status import SiteStatus
from wansleuth.facts.status_incidents import troubles
from wansleuth.facts.trace import Approval, ApprovalNeeded, TraceResult
from wansleuth.report.facts.wording import worded
from wansleuth.report.markdown import plain
from wansleuth.report.wording import Words
from wansleuth.toolkit.context import Memory
from wansleuth.toolkit.traffic import CONTEXT_SECONDS, request_of, same_traffic

_MESSAGES_KEPT = 8
_LONGEST_KEPT = 400
_FAULTS_KEPT = 4
_RECORDS_KEPT = 6
# What these tools find is kept in another form, or is of no use later.
_PASSING = ("run_trace", "read_trace", "open_flow", "recall", "say", "ask_user", "answer_approval", "write_up")
_DIGIT = re.compile("[0-9]")
_NO_FINDINGS = (Remark.KIND, Question.KIND, Runbooks.KIND)
_TRACING = ("run_trace", "ask_user", "answer_approval")


def with_findings(thread: Thread, turn: Turn) -> Thread:
    """The thread as it is once it has what the turn has found so far."""
    thread = replace(thread, ticket=turn.reading.ticket or thread.ticket)
    if turn.request:
        thread.request, thread.requested_at = turn.request, turn.at
    for fact in turn.facts(TraceResult):
        _remember(thread, fact.diagnosis, fact.before, aside=fact.aside)
    kept = [record for record in turn.records if _is_kept(record)]
    kinds = {record.kind for record in kept}
    # One prediction may be a side question about other traffic, and the other the open fault.
    blocked = [record for record in thread.records if isinstance(one := record.fact, Prediction) and one.blocks][:1]
    # Nor does the status of another site close this one's trouble.
    sites = {getattr(record.fact, "site", None) for record in kept}
    troubled = [
        record
        for record in thread.records
        if isinstance(one := record.fact, SiteStatus | History) and troubles(one) and one.site not in sites
    ][:1]
    older = (record for record in thread.records if record.kind not in kinds or record in blocked + troubled)
    thread.records = [*kept, *older][:_RECORDS_KEPT]
    return thread


def after_turn(thread: Thread, turn: Turn, now: float, words: Words) -> Thread:
    """The thread that the next message finds. A turn that was stopped or failed has no reply."""
    thread, intent = with_findings(thread, turn), turn.reading.intent
    thread.history = [*thread.history, ("user", turn.text[:_LONGEST_KEPT])]
    thread.history += [("assistant", _gist(turn))] if turn.reply else []
    del thread.history[:-_MESSAGES_KEPT]
    about_the_last = intent in (*FOLLOW_UPS, "show_flow", "more_detail", "write_up", "thanks")
    declined_it = [call.name for call in turn.calls] == ["say"]
    if turn.facts(TraceResult) or not (thread.steps and (about_the_last or declined_it)):
        thread.steps = turn.steps
        thread.lookup, thread.asked = (intent, turn.reading) if intent in LOOK_UPS else (None, None)
    thread.missed = _missed(thread, turn)
    waiting = thread.pending
    answered = waiting and waiting.reading.intent == intent and turn.calls
    stale_button = turn.token and thread.approval and turn.token != thread.approval.token and intent in ("yes", "no")
    if any(call.name in _TRACING for call in turn.calls) and not stale_button:
        thread.pending = thread.approval = None
    elif answered and not thread.approval:
        thread.pending = None
    _wait_for_answers(thread, turn, waiting, words)
    declined = intent in ("no", "stop") and not turn.token
    if declined and (thread.pending or (turn.calls[:1] and turn.calls[0].name == "answer_approval")):
        thread.request = request_of(thread.case.scope) if thread.case and thread.case.scope else None
    if turn.reply is None or declined:
        thread.pending = thread.approval = None
    if now - turn.at > CONTEXT_SECONDS:
        thread.pending = thread.lookup = thread.asked = None
    return thread


def hear(thread: Thread, news: Diagnosis) -> None:
    """What a watch or an alarm found. A clean round is not posted, so it must not change the subject."""
    case = thread.case
    if case and (news.read_at or 0) <= (case.read_at or 0):
        return
    if case and same_traffic(case.scope, news.scope):
        _remember(thread, in_light_of(case, news), case if case.causes else thread.earlier)
    elif case is None or news.causes:
        _remember(thread, news)


def memory_of(thread: Thread, turn: Turn) -> Memory:
    subject, before = thread.case, thread.earlier
    if subject and before and before.causes and subject.verdict == "inconclusive" and not subject.untried:
        # A second look that saw nothing has cleared nothing.
        subject, before = before, None
    elif subject and before and not subject.causes:
        # However often a fix was checked, what came before it is the fault.
        before = next((fault for fault in thread.faults if same_traffic(fault.scope, subject.scope)), before)
    memory = Memory(
        latest=thread.aside or thread.case,
        subject=subject,
        before=before,
        faults=tuple(thread.faults),
        facts=tuple(record.fact for record in thread.records),
        records=tuple(thread.records),
        request=thread.request,
        ticket=thread.ticket,
        background=tuple((line.label, line.text) for line in turn.background),
        watching=turn.watching,
        approval=thread.approval,
        steps=tuple(thread.steps),
        looked_up_last=thread.lookup is not None,
    )
    # An older card's buttons are about its own trace.
    named = memory.of_trace(turn.reading.trace_id)
    return replace(memory, subject=named, before=None) if named and named is not subject else memory


def _remember(thread: Thread, diagnosis: Diagnosis, before: Diagnosis | None = None, *, aside: bool = False) -> None:
    diagnosis = replace(diagnosis, tried=())
    if aside:
        thread.aside = diagnosis
    else:
        thread.case, thread.earlier, thread.aside = diagnosis, before, None
    if diagnosis.scope:
        thread.request, thread.requested_at = request_of(diagnosis.scope), diagnosis.read_at or 0
    if diagnosis.causes:
        others = (fault for fault in thread.faults if not same_traffic(fault.scope, diagnosis.scope))
        thread.faults = [diagnosis, *others][:_FAULTS_KEPT]


def _wait_for_answers(thread: Thread, turn: Turn, waiting: Pending | None, words: Words) -> None:
    for needed in turn.facts(ApprovalNeeded):
        thread.approval = Approval(needed.order, worded(needed, words).headline, needed.token, needed.expires)
        thread.request = replace(request_of(needed.order.scope), minutes=needed.order.minutes)
        thread.pending = Pending(turn.text, turn.reading)
    for question in turn.facts(Question)[:1]:
        choices, problem = tuple((place.site, place.vpn) for place in question.choices), question.problem
        of_vpn = problem.endswith("vpn") or (problem == "overlap" and len({vpn for _, vpn in choices}) > 1)
        expecting: Expecting | None = "vpn" if of_vpn else "site" if choices or "site" in problem else None
        field = problem if problem in ("port", "vpn", "minutes", "time") else "address"
        wrong = None if choices or expecting == "site" or not question.subject else Problem(field, question.subject)  # type: ignore[arg-type]
        # A message that only failed to answer leaves the first one waiting.
        text, reading = (
            (waiting.text, waiting.reading)
            if waiting and turn.reading.intent in ("yes", "unknown")
            else (turn.text, turn.reading)
        )
        thread.pending = Pending(text, reading, expecting, wrong, choices, problem, question.subject)


def _missed(thread: Thread, turn: Turn) -> str:
    """A message that names nothing, and is not served either, does not displace one that did."""
    found = turn.answer or any(record.kind not in _NO_FINDINGS for record in turn.records)
    names = any(one.sites or one.names for one in (turn.reading, *turn.reading.also)) or _DIGIT.search(turn.text)
    if not (turn.unanswered or turn.question) or turn.facts(TraceResult) or (found and names):
        return ""
    if names or not thread.missed:
        return turn.text[:LONGEST_QUOTE]
    # It holds up one message only, so that saying "check again" twice works.
    held_it_up = turn.reading.intent == "unknown" and thread.missed in turn.unanswered
    return "" if held_it_up else thread.missed


def _is_kept(record: Record) -> bool:
    """Of what a trace brings with it, only the prediction and the status are kept."""
    if isinstance(record.fact, Question | Failure | TraceResult | ApprovalNeeded) or record.kind in ("remark", "watch"):
        return False
    return record.tool not in _PASSING or record.tool in _TRACING


def _gist(turn: Turn) -> str:
    """The headline and the model's text. Other lines may say who made a change, which no model is told."""
    assert turn.reply
    return " ".join(filter(None, [plain(replace(turn.reply, lines=(), footer="", tone=None)), turn.answer]))[
        :_LONGEST_KEPT
    ]
