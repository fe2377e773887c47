"""Runs a round's calls, all at once, and keeps what they found."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import replace

from langchain_core.messages import ToolCall, ToolMessage
from langchain_core.runnables import RunnableLambda
from pydantic import ValidationError

from wansleuth.agents.briefing import record_digest
from wansleuth.agents.context import TurnContext
from wansleuth.agents.gate import Gate, Refusal
from wansleuth.conversation.memory import memory_of
from wansleuth.conversation.state import Agent, Call
from wansleuth.facts.approval import ApprovalNeeded, HeldCall
from wansleuth.facts.fact import Fact, Record, Unshown
from wansleuth.facts.obstacles import Failure, Question
from wansleuth.facts.trace import TraceResult, WatchStarted
from wansleuth.toolkit.approval import approval_needed
from wansleuth.toolkit.context import NeedsApproval, ToolContext
from wansleuth.toolkit.failures import findings_of
from wansleuth.toolkit.follow_ups import completed
from wansleuth.toolkit.tool import all_tools, tool_named
from wansleuth.toolkit.traffic import request_in

Findings = list[Fact | Unshown]


async def run_planned_calls(context: TurnContext, agents: Sequence[Agent]) -> None:
    """Those of the message's commands that are for these agents."""
    plan = context.turn.plan
    calls = [call for call in plan.calls if tool_named(call.name).agents[0] in agents]
    plan.calls = [call for call in plan.calls if call not in calls]
    await _run(context, [_completed(context, call) for call in calls])


async def run_models_calls(
    context: TurnContext, calls: Sequence[ToolCall], agents: Sequence[Agent]
) -> list[ToolMessage]:
    """One message for each call. A bad call comes back as a tool error, and runs nothing."""
    gate, results, admitted = Gate(context, calls), {}, {}
    for call in calls:
        try:
            admitted[call["id"]] = _completed(context, gate.admitted(_validated(context, call, agents)), gate)
        except Refusal as refusal:
            is_known = call["name"] in all_tools()
            context.note(call["name"] if is_known else "tool choice", guard=refusal.guard)
            context.turn.calls += [Call(call["name"], refused=True)] if is_known and not refusal.final else []
            results[call["id"]] = ToolMessage(str(refusal), tool_call_id=call["id"], status="error")
    await _run(context, list(admitted.values()))
    for id, made in admitted.items():
        records = (record for record in context.turn.records if record.id in made.records and record.shown)
        told = "\n".join(record_digest(context, record) for record in records)
        if made.refused:
            told = f"Not run. Call again if the conversation answers this, else leave it to the user: {told}"
        results[id] = ToolMessage(told, tool_call_id=id, status="error" if made.refused else "success")
    return [results[call["id"]] for call in calls]


def _validated(context: TurnContext, call: ToolCall, agents: Sequence[Agent]) -> Call:
    """Any agent may read, but only a tool's own may load a router or change anything."""
    tool = all_tools().get(call["name"])
    is_own = tool is not None and not set(tool.agents).isdisjoint(agents)
    if tool is None or not tool.offered or (not is_own and (tool.loads_router or tool.changes_state)):
        raise Refusal("unknown tool", "You have no such tool.", final=True)
    if len(context.turn.calls) >= context.budget.tool_calls:
        raise Refusal("too many calls", "No more calls: go on with what you have.", final=True)
    try:
        return Call(tool.name, tool.arguments(**call["args"]).model_dump(mode="json", exclude_defaults=True))
    except ValidationError as error:
        wrong = "; ".join(f"{one['loc'][0]}: {one['msg']}" for one in error.errors()[:5] if one["loc"])
        raise Refusal("bad argument", f"Mend these arguments and call again. {wrong}") from None


