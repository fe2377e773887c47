"""Carries out an order: runs the trace, and places its result beside what the conversation knows."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace

from wansleuth.diagnosis.compare import in_light_of
from wansleuth.diagnosis.finding import BLOCKS, Diagnosis
from wansleuth.facts.fact import Fact, Unshown
from wansleuth.facts.incidents import unreached_sites
from wansleuth.facts.prediction import Prediction
from wansleuth.facts.trace import Order, TraceResult, WatchStarted
from wansleuth.investigation.investigator import Stage, trace_name
from wansleuth.investigation.slots import CannotTrace
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.network.slot import Claim
from wansleuth.network.trace import Scope
from wansleuth.toolkit.change_beside import ChangeBeside
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.diagnoses import trace_result
from wansleuth.toolkit.early_answer import EarlyAnswer, optional
from wansleuth.toolkit.failures import failure_of
from wansleuth.toolkit.follow_ups import FollowUp
from wansleuth.toolkit.tool import Found
from wansleuth.toolkit.traffic import CONTEXT_SECONDS, is_open, request_of, same_traffic
from wansleuth.vmanage.errors import ManagerError

# In seconds: how long a trace's answer waits for the early one, and for what is read after it.
_MOMENT, _LONGEST_ADDITION = 0.3, 5


async def carry_out(context: ToolContext, order: Order, follow_up: FollowUp | None = None) -> Found:
    investigator, asking = context.investigator, context.asking
    if order.watch and asking.can_watch:
        return WatchStarted(order)

    before = _baseline(context, order.scope, rechecks=follow_up == "again")
    seconds = order.minutes * investigator.pace.minute if order.minutes else investigator.pace.capture
    # A second look must not share a trace that began before the fix.
    fresh = before is not None or follow_up == "again"
    claim = Claim(trace_name(asking.key), order.scope, seconds, asking.name, asking.conversation, fresh)
    async with (
        EarlyAnswer(context, order.scope, fresh=fresh) as early,
        ChangeBeside(context, early.prediction, before) as change,
    ):

        async def progress(stage: Stage, claim: Claim) -> None:
            await early.reached(stage, claim.seconds if stage == "live" else claim.patience)

        try:
            diagnosis = await investigator.investigate(claim, progress, patient=bool(order.minutes))
        except (ManagerError, CannotTrace) as error:
            failure = failure_of(error)
            return [failure, *_shown(await (early.facts(0) if failure.temporary else early.facts()))]
        known = await (early.facts(_MOMENT) if diagnosis.asked else early.facts())
        began = await change.behind(diagnosis)
    diagnosis = in_light_of(before, diagnosis) if before else diagnosis
    disputed = next((one for one in known if isinstance(one, Prediction) and one.disagrees(diagnosis)), None)
    result = replace(await placed(context, diagnosis, follow_up, before), disputed=disputed)
    result = replace(result, then="which change") if began is None else result
    beside = [*(began or ()), *await _beside(context, result)]
    return [result, *beside, *(map(Unshown, known) if diagnosis.asked else _shown(known))]


def _shown(known: list[Fact]) -> list[Fact | Unshown]:
    """Without a trace's word, these are the answer."""
    return [Unshown(fact) if isinstance(fact, Prediction) and fact.tells_nothing else fact for fact in known]


async def _beside(context: ToolContext, result: TraceResult) -> list[Fact]:
    """Whose fault a loss is, whether an unreached site is down, and what else tells two compared sites apart."""
    surveyor, inventory = context.services.shared(Surveyor), context.services.fabric.inventory
    reads: list[Awaitable[Fact | None]] = [surveyor.silent_server(result.diagnosis)]
    lossy = next((cause for cause in result.diagnosis.causes if cause.kind == "wan_loss"), None)
    if lossy and (site := inventory.site_of(lossy.system_ip)):
        reads.append(surveyor.attribution(site, lossy.color))
    edges = (edge for site in unreached_sites(result.diagnosis, inventory) for edge in inventory.sites.get(site, []))
    if far := next((edge.site for edge in edges if not edge.reachable), None):
        reads.append(surveyor.glance(far))
    if result.beside and result.beside.scope and result.diagnosis.scope:
        blocked = any(cause.kind in BLOCKS for cause in (*result.beside.causes, *result.diagnosis.causes))
        reads.append(_comparison(surveyor, result.beside.scope.site, result.diagnosis.scope.site, blocked=blocked))
    return list(filter(None, await asyncio.gather(*(optional(read, _LONGEST_ADDITION) for read in reads))))


async def _comparison(surveyor: Surveyor, site: str, other: str, *, blocked: bool) -> Fact | None:
    """Where a rule explains the fault, two sites with no other trouble have nothing to add."""
    found = await surveyor.compare(site, other)
    return found if not blocked or found.only_here or found.shared or found.only_there else None


async def placed(
    context: ToolContext, diagnosis: Diagnosis, follow_up: FollowUp | None, before: Diagnosis | None = None
) -> TraceResult:
    """A side question, or other traffic that works, leaves the open fault the subject. A new fault takes its place."""
    subject = context.memory.subject
    beside = aside = False
    if subject and follow_up != "again" and not same_traffic(subject.scope, diagnosis.scope):
        beside = _differs_only_in_site(subject.scope, diagnosis.scope)
        aside = is_open(subject, None) and (follow_up is not None or diagnosis.verdict == "healthy")
    # A look at a whole site that saw nothing has found no other fault.
    blind = not (diagnosis.asked or before or (diagnosis.scope and diagnosis.scope.filtered))
    aside |= blind and is_open(subject, None)
    result = trace_result(diagnosis, context.runbooks, before, subject if beside else None)
    return replace(result, aside=aside, unmatched=await _is_unmatched(context, diagnosis))


def _baseline(context: ToolContext, scope: Scope, *, rechecks: bool) -> Diagnosis | None:
    """What a new trace is compared with: the last one of the same traffic that came to a conclusion."""
    memory = context.memory
    known = filter(None, (memory.latest, memory.subject, memory.before, *memory.faults))
    found = next((one for one in known if same_traffic(one.scope, scope) and one.verdict != "inconclusive"), None)
    meant = found and (rechecks or context.now - (found.read_at or 0) < CONTEXT_SECONDS)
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
