"""An agent: calls and their results, in turns. The calls are the model's, or those of the message's commands."""

import operator
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage, ToolMessage
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from wansleuth.agents.briefing import NEW_MESSAGE, briefing, consult
from wansleuth.agents.context import RunContext, TurnContext
from wansleuth.agents.coverage import note_what_is_left
from wansleuth.agents.model import was_cut
from wansleuth.agents.reader import read_without_the_model
from wansleuth.agents.replying import REPLY, SEND_BACK, take_reply, take_send_back
from wansleuth.agents.supervisor import has_findings
from wansleuth.agents.tool_calls import run_models_calls, run_planned_calls
from wansleuth.conversation.state import Agent, State
from wansleuth.facts.fact import Record
from wansleuth.facts.obstacles import Question
from wansleuth.facts.runbooks import Runbooks
from wansleuth.facts.trace import TraceResult
from wansleuth.toolkit.tool import all_tools

Next = Command[Literal["plan", "tools", "__end__"]]

# A model's thoughts, a call that its server did not parse, and the Tracer's last word.
_NO_ANSWER = re.compile(r"(?is)<think>.*?(</think>|$)|<tool_call>.*|^\s*\{.*\}\s*$|^\W*done\W*$|^\W*reply\W*\n")
_CALL_TOKENS = 400
_REPLY_TOKENS = 1500
_MOST_REJECTIONS = 2
_MOST_ROUNDS = 6


class AgentState(State, total=False):
    """`messages` last for one visit."""

    messages: Annotated[list[AnyMessage], operator.add]


@dataclass(frozen=True)
class Role:
    """Its model is told of the tools that belong to any of `agents`. With no `prompt`, it is the team's."""

    name: Agent
    agents: tuple[Agent, ...]
    own_tools: tuple[dict[str, Any], ...] = ()
    prompt: str = ""

    @cached_property
    def schemas(self) -> list[dict[str, Any]]:
        tools = [one for one in all_tools().values() if one.offered and not set(one.agents).isdisjoint(self.agents)]
        return [*self.own_tools, *(one.schema for one in sorted(tools, key=lambda one: not one.loads_router))]

    def has(self, tool: str) -> bool:
        return any(schema["function"]["name"] == tool for schema in self.own_tools)


TRACER = Role("Tracer", ("Tracer",))
REVIEWER = Role("Reviewer", ("Reviewer",), (REPLY, SEND_BACK))


def build_agent(role: Role) -> CompiledStateGraph[AgentState, RunContext, State, State]:
    async def plan(state: AgentState, runtime: Runtime[RunContext]) -> Next:
        context = TurnContext(role.name, state, runtime.context)
        if context.turn.reader != "model":
            await run_planned_calls(context, role.agents)
            note_what_is_left(context)
            _pass_on_what_no_runbook_has(context)
        if context.turn.reader == "model" and (step := await _ask_the_model(context, role, state["messages"])):
            return step
        await _ask_about_a_refused_trace(context)
        return _end(context)

    async def tools(state: AgentState, runtime: Runtime[RunContext]) -> Next:
        context, message = TurnContext(role.name, state, runtime.context), state["messages"][-1]
        assert isinstance(message, AIMessage)
        results = await _run(context, role, message)
        turn = context.turn
        # After a trace that left nothing out, a Tracer would only say that it is done.
        has_traced = turn.facts(TraceResult) and all(result.status == "success" for result in results)
        is_done = has_traced and not (role.has("reply") or turn.unanswered or turn.not_looked_at)
        hands_over = turn.sent_back and role.has("send_back")
        return _end(context) if is_done or hands_over else _go("plan", context, list(results))

    graph = StateGraph(AgentState, context_schema=RunContext, input_schema=State, output_schema=State)
    graph.add_node("plan", plan, input_schema=AgentState)
    graph.add_node("tools", tools, input_schema=AgentState)
    graph.add_edge(START, "plan")
    return graph.compile(name=role.name)


