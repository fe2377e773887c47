"""The supervisor: code works out the legal moves, and a model chooses when there is more than one."""

import json
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, SystemMessage

from wansleuth.agents.briefing import briefing, consult
from wansleuth.agents.context import TurnContext
from wansleuth.agents.reader import read_without_the_model
from wansleuth.conversation.state import Move, Turn
from wansleuth.facts.obstacles import Failure
from wansleuth.toolkit.tool import tool_named

_IGNORED_BEFORE_SCHEMA = 2
_MOST_TOKENS = 100


async def supervise(context: TurnContext) -> Move:
    turn = context.turn
    moves = legal_moves(context)
    move = await _choose(context, moves) if len(moves) > 1 and context.model else moves[0]
    if turn.reader == "model" and _is_left_unread(context, move):
        await read_without_the_model(context)
        move = legal_moves(context)[0]
    if move == "Tracer":
        # A text that was checked before a look at the network says nothing of what that finds.
        turn.answer, turn.rejections = "", 0
    turn.route.append(move)
    context.note(f"route → {move}")
    return move


def legal_moves(context: TurnContext) -> list[Move]:
    """The first is taken where no model chooses."""
    turn = context.turn
    if turn.reply:
        return ["FINISH"]
    if turn.reader != "model":
        return [_next_of_the_plan(turn)]
    may_return = turn.route.count("Tracer") < 2 and len(turn.route) + 3 <= context.budget.steps
    if not turn.route:
        return ["Tracer", "Reviewer"]
    if turn.route[-1] == "Tracer":
        was_away = any(fact.temporary for fact in turn.facts(Failure))
        return ["Reviewer", "Tracer"] if was_away and may_return else ["Reviewer"]
    return ["Tracer"] if may_return and turn.sent_back else ["FINISH"]


def _next_of_the_plan(turn: Turn) -> Move:
    agents = {tool_named(call.name).agents[0] for call in turn.plan.calls}
    if "Tracer" in agents:
        return "Tracer"
    return "Reviewer" if agents or turn.route[-1:] != ["Reviewer"] else "FINISH"


def has_findings(turn: Turn) -> bool:
    """Whether it has more to show than steps on the way to an answer. A question of ours, or a failure, counts."""
    return any(record.shown and not (record.fact.SUPPORTING or record.fact.declines) for record in turn.records)


def _is_left_unread(context: TurnContext, move: Move) -> bool:
    """Whether there is no model, or it has failed or come to its end, with nothing to show for the message."""
    turn = context.turn
    if turn.answer or turn.reply:
        return False
    if context.model is None:
        return not has_findings(turn)
    return move == "FINISH" and not any(record.shown for record in turn.records)


def route_tool(moves: list[Move]) -> dict[str, Any]:
    choice = {"type": "string", "enum": sorted(moves, reverse=True)}
    schema = {"type": "object", "properties": {"next": choice}, "required": ["next"], "additionalProperties": False}
    return {"type": "function", "function": {"name": "route", "description": "Who acts next.", "parameters": schema}}


async def _choose(context: TurnContext, moves: list[Move]) -> Move:
    turn, model = context.turn, context.dependencies.model
    assert model
    told = briefing(context, with_facts=False)
    if turn.route:
        told.content = f"{told.content}\n\nSo far: {', '.join(turn.route)}. The Tracer's attempt failed."
    messages: list[AnyMessage] = [SystemMessage(context.dependencies.prompts["supervisor"]), told]
    tool = route_tool(moves)
    chosen: Any = None
    if model.ignored_choices < _IGNORED_BEFORE_SCHEMA:
        forced = {"type": "function", "function": {"name": "route"}}
        answer = await consult(context, messages, _MOST_TOKENS, may_refuse=True, tools=[tool], tool_choice=forced)
        if (chosen := _choice(answer)) is not None:
            model.ignored_choices = 0
        elif context.model:
            context.note("choice", guard="no route call")
    if chosen is None and context.model:
        schema = tool["function"]["parameters"]
        wanted = {"type": "json_schema", "json_schema": {"name": "route", "schema": schema, "strict": True}}
        chosen = _choice(await consult(context, messages, _MOST_TOKENS, may_refuse=True, response_format=wanted))
        # A server that ignores a forced call but honors a schema is asked by schema from then on.
        model.ignored_choices = 0 if chosen is None else model.ignored_choices + 1
    legal = next((move for move in moves if move.lower() == str(chosen).lower()), None)
    if not turn.model_failed:
        context.note(
            "choice", guard="" if legal else "no legal move", proposed={"next": str(chosen)[:40], "rule": moves[0]}
        )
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
