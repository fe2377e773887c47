"""A reply as an Adaptive Card 1.3.

Text is in TextRuns, because a TextBlock and a FactSet read theirs as Markdown.
"""

import json
import re
from dataclasses import replace
from typing import Any

from wansleuth.report.markdown import cleaned, marked_headline
from wansleuth.report.reply import Button, Line, Reply, Tone

Json = dict[str, Any]

# Webex allows 22,740 bytes for a card and its Markdown fallback together, and the fallback may take 6,000.
_BYTES = 16_500
_BUTTONS = 5
_TITLE_LENGTH = 40
_STYLES: dict[Tone | None, str] = {"fault": "attention", "degraded": "warning", "healthy": "good"}
# Even a TextRun expands {{DATE(...)}} and {{TIME(...)}}.
_MACRO = re.compile(r"\{(?=\{(?:DATE|TIME))")
# A TextRun wraps only at spaces and hyphens, so a longer name than this would run off the side of a phone.
_LONG_NAME = re.compile(r"[^\s-]{32}(?=[^\s-])")
_NO_MARKDOWN = re.compile(r"(?!.*(?://|www\.))[a-z](?:[a-z0-9 ./:|-]|(?<=[a-z0-9])_(?=[a-z0-9]))*", re.IGNORECASE)


def card(reply: Reply) -> Json:
    """The card's content. Too many lines lose their styles; only text that overflows one message is cut."""
    reply = cleaned(reply)
    actions = [_action(button) for button in reply.buttons[:_BUTTONS]]
    content = _card(reply, [block for line in reply.lines for block in _blocks(line)], actions)
    text = "\n".join(f"{line.label}: {line.text}" if line.label else line.text for line in reply.lines)
    length = _BYTES
    while length and len(json.dumps(content)) > _BYTES:
        short = Reply(_cut(reply.headline, length), tone=reply.tone, footer=_cut(reply.footer, length))
        short = replace(short, preface=_cut(reply.preface, length))
        content = _card(short, [_block(_run(_cut(text, length)))] if text else [], actions)
        length = length * 3 // 4
    return content


def _card(reply: Reply, blocks: list[Json], actions: list[Json]) -> Json:
    body = [_block(_run(reply.preface, isSubtle=True))] if reply.preface else []
    if reply.tone:
        headline = _block(_run(marked_headline(reply), weight="Bolder"))
        style = _STYLES.get(reply.tone, "emphasis")
        body.append({"type": "Container", "style": style, "bleed": True, "items": [headline]})
    elif reply.headline:
        body.append(_block(_run(reply.headline, weight="Bolder")))
    body += blocks
    if reply.footer:
        body.append(_block(_run(reply.footer, size="Small", isSubtle=True), separator=True, spacing="Medium"))
    return {
        "$schema": "http://adaptivecards.io/schemas/adaptive-card.json",
        "type": "AdaptiveCard",
        "version": "1.3",
        "body": body,
        **({"actions": actions} if actions else {}),
    }


def _blocks(line: Line) -> list[Json]:
    """The label leads its text, since a column of labels would take a third of a phone's width."""
    label = [_run(f"{line.label}\N{EN SPACE}", weight="Bolder")] if line.label else []
    if not line.code or not line.text:
        return [_block(*label, *([_run(line.text)] if line.text else []))]
    rows = [_command(row) | {"spacing": "None"} for row in line.text.splitlines()]
    return [_block(*label), *rows] if label else [rows[0] | {"spacing": "Default"}, *rows[1:]]


def _command(text: str) -> Json:
    style = {"fontType": "Monospace", "size": "Small"}
    if _LONG_NAME.search(text) and _NO_MARKDOWN.fullmatch(text):
        # A TextBlock wraps anywhere without the invisible spaces that would spoil a copied command.
        return {"type": "TextBlock", "text": text, "wrap": True, **style}
    return _block(_run(text, **style))


def _block(*runs: Json, **style: object) -> Json:
    return {"type": "RichTextBlock", "inlines": list(runs), **style}


def _run(text: str, **style: object) -> Json:
    text = _LONG_NAME.sub("\\g<0>\N{ZERO WIDTH SPACE}", _MACRO.sub("{ ", text))
    return {"type": "TextRun", "text": text, **style}


def _action(button: Button) -> Json:
    data = {"action": button.action, "token": button.token}
    return {"type": "Action.Submit", "title": _cut(button.title, _TITLE_LENGTH), "data": data}


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
