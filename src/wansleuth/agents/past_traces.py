"""The tools that read traces which already exist."""

from dataclasses import replace
from typing import Any

from wansleuth.agents.memory import remember
from wansleuth.agents.visit import Visit
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.report.answer import answer, footer
from wansleuth.report.claims import scope_text
from wansleuth.report.handover import moment
from wansleuth.report.hop_by_hop import hop_by_hop
from wansleuth.report.reply import Line, Reply
from wansleuth.vmanage.errors import ManagerError

_MOST_TRACES = 10
_MOST_FLOWS = 20


async def list_traces(visit: Visit, arguments: dict[str, Any]) -> Reply:
    words, traces = visit.words, await visit.desk.investigator.slots.history.get(0)
    lines = []
    for trace in traces[:_MOST_TRACES]:
        scope = scope_text(trace.scope, words) if trace.scope else ""
        parts = trace.name, trace.state, moment(trace.entry_time / 1000), scope
        lines.append(Line(str(trace.id), " · ".join(filter(None, parts))))
    return Reply(words("lookup.traces" if traces else "lookup.no_traces"), tuple(lines))


async def read_trace(visit: Visit, arguments: dict[str, Any]) -> Reply:
    investigator, trace_id = visit.desk.investigator, visit.turn.reading.trace_id or _number(arguments.get("trace_id"))
    if trace_id is None:
        return await list_traces(visit, arguments)
    diagnosis = await investigator.read(await investigator.find(trace_id))
    remember(visit.thread, diagnosis)
    visit.turn.diagnosed = True
    return answer(diagnosis, visit.words)


async def case_in_question(visit: Visit) -> Diagnosis | None:
    """A message, or an older card's button, may be about another trace than the conversation's last."""
    named, thread, investigator = visit.turn.reading.trace_id, visit.thread, visit.desk.investigator
    if named is None:
        return thread.case
    cases = thread.case, thread.earlier, *thread.faults
    known = (case for case in cases if case and case.trace and case.trace.id == named)
    return next(known, None) or await investigator.read(await investigator.find(named))


async def open_flow(visit: Visit, arguments: dict[str, Any]) -> Reply:
    words, investigator, case = visit.words, visit.desk.investigator, await case_in_question(visit)
    if case is None or case.trace is None:
        return Reply(words("no_case"))
    wanted = visit.turn.reading.flow_id
    wanted = _number(arguments.get("flow_id")) if wanted is None else wanted
    flows = [case.witness] if case.witness else []
    flows += await investigator.flows(case.trace) if case.seen > len(flows) else ()
    flow = next((one for one in flows if wanted in (None, one.id)), None)
    others = [str(id) for id in sorted({one.id for one in flows}) if flow is None or id != flow.id]
    listed = ", ".join(others[:_MOST_FLOWS] + ["…"] * (len(others) > _MOST_FLOWS))
    if flow is None:
        missing = "lookup.no_flows" if wanted is None else "lookup.no_flow"
        return Reply(words(missing, trace=case.trace.id, flow=wanted, flows=listed))
    remarks = [Line("", words("flow.others", flows=listed))] if listed else []
    try:
        snapshots = await investigator.manager.detail(case.trace, flow)
    except ManagerError as error:
        snapshots = ()
        remarks.insert(0, Line(words("label.gaps"), words("gap.packet_detail", reason=str(error))))
    visit.turn.recalled = case is visit.thread.case
    view = hop_by_hop(flow, snapshots, words)
    return replace(view, lines=(*view.lines, *remarks), footer=footer(case, words))


def _number(value: object) -> int | None:
    return int(str(value)) if str(value).isdecimal() and len(str(value)) < 12 else None
