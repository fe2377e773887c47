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
    footer = next((part.footer for part in parts if part.footer), "")
    paragraphs = [Line(words("label.model"), paragraph) for paragraph in text.splitlines() if paragraph.strip()]
    text_leads = first.tone or not first.headline
    lines = [*paragraphs, *first.lines] if text_leads else list(first.lines)
    for other in others:
        lines += [Line("", marked_headline(other)), *other.lines]
        lines += [Line("", other.footer)] if other.footer and other.footer != footer and not first.buttons else []
    lines += [] if text_leads else paragraphs
    if unanswered:
        lines.append(Line(words("label.unanswered"), "; ".join(unanswered)))
    # An approval's buttons must be there. Else they are those of the first part that has any.
    with_buttons = sorted(
        (part for part in parts if part.buttons), key=lambda part: part.buttons[0].action != "approve"
    )
    buttons = with_buttons[0].buttons if with_buttons else ()
    return replace(first, lines=tuple(lines), footer=footer, buttons=buttons)


def worst_first(parts: Sequence[Reply]) -> list[Reply]:
    """Green must not lead a reply that goes on to tell of trouble."""
    troubled = any(part.tone in ("fault", "degraded") for part in parts)
    return sorted(parts, key=lambda part: _WORST_FIRST.index(part.tone)) if troubled else list(parts)


def without_green(reply: Reply) -> Reply:
    return replace(reply, tone="inconclusive") if reply.tone == "healthy" else reply
