"""An agent: a planner and its tools, in turns. The model plans, and the rules if there is none or it has failed."""

import operator
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from wansleuth.agents.context import RunContext, TurnContext
from wansleuth.agents.coverage import note_unanswered
from wansleuth.agents.planner import NEW_MESSAGE, ModelPlanner, briefing
from wansleuth.agents.replying import REPLY, SEND_BACK, take_reply, take_send_back
from wansleuth.agents.state import Agent, State
from wansleuth.agents.supervisor import tracer_is_owed
from wansleuth.agents.tool_calls import run_calls
from wansleuth.toolkit.tool import all_tools

Next = Command[Literal["plan", "tools", "__end__"]]

_OWN_TOOLS = {"reply": REPLY, "send_back": SEND_BACK}
# These find what to trace. Once that is traced they still run, but describing them again would only cost tokens.
_BEFORE_A_TRACE = ("list_sites", "locate_address", "resolve_name", "list_traces", "read_trace", "compare_sites")
_FOR_A_COMPLAINT = {"run_trace", "check_policy", "network_history", "read_trace"}
# A model's thoughts, a call that its server did not parse, and the Tracer's last word.
_NO_ANSWER = re.compile(r"(?is)<think>.*?(</think>|$)|<tool_call>.*|^\s*\{.*\}\s*$|^\W*done\W*$|^\W*reply\W*\n")
_CALL_TOKENS = 400
_REPLY_TOKENS = 1500
_MOST_REJECTIONS = 2
_MOST_ROUNDS = 6


class AgentState(State, total=False):
    """`messages` last for one visit. `ruled` says that the rules have taken this visit over."""

    messages: Annotated[list[AnyMessage], operator.add]
    ruled: bool


@dataclass(frozen=True)
class Role:
    """`tools` are the names of those that its model is told of. With no `prompt`, it is the team's for that name."""

    name: Agent
    tools: tuple[str, ...]
    prompt: str = ""

    @property
    def replies(self) -> bool:
        return "reply" in self.tools

    @cached_property
    def schemas(self) -> list[dict[str, Any]]:
        return [_OWN_TOOLS.get(name) or all_tools()[name].schema for name in self.tools]


def role_of(name: Literal["Tracer", "Reviewer"]) -> Role:
    tools = [tool.name for tool in all_tools().values() if tool.offered and name in tool.agents]
    if name == "Tracer":
        return Role(name, tuple(sorted(tools, key=lambda tool: tool != "run_trace")))
    return Role(name, ("reply", *tools, "send_back"))


def build_agent(role: Role) -> CompiledStateGraph[AgentState, RunContext, State, State]:
    async def plan(state: AgentState, runtime: Runtime[RunContext]) -> Next:
        context, messages = TurnContext(role.name, state, runtime.context), state["messages"]
        by_the_model = not state.get("ruled") and _is_the_models(context, role, messages)
        return (by_the_model and await _ask_the_model(context, role, messages)) or await _ask_the_rules(
            context, messages
        )

    async def tools(state: AgentState, runtime: Runtime[RunContext]) -> Next:
        context, message = TurnContext(role.name, state, runtime.context), state["messages"][-1]
        assert isinstance(message, AIMessage)
        results = await _run(context, role, message, by_rules=bool(state.get("ruled")))
        return _end(context) if role.name == "Reviewer" and context.turn.sent_back else _go("plan", context, results)

    graph = StateGraph(AgentState, context_schema=RunContext, input_schema=State, output_schema=State)
    graph.add_node("plan", plan, input_schema=AgentState)
    graph.add_node("tools", tools, input_schema=AgentState)
    graph.add_edge(START, "plan")
    return graph.compile(name=role.name)


