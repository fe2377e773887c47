"""A reply as Webex Markdown or as plain text, and the cleaning that every renderer starts with."""

import re
import unicodedata
from dataclasses import replace

from wansleuth.report.reply import MARKS, Line, Reply

# Controls, invisible formatting such as a right-to-left override, and halves of surrogate pairs.
_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs"})
_PING = re.compile(r"<(?=\s*(?:@|/?spark-mention))", re.IGNORECASE)
# Webex does not document backslash escapes, and they would alter names such as _VPN10_POLICY. So a word that Markdown
# could act on goes into a code span, whole.
_ACTIVE = re.compile(
    r"""
      [*\\@] | ~~ | <[^0-9=-] | &[#\w]+;
    | (?<!\w)_ | _(?!\w)            # an underscore inside a word is inert
    | :// | www\. | \.[a-z]{2,}/    # Webex makes links of bare addresses
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_BLOCK_START = re.compile(r"[-+=#>|:\[]|\d+[.)](?: |$)")
_ZERO_WIDTH_SPACE = "\u200b"
# A span must fit in one message, at four bytes a character: one that is cut in two protects nothing.
_SPAN_LENGTH = 1000
_WIDEST_ALIGNED_LABEL = 16


def markdown(reply: Reply) -> str:
    """The reply in the Markdown that Webex documents. Buttons are left out."""
    reply = cleaned(reply)
    headline = f"{MARKS[reply.tone]} {_styled(reply.headline, '**')}" if reply.tone else _unlabelled(reply.headline)
    lines = "  \n".join(map(_line, reply.lines))
    paragraphs = (_unlabelled(reply.preface), headline.rstrip(), lines, _styled(reply.footer, "*"))
    return "\n\n".join(filter(None, paragraphs))


def plain(reply: Reply) -> str:
    """The reply for a place that interprets nothing, with its labels in a column. Buttons are left out."""
    reply = cleaned(reply)
    width = label_width(reply)
    rows = [reply.preface, marked_headline(reply)]
    for line in reply.lines:
        lead = f"{line.label:<{width}}  " if line.label else ""
        rows.append((lead + line.text.replace("\n", "\n" + (" " * len(lead) or "  "))).rstrip())
    return "\n".join(filter(None, [*rows, reply.footer]))


def marked_headline(reply: Reply) -> str:
    return f"{MARKS[reply.tone]} {reply.headline}".rstrip() if reply.tone else reply.headline


def label_width(reply: Reply) -> int:
    """The width of the column of labels. An unusually long label overhangs it."""
    return max((len(line.label) for line in reply.lines if len(line.label) <= _WIDEST_ALIGNED_LABEL), default=0)


def cleaned(reply: Reply) -> Reply:
    """The reply without empty lines, and with every text on one line. Only code keeps its line breaks."""
    lines = (
        Line(one_line(line.label), _code(line.text) if line.code else one_line(line.text), line.code)
        for line in reply.lines
    )
    return replace(
        reply,
        headline=one_line(reply.headline),
        lines=tuple(line for line in lines if line.label or line.text),
        footer=one_line(reply.footer),
        preface=one_line(reply.preface),
        buttons=tuple(replace(button, title=one_line(button.title)) for button in reply.buttons),
    )


def one_line(text: str) -> str:
    """Printable text with single spaces, and neither a mention nor a labelled link."""
    return " ".join(_printable(text).split()).replace("](", "] (")


def _code(text: str) -> str:
    return "\n".join(filter(None, (_printable(row).rstrip() for row in text.splitlines())))


def _printable(text: str) -> str:
    spaced = re.sub(r"\s", " ", text)
    return _PING.sub("‹", "".join(char for char in spaced if unicodedata.category(char) not in _UNPRINTABLE))


def _line(line: Line) -> str:
    label = _styled(line.label, "**")
    if line.code:
        rows = [_spans(row) for row in line.text.splitlines()]
        return ("  \n" if len(rows) > 1 else " ").join(filter(None, [label, *rows]))
    return f"{label} {_inline(line.text)}".rstrip() if label else _unlabelled(line.text)


def _unlabelled(text: str) -> str:
    """Text at the start of a line, where it could begin a list, a heading, a quotation or a link's definition."""
    text = _inline(text)
    return _ZERO_WIDTH_SPACE + text if _BLOCK_START.match(text) else text


def _styled(text: str, style: str) -> str:
    return f"{style}{_inline(text)}{style}" if text else ""


def _inline(text: str) -> str:
    return " ".join(map(_word, text.replace("`", "'").split()))


def _word(word: str) -> str:
    if not _ACTIVE.search(word):
        return word
    bare = word.rstrip(",.:")
    return _spans(bare) + word[len(bare) :]


def _spans(text: str) -> str:
    text = text.replace("`", "'")
    return " ".join(f"`{text[start : start + _SPAN_LENGTH]}`" for start in range(0, len(text), _SPAN_LENGTH))
