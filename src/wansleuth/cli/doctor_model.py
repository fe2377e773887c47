"""`wansleuth doctor`'s check of the model: whether it answers, and whether it can call a tool."""

from collections.abc import AsyncIterator
from typing import Any

from langchain_core.messages import HumanMessage

from wansleuth.agents.model import ModelFailure, ToolCall
from wansleuth.agents.tools import function
from wansleuth.cli.assistant import model_of
from wansleuth.cli.doctor_check import Check
from wansleuth.settings import Settings

_FIXES = {
    "HTTP 401": "Check OPENAI_API_KEY.",
    "HTTP 403": "Check that OPENAI_API_KEY may use OPENAI_MODEL.",
    "HTTP 404": "Check OPENAI_MODEL, and that OPENAI_BASE_URL ends in /v1.",
    "HTTP 429": "Try again later, or raise the account's rate limit.",
    "quota exhausted": "Add credit to the account of OPENAI_API_KEY.",
    "timeout": "Check OPENAI_BASE_URL, or raise WANSLEUTH_MODEL_TIMEOUT.",
}


async def check_model(settings: Settings) -> AsyncIterator[Check]:
    model, name = model_of(settings), settings.openai_model
    if model is None:
        yield Check("skipped", "Model", "Neither OPENAI_API_KEY nor OPENAI_BASE_URL is set, so the bot runs on rules.")
        return
    choice = {"type": "string", "enum": ["Tracer", "Reviewer"]}
    schema = {"type": "object", "properties": {"next": choice}, "required": ["next"]}
    tools = [function("route", "Choose who acts next.", schema)]
    # Some servers refuse or ignore a forced call, and the bot gets by without one.
    ways: list[dict[str, Any]] = [{"tool_choice": {"type": "function", "function": {"name": "route"}}}, {}]
    for way in ways:
        try:
            answer = await model.ask([HumanMessage('Call the tool "route" with next = "Tracer".')], tools=tools, **way)
        except ModelFailure as failure:
            if failure.rejected:
                continue
            fix = _FIXES.get(str(failure), "Check OPENAI_BASE_URL, and the server behind it.")
            yield Check("FAILED", "Model", f"{name} does not answer ({failure}). {fix}")
            return
        if ToolCall("route", {"next": "Tracer"}) in answer.calls:
            yield Check("ok", "Model", f"{name} calls tools.")
            return
    fix = "Set OPENAI_MODEL to a model with tool calling, and turn that on in its server."
    yield Check("FAILED", "Model", f"{name} did not make the tool call that it was asked for. {fix}")
