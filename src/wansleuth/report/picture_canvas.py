"""A drawing surface as wide as a phone, measured in points, whose height follows what is drawn on it."""

import io
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from wansleuth.report.picture_type import LINE_HEIGHT, Face

Point = tuple[float, float]

WIDTH, MARGIN = 360, 10
INK, QUIET = "#17202b", "#525d6b"
# Pillow does not smooth shapes, so they are drawn at twice the final size.
_SCALE = 4
_REDUCTION = 2


@dataclass(frozen=True)
class Paragraph:
    """Text that has been wrapped, so that its height is known before it is placed."""

    lines: tuple[str, ...]
    face: Face
    colour: str

    @property
    def width(self) -> float:
        return max(map(self.face.width, self.lines), default=0) / _SCALE

    @property
    def height(self) -> float:
        return len(self.lines) * self.face.size * LINE_HEIGHT / _SCALE


def paragraph(text: str, width: float, size: float, colour: str, *, bold: bool = False, most: int = 4) -> Paragraph:
    face = Face(round(size * _SCALE), bold)
    return Paragraph(tuple(face.wrap(text, width * _SCALE, most)), face, colour)


class Canvas:
    """Keeps each mark until `png`, when the height is known."""

    def __init__(self) -> None:
        self._marks: list[Callable[[ImageDraw.ImageDraw], None]] = []

    def box(
        self, start: Point, end: Point, fill: str, edge: str | None = None, pen: float = 1, radius: int = 0
    ) -> None:
        corners = _scaled([start, end])
        self._marks.append(lambda draw: draw.rounded_rectangle(corners, radius * _SCALE, fill, edge, _pixels(pen)))

    def disc(self, centre: Point, radius: float, fill: str) -> None:
        self._marks.append(lambda draw: draw.circle(_scaled([centre])[0], radius * _SCALE, fill))

    def line(self, points: Sequence[Point], colour: str, pen: float) -> None:
        self._marks.append(lambda draw: draw.line(_scaled(points), colour, _pixels(pen), "curve"))

    def polygon(self, points: Sequence[Point], fill: str) -> None:
        self._marks.append(lambda draw: draw.polygon(_scaled(points), fill))

    def write(self, x: float, y: float, *paragraphs: Paragraph) -> float:
        """Put the paragraphs one below another, and return where they end."""
        for text in paragraphs:
            for number, line in enumerate(text.lines):
                self._write_line((x, y + number * text.height / len(text.lines)), line, text)
            y += text.height
        return y

    def png(self, height: float) -> bytes:
        image = Image.new("RGB", (WIDTH * _SCALE, math.ceil(height) * _SCALE), "white")
        draw = ImageDraw.Draw(image)
        for mark in self._marks:
            mark(draw)
        file = io.BytesIO()
        image.reduce(_REDUCTION).save(file, "PNG")
        return file.getvalue()

    def _write_line(self, corner: Point, line: str, text: Paragraph) -> None:
        self._marks.append(lambda draw: draw.text(_scaled([corner])[0], line, text.colour, text.face.font))


def _scaled(points: Sequence[Point]) -> list[tuple[int, int]]:
    return [(_pixels(x), _pixels(y)) for x, y in points]


def _pixels(points: float) -> int:
    return round(points * _SCALE)
