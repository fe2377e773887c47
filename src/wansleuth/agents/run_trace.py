"""The Tracer's main tool: settle what to trace, get approval where it is due, and trace."""

import hashlib
from dataclasses import replace

from wansleuth.agents import replies
from wansleuth.agents.memory import baseline, remember
from wansleuth.agents.requests import scope_request
from wansleuth.agents.state import Approval, Order, Pending
from wansleuth.agents.visit import Visit
from wansleuth.diagnosis.compare import in_light_of
from wansleuth.investigation.investigator import Stage, trace_name
from wansleuth.investigation.locator import Request
from wansleuth.network.inventory import within
from wansleuth.network.slot import Claim
from wansleuth.network.trace import Scope
from wansleuth.reader.reading import Problem
from wansleuth.report.answer import answer, before_and_after
from wansleuth.report.claims import scope_text
from wansleuth.report.reply import Button, Line, Reply

_MINUTES_WITHOUT_APPROVAL = 15
_USUAL_WATCH_MINUTES = 15
_MOST_MINUTES = 1440
_REUSE_SECONDS = 900


async def run_trace(visit: Visit, request: Request) -> Reply:
    turn, thread, watch = visit.turn, visit.thread, visit.turn.reading.intent == "watch"
    # Kept whatever happens next, so that "try again" means this request.
    thread.request, thread.requested_at = request, turn.at
    thread.pending = thread.approval = turn.question = None
    scope = await _settle(visit, request)
    if isinstance(scope, Reply):
        return scope
    order = Order(scope, request.minutes or (_USUAL_WATCH_MINUTES if watch else None), watch)
    thread.request = replace(scope_request(scope), minutes=order.minutes)
    if reused := await _reuse(visit, order):
        return reused
    if scope.site in visit.desk.confirm_sites or (order.minutes or 0) > _MINUTES_WITHOUT_APPROVAL:
        return _ask_approval(visit, order)
    return await carry_out(visit, order)


async def decide(visit: Visit) -> Reply:
    """A yes runs the order that was shown, and nothing else."""
    turn, approval = visit.turn, visit.thread.approval
    if approval is None or turn.token not in ("", approval.token):
        return Reply(visit.words("approval.expired"))
    visit.thread.approval = visit.thread.pending = None
    if turn.reading.intent != "yes":
        return Reply(visit.words("approval.refused"))
    if turn.at > approval.expires:
        return Reply(visit.words("approval.expired"))
    return await carry_out(visit, approval.order)


async def carry_out(visit: Visit, order: Order) -> Reply:
    turn, words, investigator = visit.turn, visit.words, visit.desk.investigator
    if order.watch and visit.asker.can_watch:
        turn.watch = order
        return Reply(words("watch.started", minutes=order.minutes, scope=scope_text(order.scope, words)))

    async def progress(stage: Stage, claim: Claim) -> None:
        scope = scope_text(claim.scope, words)
        now = words(f"progress.{stage}", scope=scope, seconds=round(claim.seconds))
        if visit.asker.progress:
            await visit.asker.progress(now, words("progress.done", scope=scope))

    before = baseline(turn, visit.thread, order.scope)
    seconds = order.minutes * investigator.pace.minute if order.minutes else investigator.pace.capture
    # A second look must not share a trace that began before the fix.
    fresh = before is not None or turn.reading.intent == "recheck"
    claim = Claim(trace_name(turn.id), order.scope, seconds, visit.asker.name, visit.asker.conversation, fresh)
    diagnosis = await investigator.investigate(claim, progress, patient=bool(order.minutes))
    turn.spent.traces += 1
    diagnosis = in_light_of(before, diagnosis) if before else diagnosis
    remember(visit.thread, diagnosis, before)
    turn.diagnosed = True
    return before_and_after(before, diagnosis, words) if before else answer(diagnosis, words)


async def _settle(visit: Visit, request: Request) -> Scope | Reply:
    """The scope, or the one question that stands in its way."""
    thread, locator = visit.thread, visit.desk.investigator.locator
    await locator.inventory()
    too_long = [Problem("minutes", str(request.minutes))] if (request.minutes or 0) > _MOST_MINUTES else []
    if wrong := next(iter([*visit.turn.reading.problems, *too_long]), None):
        thread.request = replace(request, minutes=None) if too_long else request
        return replies.question(visit, wrong)
    settled = await locator.scope(request)
    if isinstance(settled, Scope):
        return settled
    unknown = {"unknown_site": {"site": None}, "unknown_vpn": {"vpn": None}}.get(settled.problem, {})
    thread.request = replace(request, **unknown)
    return replies.question(visit, settled)


async def _reuse(visit: Visit, order: Order) -> Reply | None:
    """A narrower question is answered from the last trace, if that holds the traffic."""
    case, turn, new = visit.thread.case, visit.turn, order.scope
    if not (case and case.trace and (old := case.trace.scope)) or turn.reading.intent != "trace" or order.minutes:
        return None
    if not turn.reading.refines or new == case.scope or turn.at - (case.read_at or 0) > _REUSE_SECONDS:
        return None
    prefixes = ((old.source, new.source), (old.destination, new.destination))
    narrower = all(outer is None or within(inner or "", outer) for outer, inner in prefixes)
    if not narrower or (old.site, old.vpn) != (new.site, new.vpn) or old.port not in (None, new.port):
        return None
    diagnosis = await visit.desk.investigator.read(replace(case.trace, state="stopped"), new)
    if not diagnosis.asked:
        return None
    remember(visit.thread, diagnosis)
    turn.diagnosed = True
    return answer(diagnosis, visit.words)


def _ask_approval(visit: Visit, order: Order) -> Reply:
    turn, words, seconds = visit.turn, visit.words, visit.desk.approval_seconds
    token = hashlib.sha256(f"approval {turn.id}".encode()).hexdigest()[:16]
    scope = scope_text(order.scope, words)
    turn.question, turn.awaiting = words("approval.ask", watch=order.watch, minutes=order.minutes, scope=scope), True
    visit.thread.approval = Approval(order, turn.question, token, turn.at + seconds)
    visit.thread.pending = Pending(turn.text, turn.reading)
    buttons = Button(words("button.approve"), "approve", token), Button(words("button.refuse"), "refuse", token)
    return Reply(
        turn.question, (Line("", words("approval.how", minutes=max(1, round(seconds / 60)))),), buttons=buttons
    )
