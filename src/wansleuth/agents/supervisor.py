"""The supervisor: code works out the legal moves, and a model chooses when there is more than one."""

import json
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, SystemMessage

from wansleuth.agents.context import TurnContext
from wansleuth.agents.planner import briefing, consult
from wansleuth.agents.state import Move
from wansleuth.facts.obstacles import Failure

_IGNORED_BEFORE_SCHEMA = 2
_MOST_TOKENS = 100


async def supervise(context: TurnContext) -> Move:
    moves = legal_moves(context)
    chooses = len(moves) > 1 and not context.is_command and context.model
    move = await _choose(context, moves) if chooses else moves[0]
    if move == "Tracer":
        context.turn.forget_answer()
    context.turn.route.append(move)
    context.note(f"route → {move}")
    return move


def legal_moves(context: TurnContext) -> list[Move]:
    """The rules' own choice comes first."""
    turn = context.turn
    may_return = turn.route.count("Tracer") < 2 and len(turn.route) + 3 <= context.team.budget.steps
    if turn.reply:
        return ["FINISH"]
    if not turn.route:
        return ["Tracer", "Reviewer"] if context.team.rules.has_work(context, "Tracer") else ["Reviewer", "Tracer"]
    if turn.route[-1] == "Tracer":
        return ["Reviewer", "Tracer"] if _failed(context) and may_return else ["Reviewer"]
    return ["Tracer"] if may_return and (turn.sent_back or tracer_is_owed(context)) else ["FINISH"]


def tracer_is_owed(context: TurnContext) -> bool:
    """Whether the message plainly needs a look at the network, and the Reviewer has not dealt with it otherwise."""
    turn, reading, case = context.turn, context.turn.reading, context.thread.case
    if "Tracer" in turn.route or not context.team.rules.has_work(context, "Tracer"):
        return False
    if not turn.answer or reading.intent in ("recheck", "watch"):
        return True
    placed = reading.intent == "trace" and (reading.site or reading.source)
    if placed and not (case and case.scope and reading.site in (None, case.scope.site)):
        return True
    looked = any(record.kind != "remark" for record in turn.records)
    return not (looked or (turn.declared and (case or context.thread.records)))


def route_tool(moves: list[Move]) -> dict[str, Any]:
    choice = {"type": "string", "enum": sorted(moves, reverse=True)}
    schema = {"type": "object", "properties": {"next": choice}, "required": ["next"], "additionalProperties": False}
    return {"type": "function", "function": {"name": "route", "description": "Who acts next.", "parameters": schema}}


def _failed(context: TurnContext) -> bool:
    return any(fact.temporary for fact in context.turn.facts(Failure))


async def _choose(context: TurnContext, moves: list[Move]) -> Move:
    turn, model = context.turn, context.team.model
    assert model
    told = briefing(context, with_facts=False)
    if turn.route:
        told.content = f"{told.content}\n\nSo far: {', '.join(turn.route)}. The Tracer's attempt failed."
    messages: list[AnyMessage] = [SystemMessage(context.team.prompts["supervisor"]), told]
    tool = route_tool(moves)
    chosen: Any = None
    if model.ignored_choices < _IGNORED_BEFORE_SCHEMA:
        forced = {"type": "function", "function": {"name": "route"}}
        chosen = _choice(
            await consult(context, messages, _MOST_TOKENS, may_refuse=True, tools=[tool], tool_choice=forced)
        )
        model.ignored_choices *= chosen is None
    if chosen is None and context.model:
        if model.ignored_choices < _IGNORED_BEFORE_SCHEMA:
            context.note("choice", guard="no route call")
        schema = tool["function"]["parameters"]
        wanted = {"type": "json_schema", "json_schema": {"name": "route", "schema": schema, "strict": True}}
        chosen = _choice(await consult(context, messages, _MOST_TOKENS, may_refuse=True, response_format=wanted))
        # A server that ignores a forced call but honors a schema is asked by schema from then on.
        model.ignored_choices = 0 if chosen is None else model.ignored_choices + 1
    legal = next((move for move in moves if move.lower() == str(chosen).lower()), None)
    if not turn.by_rules:
        proposed = {"next": str(chosen)[:40], "rule": moves[0]}
        context.note("choice", guard="" if legal else "no legal move", proposed=proposed)
    return legal or moves[0]


def _choice(message: AIMessage | None) -> Any:
    if message is None:
        return None
    if call := next((call for call in message.tool_calls if call["name"] == "route"), None):
        return call["args"].get("next")
    try:
        return json.loads(message.text)["next"]
    except (ValueError, TypeError, LookupError):
        return None
