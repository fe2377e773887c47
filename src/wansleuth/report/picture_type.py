"""Measures and wraps text in Source Sans, which comes as a package, so that no system font is needed.

It covers Latin, Greek and Cyrillic. Any other letter shows as a box.
"""

import unicodedata
from dataclasses import dataclass
from functools import cache

from font_source_sans_pro import font_files_ttf
from PIL import ImageFont

from wansleuth.report.markdown import one_line

LINE_HEIGHT = 1.3
_LONGEST_TEXT = 500


@dataclass(frozen=True)
class Face:
    """A size in pixels, and a weight."""

    size: int
    bold: bool = False

    @property
    def font(self) -> ImageFont.FreeTypeFont:
        return _font(self.size, self.bold)

    def width(self, text: str) -> float:
        return self.font.getlength(text)

    def wrap(self, text: str, width: float, most: int) -> list[str]:
        """At most that many lines. A text that needs more loses its middle, because names differ at their ends."""
        text = unicodedata.normalize("NFC", one_line(text))
        if len(text) > _LONGEST_TEXT:
            text = text[: _LONGEST_TEXT // 2] + text[-_LONGEST_TEXT // 2 :]
        lines: list[str] = []
        while text:
            end = self._fitting(text, width)
            if end < len(text) and len(lines) == most - 1:
                return [*lines, "…" + text[1 - self._fitting("…" + text[::-1], width) :].lstrip()]
            if end < len(text):
                end = _break(text, end)
            lines.append(text[:end].rstrip())
            text = text[end:].lstrip()
        return lines

    def _fitting(self, text: str, width: float) -> int:
        for count, char in enumerate(text):
            width -= self.width(char)
            if width < 0:
                return max(count, 1)
        return len(text)


def _break(text: str, end: int) -> int:
    """Between the items of a list if possible, then between words, then between the parts of a name."""
    if (item := max(text.rfind(sign, 0, end + 1) for sign in ("· ", ", "))) > end // 2:
        return item + 1
    if (space := text.rfind(" ", 0, end + 1)) > 0:
        return space
    joint = max(text.rfind(sign, 0, end) for sign in "-_/.:")
    return joint + 1 if joint > end // 3 else end


@cache
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    path = font_files_ttf["SourceSansProSemibold" if bold else "SourceSansPro"]
    # The other layout engine needs a system library, and would set text differently where that is installed.
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
