"""Cuts a runbook into plain passages that fit a phone screen."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it.token import Token

MAX_CHARACTERS = 600
_MAX_HEADING = 120
_MAX_KEYWORDS = 1000
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(\w[\w-]*:.*?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
_COMMENT = re.compile(r"<!--(.{0,5000}?)-->", re.DOTALL)
# Real tags only: <interface> in a command is a placeholder, and must stay.
_TAG = re.compile(
    r"</?(?:a|b|br|code|details|div|em|h[1-6]|i|img|kbd|li|ol|p|pre|span|strong|summary|table|tbody|td|th|thead|tr|ul)"
    r"(?:\s[^<>]*)?/?>",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


@dataclass(frozen=True, slots=True)
class Passage:
    """`file` is relative to its runbook folder. `team` tells a team's own runbook from a shipped one."""

    file: str
    heading: str
    text: str
    team: bool


@dataclass(frozen=True, slots=True)
class Entry:
    """A passage with its topic: the file's name and keywords, and the headings above its own.

    `jargon` lists, between commas, the expressions that alone show a question to be about this file.
    """

    passage: Passage
    topic: str
    jargon: str
    opens_file: bool

    @property
    def whole(self) -> str:
        return f"{self.topic}\n{self.passage.heading}\n{self.passage.text}"


def cut(file: str, text: str, *, team: bool) -> list[Entry]:
    path = PurePosixPath(file)
    text, jargon, keywords = _without_metadata(unicodedata.normalize("NFC", text))
    about = f"{path.with_suffix('')}\n{jargon}\n{keywords}"
    entries: list[Entry] = []
    for headings, blocks in _sections(text, markdown=path.suffix.lower() not in (".txt", ".text")):
        heading = headings[-1] if headings else path.stem
        topic = "\n".join([about, *headings[: -1 if entries else None]])
        for part in _packed(blocks):
            entries.append(Entry(Passage(file, heading, part, team), topic, jargon, opens_file=not entries))
    return entries


def _without_metadata(text: str) -> tuple[str, str, str]:
    """The text to show, its jargon, and its keywords with any front matter."""
    comments = [comment.strip().partition(":") for comment in _COMMENT.findall(text)]
    jargon, keywords = (
        ",".join(values for label, _, values in comments if label == wanted) for wanted in ("jargon", "keywords")
    )
    if front := _FRONT_MATTER.match(text):
        keywords += "\n" + re.sub(r"(?m)^[\w-]+:", "", front[1])
        text = text[front.end() :]
    return _COMMENT.sub("", text), jargon[:_MAX_KEYWORDS], keywords[:_MAX_KEYWORDS]


def _sections(text: str, *, markdown: bool) -> Iterator[tuple[list[str], list[str]]]:
    """Each run of paragraphs, list items, table rows and commands, with the headings above it."""
    from markdown_it import MarkdownIt  # Slow to load, and most commands read no runbook.

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    if not markdown:
        parser.disable(["inline", "reference"])
    tokens = parser.parse(text)
    headings: dict[str, str] = {}
    blocks: list[str] = []
    marker = ""
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "heading_open":
            yield list(headings.values()), blocks
            blocks = []
        elif token.type == "list_item_open":
            marker = f"{token.info}. " if token.info else "- "
        elif token.type == "tr_open":
            blocks.append("")
        elif token.type in ("fence", "code_block"):
            blocks.append(token.content.strip("\n"))
        elif token.type == "inline" and before:
            words = _plain(token) if markdown else re.sub(r" +\n", "\n", token.content)
            if before.type == "heading_open":
                headings = {tag: title for tag, title in headings.items() if tag < before.tag}
                if words:
                    headings[before.tag] = " ".join(words.split())[:_MAX_HEADING]
                if len(words) > _MAX_HEADING:
                    # A row of dashes under a paragraph makes it a heading, and its text would be lost.
                    blocks.append(words)
            elif before.type in ("th_open", "td_open"):
                blocks[-1] += f" | {words}" if blocks[-1] else words
            else:
                blocks.append(marker + words)
                marker = ""
    yield list(headings.values()), blocks


def _plain(inline: "Token") -> str:
    parts: list[str] = []
    address = ""
    for token in inline.children or []:
        if token.type in ("softbreak", "hardbreak"):
            parts.append(" " if token.type == "softbreak" else "\n")
        elif token.type == "link_open":
            address = str(token.attrs.get("href", ""))
        elif token.type == "link_close":
            if address.startswith(("http://", "https://")) and token.markup != "autolink":
                parts.append(f" ({address})")
        else:
            parts.append(_TAG.sub(" ", token.content) if token.type == "text" else token.content)
    return re.sub(r"[^\S\n]+", " ", "".join(parts)).strip()


def _packed(blocks: list[str]) -> Iterator[str]:
    passage = ""
    for joint, piece in _pieces(blocks):
        if passage and len(passage) + len(joint) + len(piece) > MAX_CHARACTERS:
            yield passage
            passage = ""
        passage += joint + piece if passage else piece
    if passage:
        yield passage


def _pieces(blocks: list[str]) -> Iterator[tuple[str, str]]:
    """The largest units that fit a passage (blocks, else lines, sentences or words), each after its separator."""
    for block in blocks:
        for line in block.splitlines() if len(block) > MAX_CHARACTERS else [block]:
            joint = "\n"
            for sentence in _SENTENCE_END.split(line) if len(line) > MAX_CHARACTERS else [line]:
                long = len(sentence) > MAX_CHARACTERS
                for piece in textwrap.wrap(sentence, MAX_CHARACTERS, break_on_hyphens=False) if long else [sentence]:
                    if piece.strip():
                        yield joint, piece.rstrip()
                        joint = " "
