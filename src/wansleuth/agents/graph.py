"""The graph: a supervisor that routes between the Tracer and the Reviewer."""

from typing import Any, Literal

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command, interrupt

from wansleuth.agents.agent import REVIEWER, TRACER, build_agent
from wansleuth.agents.context import RunContext, TurnContext
from wansleuth.agents.supervisor import supervise
from wansleuth.conversation.state import State

Graph = CompiledStateGraph[State, RunContext, State, State]


async def _supervisor(state: State, runtime: Runtime[RunContext]) -> Command[Literal["Tracer", "Reviewer", "__end__"]]:
    context = TurnContext("supervisor", state, runtime.context)
    # With an approval to wait for, it is back to the Tracer, which has not reported yet.
    move = "Tracer" if context.turn.awaiting else await supervise(context)
    if (move == "FINISH" or context.turn.awaiting) and not context.turn.reply:
        context.write_reply()
    return Command(update=context.update(), goto="__end__" if move == "FINISH" else move)


def build_graph(checkpointer: BaseCheckpointSaver[Any] | None = None) -> Graph:
    """Unfinished turns are stored under these node names, so they must not change."""
    tracing, reviewing = build_agent(TRACER), build_agent(REVIEWER)

    async def tracer(state: State, runtime: Runtime[RunContext]) -> State:
        if state["turn"].get("awaiting"):
            # This ends the turn. The answer is a turn of its own, which is checkpointed before anything is done.
            resumed: State = interrupt(state["turn"]["question"])
            return resumed
        return {"turn": (await tracing.ainvoke(state, context=runtime.context))["turn"]}

    async def reviewer(state: State, runtime: Runtime[RunContext]) -> State:
        turn = state["turn"]
        if turn["reader"] != "model" and "Tracer" in turn["route"] and not turn.get("plan", {}).get("calls"):
            # The Tracer has made all of a command's calls, and there is no text to write.
            return {"turn": turn}
        return {"turn": (await reviewing.ainvoke(state, context=runtime.context))["turn"]}

    graph = StateGraph(State, context_schema=RunContext)
    graph.add_node("supervisor", _supervisor)
    graph.add_node("Tracer", tracer)
    graph.add_node("Reviewer", reviewer)
    graph.add_edge(START, "supervisor")
    graph.add_edge("Tracer", "supervisor")
    graph.add_edge("Reviewer", "supervisor")
    return graph.compile(checkpointer, name="graph")
