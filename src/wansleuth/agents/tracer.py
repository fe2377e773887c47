"""The Tracer: a model picks tools in its own order, and the rules do whatever it leaves undone."""

from langgraph.types import interrupt

from wansleuth.agents.model import ToolCall
from wansleuth.agents.plan import DECISION, open_to_models, tracer_task
from wansleuth.agents.run_trace import decide
from wansleuth.agents.state import Thread, Turn, load
from wansleuth.agents.tools import TRACER_TOOLS, Result, call_tool, digest, exchange, new_call, use
from wansleuth.agents.visit import Visit
from wansleuth.vmanage.errors import ManagerError

_MOST_CALLS = 4
# Fewer words than this, of which the reader knows none, are chatter.
_WORDS_OF_A_REQUEST = 4


async def trace(visit: Visit) -> None:
    if visit.turn.awaiting:
        # This ends the turn. The answer is a turn of its own, which is checkpointed before anything is done about it.
        resumed = interrupt(visit.turn.question)
        visit.thread, visit.turn = load(Thread, resumed["thread"]), load(Turn, resumed["turn"])
        return
    turn = visit.turn
    task, retrying = tracer_task(turn, visit.thread), turn.tracer_failed
    turn.tracer_failed, turn.tracer_question = False, ""
    if task == DECISION:
        _report(visit, await use(visit, DECISION, {}, decide(visit)))
        turn.tracer_failed = False
        return
    answered = turn.tracer_done and not retrying and not turn.question
    if open_to_models(turn) and await _follow_model(visit, task, answered=answered):
        return
    if task and not answered:
        if visit.model:
            visit.note("tool choice", guard=f"{task} not called")
        _report(visit, await call_tool(visit, TRACER_TOOLS, ToolCall(task)))


async def _follow_model(visit: Visit, task: str | None, *, answered: bool) -> bool:
    """Whether the model did what was asked, or put a question to the Reviewer."""
    turn, made = visit.turn, list[ToolCall]()
    report = f"Your report so far:\n{digest(turn.draft)}" if turn.draft else ""
    messages = visit.briefing(report, *turn.notes)
    schemas = [tool.schema() for tool in TRACER_TOOLS]
    while len(made) < _MOST_CALLS and (answer := await visit.consult(messages, tools=schemas)):
        call = new_call(visit, TRACER_TOOLS, answer.calls, made)
        if call is None:
            if "?" not in answer.text or answer.calls or "Tracer" in turn.route[:-1]:
                return False
            turn.tracer_question = answer.text[:300]
            turn.notes.append(f"The Tracer asks: {turn.tracer_question}")
            return True
        made.append(call)
        if refusal := _refusal(visit, call, task, answered):
            visit.note("tool choice", guard=refusal)
            return False
        result = await call_tool(visit, TRACER_TOOLS, call)
        if not answered and (call.name in (task, "run_trace") or (task is None and result.failure)):
            _report(visit, result)
            return True
        turn.looked_up.append(result.digest)
        if task is None and not answered:
            _report(visit, result)
        messages += exchange(call, result, len(made))
    return False


def _refusal(visit: Visit, call: ToolCall, task: str | None, answered: bool) -> str | None:
    turn = visit.turn
    if call.name == "run_trace" and (answered or turn.spent.traces >= visit.desk.budget.traces):
        return "one trace a turn"
    # Where the reader understood the message as something else, a model's hunch starts nothing.
    if call.name == "run_trace" and task != "run_trace" and (task or turn.reading.intent == "news"):
        return "no trace was asked for"
    placed = turn.reading.site or turn.reading.source or visit.desk.sites.places.mentioned(turn.text)
    wordy = turn.reading.intent == "unknown" and len(turn.text.split()) >= _WORDS_OF_A_REQUEST
    if call.name == "run_trace" and task is None and not (placed or wordy):
        return "no trace was asked for"
    general = turn.reading.intent == "question" and not placed
    if turn.reading.intent == "changes" or (general and visit.desk.library.search(turn.text, visit.thread.language)):
        return "the Reviewer answers this"
    # An old trace is no answer to a live complaint, and must not replace the conversation's.
    if call.name == "read_trace" and (answered or task not in (None, "read_trace", "open_flow")):
        return "no old trace was asked for"
    return None


def _report(visit: Visit, result: Result) -> None:
    turn = visit.turn
    turn.draft, turn.tracer_done, turn.sent_back = result.reply, True, False
    turn.tracer_failed = isinstance(result.failure, ManagerError) and result.failure.temporary