async def _ask_the_model(context: TurnContext, role: Role, messages: list[AnyMessage]) -> Next | None:
    """None hands the rest of the visit to the rules."""
    opening: list[AnyMessage] = [] if messages else [briefing(context)]
    prompt, most = role.prompt or context.team.prompts[role.name], _REPLY_TOKENS if role.replies else _CALL_TOKENS
    spare = _BEFORE_A_TRACE if context.turn.spent.traces and not context.turn.sent_back else ()
    tools = [schema for schema in role.schemas if schema["function"]["name"] not in spare]
    message = await ModelPlanner(prompt, tools, most).plan(context, [*messages, *opening])
    if message is None:
        return None
    if _has_new_calls(message, messages):
        return _go("tools", context, [*opening, message])
    if message.tool_calls:
        context.note("tool choice", guard="repeated call")
    elif role.replies and (text := _NO_ANSWER.sub("", message.text).strip()) and NEW_MESSAGE not in text:
        objection = take_reply(context, {"text": text}, declared=False)
        return _go("plan", context, [*opening, message, HumanMessage(objection)]) if objection else None
    elif not role.replies and _has_reported(context, message):
        return _end(context)
    return None


async def _ask_the_rules(context: TurnContext, messages: list[AnyMessage]) -> Next:
    if context.agent == "Reviewer" and tracer_is_owed(context):
        return _end(context)
    message = await context.team.rules.plan(context, messages)
    return _go("tools", context, [message], ruled=True) if message and message.tool_calls else _end(context)


async def _run(context: TurnContext, role: Role, message: AIMessage, *, by_rules: bool) -> list[AnyMessage]:
    """Every call's id gets its answer. A reply is checked last, against what the others found."""
    own = [call for call in message.tool_calls if call["name"] in _OWN_TOOLS and call["name"] in role.tools]
    others = [call for call in message.tool_calls if call not in own]
    results = await run_calls(context, others, may_trace="run_trace" in role.tools, by_rules=by_rules)
    if others and "run_trace" in role.tools and not context.turn.answer:
        note_unanswered(context)
    for call in own:
        said = take_reply(context, call["args"]) if call["name"] == "reply" else take_send_back(context, call["args"])
        results.append(ToolMessage(said or "Done.", tool_call_id=call["id"], status="error" if said else "success"))
    broken = (call["id"] for call in message.invalid_tool_calls)
    return [*results, *(ToolMessage("The arguments are not JSON.", tool_call_id=id, status="error") for id in broken)]


def _is_the_models(context: TurnContext, role: Role, messages: list[AnyMessage]) -> bool:
    turn = context.turn
    # An approved trace is explained like any other.
    if context.is_command and not (context.decides and role.replies and turn.spent.traces and not turn.pressed):
        return False
    rounds = sum(isinstance(message, AIMessage) for message in messages)
    done = role.replies and (turn.answer or turn.rejections >= _MOST_REJECTIONS)
    return context.model is not None and not (done or turn.awaiting or turn.watch) and rounds < _MOST_ROUNDS


def _has_new_calls(message: AIMessage, earlier: list[AnyMessage]) -> bool:
    made = [(call["name"], call["args"]) for one in earlier if isinstance(one, AIMessage) for call in one.tool_calls]
    return bool(message.invalid_tool_calls) or any(
        (call["name"], call["args"]) not in made for call in message.tool_calls
    )


def _has_reported(context: TurnContext, message: AIMessage) -> bool:
    """A Tracer that stops has failed if it found nothing, left failing traffic alone, or left a call refused."""
    last = {call.name: call for call in context.turn.calls}
    reading = context.turn.reading
    far_end = reading.port or reading.destination or reading.destination_site
    if reading.intent == "trace" and reading.complains and far_end and last and not last.keys() & _FOR_A_COMPLAINT:
        context.note("tool choice", guard="complaint not traced")
        return False
    if last and not any(call.refused for call in last.values()):
        return True
    context.note("tool choice", guard="refused call left" if last else "no call")
    if "?" in message.text:
        context.turn.notes.append(f"The Tracer asks: {message.text[:300]}")
    return False


def _go(node: Literal["plan", "tools"], context: TurnContext, messages: list[AnyMessage], ruled: bool = False) -> Next:
    return Command(update={**context.update(), "messages": messages, **({"ruled": True} if ruled else {})}, goto=node)


def _end(context: TurnContext) -> Next:
    context.turn.sent_back &= context.agent != "Tracer"
    return Command(update=context.update(), goto="__end__")