async def _ask_the_model(context: TurnContext, role: Role, messages: list[AnyMessage]) -> Next | None:
    """None ends the visit. The prompt never varies, and comes first, so that a provider can cache it."""
    turn, replies = context.turn, role.has("reply")
    rounds = sum(isinstance(message, AIMessage) for message in messages)
    if rounds >= _MOST_ROUNDS or turn.awaiting or turn.watch or turn.answer or turn.rejections >= _MOST_REJECTIONS:
        return None
    opening: list[AnyMessage] = [] if messages else [briefing(context)]
    told = [SystemMessage(role.prompt or context.dependencies.prompts[role.name]), *messages, *opening]
    message = await consult(context, told, _REPLY_TOKENS if replies else _CALL_TOKENS, tools=role.schemas)
    if message is None or was_cut(message):
        return None
    if _goes_on(message, messages):
        return _go("tools", context, [*opening, message])
    text = _NO_ANSWER.sub("", message.text).strip()
    if message.tool_calls:
        context.note("tool choice", guard="repeated call")
        turn.model_failed = not has_findings(turn)
    elif replies and text and NEW_MESSAGE not in text:
        objection = await take_reply(context, {"text": text})
        return _go("plan", context, [*opening, message, HumanMessage(objection)]) if objection else None
    elif not (replies or turn.calls):
        context.note("tool choice", guard="no call")
        turn.notes += [f"The Tracer made no call, and says: {text[:300]}"] if text else []
    return None


async def _run(context: TurnContext, role: Role, message: AIMessage) -> list[ToolMessage]:
    """Every call's id gets its answer. A reply is checked last, against what the others found."""
    own = [call for call in message.tool_calls if role.has(call["name"])]
    others = [call for call in message.tool_calls if call not in own]
    results = await run_models_calls(context, others, role.agents)
    if others:
        note_what_is_left(context)
    for call in own:
        is_reply = call["name"] == "reply"
        said = await take_reply(context, call["args"]) if is_reply else take_send_back(context, call["args"])
        results.append(ToolMessage(said or "Done.", tool_call_id=call["id"], status="error" if said else "success"))
    broken = (call["id"] for call in message.invalid_tool_calls)
    return [*results, *(ToolMessage("The arguments are not JSON.", tool_call_id=id, status="error") for id in broken)]


def _goes_on(message: AIMessage, earlier: list[AnyMessage]) -> bool:
    """A call may be made a second time, as after a time-out or a doubt of the gate's. A third time is a loop."""
    made = [(call["name"], call["args"]) for one in earlier if isinstance(one, AIMessage) for call in one.tool_calls]
    repeats = (made.count((call["name"], call["args"])) for call in message.tool_calls)
    return bool(message.invalid_tool_calls) or any(count < 2 for count in repeats)


def _pass_on_what_no_runbook_has(context: TurnContext) -> None:
    """A model may know what a term means where the runbooks do not."""
    turn = context.turn
    if context.dependencies.model and turn.reader == "command" and turn.facts(Runbooks) == [Runbooks(())]:
        turn.reader, turn.records = "model", []


async def _ask_about_a_refused_trace(context: TurnContext) -> None:
    """No other trace runs in the place of one that the gate refused."""
    turn = context.turn
    stays_refused = any(call.name == "run_trace" and call.refused for call in turn.calls) and not any(turn.traces)
    if turn.reader == "model" and stays_refused and not turn.facts(Question):
        turn.records.append(Record.of(Question("which_traffic"), f"f{len(turn.records) + 100}", "ask_user", turn.at))
        await read_without_the_model(context, may_run=False)


def _go(node: Literal["plan", "tools"], context: TurnContext, messages: list[AnyMessage]) -> Next:
    return Command(update={**context.update(), "messages": messages}, goto=node)


def _end(context: TurnContext) -> Next:
    if context.agent == "Tracer":
        context.turn.sent_back = False
    return Command(update=context.update(), goto="__end__")
