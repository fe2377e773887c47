from dataclasses import replace

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.prediction import Prediction
from wansleuth.facts.remark import Remark
from wansleuth.facts.schedules import Scheduled
from wansleuth.facts.status import SiteStatus
from wansleuth.investigation.predictor import Predictor
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.network.schedule import Awaited
from wansleuth.status.awaited import signs_of, unread_of
from wansleuth.toolkit import schedules
from wansleuth.toolkit.arguments import Site
from wansleuth.toolkit.context import NeedsApproval, ToolContext
from wansleuth.toolkit.open_fault import open_fault
from wansleuth.toolkit.scope import site_in_question
from wansleuth.toolkit.tool import Found, tool


@tool("Tracer", changes_state=True)
async def notify(context: ToolContext, site: Site | None = None, off: bool = False) -> Found:
    """Tell this thread when a site's trouble, or with no site the open fault, ends or worsens. `off` cancels that."""
    if not schedules.has_service(context):
        return schedules.NEEDS_SERVICE
    if off:
        ending = await schedules.notifications(context, await context.site(site) if site else None)
        if ending and not context.asking.is_a_persons_word:
            raise NeedsApproval("notify.confirm_end", name=schedules.sites_of(ending))
        return await schedules.end_notifications(context, ending)
    fault = open_fault(context.memory)
    scope = fault and fault.scope
    id = scope.site if scope and not site else await site_in_question(context, site)
    status, awaited = await _as_it_is(context, id)
    # Where a site is named, its own trouble is meant before that of the thread.
    if fault and scope and scope.site == id and not (site and awaited.troubles):
        prediction = await context.services.shared(Predictor).predict(scope, fresh=True)
        if prediction.blocks:
            awaited = replace(awaited, scope=scope, culprit=prediction.blocks[0].device)
        elif not awaited.troubles and (culprit_site := await _site_of_cause(context, fault)) not in (None, id):
            status, awaited = await _as_it_is(context, culprit_site or id)
        if not (awaited.scope or awaited.troubles):
            return [Remark("notify.invisible"), prediction]
    if not (awaited.scope or awaited.troubles):
        return [Remark("notify.nothing_wrong" if status.state == "healthy" else "notify.cannot_tell"), status]
    key = f"{context.asking.conversation} {status.site} {awaited.scope or ''}"
    details = {"site": status.site, "site_name": status.site_name, "awaited": awaited}
    schedule = schedules.new_schedule(context, "notify", key, context.now + schedules.LONGEST_SECONDS, **details)
    added = await schedules.add(context, schedule)
    if isinstance(added, Scheduled) and not awaited.scope:
        return replace(added, troubles=tuple(problem for problem in status.problems if problem.trouble))
    return added


async def _as_it_is(context: ToolContext, site: str) -> tuple[SiteStatus, Awaited]:
    """The signs are read first, so that no change can fall between the two reads unnoticed."""
    surveyor = context.services.shared(Surveyor)
    routers = await surveyor.records.routers(surveyor.reads(), await context.inventory(), None)
    status = await surveyor.site(site)
    return status, Awaited(status.troubles, signs_of(routers, site), unread_of(status.unread))


async def _site_of_cause(context: ToolContext, fault: Diagnosis | Prediction) -> str | None:
    causes = fault.causes if isinstance(fault, Diagnosis) else []
    edge = (await context.inventory()).edge(causes[0].system_ip) if causes else None
    return edge.site if edge else None
