"""Cuts long Markdown into messages that Webex accepts."""

import re
from collections.abc import Iterator

# Webex's limit is 7439 bytes, but it applies a second one after rendering and encrypting.
PART_BYTES = 6000

# Bounded, so that reopening and closing a fence always leaves room for text.
_FENCE = re.compile(r" {0,3}(`{3,12}|~{3,12})([^`]{0,30})", re.ASCII)
_FENCE_ROOM = 160


def split(markdown: str, limit: int = PART_BYTES) -> list[str]:
    """Parts of at most `limit` UTF-8 bytes, cut between lines if possible. A cut code block is reopened."""
    if len(markdown.encode()) <= limit:
        return [markdown]
    parts: list[str] = []
    lines: list[str] = []
    size = 0
    opening = closing = ""
    for whole_line in markdown.split("\n"):
        for line in _pieces(whole_line, limit - _FENCE_ROOM):
            before = opening, closing
            fence = _FENCE.fullmatch(line.rstrip())
            if fence and not opening:
                opening, closing = fence[0], fence[1]
            elif fence and fence[1].startswith(closing) and not fence[2]:
                opening = closing = ""
            cost = len(line.encode()) + 1
            if size + cost + len(closing) > limit + (not closing):
                parts.append("\n".join([*lines, before[1]]))
                lines = [before[0]] if before[0] else []
                size = sum(len(kept.encode()) + 1 for kept in lines)
            lines.append(line)
            size += cost
    parts.append("\n".join([*lines, closing]))
    return [part.strip("\n") for part in parts if part.strip()]


def _pieces(line: str, limit: int) -> Iterator[str]:
    while len(line.encode()) > limit:
        head = line.encode()[:limit].decode(errors="ignore")
        cut = head.rfind(" ") + 1 or len(head)
        # A code span that is cut in two stops protecting what is inside it.
        if head.count("`", 0, cut) % 2:
            cut = head.rfind("`", 0, cut) or cut
        yield line[:cut]
        line = line[cut:]
    yield line
