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


Answer = Call | str | Cut | Failure | Hang


@dataclass(frozen=True)
class ModelRequest:
    """One request for a chat completion."""

    body: Json

    @property
    def messages(self) -> list[Json]:
        return list(self.body.get("messages") or ())

    @property
    def tools(self) -> list[str]:
        return list(self._functions)

    @property
    def choices(self) -> list[str]:
        """The moves offered to the supervisor, whether as a tool or as a response format."""
        response_format = (self.body.get("response_format") or {}).get("json_schema", {})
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
        return "Tracer" if "run_trace" in self.tools else "Reviewer"

    @property
    def _functions(self) -> dict[str, Json]:
        return {tool["function"]["name"]: tool["function"] for tool in self.body.get("tools") or ()}


class ScriptedModel:
    """Serve `app`, and use its URL with `/v1` added as `OPENAI_BASE_URL`. A token is counted as four characters."""

    def __init__(self, script: Callable[[ModelRequest], Answer]) -> None:
        self.script = script
        self.requests: list[ModelRequest] = []
        self.tokens = 0
        self.app = Starlette(routes=[Route("/v1/chat/completions", self._serve, methods=["POST"])])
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
        return self._completion(request, answer)

    def _completion(self, request: ModelRequest, answer: Call | Cut | str) -> Response:
        message, finish_reason = _message(request, answer)
        read = _tokens(request.messages, request.body.get("tools"), request.body.get("response_format"))
        written = _tokens(message)
        self.tokens += read + written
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


def _message(request: ModelRequest, answer: Call | Cut | str) -> tuple[Json, str]:
    if isinstance(answer, str):
        return {"role": "assistant", "content": answer}, "stop"
    if isinstance(answer, Cut):
        return {"role": "assistant", "content": answer.text}, "length"
    arguments = json.dumps(answer.arguments)
    if request.body.get("response_format") and not request.tools:
        # So that one script serves both ways of asking for structured output.
        return {"role": "assistant", "content": arguments}, "stop"
    function = {"name": answer.name, "arguments": arguments}
    call = {"index": 0, "id": f"call_{uuid.uuid4().hex[:24]}", "type": "function", "function": function}
    return {"role": "assistant", "content": None, "tool_calls": [call]}, "tool_calls"


def _tokens(*parts: object) -> int:
    return sum(len(json.dumps(part, ensure_ascii=False)) for part in parts if part) // 4


def _error(failure: Failure) -> Response:
    error = {"message": failure.message, "type": failure.code, "param": None, "code": failure.code}
    return JSONResponse({"error": error}, failure.status)
