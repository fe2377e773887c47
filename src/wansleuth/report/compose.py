"""One reply from all that a turn found, with the model's text and what was left unanswered."""

from collections.abc import Sequence
from dataclasses import replace

from wansleuth.report.markdown import marked_headline
from wansleuth.report.reply import Line, Reply, Tone
from wansleuth.report.wording import Words

_WORST_FIRST: tuple[Tone | None, ...] = ("fault", "degraded", "inconclusive", None, "healthy")


def compose(parts: Sequence[Reply], words: Words, text: str = "", unanswered: Sequence[str] = ()) -> Reply:
    """The first part leads, and its verdict stands before the model's `text`."""
    first, *others = parts or [Reply("")]
    paragraphs = [Line(words("label.model"), paragraph) for paragraph in text.splitlines() if paragraph.strip()]
    lines = [*paragraphs, *first.lines] if first.tone else list(first.lines)
    for other in others:
        lines += [Line("", marked_headline(other)), *other.lines]
    lines += [] if first.tone else paragraphs
    if unanswered:
        lines.append(Line(words("label.unanswered"), "; ".join(unanswered)))
    footer = " · ".join(dict.fromkeys(part.footer for part in parts if part.footer))
    buttons = next(
        (part.buttons for part in parts if any(one.action == "approve" for one in part.buttons)), first.buttons
    )
    return replace(first, lines=tuple(lines), footer=footer, buttons=buttons)


def worst_first(parts: Sequence[Reply]) -> list[Reply]:
    """Green must not lead a reply that goes on to tell of trouble."""
    troubled = any(part.tone in ("fault", "degraded") for part in parts)
    return sorted(parts, key=lambda part: _WORST_FIRST.index(part.tone)) if troubled else list(parts)


def without_green(reply: Reply) -> Reply:
    return replace(reply, tone="inconclusive") if reply.tone == "healthy" else reply
