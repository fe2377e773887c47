"""Any OpenAI-compatible model, on whichever of the two APIs it needs, and the ways in which one fails."""

import asyncio
import json
import logging
import re
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage

from wansleuth.agents.written_calls import written_calls

log = logging.getLogger(__name__)

DEFAULT_MODEL = "gpt-6-luna"
# Reasoning counts against the limit, and comes before the first word of the answer.
_REASONING_TOKENS = 4000
_REASONS = re.compile(r"(^|/)(o\d|gpt-([5-9]|\d\d+\b(?!-turbo))|gpt-oss)", re.IGNORECASE)
_NEEDS_RESPONSES = re.compile(r"gpt-(5\.([4-9]|\d\d)|[6-9]|[1-2]\d)|gpt-5.*-pro|.*codex", re.IGNORECASE)
_WRONG_ENDPOINT = (400, 404, 405, 422, 501)
_FAILURES_BEFORE_REST = 3
_REST_SECONDS = 60
_LONG_REST_SECONDS = 300
_LIKE_A_KEY = re.compile(r"\b(sk|key|pk|gsk|AIza)[\w*.-]{6,}|[\w*-]{32,}|\S*\*{3,}\S*")


@dataclass(frozen=True)
class ModelAccess:
    """With no `name` it is the default model, and with no `base_url` OpenAI's own server."""

    name: str
    api_key: str = field(repr=False)
    base_url: str = ""
    timeout: float = 20


@dataclass(frozen=True)
class Endpoint:
    name: str
    responses: bool


class ModelFailure(Exception):
    """The text is our own, and `said` the provider's, without secrets. `rejected` puts the fault with the request."""

    def __init__(self, reason: str, said: str = "", *, rejected: bool = False) -> None:
        super().__init__(reason)
        self.said, self.rejected = said, rejected


def endpoints(access: ModelAccess) -> list[Endpoint]:
    """In the order to try them. A name tells little: a deployment may have any, and a gateway only one API."""
    name = access.name or DEFAULT_MODEL
    first = bool(_NEEDS_RESPONSES.match(name)) and bool(access.name or not access.base_url)
    return [Endpoint(name, first), Endpoint(name, not first)]


class Model:
    def __init__(
        self, access: ModelAccess, on_error: Callable[[str], None] | None = None, redact: Callable[[str], str] = str
    ) -> None:
        # Imported here because it takes seconds, which a run without a model need not spend.
        from wansleuth.agents.chat import chat_client

        self.timeout, self._on_error, self._redact = access.timeout, on_error, redact
        self._clients = {
            endpoint: chat_client(endpoint.name, access.api_key, access.base_url, access.timeout, endpoint.responses)
            for endpoint in endpoints(access)
        }
        self._reasons = bool(_REASONS.search(self.endpoint.name))
        self._failures, self._rest_until = 0, 0.0
        self.ignored_choices = 0

    @property
    def endpoint(self) -> Endpoint:
        return next(iter(self._clients))

    @property
    def resting(self) -> bool:
        return time.monotonic() < self._rest_until

    async def ask(self, messages: Sequence[BaseMessage], most_tokens: int, **options: Any) -> AIMessage:
        """`options` are OpenAI's own: `tools`, `tool_choice` or `response_format`. See `was_cut` for a long answer."""
        import openai

        limit = most_tokens + _REASONING_TOKENS if self._reasons else most_tokens
        try:
            async with asyncio.timeout(self.timeout + 1):
                message = await self._first_answer(list(messages), options | {"max_completion_tokens": limit})
        except openai.LengthFinishReasonError:
            message = AIMessage("", response_metadata={"finish_reason": "length"})
        except Exception as error:
            # Compatible servers fail in more ways than the client library has names for.
            raise self._failure(error) from None
        self._failures = 0
        self._reasons |= was_cut(message) and not message.text and not message.invalid_tool_calls
        offered = [tool["function"]["name"] for tool in options.get("tools", ())]
        if not (message.tool_calls or message.invalid_tool_calls) and (calls := written_calls(message.text, offered)):
            message = AIMessage("", tool_calls=calls, usage_metadata=message.usage_metadata)
        return _storable(message)

    async def _first_answer(self, messages: list[BaseMessage], options: dict[str, Any]) -> AIMessage:
        """The first endpoint that takes tools is the only one from then on."""
        errors: list[Exception] = []
        for endpoint, client in list(self._clients.items()):
            try:
                message = await client.ainvoke(messages, **options)
            except Exception as error:
                if getattr(error, "status_code", None) not in _WRONG_ENDPOINT or _overflows(error):
                    raise
                errors.append(error)
                continue
            if "tools" in options:
                self._clients = {endpoint: client}
            return message
        # A server's complaint about the request says more than its lack of the other API.
        raise min(errors, key=lambda error: getattr(error, "status_code", None) not in (400, 422))

    def _failure(self, error: Exception) -> ModelFailure:
        status, out_of_quota = getattr(error, "status_code", None), getattr(error, "code", None) == "insufficient_quota"
        reason = f"HTTP {status}" if status else type(error).__name__
        if out_of_quota or _overflows(error):
            reason = "quota exhausted" if out_of_quota else "context overflow"
        elif "timeout" in type(error).__name__.lower():
            reason = "timeout"
        body = getattr(error, "body", None)
        said = str(body.get("message") or "") if isinstance(body, dict) else ""
        said = " ".join(_LIKE_A_KEY.sub("***", self._redact(said[:2000])).split())[:300]
        hopeless = out_of_quota or status in (401, 402, 403, 404)
        self._failures += 1
        if hopeless or self._failures >= _FAILURES_BEFORE_REST:
            self._rest_until = time.monotonic() + (_LONG_REST_SECONDS if hopeless else _REST_SECONDS)
        rest = "; leaving it alone for a while" if self.resting else ""
        log.warning("The model failed: %s%s%s", reason, f" ({said})" if said else "", rest)
        if self._on_error:
            self._on_error(reason)
        return ModelFailure(reason, said, rejected=status in (400, 422) and not _overflows(error))


def _storable(message: AIMessage) -> AIMessage:
    """Each call needs an id of its own, of the nine characters that Mistral insists on, and integers of 64 bits."""
    seen: set[str | None] = {None, ""}
    for call in (*message.tool_calls, *message.invalid_tool_calls):
        call["id"] = secrets.token_hex(5)[:9] if call["id"] in seen else call["id"]
        seen.add(call["id"])
    for call in message.tool_calls:
        call["args"] = json.loads(json.dumps(call["args"]), parse_int=lambda digits: int(digits[:18]))
    return message


def was_cut(message: AIMessage) -> bool:
    metadata = message.response_metadata
    return metadata.get("finish_reason") == "length" or metadata.get("status") == "incomplete"


def _overflows(error: Exception) -> bool:
    return "overflow" in type(error).__name__.lower()
