"""Any OpenAI-compatible model, and the ways in which one fails."""

import asyncio
import logging
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage

log = logging.getLogger(__name__)

_SHORT_ANSWER = 200
# Reasoning counts against the limit, and comes before the first word of the answer.
_REASONED_ANSWER = 4000
_REASONS = re.compile(r"(^|/)(o\d|gpt-([5-9]|\d\d+\b(?!-turbo))|gpt-oss)", re.IGNORECASE)
_FAILURES_BEFORE_REST = 3
_REST_SECONDS = 60
_LONG_REST_SECONDS = 300


@dataclass(frozen=True)
class ModelAccess:
    name: str
    api_key: str = field(repr=False)
    base_url: str | None = None
    timeout: float = 20


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Answer:
    """Text that was cut off is dropped, and so are calls whose arguments are not JSON."""

    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    input_tokens: int = 0
    output_tokens: int = 0
    cut: bool = False


class ModelFailure(Exception):
    """The text is our own, because a provider's may quote the key. `rejected` means that the request was at fault."""

    def __init__(self, reason: str, *, rejected: bool = False) -> None:
        super().__init__(reason)
        self.rejected = rejected


class Model:
    def __init__(self, access: ModelAccess, on_error: Callable[[str], None] | None = None) -> None:
        # Imported here because it takes seconds, which a run without a model need not spend.
        from langchain_openai import ChatOpenAI
        from pydantic import SecretStr

        self.timeout, self._on_error = access.timeout, on_error
        # No temperature: reasoning models refuse it.
        self._chat = ChatOpenAI(
            model=access.name,
            api_key=SecretStr(access.api_key),
            base_url=access.base_url,
            timeout=access.timeout,
            max_retries=0,
            use_responses_api=False,
            disable_streaming=True,
        )
        self._limit = _REASONED_ANSWER if _REASONS.search(access.name) else _SHORT_ANSWER
        self._failures, self._rest_until = 0, 0.0
        self.ignored_choices = 0

    @property
    def resting(self) -> bool:
        return time.monotonic() < self._rest_until

    async def ask(self, messages: Sequence[BaseMessage], **options: Any) -> Answer:
        """`options` are OpenAI's own: `tools`, `tool_choice` or `response_format`."""
        import openai

        try:
            async with asyncio.timeout(self.timeout + 1):
                message = await self._chat.ainvoke(list(messages), max_completion_tokens=self._limit, **options)
        except openai.LengthFinishReasonError:
            return Answer(output_tokens=self._limit, cut=True)
        except Exception as error:
            # Compatible servers fail in more ways than the client library has names for.
            raise self._failure(error) from None
        self._failures = 0
        answer = _answer(message)
        if answer.cut and not message.text and not message.invalid_tool_calls:
            self._limit = _REASONED_ANSWER
        return answer

    def _failure(self, error: Exception) -> ModelFailure:
        status, code = getattr(error, "status_code", None), getattr(error, "code", None)
        hopeless = code == "insufficient_quota" or status in (401, 402, 403, 404)
        overflow = "overflow" in type(error).__name__.lower()
        reason = (
            "timeout"
            if "timeout" in type(error).__name__.lower()
            else f"HTTP {status}"
            if status
            else type(error).__name__
        )
        reason = "quota exhausted" if code == "insufficient_quota" else "context overflow" if overflow else reason
        self._failures += 1
        if hopeless or self._failures >= _FAILURES_BEFORE_REST:
            self._rest_until = time.monotonic() + (_LONG_REST_SECONDS if hopeless else _REST_SECONDS)
        log.warning("The model failed: %s%s", reason, "; leaving it alone for a while" if self.resting else "")
        if self._on_error:
            self._on_error(reason)
        return ModelFailure(reason, rejected=status in (400, 422) and not overflow)


def _answer(message: AIMessage) -> Answer:
    usage, cut = message.usage_metadata, message.response_metadata.get("finish_reason") == "length"
    calls = tuple(ToolCall(call["name"], call["args"]) for call in message.tool_calls)
    tokens = (usage["input_tokens"], usage["output_tokens"]) if usage else (0, 0)
    return Answer("" if cut else message.text.strip(), calls, *tokens, cut)
