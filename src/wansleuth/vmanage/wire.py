"""Coercion of the Manager's JSON values. One field may come as a string or a number, or not at all."""

import html
import json
import math
from functools import lru_cache
from typing import Any

from pydantic_core import from_json

Json = dict[str, Any]

_NOT_MEASURED = 2147483647
_BLANK = frozenset({"", "n/a", "na", "no data", "none", "null", "-", "--", "unknown", "<unknown>"})
_NO_TUNNEL = frozenset({"invalid", "service-lan", "undetermined"})
_LONGEST_TEXT = 300


def loads(content: bytes) -> Any:
    """Raises ValueError. The first parser is twice as fast and as small; the second takes any encoding."""
    try:
        return from_json(content)
    except ValueError:
        pass
    try:
        text = content.decode(json.detect_encoding(content), "surrogatepass")
    except UnicodeDecodeError:
        text = content.decode("latin-1")
    try:
        # People copy a reply out of a ticket together with its Markdown fence.
        return json.loads(text.strip().removeprefix("```json").removeprefix("```").removesuffix("```"), strict=False)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def decoded(value: Any) -> Any:
    """Some lists and objects arrive as JSON inside a string."""
    if isinstance(value, str) and value.lstrip()[:1] in ("[", "{"):
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            pass
    return value


def record(value: Any) -> Json:
    value = decoded(value)
    return value if isinstance(value, dict) else {}


def items(value: Any) -> list[Any]:
    value = decoded(value)
    return value if isinstance(value, list) else []


def records(value: Any) -> list[Json]:
    return [item for item in items(value) if isinstance(item, dict)]


def listed(reply: Any) -> list[Any] | None:
    """A reply's rows, whether bare or under `data`. None when it has no list at all."""
    found = reply.get("data") if isinstance(reply, dict) else reply
    return found if isinstance(found, list) else None


def rows(reply: Any) -> list[Json]:
    return records(listed(reply))


def count(reply: Any) -> int:
    return len(listed(reply) or ())


def text(value: Any) -> str:
    """One printable line of bounded length; empty for the Manager's many words for nothing."""
    if type(value) is str:
        return _line(value[: _LONGEST_TEXT * 4])
    return _line(str(value)[: _LONGEST_TEXT * 4]) if type(value) in (int, float) else ""


# Thousands of flows repeat the same few names and figures.
@lru_cache(maxsize=4096)
def _line(line: str) -> str:
    line = html.unescape(line)
    if not line.isprintable():
        line = " ".join("".join(char if char.isprintable() else " " for char in line).split())
    line = line.strip()[:_LONGEST_TEXT]
    return "" if line.lower() in _BLANK else line


def _float(value: Any) -> float | None:
    return _figure(value) if type(value) in (int, float) or (type(value) is str and len(value) < 40) else None


@lru_cache(maxsize=4096)
def _figure(value: str | float) -> float | None:
    try:
        # The UI's "< 1" and "2.5%" are tolerated.
        parsed = float(value.strip("<% ") if isinstance(value, str) else value)
    except (ValueError, OverflowError):
        return None
    return parsed if math.isfinite(parsed) and parsed >= 0 else None


def number(value: Any) -> float | None:
    parsed = _float(value)
    return None if parsed is None or int(parsed) == _NOT_MEASURED else parsed


def integer(value: Any) -> int | None:
    parsed = number(value)
    return None if parsed is None else int(parsed)


def legible(value: Any) -> bool:
    """Whether the value is a number, or one of the Manager's ways to say "not measured"."""
    return _float(value) is not None or (isinstance(value, str) and value.strip().lower() in _BLANK)


def flag(value: Any) -> bool | None:
    """None when the value is neither true nor false."""
    if isinstance(value, bool):
        return value
    return {"true": True, "1": True, "false": False, "0": False}.get(text(value).lower())


def color(value: Any) -> str | None:
    """`BIZ_INTERNET` and `biz-internet` are one color."""
    return _color(text(value))


@lru_cache(maxsize=256)
def _color(word: str) -> str | None:
    name = word.lower().replace("_", "-").replace(" ", "-")
    return name if name and name not in _NO_TUNNEL else None


def identifier(value: Any) -> str:
    """A site or VPN id."""
    parsed = _float(value)
    return text(value) if parsed is None else str(int(parsed))


def complaint(reply: Any) -> str:
    """The text of an error body, of which any key may be absent."""
    error = record(reply).get("error")
    parts = [record(error).get("message"), record(error).get("details"), error, record(reply).get("message")]
    return ": ".join(dict.fromkeys(filter(None, map(text, parts))))
