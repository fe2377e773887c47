"""What a conversation keeps of its turns, and which fault it is about."""

from dataclasses import replace

from wansleuth.conversation.state import Pending, Thread, Turn
from wansleuth.diagnosis.compare import in_light_of
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.approval import Approval, ApprovalNeeded
from wansleuth.facts.fact import Record
from wansleuth.facts.history import History
from wansleuth.facts.obstacles import Failure, Question
from wansleuth.facts.prediction import Prediction
from wansleuth.facts.remark import Remark
from wansleuth.facts.status import SiteStatus
from wansleuth.facts.status_incidents import troubles
from wansleuth.facts.trace import Order, TraceResult, WatchStarted
from wansleuth.report.facts.wording import shortened, worded
from wansleuth.report.markdown import one_line
from wansleuth.report.wording import Words
from wansleuth.toolkit.context import Memory
from wansleuth.toolkit.tool import tool_named
from wansleuth.toolkit.traffic import CONTEXT_SECONDS, request_of, same_traffic

_MESSAGES_KEPT = 8
_LONGEST_KEPT = 400
_FAULTS_KEPT = 4
_RECORDS_KEPT = 6
_TROUBLES_KEPT = 2
# These are kept in another form, or are of no use later.
_PASSING_FACTS = (Question, Failure, Remark, TraceResult, ApprovalNeeded, WatchStarted)
_PASSING_TOOLS = ("open_flow", "recall", "write_up")
_WORST_FIRST = ("fault", "degraded", "inconclusive", "healthy")
_WITHDRAWN = (Remark("approval.refused"), Remark("approval.expired"))


def with_findings(thread: Thread, turn: Turn) -> Thread:
    """The thread as it is once it has what the turn has found so far."""
    thread = replace(thread)
    if turn.request:
        thread.request, thread.requested_at, thread.untraced = turn.request, turn.at, bool(turn.traces)
        thread.site = turn.request.site or thread.site
    for fact in (record.fact for record in turn.records if record.shown):
        if isinstance(fact, Prediction):
            thread.request = request_of(fact.scope)
        thread.site = fact.scope.site if isinstance(fact, Prediction) else getattr(fact, "site", None) or thread.site
    # Of two traces in one turn, the one that leads the reply becomes the subject.
    worst_first = sorted(turn.facts(TraceResult), key=lambda one: _WORST_FIRST.index(one.diagnosis.verdict))
    for fact in reversed(worst_first):
        _remember(thread, fact.diagnosis, fact.before, aside=fact.aside)
    thread.records = _records_to_keep(thread.records, turn.records)
    if ticket := next((entity.value for entity in turn.entities if entity.kind == "ticket"), None):
        in_view = (thread.site, thread.case and thread.case.scope and thread.case.scope.site)
        thread.ticket, thread.ticket_sites = ticket, turn.named_sites or [site for site in in_view if site]
    return thread


def after_turn(thread: Thread, turn: Turn, now: float, words: Words) -> Thread:
    """The thread that the next message finds. A turn that was stopped or failed has no reply."""
    thread = with_findings(thread, turn)
    if turn.unasked:
        # It is an addition to the last answer, and what the user says next still follows that.
        return thread
    thread.history = [*thread.history, ("user", shortened(turn.text, _LONGEST_KEPT))]
    if turn.reply:
        # The other lines may say who made a change, which no model is told.
        gist = one_line(f"{turn.reply.preface} {turn.reply.headline} {turn.answer}")
        thread.history.append(("assistant", shortened(gist, _LONGEST_KEPT)))
    del thread.history[:-_MESSAGES_KEPT]
    looks = [call for call in turn.calls if tool_named(call.name).looks and call.records]
    is_of_a_trace = any(hasattr(record.fact, "diagnosis") for record in turn.records)
    if (looks and not is_of_a_trace) or turn.facts(TraceResult) or not thread.steps:
        thread.steps = turn.steps
    if looks:
        latest = {call.name: call for call in (*reversed(thread.calls), *looks)}
        order = dict.fromkeys(call.name for call in (*reversed(looks), *thread.calls))
        thread.calls, thread.pending = [latest[name] for name in order], None
    if looks or turn.facts(TraceResult):
        thread.looked_up = not (turn.traces or is_of_a_trace)
    thread.time = next((one for one in turn.entities if one.kind == "time" and one.window), thread.time)
    thread.suggestions = turn.plan.suggestions
    _settle_approval(thread, turn, words)
    _wait_for_an_answer(thread, turn)
    if now - turn.at > CONTEXT_SECONDS:
        thread.pending, thread.calls, thread.looked_up, thread.suggestions, thread.time = None, [], False, [], None
    return thread


