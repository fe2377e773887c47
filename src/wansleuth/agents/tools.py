"""The tools of each agent as a model is offered them, and the running of one."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage

from wansleuth.agents import lookups, past_traces, replies
from wansleuth.agents.grounding import grounded
from wansleuth.agents.memory import remember
from wansleuth.agents.model import ToolCall
from wansleuth.agents.run_trace import run_trace
from wansleuth.agents.visit import Visit
from wansleuth.investigation.slots import CannotTrace
from wansleuth.report.markdown import plain
from wansleuth.report.reply import Reply
from wansleuth.vmanage.errors import ManagerError

# About 600 tokens, however many flows or sites there are.
_LONGEST_DIGEST = 2400


@dataclass(frozen=True)
class Tool:
    """Every argument is optional. One whose description starts with # is a whole number."""

    name: str
    description: str
    run: Callable[[Visit, dict[str, Any]], Awaitable[Reply]]
    arguments: dict[str, str] = field(default_factory=dict)

    def schema(self) -> dict[str, Any]:
        properties = {
            name: {"type": "integer" if about.startswith("#") else "string"}
            | ({"description": text} if (text := about.lstrip("#")) else {})
            for name, about in self.arguments.items()
        }
        return function(self.name, self.description, {"type": "object", "properties": properties})


def function(name: str, description: str, parameters: dict[str, Any]) -> dict[str, Any]:
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


async def _run_trace(visit: Visit, arguments: dict[str, Any]) -> Reply:
    reading = visit.turn.reading
    if reading.intent == "recheck" and reading.trace_id and (case := await past_traces.case_in_question(visit)):
        remember(visit.thread, case, visit.thread.earlier if case is visit.thread.case else None)
    request, overruled = grounded(arguments, visit.turn, visit.thread, visit.desk.sites.places)
    if arguments:
        proposed = {key: str(value)[:80] for key, value in list(arguments.items())[:10]}
        visit.note(
            "arguments", guard="not the user's: " + ", ".join(overruled)[:80] if overruled else "", proposed=proposed
        )
    return await run_trace(visit, request)


async def _send_back(visit: Visit, arguments: dict[str, Any]) -> Reply:
    visit.turn.sent_back = True
    visit.turn.notes.append(f"Reviewer: {str(arguments.get('message', ''))[:300]}")
    return Reply("Sent.")


_OPEN_FLOW = Tool(
    "open_flow", "Show one flow of the last trace, hop by hop.", past_traces.open_flow, {"flow_id": "#Not the trace id"}
)
_TRACE_ARGUMENTS = {
    "site": "The client's site id or name",
    "vpn": "VPN or VRF number",
    "source": "Client IP or prefix",
    "destination": "Server IP or prefix",
    "port": "#Server port",
    "protocol": "tcp or udp",
    "minutes": "#Only if the user asks for a duration",
}
TRACER_TOOLS = (
    Tool(
        "run_trace", "Find out why traffic fails or is slow. Use it for every complaint.", _run_trace, _TRACE_ARGUMENTS
    ),
    Tool("list_sites", "List sites and their VPNs.", lookups.list_sites),
    Tool("locate_address", "Say which site an IP address is at.", lookups.locate_address, {"address": ""}),
    Tool("list_traces", "List existing traces.", past_traces.list_traces),
    Tool("read_trace", "Read an old trace whose id the user gave.", past_traces.read_trace, {"trace_id": "#"}),
    _OPEN_FLOW,
    Tool("check_tunnels", "List a site's BFD tunnels.", lookups.check_tunnels, {"site": ""}),
    Tool("check_routes", "List a site's routes.", lookups.check_routes, {"site": "", "address": ""}),
)
REVIEWER_TOOLS = (
    _OPEN_FLOW,
    Tool("read_policy", "Read the policy that the report names.", lookups.read_policy),
    Tool("list_changes", "List recent policy changes.", lookups.list_changes),
    Tool("search_runbooks", "Search the runbooks.", lookups.search_runbooks, {"query": ""}),
    Tool("send_back", "Answer the Tracer's question, or ask it for more.", _send_back, {"message": ""}),
)


@dataclass(frozen=True)
class Result:
    reply: Reply
    failure: ManagerError | CannotTrace | None = None

    @property
    def digest(self) -> str:
        return ("FAILED: " if self.failure else "") + digest(self.reply)


def digest(reply: Reply) -> str:
    return plain(reply)[:_LONGEST_DIGEST]


async def use(visit: Visit, name: str, arguments: dict[str, Any], work: Awaitable[Reply]) -> Result:
    with visit.using(name, arguments) as outputs:
        try:
            result = Result(await work)
        except (ManagerError, CannotTrace) as error:
            result = Result(replies.trouble(error, visit.words), error)
        outputs["result"] = result.digest
    return result


async def call_tool(visit: Visit, tools: tuple[Tool, ...], call: ToolCall) -> Result:
    tool = next(tool for tool in tools if tool.name == call.name)
    return await use(visit, call.name, call.arguments, tool.run(visit, call.arguments))


def new_call(
    visit: Visit, tools: tuple[Tool, ...], calls: tuple[ToolCall, ...], made: list[ToolCall]
) -> ToolCall | None:
    """The first call that names one of the agent's tools and has not been made yet."""
    call = next((call for call in calls if call not in made and any(call.name == tool.name for tool in tools)), None)
    if calls and call is None:
        visit.note("tool choice", guard="repeated call" if calls[0] in made else "unknown tool")
    return call


def exchange(call: ToolCall, result: Result, number: int) -> list[BaseMessage]:
    id = f"call_{number}"
    arguments = call.arguments if len(json.dumps(call.arguments)) < 500 else {}
    return [
        AIMessage("", tool_calls=[{"name": call.name, "args": arguments, "id": id}]),
        ToolMessage(result.digest, tool_call_id=id),
    ]
