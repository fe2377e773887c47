"""The rules as a planner: the calls that a message's reading needs, less those already made."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage

from wansleuth.agents.context import TurnContext
from wansleuth.agents.reading import REQUESTS, Reading
from wansleuth.agents.state import Agent, Call, Thread
from wansleuth.investigation.locator import Request
from wansleuth.offline.calls import calls_for
from wansleuth.offline.carry_over import requested
from wansleuth.offline.in_context import read_in_context
from wansleuth.offline.reader import Reader
from wansleuth.toolkit.context import Services
from wansleuth.toolkit.tool import all_tools
from wansleuth.vmanage.errors import ManagerError

# These mean the same whatever the sites are called, so they never wait for the Manager.
_NEED_NO_SITES = (
    "greeting",
    "thanks",
    "help",
    "stop",
    "no",
    "yes",
    "shorter",
    "why",
    "explain",
    "write_up",
    "change_request",
)
_SHORT = 6
# What the rules say when they have nothing better. A model's own words are better.
_SMALL_TALK = ("puzzled", "foreign", "greeting", "thanks", "no_case")


class RulePlanner:
    def __init__(self, services: Services) -> None:
        self._services = services

    def glance(self, text: str) -> Reading:
        return Reader().read(text)

    async def read(self, text: str, thread: Thread, now: float) -> Reading:
        fabric, known = self._services.fabric, self._services.investigator.locator.known()
        first = None if known else self.glance(text)
        if not (first and (first.defines or (first.intent in _NEED_NO_SITES and len(text.split()) <= _SHORT))):
            # Whichever tool needs the Manager will say what is wrong with it.
            with suppress(ManagerError):
                await fabric.refresh()
        reading = await self._read(text, thread, now)
        if reading.unknown_site and fabric.inventory.edges:
            with suppress(ManagerError):
                await fabric.refresh(recheck=True)
                return await self._read(text, thread, now)
        return reading

    def request(self, context: TurnContext) -> Request:
        return requested(context.turn.reading, context.thread, context.turn.at)

    def has_work(self, context: TurnContext, agent: Agent) -> bool:
        return any(self._due(context, agent))

    async def plan(self, context: TurnContext, messages: Sequence[AnyMessage]) -> AIMessage:
        due, made = list(self._due(context, context.agent)), len(context.turn.calls)
        # A recheck of a trace that is not the thread's needs that trace first.
        due = due[:1] if due[:1] and due[0].name == "read_trace" else due
        calls = [{"name": one.name, "args": one.arguments, "id": f"rule{made + at:05}"} for at, one in enumerate(due)]
        return AIMessage("", tool_calls=calls)

    async def _read(self, text: str, thread: Thread, now: float) -> Reading:
        services = self._services
        reader = Reader(services.fabric.sites, services.resolver, datetime.fromtimestamp(now, services.zone))
        # The library that reads times takes a second to load.
        return await asyncio.to_thread(read_in_context, text, thread, reader, services.fabric.inventory)

    def _due(self, context: TurnContext, agent: Agent) -> Iterator[Call]:
        turn = context.turn
        done: list[tuple[str, dict[str, Any]]] = [(call.name, call.planned) for call in turn.calls if call.by_rules]
        by_the_model = {call.name for call in turn.calls if not (call.by_rules or call.refused)}
        found = any(record.kind != "remark" and record.tool in by_the_model and record.shown for record in turn.records)
        traced = turn.spent.traces or turn.awaiting or turn.watch
        for call in calls_for(context):
            if (
                all_tools()[call.name].agents[0] != agent
                or (call.name, call.arguments) in done
                or call.name in by_the_model
            ):
                continue
            if traced and turn.reading.intent in REQUESTS and call.name in ("run_trace", "ask_user", "read_trace"):
                continue
            small_talk = call.name == "say" and call.arguments["phrase"] in _SMALL_TALK
            reads_up = call.name == "search_runbooks" and (turn.declared or not turn.reading.defines)
            fallback = small_talk or reads_up or call.name == "recall"
            if not ((fallback and found) or (turn.answer and fallback and call.name != "recall")):
                done.append((call.name, call.arguments))
                yield call
