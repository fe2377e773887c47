"""An OpenAI-compatible server whose answers come from a Python function."""

import asyncio
import contextlib
import json
import random
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

Json = dict[str, Any]


@dataclass(init=False)
class Call:
    """The model calls a tool."""

    name: str
    arguments: Json

    def __init__(self, name: str, /, **arguments: Any) -> None:
        self.name, self.arguments = name, arguments


@dataclass(frozen=True)
class Cut:
    """The model runs out of tokens in the middle of its text."""

    text: str


@dataclass(frozen=True)
class Failure:
    """The server answers with an error."""

    status: int = 500
    code: str = "server_error"
    message: str = "The server had an error while processing your request."


@dataclass(frozen=True)
class Hang:
    """The server says nothing for that long, and then gives a 504."""

    seconds: float


Answer = Call | list[Call] | str | Cut | Failure | Hang


@dataclass(frozen=True)
class ModelRequest:
    """One request, on either API."""

    body: Json

    @property
    def messages(self) -> list[Json]:
        """The Responses API's items come as they are, but a tool's result has a `role` and `content` there too."""
        items = list(self.body.get("messages") or self.body.get("input") or ())
        return [item | {"role": "tool", "content": item["output"]} if "output" in item else item for item in items]

    @property
    def results(self) -> list[str]:
        """What the tools of this visit have returned so far."""
        return [message["content"] for message in self.messages if message.get("role") == "tool"]

    @property
    def tools(self) -> list[str]:
        return list(self._functions)

    @property
    def choices(self) -> list[str]:
        """The moves offered to the supervisor, whether as a tool or as a response format."""
        response_format = (self.body.get("response_format") or {}).get("json_schema", {})
        response_format = response_format or (self.body.get("text") or {}).get("format", {})
        schema = self._functions.get("route", {}).get("parameters") or response_format.get("schema") or {}
        choice = schema.get("properties", {}).get("next", {})
        if "$ref" in choice:
            choice = schema["$defs"][choice["$ref"].rpartition("/")[2]]
        # Pydantic writes an enum of one as a constant.
        return [choice["const"]] if "const" in choice else list(choice.get("enum", ()))

    @property
    def agent(self) -> str:
        if self.choices:
            return "supervisor"
        if "read_back" in self.tools:
            return "read-back"
        return "Tracer" if "run_trace" in self.tools else "Reviewer"

    @property
    def _functions(self) -> dict[str, Json]:
        functions = (tool.get("function", tool) for tool in self.body.get("tools") or ())
        return {function["name"]: function for function in functions}


class ScriptedModel:
    """Serve `app`, and use its URL with `/v1` added as `OPENAI_BASE_URL`. A token is counted as four characters.

    It has Chat Completions alone, unless it is `responses_only`: then that API refuses tools, as for OpenAI's newer
    models, and the Responses API takes them. Both refuse a conversation whose calls and results do not pair up.
    """

    def __init__(self, script: Callable[[ModelRequest], Answer], *, responses_only: bool = False) -> None:
        self.script, self._responses_only = script, responses_only
        self._call_ids: set[str] = set()
        self.requests: list[ModelRequest] = []
        self.tokens = 0
        paths = ["/v1/chat/completions", *["/v1/responses"] * responses_only]
        self.app = Starlette(routes=[Route(path, self._serve, methods=["POST"]) for path in paths])
        self.chaos(0)

    def chaos(self, rate: float, seed: int = 0, hang_seconds: float = 5) -> None:
        """Fail that share of requests with a 429, a 5xx or a hang, without asking the script."""
        self._chaos_rate, self._dice = rate, random.Random(seed)
        self._mishaps: list[Answer] = [
            Failure(429, "rate_limit_exceeded", "Rate limit reached."),
            Failure(500),
            Failure(503),
            Hang(hang_seconds),
        ]

    async def _serve(self, http: Request) -> Response:
        try:
            request = ModelRequest(dict(await http.json()))
        except (ValueError, TypeError, ClientDisconnect):
            return _error(Failure(400, "invalid_request_error", "The body must be a JSON object."))
        if refusal := self._refusal(request):
            return _error(Failure(400, "invalid_request_error", refusal))
        self.requests.append(request)
        unlucky = self._dice.random() < self._chaos_rate
        answer = self._dice.choice(self._mishaps) if unlucky else self.script(request)
        if isinstance(answer, Hang):
            # Ends early if the caller gives up, so that a hang does not hold up the server's shutdown.
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(http.receive(), answer.seconds)
            answer = Failure(504, "timeout", "The request timed out.")
        if isinstance(answer, Failure):
            return _error(answer)
        message, finish_reason = _message(request, answer)
        self._call_ids.update(call["id"] for call in message.get("tool_calls", ()))
        given = request.body.get("messages") or request.body.get("input")
        read, written = _tokens(given, request.body.get("tools"), request.body.get("response_format")), _tokens(message)
        self.tokens += read + written
        answered = _response if "input" in request.body else _completion
        return answered(request, message, finish_reason, read, written)

    def _refusal(self, request: ModelRequest) -> str | None:
        if self._responses_only and request.tools and "input" not in request.body:
            return "Function tools are not supported for this model in /v1/chat/completions. Use /v1/responses."
        items = request.messages
        called = [call["id"] for item in items for call in item.get("tool_calls", ())]
        called += [item["call_id"] for item in items if item.get("type") == "function_call"]
        answered = [item.get("tool_call_id") or item.get("call_id") for item in items if item.get("role") == "tool"]
        if sorted(called) != sorted(map(str, answered)) or not self._call_ids.issuperset(called):
            return "Each tool call must be one that the model made, and must have exactly one result."
        reasoned = sum(item.get("type") == "reasoning" and "encrypted_content" in item for item in items)
        return (
            "A function_call came without its reasoning item."
            if called and "input" in request.body and not reasoned
            else None
        )


