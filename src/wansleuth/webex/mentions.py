"""Mentions: taking the bot's out of what people write, and keeping all of them out of what the bot writes."""

import re
from collections.abc import Mapping
from html.parser import HTMLParser
from typing import Any

from wansleuth.webex.ids import is_same

_PING = re.compile(r"<(?=\s*(?:@|/?spark-mention))", re.IGNORECASE)
_MARKDOWN_MENTION = re.compile(r"<@person(?:Id|Email):([^|<>]+)(?:\|[^<>]*)?>")
_BLOCKS = frozenset({"p", "div", "li", "pre", "blockquote", "ul", "ol", "tr", "h1", "h2", "h3", "h4", "h5", "h6"})
# Stands where the bot's mention stood, until the spaces and punctuation around it have been tidied.
_GAP = "\0"


def defuse(text: str) -> str:
    """Make mention syntax inert, in code too, since fences are not known to protect it."""
    return _PING.sub("‹", text)


def read_text(message: Mapping[str, Any], bot_id: str, bot_name: str, bot_emails: tuple[str, ...]) -> tuple[str, bool]:
    """A message's text without the bot's mention, and whether the message may be meant for the bot."""
    direct = message.get("roomType") == "direct"
    html = _Html(bot_id)
    # Python's parser raises on a marked section that it does not know.
    html.feed((message.get("html") or "").replace("<![", "&lt;!["))
    html.close()

    def mark(mention: re.Match[str]) -> str:
        ours = is_same(mention[1], bot_id) or mention[1].lower() in map(str.lower, bot_emails)
        return _GAP if ours else mention[0]

    text = html.text if html.mentions_bot else message.get("text") or message.get("markdown") or html.text
    text = _MARKDOWN_MENTION.sub(mark, text)
    people = message.get("mentionedPeople")
    named = _GAP in text or any(person == "me" or is_same(person, bot_id) for person in people or ())
    lists_mentions = people is not None or bool(message.get("mentionedGroups")) or html.mentions_others
    addressed = direct or named or not lists_mentions
    if _GAP not in text and addressed:
        text = _mark_leading_name(text, bot_name, needs_at_sign=direct and not named)
    return _close_gaps(text), addressed


def _mark_leading_name(text: str, name: str, *, needs_at_sign: bool) -> str:
    """Only at the start: a bot called "Net Ops" must not damage a question about "Net Ops VLAN"."""
    if not name.strip():
        return text
    labels = f"{re.escape(name.strip())}|{re.escape(name.split()[0])}"
    at_sign = "@" if needs_at_sign else "@?"
    return re.sub(rf"\A\s*{at_sign}(?:{labels})(?![\w-])", _GAP, text, flags=re.IGNORECASE)


def _close_gaps(text: str) -> str:
    first, *rest = text.replace("\r\n", "\n").replace("\xa0", " ").split(_GAP)
    for piece in rest:
        first = first.rstrip(" ")
        if not first or first.endswith("\n"):
            first += piece.lstrip(" ,:;")
        else:
            piece = piece.lstrip(" ")
            first += piece if piece[:1] in ",.:;?!\n" else f" {piece}"
    return first.strip()


class _Html(HTMLParser):
    """In `text` a mention is only a name. Only `html` says whose it is, and where it stands."""

    def __init__(self, bot_id: str) -> None:
        super().__init__()
        self.text = ""
        self.mentions_bot = False
        self.mentions_others = False
        self._bot_id = bot_id
        self._in_bot_mention = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "spark-mention":
            if is_same(dict(attrs).get("data-object-id") or "", self._bot_id):
                self.mentions_bot = self._in_bot_mention = True
                self.text += _GAP
            else:
                self.mentions_others = True
        elif tag == "br":
            self.text += "\n"
        elif tag in _BLOCKS:
            self._end_line()

    def handle_endtag(self, tag: str) -> None:
        if tag == "spark-mention":
            self._in_bot_mention = False
        elif tag in _BLOCKS:
            self._end_line()
        elif tag in ("td", "th"):
            self.text += " "

    def handle_data(self, data: str) -> None:
        if not self._in_bot_mention:
            self.text += data

    def _end_line(self) -> None:
        if not self.text.endswith("\n"):
            self.text += "\n"
