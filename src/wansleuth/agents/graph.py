"""The graph: a supervisor that routes between the Tracer and the Reviewer."""

from dataclasses import dataclass
from typing import Any, Literal

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from wansleuth.agents.reviewer import review
from wansleuth.agents.state import Agent, State
from wansleuth.agents.supervisor import supervise
from wansleuth.agents.tracer import trace
from wansleuth.agents.visit import Asker, Desk, Visit


@dataclass(frozen=True)
class Context:
    desk: Desk
    asker: Asker

    def visit(self, agent: Agent, state: State) -> Visit:
        return Visit(agent, state, self.desk, self.asker)


async def _supervisor(state: State, runtime: Runtime[Context]) -> Command[Literal["Tracer", "Reviewer", "__end__"]]:
    visit = runtime.context.visit("supervisor", state)
    move = await supervise(visit)
    return Command(update={"turn": visit.state()["turn"]}, goto="__end__" if move == "FINISH" else move)


async def _tracer(state: State, runtime: Runtime[Context]) -> State:
    visit = runtime.context.visit("Tracer", state)
    await trace(visit)
    return visit.state()


async def _reviewer(state: State, runtime: Runtime[Context]) -> State:
    visit = runtime.context.visit("Reviewer", state)
    await review(visit)
    return {"turn": visit.state()["turn"]}


def build_graph(
    checkpointer: BaseCheckpointSaver[Any] | None = None,
) -> CompiledStateGraph[State, Context, State, State]:
    """Unfinished turns are stored under these node names, so they must not change."""
    graph = StateGraph(State, context_schema=Context)
    graph.add_node("supervisor", _supervisor)
    graph.add_node("Tracer", _tracer)
    graph.add_node("Reviewer", _reviewer)
    graph.add_edge(START, "supervisor")
    graph.add_edge("Tracer", "supervisor")
    graph.add_edge("Reviewer", "supervisor")
    return graph.compile(checkpointer, name="graph")
