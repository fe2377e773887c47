"""Which model is asked on which API, and what becomes of a refusal."""

import pytest
from langchain_core.messages import HumanMessage, ToolMessage
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from wansleuth.agents.model import Endpoint, Model, ModelAccess, ModelFailure, endpoints
from wansleuth.agents.supervisor import route_tool
from wansleuth.lab.model import Call, Failure, ScriptedModel
from wansleuth.lab.server import serving

HELLO, TOOLS = [HumanMessage("hello")], [route_tool(["Tracer"])]


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("", Endpoint("gpt-6-luna", True)),
        ("gpt-5.6-luna", Endpoint("gpt-5.6-luna", True)),
        ("gpt-5.4-mini", Endpoint("gpt-5.4-mini", True)),
        ("gpt-4o-mini", Endpoint("gpt-4o-mini", False)),
        ("gpt-35-turbo", Endpoint("gpt-35-turbo", False)),
    ],
)
def test_openais_newer_models_get_the_responses_api(name, first):
    assert endpoints(ModelAccess(name, "key"))[0] == first


@pytest.mark.parametrize(
    ("name", "responses_only", "known", "used"),
    [
        ("", False, None, Endpoint("gpt-6-luna", False)),
        ("", True, None, Endpoint("gpt-6-luna", True)),
        ("our-deployment", True, None, Endpoint("our-deployment", True)),
        ("gpt-6-luna", False, None, Endpoint("gpt-6-luna", False)),
    ],
)
async def test_the_endpoint_that_takes_tools_is_found_and_kept(name, responses_only, known, used):
    def script(request):
        return Call("route", next="Tracer") if known in (None, request.body["model"]) else Failure(404)

    server = ScriptedModel(script, responses_only=responses_only)
    async with serving(server.app) as url:
        model = Model(ModelAccess(name, "key", f"{url}/v1"))
        first = await model.ask(HELLO, 100, tools=TOOLS)
        server.requests.clear()
        await model.ask([*HELLO, first, ToolMessage("ok", tool_call_id=first.tool_calls[0]["id"])], 100, tools=TOOLS)
    assert model.endpoint == used and len(server.requests) == 1


async def test_the_providers_reason_is_logged_without_the_key(caplog):
    said = "Unsupported parameter: 'tools'. Your key sk-proj-abcdef123456 or hunter2hunter2 may not."
    async with serving(ScriptedModel(lambda request: Failure(400, "unsupported", said)).app) as url:
        model = Model(ModelAccess("m", "key", f"{url}/v1"), redact=lambda text: text.replace("hunter2hunter2", "***"))
        with pytest.raises(ModelFailure, match="HTTP 400"):
            await model.ask(HELLO, 100, tools=TOOLS)
    assert "Unsupported parameter: 'tools'" in caplog.text
    assert "abcdef123456" not in caplog.text and "hunter2" not in caplog.text


async def test_a_calls_signature_goes_back_with_it():
    signed, bodies = {"google": {"thought_signature": "opaque"}}, []

    async def complete(request):
        bodies.append(await request.json())
        call = {
            "id": "a",
            "type": "function",
            "function": {"name": "route", "arguments": "{}"},
            "extra_content": signed,
        }
        return JSONResponse({"choices": [{"index": 0, "message": {"role": "assistant", "tool_calls": [call]}}]})

    async with serving(Starlette(routes=[Route("/chat/completions", complete, methods=["POST"])])) as url:
        model = Model(ModelAccess("gemini-3-flash", "key", url))
        first = await model.ask(HELLO, 100, tools=TOOLS)
        await model.ask([*HELLO, first, ToolMessage("ok", tool_call_id="a")], 100, tools=TOOLS)
    assert bodies[1]["messages"][1]["tool_calls"][0]["extra_content"] == signed


async def test_calls_with_no_id_or_the_same_one_get_their_own():
    async def complete(request):
        function = {"name": "route", "arguments": "{}"}
        calls = [{"id": id, "type": "function", "function": function} for id in (None, "a", "a", "")]
        return JSONResponse({"choices": [{"index": 0, "message": {"role": "assistant", "tool_calls": calls}}]})

    async with serving(Starlette(routes=[Route("/chat/completions", complete, methods=["POST"])])) as url:
        message = await Model(ModelAccess("local", "key", url)).ask(HELLO, 100, tools=TOOLS)
    ids = [call["id"] for call in message.tool_calls]
    assert ids[1] == "a" and len(set(filter(None, ids))) == 4
