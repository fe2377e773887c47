"""Sets text in the font that is built into Pillow.

That font needs no file, but it has one weight and little beyond ASCII. So accents and arrows are drawn here.
"""

import math
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from wansleuth.report.markdown import one_line

Stroke = tuple[tuple[float, float], ...]

LINE_HEIGHT = 1.3
_BASELINE = 1.0
_X_HEIGHT, _CAP_HEIGHT = 0.53, 0.72
_PEN = 0.07
_LONGEST_TEXT = 500
_BEYOND_ASCII = "©«°±·»‘’“”…‹›"
_STAND_INS = str.maketrans(
    {"ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "đ": "d", "Đ": "D"}
    | {"ı": "i", "–": "-", "—": "-", "−": "-", "µ": "u", "×": "x", "✖": "x", "≥": ">=", "≤": "<=", "≈": "~", "•": "·"}
)
# In ems, from the middle of the letter's top, with y upward.
_ACCENTS: dict[str, tuple[Stroke, ...]] = {
    "\u0300": (((0.04, 0.1), (-0.08, 0.23)),),
    "\u0301": (((-0.03, 0.1), (0.1, 0.23)),),
    "\u0302": (((-0.12, 0.1), (0, 0.22), (0.12, 0.1)),),
    "\u0303": (((-0.16, 0.12), (-0.08, 0.19), (0.07, 0.12), (0.16, 0.19)),),
    "\u0307": (((0, 0.12), (0, 0.17)),),
    "\u0308": (((-0.11, 0.12), (-0.11, 0.17)), ((0.11, 0.12), (0.11, 0.17))),
    "\u030a": (((0, 0.08), (-0.08, 0.16), (0, 0.24), (0.08, 0.16), (0, 0.08)),),
    "\u030c": (((-0.12, 0.22), (0, 0.1), (0.12, 0.22)),),
}
# In ems, from the middle of the character's baseline.
_CEDILLA = "\u0327"
_HOOK: Stroke = ((0.02, 0), (0, -0.08), (0.08, -0.14), (-0.06, -0.2))
_SHAFT: Stroke = ((-0.36, 0.33), (0.36, 0.33))
_RIGHT: Stroke = ((0.16, 0.53), (0.36, 0.33), (0.16, 0.13))
_LEFT: Stroke = ((-0.16, 0.53), (-0.36, 0.33), (-0.16, 0.13))
_ARROWS = {"→": (_SHAFT, _RIGHT), "←": (_SHAFT, _LEFT), "↔": (_SHAFT, _LEFT, _RIGHT)}
_INVERTED = {"¿": "?", "¡": "!"}


@dataclass(frozen=True)
class Face:
    """A size in pixels, and a weight."""

    size: int
    bold: bool = False

    def wrap(self, text: str, width: float, most: int) -> list[str]:
        """At most that many lines. A text that needs more loses its middle, because names differ at their ends."""
        text = "".join(map(_drawable, unicodedata.normalize("NFC", one_line(text)).translate(_STAND_INS)))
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

    def mask(self, line: str) -> Image.Image:
        """The shape of a line that came from `wrap`."""
        width = sum(map(self._advance, line))
        mask = Image.new("L", (math.ceil(width) + self.size // 2, math.ceil(self.size * LINE_HEIGHT)))
        left = self.size * _PEN
        for char in line:
            self._draw(mask, char, left)
            left += self._advance(char)
        return mask

    @property
    def _thickening(self) -> float:
        return self.size * 0.024 if self.bold else 0

    def _advance(self, char: str) -> float:
        return _width(self.size, "M" if char in _ARROWS else _letter(char)) + self._thickening

    def _fitting(self, text: str, width: float) -> int:
        for count, char in enumerate(text):
            width -= self._advance(char)
            if width < 0:
                return max(count, 1)
        return len(text)

    def _draw(self, mask: Image.Image, char: str, left: float) -> None:
        draw = ImageDraw.Draw(mask)
        baseline, right = self.size * _BASELINE, left + self._advance(char)
        if char not in _ARROWS:
            draw.text((left, baseline), _letter(char), 255, _font(self.size), "ls", stroke_width=self._thickening)
        if char in _INVERTED:
            box = (round(left), round(self.size * 0.2), round(right), round(self.size * 1.25))
            mask.paste(mask.crop(box).rotate(180), box)
        elif char != "i" and _letter(char) == "i":
            # The accent takes the place of the dot.
            draw.rectangle((left, 0, right, baseline - self.size * (_X_HEIGHT + 0.03)), 0)
        for stroke in _strokes(char):
            points = [((left + right) / 2 + x * self.size, baseline - y * self.size) for x, y in stroke]
            draw.line(points, 255, round(self.size * _PEN + 2 * self._thickening), "curve")


def _strokes(char: str) -> Iterator[Stroke]:
    letter, *marks = list(unicodedata.normalize("NFD", char))
    top = _X_HEIGHT if letter in "acegimnoprsuvwxyz" else _CAP_HEIGHT
    yield from _ARROWS.get(char, ())
    for mark in marks:
        if mark == _CEDILLA:
            yield _HOOK
        for stroke in _ACCENTS.get(mark, ()):
            yield tuple((x, top + y) for x, y in stroke)


def _letter(char: str) -> str:
    return _INVERTED.get(char) or unicodedata.normalize("NFD", char)[0]


def _drawable(char: str) -> str:
    plain = _letter(char)
    known = char.isascii() or char in _ARROWS or char in _INVERTED or char in _BEYOND_ASCII
    return char if known or (plain.isascii() and plain.isalpha()) else "?"


def _break(text: str, end: int) -> int:
    """Between the items of a list if possible, then between words, then between the parts of a name."""
    if (item := max(text.rfind(sign, 0, end + 1) for sign in ("· ", ", "))) > end // 2:
        return item + 1
    if (space := text.rfind(" ", 0, end + 1)) > 0:
        return space
    joint = max(text.rfind(sign, 0, end) for sign in "-_/.:")
    return joint + 1 if joint > end // 3 else end


@cache
def _width(size: int, letter: str) -> float:
    return _font(size).getlength(letter)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
