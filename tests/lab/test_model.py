from typing import Literal

import httpx
import openai
import pytest
from langchain_openai import ChatOpenAI
from pydantic import BaseModel

from wansleuth.lab.model import Call, Cut, Failure, Hang, ModelRequest, ScriptedModel
from wansleuth.lab.server import serving


class route(BaseModel):
    next: Literal["Tracer", "Reviewer"]


@pytest.fixture
def model():
    return ScriptedModel(lambda request: "hello")


@pytest.fixture
async def chat(model):
    async with serving(model.app) as url, httpx.AsyncClient(trust_env=False, verify=False) as http:
        yield ChatOpenAI(base_url=f"{url}/v1", api_key="none", model="lab", max_retries=0, http_async_client=http)


async def test_text_comes_back_with_its_usage(model, chat):
    answer = await chat.ainvoke("hi")
    assert answer.content == "hello" and answer.usage_metadata["total_tokens"] == model.tokens > 0
    assert model.requests[0].messages == [{"role": "user", "content": "hi"}]


async def test_a_streamed_answer_is_the_same(chat):
    assert "".join([chunk.content async for chunk in chat.astream("hi")]) == "hello"


@pytest.mark.parametrize("method", ["function_calling", "json_schema"])
async def test_one_script_routes_under_both_kinds_of_structured_output(model, chat, method):
    model.script = lambda request: Call("route", next=request.choices[-1])
    assert await chat.with_structured_output(route, method=method).ainvoke("hi") == route(next="Reviewer")
    assert model.requests[0].agent == "supervisor"


@pytest.mark.parametrize(("tool", "agent"), [("run_trace", "Tracer"), ("open_flow", "Reviewer")])
def test_an_agent_is_known_by_its_tools(tool, agent):
    request = ModelRequest({"tools": [{"type": "function", "function": {"name": tool}}]})
    assert (request.agent, request.tools, request.choices) == (agent, [tool], [])


async def test_a_cut_answer_says_that_it_ran_out(model, chat):
    model.script = lambda request: Cut("The cause i")
    assert (await chat.ainvoke("hi")).response_metadata["finish_reason"] == "length"


@pytest.mark.parametrize(("answer", "status"), [(Failure(429, "insufficient_quota"), 429), (Hang(0), 504)])
async def test_a_failure_reaches_the_client_as_an_api_error(model, chat, answer, status):
    model.script = lambda request: answer
    with pytest.raises(openai.APIStatusError) as caught:
        await chat.ainvoke("hi")
    assert caught.value.status_code == status and model.tokens == 0


async def test_chaos_fails_without_asking_the_script(model, chat):
    asked = []
    model.script = asked.append
    model.chaos(1, hang_seconds=0)
    with pytest.raises(openai.APIStatusError):
        await chat.ainvoke("hi")
    assert asked == [] and len(model.requests) == 1