def _response(request: ModelRequest, message: Json, finish_reason: str, read: int, written: int) -> Response:
    encrypted = "reasoning.encrypted_content" in request.body.get("include", ())
    output: list[Json] = [
        {
            "type": "reasoning",
            "id": f"rs_{uuid.uuid4().hex}",
            "summary": [],
            **({"encrypted_content": "opaque"} if encrypted else {}),
        }
    ]
    for call in message.get("tool_calls", ()):
        output.append(
            {"type": "function_call", "id": f"fc_{uuid.uuid4().hex}", "call_id": call["id"], **call["function"]}
        )
    if message["content"] is not None:
        text = {"type": "output_text", "text": message["content"], "annotations": []}
        output.append({"type": "message", "id": f"msg_{uuid.uuid4().hex}", "role": "assistant", "content": [text]})
    return JSONResponse(
        {
            "id": f"resp_{uuid.uuid4().hex}",
            "object": "response",
            "created_at": int(time.time()),
            "model": request.body.get("model"),
            "status": "incomplete" if finish_reason == "length" else "completed",
            "output": output,
            "usage": {"input_tokens": read, "output_tokens": written, "total_tokens": read + written},
        }
    )


def _completion(request: ModelRequest, message: Json, finish_reason: str, read: int, written: int) -> Response:
    streamed = bool(request.body.get("stream"))
    completion = {
        "id": f"chatcmpl-{uuid.uuid4().hex}",
        "object": "chat.completion.chunk" if streamed else "chat.completion",
        "created": int(time.time()),
        "model": request.body.get("model"),
        "choices": [{"index": 0, "delta" if streamed else "message": message, "finish_reason": finish_reason}],
        "usage": {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written},
    }
    if streamed:
        return Response(f"data: {json.dumps(completion)}\n\ndata: [DONE]\n\n", media_type="text/event-stream")
    return Response(json.dumps(completion), media_type="application/json")


def _message(request: ModelRequest, answer: Call | list[Call] | Cut | str) -> tuple[Json, str]:
    if isinstance(answer, str):
        return {"role": "assistant", "content": answer}, "stop"
    if isinstance(answer, Cut):
        return {"role": "assistant", "content": answer.text}, "length"
    calls = answer if isinstance(answer, list) else [answer]
    if request.choices and not request.tools:
        # So that one script serves both ways of asking for structured output.
        return {"role": "assistant", "content": json.dumps(calls[0].arguments)}, "stop"
    functions = ({"name": call.name, "arguments": json.dumps(call.arguments)} for call in calls)
    made = [
        {"index": at, "id": f"call_{uuid.uuid4().hex[:24]}", "type": "function", "function": function}
        for at, function in enumerate(functions)
    ]
    return {"role": "assistant", "content": None, "tool_calls": made}, "tool_calls"


def _tokens(*parts: object) -> int:
    return sum(len(json.dumps(part, ensure_ascii=False)) for part in parts if part) // 4


def _error(failure: Failure) -> Response:
    error = {"message": failure.message, "type": failure.code, "param": None, "code": failure.code}
    return JSONResponse({"error": error}, failure.status)
