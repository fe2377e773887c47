"""LangChain's OpenAI client, set up so that nothing is stored and a model's own messages go back to it whole."""

from typing import Any

from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatResult
from langchain_openai import ChatOpenAI
from openai import DefaultAsyncHttpxClient
from pydantic import SecretStr

from wansleuth.redaction import Redactor


class _Chat(ChatOpenAI):
    """Gemini refuses a replayed tool call without the `extra_content` that it came with, which ChatOpenAI drops."""

    def _create_chat_result(self, response: Any, generation_info: dict[str, Any] | None = None) -> ChatResult:
        result = super()._create_chat_result(response, generation_info)
        if not isinstance(response, dict) and response.choices:
            calls = response.choices[0].message.tool_calls or ()
            if extras := {call.id: call.extra_content for call in calls if hasattr(call, "extra_content")}:
                result.generations[0].message.additional_kwargs["extra_content"] = extras
        return result

    def _get_request_payload(self, input_: Any, *, stop: list[str] | None = None, **kwargs: Any) -> dict[str, Any]:
        payload = super()._get_request_payload(input_, stop=stop, **kwargs)
        for given, sent in zip(input_, payload.get("messages", ()), strict=False):
            extras = given.additional_kwargs.get("extra_content", {}) if isinstance(given, AIMessage) else {}
            for call in sent.get("tool_calls", ()):
                call |= {"extra_content": extras[call["id"]]} if call["id"] in extras else {}
        return payload


def chat_client(name: str, api_key: str, base_url: str, timeout: float, responses: bool) -> ChatOpenAI:
    """No temperature, which reasoning models refuse. Reasoning that is not stored can be replayed only encrypted."""
    unstored: dict[str, Any] = {"store": False, "include": ["reasoning.encrypted_content"]}

    async def blank_secrets(response: Any) -> None:
        """A refusal may quote the key, and LangChain hands the whole refusal to LangSmith."""
        if response.is_error:
            response._content = redact((await response.aread()).decode(errors="replace")).encode()

    redact = Redactor([api_key])
    return _Chat(
        http_async_client=DefaultAsyncHttpxClient(event_hooks={"response": [blank_secrets]}),
        name="ChatOpenAI",
        model=name,
        api_key=SecretStr(api_key),
        base_url=base_url or "https://api.openai.com/v1",
        timeout=timeout,
        max_retries=0,
        use_responses_api=responses,
        disable_streaming=True,
        **(unstored if responses else {}),
    )
