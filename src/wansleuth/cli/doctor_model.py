"""`wansleuth doctor`'s check of the model: whether it calls a tool, and then uses the result, as the agents need."""

import secrets
from collections.abc import AsyncIterator

from langchain_core.messages import BaseMessage, HumanMessage, ToolMessage

from wansleuth.agents.model import Model, ModelFailure
from wansleuth.cli.assistant import model_of
from wansleuth.cli.doctor_check import Check
from wansleuth.settings import Settings
from wansleuth.tools.tool import all_tools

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
    tools, site = [all_tools()["list_sites"].schema], f"Oslo_{secrets.randbelow(900) + 100}"
    messages: list[BaseMessage] = [HumanMessage('Call the tool "list_sites", then tell me the name of site 7.')]
    first = await model.ask(messages, _MOST_TOKENS, tools=tools)
    name, api = model.endpoint.name, "Responses" if model.endpoint.responses else "Chat Completions"
    if not first.tool_calls:
        return Check(
            "FAILED", "Model", f"{name} did not make the tool call that it was asked for. {_FIXES['HTTP 400']}"
        )
    results = [ToolMessage(f"site 7 ({site}), VPN 10", tool_call_id=call["id"]) for call in first.tool_calls]
    second = await model.ask([*messages, first, *results], _MOST_TOKENS, tools=tools)
    if site not in second.text:
        advice = "The rules will often have to finish its turns: consider a stronger OPENAI_MODEL."
        return Check("warning", "Model", f"{name} calls tools ({api} API), but did not use the result. {advice}")
    return Check("ok", "Model", f"{name} calls tools and uses their results ({api} API).")
