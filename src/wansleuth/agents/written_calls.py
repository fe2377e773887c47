"""Tool calls that a small model wrote as text, and that its server handed on unparsed."""

import json
import re
from collections.abc import Collection

from langchain_core.messages import ToolCall

_BEFORE_A_CALL = re.compile(r"(?:\s|</?think>|</?tool_call>|```(?:json)?|[\[\],])*")


def written_calls(text: str, offered: Collection[str]) -> list[ToolCall]:
    """Only those that the text begins with: a call further on may be a quotation."""
    calls: list[ToolCall] = []
    at = 0
    while before := _BEFORE_A_CALL.match(text, at):
        try:
            written, at = json.JSONDecoder().raw_decode(text, before.end())
        except (ValueError, RecursionError):
            break
        match written:
            case {"name": str(name), "arguments": dict(arguments)} if name in offered:
                call = ToolCall(name=name, args=arguments, id=None, type="tool_call")
                calls += [] if call in calls else [call]
            case _:
                break
    return calls
