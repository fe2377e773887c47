"""The supervisor: code works out the legal moves, and a model chooses when there is more than one."""

import json
from typing import Any

from wansleuth.agents.model import Answer
from wansleuth.agents.plan import DECISION, tracer_task
from wansleuth.agents.state import Move
from wansleuth.agents.tools import function
from wansleuth.agents.visit import Visit

_IGNORED_BEFORE_SCHEMA = 2


async def supervise(visit: Visit) -> Move:
    turn = visit.turn
    if turn.awaiting:
        # Back to the Tracer, which has not reported yet, to wait for a person.
        return "Tracer"
    moves = legal_moves(visit)
    move = await _choose(visit, moves) if len(moves) > 1 and visit.model else moves[0]
    turn.route.append(move)
    visit.note(f"route → {move}")
    return move


def legal_moves(visit: Visit) -> list[Move]:
    """The rule's own choice comes first."""
    turn = visit.turn
    task, visits = tracer_task(turn, visit.thread), turn.route.count("Tracer")
    may_return = visits < 2 and len(turn.route) + 3 <= visit.desk.budget.steps
    if not turn.route:
        return ["Tracer"] if task == DECISION else ["Tracer", "Reviewer"] if task else ["Reviewer", "Tracer"]
    if turn.route[-1] == "Tracer":
        return ["Reviewer", "Tracer"] if turn.tracer_failed and may_return else ["Reviewer"]
    if task and not turn.tracer_done:
        return ["Tracer"]
    return ["Tracer", "FINISH"] if turn.sent_back and may_return else ["FINISH"]


async def _choose(visit: Visit, moves: list[Move]) -> Move:
    turn, model = visit.turn, visit.desk.model
    assert model
    done = f"So far: {', '.join(turn.route)}. {' '.join(turn.notes)}" if turn.route else ""
    messages = visit.briefing(done, "The Tracer's attempt failed." * turn.tracer_failed)
    offered = [move for move in ("FINISH", "Tracer", "Reviewer") if move in moves]
    schema = {
        "type": "object",
        "properties": {"next": {"type": "string", "enum": offered}},
        "required": ["next"],
        "additionalProperties": False,
    }
    chosen: Any = None
    if model.ignored_choices < _IGNORED_BEFORE_SCHEMA:
        tools = [function("route", "Choose who acts next.", schema)]
        forced = {"type": "function", "function": {"name": "route"}}
        chosen = _choice(await visit.consult(messages, may_refuse=True, tools=tools, tool_choice=forced))
        model.ignored_choices *= chosen is None
    if chosen is None and visit.model:
        if model.ignored_choices < _IGNORED_BEFORE_SCHEMA:
            visit.note("choice", guard="no route call")
        wanted = {"type": "json_schema", "json_schema": {"name": "route", "schema": schema, "strict": True}}
        chosen = _choice(await visit.consult(messages, may_refuse=True, response_format=wanted))
        # A server that ignores a forced call but honors a schema is asked by schema from then on.
        model.ignored_choices = 0 if chosen is None else model.ignored_choices + 1
    legal = next((move for move in moves if move.lower() == str(chosen).lower()), None)
    if not turn.by_rules:
        visit.note(
            "choice", guard="" if legal else "no legal move", proposed={"next": str(chosen)[:40], "rule": moves[0]}
        )
    return legal or moves[0]


def _choice(answer: Answer | None) -> Any:
    if answer is None:
        return None
    if call := next((call for call in answer.calls if call.name == "route"), None):
        return call.arguments.get("next")
    try:
        return json.loads(answer.text)["next"]
    except (ValueError, TypeError, LookupError):
        return None
