"""What `langgraph dev` opens: the service's own graph between a plain message and its reply, against the lab."""

import asyncio
import os
import tempfile
import uuid
from collections.abc import AsyncGenerator
from contextlib import aclosing
from pathlib import Path
from typing import Annotated, Any, cast

from langchain_core.messages import AIMessage, AnyMessage
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph, add_messages
from langgraph.graph.state import CompiledStateGraph

from wansleuth.agents.assistant import LONGEST_MESSAGE, Assistant, Message
from wansleuth.agents.context import Asker, RunContext
from wansleuth.agents.graph import build_graph
from wansleuth.cli.assistant import dependencies_of
from wansleuth.cli.parts import open_parts
from wansleuth.cli.simulated import lab_settings
from wansleuth.conversation.state import State
from wansleuth.lab.manager import SimulatedManager
from wansleuth.lab.scenario import load_scenario
from wansleuth.lab.server import serving
from wansleuth.settings import SettingsError, load_settings

_PACE = {"wansleuth_capture_seconds": 10, "wansleuth_settle_seconds": 1, "wansleuth_poll_seconds": 0.3}


class StudioState(State, total=False):
    """`answer` is the object that `ask --json` prints."""

    messages: Annotated[list[AnyMessage], add_messages]
    answer: dict[str, Any]


def build_studio_graph() -> CompiledStateGraph[StudioState, None, MessagesState, StudioState]:
    try:
        own = load_settings()
    except SettingsError as error:
        own = error.usable
    lab, agents = SimulatedManager(load_scenario("reference")), build_graph()
    folder = tempfile.TemporaryDirectory(prefix="wansleuth-")

    async def wansleuth(state: StudioState, config: RunnableConfig) -> dict[str, Any]:
        if not (state["messages"] and 0 < len(text := state["messages"][-1].text.strip()) <= LONGEST_MESSAGE):
            return {"messages": [AIMessage(f"Send a message of 1 to {LONGEST_MESSAGE} characters.")], "answer": {}}
        async with serving(lab.app) as url:
            settings = lab_settings(own, url, lab.scenario, Path(folder.name), **_PACE)
            async with open_parts(settings) as parts:
                dependencies = await asyncio.to_thread(dependencies_of, parts)
                assistant = Assistant(dependencies, InMemorySaver(), parts.redact)
                now = await assistant.beginning(Message(uuid.uuid4().hex, parts.redact(text)), state)
                run = RunContext(dependencies, Asker("studio", str(config["configurable"].get("thread_id"))))
                # A request for approval ends the turn like any other reply, and the next message answers it.
                states = cast(AsyncGenerator[State, None], agents.astream(now, context=run, stream_mode="values"))
                async with aclosing(states):
                    async for now in states:
                        if now["turn"].get("awaiting") and now["turn"].get("reply"):
                            break
                answer = assistant.outcome(now).json()
        return {**now, "answer": answer, "messages": [AIMessage(answer["reply"])]}

    graph = StateGraph(StudioState, input_schema=MessagesState)
    graph.add_node(wansleuth, input_schema=StudioState)
    graph.add_edge(START, "wansleuth")
    return graph.compile(name="wansleuth")


# The same as --allow-blocking. A turn reads the runbooks' index on the event loop, which the dev server would refuse.
os.environ["LANGGRAPH_ALLOW_BLOCKING"] = "true"
graph = build_studio_graph()