def _completed(context: TurnContext, call: Call, gate: Gate | None = None) -> Call:
    """A trace takes from the conversation what it leaves unsaid. Its request is kept, so that it can be tried again."""
    turn, sites = context.turn, context.services.fabric.sites
    if call.name == "run_trace":
        call = Call(call.name, completed(call.arguments, memory_of(context.thread, turn), sites, turn.at))
        if gate:
            gate.check_the_limit(call)
        turn.traces += [] if call.arguments in turn.traces else [call.arguments]
    if "client" in tool_named(call.name).covers.values():
        turn.request = request_in(call.arguments, sites)
    return call


async def _run(context: TurnContext, calls: list[Call]) -> None:
    turn = context.turn

    async def timed(call: Call) -> tuple[Findings, float]:
        # A trace is named after its place in the turn, so that a resumed turn finds it again.
        number = turn.traces.index(call.arguments) + 1 if call.name == "run_trace" else 1
        tool_context, began = context.tool_context(f"{turn.id} {number}" if number > 1 else ""), time.monotonic()
        findings: Findings = []

        async def run(arguments: dict[str, object]) -> list[str]:
            findings.extend(await _findings(tool_context, call))
            return [fact.KIND for fact in findings if isinstance(fact, Fact)]

        # LangSmith sees the call's arguments, and only the kinds of its facts.
        await RunnableLambda(run, name=call.name).ainvoke(call.arguments)
        return findings, time.monotonic() - began

    results = await asyncio.gather(*map(timed, calls))
    _drop_what_is_mended(context, calls)
    for call, (findings, seconds) in zip(calls, results, strict=True):
        context.note(call.name, seconds=seconds)
        _keep(context, call, findings)


async def _findings(context: ToolContext, call: Call) -> Findings:
    tool = tool_named(call.name)
    try:
        arguments = tool.arguments(**call.arguments)
    except ValidationError as error:
        wrong = error.errors()[0]
        subject = tool.covers.get(str(wrong["loc"][0]))
        return [Question(subject if subject in ("port", "minutes") else "value", str(wrong["input"])[:80])]
    try:
        return await findings_of(tool(context, **dict(arguments)))
    except NeedsApproval as needed:
        return [approval_needed(context, HeldCall(call.name, needed.phrase, call.arguments, needed.values))]


def _drop_what_is_mended(context: TurnContext, calls: list[Call]) -> None:
    """A call replaces all that the same call found, and its tool's earlier question, failure or empty trace.

    What a model looked up on its way to it leaves the reply.
    """
    turn, kept = context.turn, []
    repeated = {id for made in turn.calls if Call(made.name, made.arguments) in calls for id in made.records}
    names = {call.name for call in calls}
    for record in turn.records:
        fact = record.fact
        came_to_nothing = isinstance(fact, Question | Failure) or (
            isinstance(fact, TraceResult) and not fact.diagnosis.asked
        )
        if record.id in repeated or (record.tool in names and came_to_nothing):
            continue
        was_a_step = (
            fact.SUPPORTING and turn.reader == "model" and context.agent == "Tracer" and record.tool not in names
        )
        kept.append(replace(record, shown=False) if was_a_step and calls else record)
    turn.records = kept


def _keep(context: TurnContext, call: Call, findings: Findings) -> None:
    turn = context.turn
    for found in findings:
        number = sum(len(made.records) for made in (*turn.calls, call)) + 1
        record = Record.of(found, f"f{number}", call.name, time.time())
        alike = (
            one
            for one in turn.records
            if (one.kind, one.fields, one.shown) == (record.kind, record.fields, record.shown)
        )
        if (same := next(alike, None)) is None:
            turn.records.append(record)
        call.records.append((same or record).id)
        call.refused |= isinstance(found, Question)
        turn.awaiting |= isinstance(found, ApprovalNeeded)
        turn.watch = found.order if isinstance(found, WatchStarted) else turn.watch
    if call.refused and call.arguments in turn.traces:
        turn.traces[turn.traces.index(call.arguments)] = {}
    turn.calls.append(call)
