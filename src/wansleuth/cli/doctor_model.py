"""`wansleuth doctor`'s check of the model: whether it calls a tool, and then takes the result, as the agents need."""

from collections.abc import AsyncIterator

from langchain_core.messages import BaseMessage, HumanMessage, ToolMessage

from wansleuth.agents.model import Model, ModelFailure
from wansleuth.agents.supervisor import route_tool
from wansleuth.cli.assistant import model_of
from wansleuth.cli.doctor_check import Check
from wansleuth.settings import Settings

_FIXES = {
    "HTTP 400": "Set OPENAI_MODEL to a model with tool calling, and turn that on in its server.",
    "HTTP 401": "Check OPENAI_API_KEY.",
    "HTTP 403": "Check that OPENAI_API_KEY may use OPENAI_MODEL.",
    "HTTP 404": "Check OPENAI_MODEL, and that OPENAI_BASE_URL ends in /v1.",
    "HTTP 429": "Try again later, or raise the account's rate limit.",
    "quota exhausted": "Add credit to the account of OPENAI_API_KEY.",
    "timeout": "Check OPENAI_BASE_URL, or raise WANSLEUTH_MODEL_TIMEOUT.",
}
_MOST_TOKENS = 300


async def check_model(settings: Settings) -> AsyncIterator[Check]:
    model = model_of(settings)
    if model is None:
        yield Check("skipped", "Model", "Neither OPENAI_API_KEY nor OPENAI_BASE_URL is set, so the bot runs on rules.")
        return
    try:
        yield await _two_steps(model)
    except ModelFailure as failure:
        fix = _FIXES.get(str(failure), "Check OPENAI_BASE_URL, and the server behind it.")
        said = f"{failure}: {failure.said}" if failure.said else failure
        yield Check("FAILED", "Model", f"{model.endpoint.name} does not answer ({said}). {fix}")


async def _two_steps(model: Model) -> Check:
    """A server may take the first request and refuse the second, which replays the model's own call."""
    tools = [route_tool(["Tracer", "Reviewer"])]
    messages: list[BaseMessage] = [HumanMessage('Call the tool "route" with next = "Tracer", then say "done".')]
    first = await model.ask(messages, _MOST_TOKENS, tools=tools)
    name, api = model.endpoint.name, "Responses" if model.endpoint.responses else "Chat Completions"
    if not any(call["name"] == "route" for call in first.tool_calls):
        return Check(
            "FAILED", "Model", f"{name} did not make the tool call that it was asked for. {_FIXES['HTTP 400']}"
        )
    results = [ToolMessage("The Tracer has reported.", tool_call_id=call["id"]) for call in first.tool_calls]
    await model.ask([*messages, first, *results], _MOST_TOKENS, tools=tools)
    return Check("ok", "Model", f"{name} calls tools and takes their results ({api} API).")
