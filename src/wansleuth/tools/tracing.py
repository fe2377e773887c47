"""Carries out an order: runs the trace, and places its result beside what the conversation knows."""

from contextlib import suppress
from dataclasses import replace

from wansleuth.diagnosis.compare import in_light_of
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.progress import Progress
from wansleuth.facts.trace import Order, TraceResult, WatchStarted
from wansleuth.investigation.investigator import Stage, trace_name
from wansleuth.network.slot import Claim
from wansleuth.network.trace import Scope
from wansleuth.tools.context import ToolContext
from wansleuth.tools.diagnoses import trace_result
from wansleuth.tools.tool import Found
from wansleuth.tools.traffic import CONTEXT_SECONDS, is_open, request_of, same_traffic
from wansleuth.vmanage.errors import ManagerError


async def carry_out(context: ToolContext, order: Order) -> Found:
    investigator, asking = context.investigator, context.asking
    if order.watch and asking.can_watch:
        return WatchStarted(order)

    async def progress(stage: Stage, claim: Claim) -> None:
        await context.progress(Progress(stage, claim.scope, claim.seconds if stage == "live" else claim.patience))

    before = _baseline(context, order.scope)
    seconds = order.minutes * investigator.pace.minute if order.minutes else investigator.pace.capture
    # A second look must not share a trace that began before the fix.
    fresh = before is not None or asking.rechecks
    claim = Claim(trace_name(asking.key), order.scope, seconds, asking.name, asking.conversation, fresh)
    diagnosis = await investigator.investigate(claim, progress, patient=bool(order.minutes))
    return await placed(context, in_light_of(before, diagnosis) if before else diagnosis, before)


async def placed(context: ToolContext, diagnosis: Diagnosis, before: Diagnosis | None = None) -> TraceResult:
    """A comparison or a side question leaves the open fault the thread's subject. Another fault takes its place."""
    subject, asking = context.memory.subject, context.asking
    beside = aside = False
    if subject and not (asking.new_fault or asking.rechecks or same_traffic(subject.scope, diagnosis.scope)):
        beside = _differs_only_in_site(subject.scope, diagnosis.scope)
        aside = is_open(subject, None) and (beside or asking.refines or diagnosis.verdict == "healthy")
    result = trace_result(diagnosis, context.runbooks, before, subject if beside else None)
    return replace(result, aside=aside, unmatched=await _is_unmatched(context, diagnosis))


def _baseline(context: ToolContext, scope: Scope) -> Diagnosis | None:
    """What a new trace is compared with: the last one of the same traffic that came to a conclusion."""
    memory = context.memory
    known = filter(None, (memory.latest, memory.subject, memory.before, *memory.faults))
    found = next((one for one in known if same_traffic(one.scope, scope) and one.verdict != "inconclusive"), None)
    meant = found and (context.asking.rechecks or context.now - (found.read_at or 0) < CONTEXT_SECONDS)
    return found if meant else None


def _differs_only_in_site(one: Scope | None, other: Scope | None) -> bool:
    if one is None or other is None or one.site == other.site:
        return False
    servers = [request_of(scope) for scope in (one, other)]
    return len({(end.destination or end.toward, end.port, end.application) for end in servers}) == 1


async def _is_unmatched(context: ToolContext, diagnosis: Diagnosis) -> bool:
    """Whether the verdict rests only on flows that might be of the application that was asked about."""
    scope, witness = diagnosis.scope, diagnosis.witness
    if not (scope and scope.application) or (witness and scope.recognizes(witness)):
        return False
    if diagnosis.verdict == "healthy" and diagnosis.trace:
        with suppress(ManagerError):
            return not any(map(scope.recognizes, await context.investigator.flows(diagnosis.trace)))
    return True
