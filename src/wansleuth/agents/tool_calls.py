"""Runs a planner's calls, all at once, and keeps what they found."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from langchain_core.messages import AnyMessage, ToolCall, ToolMessage
from langchain_core.runnables import RunnableConfig, patch_config
from langchain_core.tools import StructuredTool
from langgraph.config import get_config
from langgraph.prebuilt import ToolNode
from pydantic import ValidationError

from wansleuth.agents.context import TurnContext
from wansleuth.agents.gate import Refusal, check_names, gated
from wansleuth.agents.planner import record_digest
from wansleuth.agents.reading import REQUESTS
from wansleuth.agents.state import Call
from wansleuth.facts.fact import Fact, Record, Unshown
from wansleuth.facts.obstacles import Failure, Question
from wansleuth.facts.trace import ApprovalNeeded, TraceResult, WatchStarted
from wansleuth.investigation.slots import CannotTrace
from wansleuth.toolkit.context import ToolContext, Unclear
from wansleuth.toolkit.failures import failure_of
from wansleuth.toolkit.tool import Tool, all_tools
from wansleuth.toolkit.traffic import request_in
from wansleuth.vmanage.errors import ManagerError


async def run_calls(
    context: TurnContext, calls: Sequence[ToolCall], *, may_trace: bool, by_rules: bool
) -> list[AnyMessage]:
    """One message for each call. A bad call comes back as a tool error, and runs nothing."""
    results: dict[str | None, AnyMessage] = {}
    admitted: list[tuple[ToolCall, Call]] = []
    for call in calls:
        made = Call(call["name"][:80], {}, by_rules, planned=call["args"] if by_rules else {})
        try:
            made.arguments = _admitted(context, call, may_trace=may_trace, by_rules=by_rules)
            admitted.append((call | {"args": made.arguments}, made))
        except Refusal as refusal:
            made.refused = not refusal.final
            context.note(made.name if made.name in all_tools() else "tool choice", guard=refusal.guard)
            results[call["id"]] = ToolMessage(str(refusal), tool_call_id=call["id"], status="error")
            if refusal.final:
                continue
        context.turn.calls.append(made)
    if admitted:
        config = patch_config(get_config(), configurable={"tool_context": context.tool_context()})
        ran = (await _tool_node().ainvoke([call for call, _ in admitted], config))["messages"]
        _drop_what_is_mended(
            context, [(made.name, message.artifact["found"]) for (_, made), message in zip(admitted, ran, strict=True)]
        )
        for (call, made), message in zip(admitted, ran, strict=True):
            results[call["id"]] = _kept(context, made, message)
    return [results[call["id"]] for call in calls]


def _admitted(context: TurnContext, call: ToolCall, *, may_trace: bool, by_rules: bool) -> dict[str, Any]:
    tool = all_tools().get(call["name"])
    if tool is None or not (by_rules or (tool.offered and (may_trace or tool.name != "run_trace"))):
        raise Refusal("unknown tool", "You have no such tool.")
    if not by_rules and len(context.turn.calls) >= context.team.budget.tool_calls:
        raise Refusal("too many calls", "No more calls: go on with what you have.", final=True)
    try:
        arguments = tool.arguments(**call["args"]).model_dump(mode="json", exclude_defaults=True)
    except ValidationError as error:
        wrong = "; ".join(f"{one['loc'][0]}: {one['msg']}" for one in error.errors()[:5] if one["loc"])
        raise Refusal("bad argument", f"Mend these arguments and call again. {wrong}") from None
    if tool.name == "run_trace":
        arguments = arguments if by_rules else gated(context, arguments)
        # Kept whatever happens next, so that "try again" means this request.
        context.turn.request = request_in(arguments, context.team.services.fabric.sites)
    elif tool.name == "ask_user" and context.turn.reading.intent in REQUESTS:
        context.turn.request = context.team.rules.request(context)
    elif not by_rules:
        check_names(context, arguments)
    return arguments


def _drop_what_is_mended(context: TurnContext, batch: list[tuple[str, list[Fact | Unshown]]]) -> None:
    """A new call replaces its tool's earlier question or failure, and a new trace all that an earlier one found.

    What a model looked up on its way to this call leaves the reply.
    """
    turn, tools = context.turn, {name for name, _ in batch}
    tools |= {"run_trace", "ask_user"} if tools & {"run_trace", "ask_user"} else set()
    traced = any(name == "run_trace" and isinstance(fact, TraceResult) for name, found in batch for fact in found)
    steps = {call.name for call in turn.calls if not call.by_rules}
    turn.records = [
        replace(record, shown=False) if record.tool in steps and record.fact.SUPPORTING else record
        for record in turn.records
        if not (record.tool in tools and record.kind in (Question.KIND, Failure.KIND))
        and not (traced and record.tool in ("run_trace", "read_trace", "open_flow"))
    ]


def _kept(context: TurnContext, call: Call, message: ToolMessage) -> ToolMessage:
    turn, records = context.turn, []
    context.note(call.name, seconds=message.artifact["seconds"])
    for found in message.artifact["found"]:
        number = max((int(record.id[1:]) for record in turn.records), default=0) + 1
        record = Record.of(found, f"f{number}", call.name, time.time())
        same = next(
            (
                one
                for one in turn.records
                if (one.kind, one.fields, one.shown) == (record.kind, record.fields, record.shown)
            ),
            None,
        )
        turn.records += [] if same else [record]
        records.append(same or record)
        call.refused |= isinstance(found, Question)
        turn.awaiting |= isinstance(found, ApprovalNeeded)
        turn.spent.traces += isinstance(found, TraceResult) and call.name != "read_trace"
        turn.watch = found.order if isinstance(found, WatchStarted) else turn.watch
    told = "\n".join(record_digest(context, record) for record in records if record.shown) if context.team.model else ""
    if call.refused:
        told = f"Not run. Call again if the conversation answers this, else leave it to the user: {told}"
    return ToolMessage(told, tool_call_id=message.tool_call_id, status="error" if call.refused else "success")


@cache
def _tool_node() -> ToolNode:
    return ToolNode(list(map(_for_langchain, all_tools().values())), handle_tool_errors=False)


def _for_langchain(tool: Tool) -> StructuredTool:
    async def run(config: RunnableConfig, **arguments: Any) -> tuple[str, dict[str, Any]]:
        context: ToolContext = config["configurable"]["tool_context"]
        began, found = time.monotonic(), list[Fact | Unshown]()
        try:
            result = await tool(context, **arguments)
            found = [result] if isinstance(result, Fact) else list(result)
        except Unclear as unclear:
            found = [unclear.question]
        except (ManagerError, CannotTrace) as error:
            found = [failure_of(error)]
        kinds = ", ".join(fact.KIND for fact in found if isinstance(fact, Fact))
        return kinds, {"found": found, "seconds": time.monotonic() - began}

    return StructuredTool(
        name=tool.name,
        description=tool.description,
        args_schema=tool.arguments,
        coroutine=run,
        response_format="content_and_artifact",
    )
