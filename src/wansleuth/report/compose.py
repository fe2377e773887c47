"""One reply from all that a turn found, with the model's text and what was left unanswered."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from wansleuth.report.markdown import marked_headline
from wansleuth.report.reply import Button, Line, Reply, Tone
from wansleuth.report.wording import Words

_WORST_FIRST: tuple[Tone | None, ...] = ("fault", "degraded", "inconclusive", None, "healthy")


@dataclass
class Parts:
    """`verdicts` are of traces. Of the `folded` facts only the headlines are given. `remark` goes into the footer.

    In a reply that is `to_send_on`, so does all else that is meant for the asker.
    """

    verdicts: list[Reply] = field(default_factory=list)
    shown: list[Reply] = field(default_factory=list)
    folded: list[Reply] = field(default_factory=list)
    text: str = ""
    unanswered: Sequence[str] = ()
    notes: Sequence[str] = ()
    remark: str = ""
    read_as: Sequence[str] = ()
    suggestions: Sequence[str] = ()
    to_send_on: bool = False


def compose(parts: Parts, words: Words) -> Reply:
    """Code's verdict on a trace stands before the model's text, and that before any other fact."""
    every = [*parts.verdicts, *parts.shown]
    text_leads = parts.text and not parts.verdicts
    first, *others = [Reply(""), *every] if text_leads or not every else every
    footers = [part.footer for part in every if part.footer]
    paragraphs = filter(str.strip, parts.text.splitlines())
    lines = [Line("" if at else words("label.model"), paragraph) for at, paragraph in enumerate(paragraphs)]
    lines += first.lines
    for other in others:
        lines += [Line("", marked_headline(other)), *other.lines]
        if other.footer not in ("", *footers[:1]):
            lines.append(Line("", other.footer))
    asides = _for_the_asker(parts, words)
    footer = [*footers[:1], *(f"{line.label}: {line.text}" for line in asides if parts.to_send_on), parts.remark]
    lines += [] if parts.to_send_on else asides
    lines += [Line(str(number), command, code=True) for number, command in enumerate(parts.suggestions, 1)]
    return replace(
        first,
        preface=words("read_as", command="; ".join(parts.read_as)) if parts.read_as else "",
        lines=tuple(lines),
        footer=" · ".join(filter(None, footer)),
        buttons=_buttons(every, parts.suggestions),
    )


def is_trouble(part: Reply) -> bool:
    return part.tone in ("fault", "degraded")


def worst_first(parts: Sequence[Reply]) -> list[Reply]:
    """Green must not lead a reply that goes on to tell of trouble, or of what could not be seen."""
    if any(is_trouble(part) or part.tone == "inconclusive" for part in parts):
        return sorted(parts, key=lambda part: _WORST_FIRST.index(part.tone))
    return list(parts)


def without_green(reply: Reply) -> Reply:
    return replace(reply, tone="inconclusive") if reply.tone == "healthy" else reply


def _for_the_asker(parts: Parts, words: Words) -> list[Line]:
    lines = [
        Line(words("label.also_read"), " ".join(map(_by_itself, parts.folded))),
        Line(words("label.unanswered"), "; ".join(parts.unanswered)),
        *(Line(words("label.note"), note) for note in parts.notes),
        Line(words("label.did_you_mean"), words("pick") if parts.suggestions else ""),
    ]
    return [line for line in lines if line.text]


def _by_itself(part: Reply) -> str:
    """A headline may lead into rows, which are left out."""
    text = marked_headline(part)
    return f"{text[:-1]}." if text.endswith(":") else text


def _buttons(parts: list[Reply], suggestions: Sequence[str]) -> tuple[Button, ...]:
    """An approval's buttons must be there. Else they are the suggestions, then those of the first part with any."""
    sets = [part.buttons for part in parts if part.buttons]
    if approval := next((buttons for buttons in sets if buttons[0].action == "approve"), None):
        return approval
    offered = (Button(f"{number}. {command}", "command", command) for number, command in enumerate(suggestions, 1))
    return (*offered, *next(iter(sets), ()))