def take_news(thread: Thread, news: Diagnosis) -> None:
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
    # A command says all that it means, but a model may give only the value that we asked for.
    waiting = thread.pending.call if thread.pending and turn.reader == "model" else None
    memory = Memory(
        latest=thread.aside or thread.case,
        subject=subject,
        before=before,
        faults=tuple(thread.faults),
        facts=tuple(record.fact for record in thread.records),
        records=tuple(thread.records),
        request=thread.request,
        requested_at=thread.requested_at,
        untraced=thread.untraced,
        site=thread.site,
        ticket=thread.ticket,
        ticket_sites=tuple(thread.ticket_sites),
        open_faults=tuple(fault for fault in thread.faults if fault.read_at not in thread.mended),
        background=tuple((line.label, line.text) for line in turn.background),
        watching=turn.watching,
        question=thread.pending.question if thread.pending else None,
        waiting_trace=waiting.arguments if waiting and tool_named(waiting.name).loads_router else None,
        approval=thread.approval,
        just_asked_for_approval=thread.just_asked_for_approval,
        steps=tuple(thread.steps),
        looked_up_last=thread.looked_up,
    )
    # An older card's buttons are about its own trace.
    named = memory.of_trace(int(turn.token)) if turn.token.isdecimal() else None
    return replace(memory, subject=named, before=None) if named and named is not subject else memory


def _remember(thread: Thread, diagnosis: Diagnosis, before: Diagnosis | None = None, *, aside: bool = False) -> None:
    diagnosis = replace(diagnosis, tried=())
    if aside:
        thread.aside = diagnosis
    else:
        thread.case, thread.earlier, thread.aside = diagnosis, before, None
    if diagnosis.scope:
        thread.request, thread.requested_at = request_of(diagnosis.scope), diagnosis.read_at or 0
        thread.untraced, thread.site = False, thread.case.scope.site if thread.case and thread.case.scope else None
    if diagnosis.causes:
        others = (fault for fault in thread.faults if not same_traffic(fault.scope, diagnosis.scope))
        thread.faults = [diagnosis, *others][:_FAULTS_KEPT]
    elif diagnosis.verdict == "healthy":
        thread.mended = [
            fault.read_at
            for fault in thread.faults
            if fault.read_at and (fault.read_at in thread.mended or same_traffic(fault.scope, diagnosis.scope))
        ]


def _records_to_keep(old: list[Record], found: list[Record]) -> list[Record]:
    """A look-up replaces the last of its kind, but not a predicted block or another site's trouble."""
    lasting = (one for one in found if not (isinstance(one.fact, _PASSING_FACTS) or one.tool in _PASSING_TOOLS))
    new = [replace(Record.of(one.fact.remembered(), one.id, one.tool, one.at), shown=one.shown) for one in lasting]
    kinds, sites = {record.kind for record in new}, {getattr(record.fact, "site", None) for record in new}
    blocked = [record for record in old if isinstance(one := record.fact, Prediction) and one.blocks]
    troubled = [
        record
        for record in old
        if isinstance(one := record.fact, SiteStatus | History) and troubles(one) and one.site not in sites
    ]
    # Nor does another window replace a history that showed trouble.
    troubled += [record for record in old if isinstance(one := record.fact, History) and troubles(one)]
    faults = blocked[:1] + troubled[:_TROUBLES_KEPT]
    older = [record for record in old if record.kind not in kinds or record in faults]
    # However many harmless questions follow, a write-up still finds the fault.
    room = max(_RECORDS_KEPT - len(new), 0)
    kept = sorted(older, key=lambda record: record not in faults)[:room]
    return [*new[:_RECORDS_KEPT], *(record for record in older if record in kept)]


def _settle_approval(thread: Thread, turn: Turn, words: Words) -> None:
    """A request for approval ends with its answer, or with a new trace. An older card's button leaves it waiting."""
    remarks = turn.facts(Remark)
    is_stale = turn.token and thread.approval and turn.token != thread.approval.token
    answered = any(call.name == "answer_approval" for call in (*turn.calls, *turn.plan.calls))
    thread.just_asked_for_approval = any(remark.phrase == "approval.say_so" for remark in remarks)
    if not is_stale and any(remark in _WITHDRAWN for remark in remarks):
        scope = thread.case.scope if thread.case else None
        thread.request, thread.untraced = request_of(scope) if scope else None, False
        thread.approval, thread.pending, thread.calls = None, None, []
    if turn.traces or turn.reply is None or (answered and not (is_stale or thread.just_asked_for_approval)):
        thread.approval = None
    if needed := turn.approval_needed():
        question = worded(needed, words).headline
        thread.approval = Approval(needed.order, question, needed.token, needed.expires, needed.further)
        thread.just_asked_for_approval = True
        if isinstance(needed.order, Order):
            thread.request = request_of(needed.order.scope)


def _wait_for_an_answer(thread: Thread, turn: Turn) -> None:
    for record in [record for record in turn.records if isinstance(record.fact, Question)][:1]:
        assert isinstance(record.fact, Question)
        asking = (call for call in turn.calls if record.id in call.records and tool_named(call.name).offered)
        if call := next(asking, turn.plan.postponed):
            thread.pending = Pending(turn.text, call, record.fact)
    if turn.reply is None:
        thread.pending = None
