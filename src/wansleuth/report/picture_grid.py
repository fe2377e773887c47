"""Draws sites against services. Each cell has a shape as well as a colour, and the services are numbered."""

from wansleuth.report.grid import Grid, Mark
from wansleuth.report.picture_canvas import INK, MARGIN, QUIET, WIDTH, Canvas, paragraph

_FILLS: dict[Mark, str] = {"allowed": "#d7efdc", "blocked": "#bb1b25", "unknown": "#f7dfa3", "none": "#eef0f3"}
_ROW, _WIDEST_CELL, _NARROWEST_LABEL = 20, 44, 100
_TEXT_WIDTH = WIDTH - 2 * MARGIN


def draw_grid(grid: Grid) -> bytes:
    canvas = Canvas()
    title = paragraph(grid.title, _TEXT_WIDTH, 15, INK, bold=True)
    y = canvas.write(MARGIN, MARGIN, title, paragraph(grid.subtitle, _TEXT_WIDTH, 12, QUIET)) + 8
    cell = min(_WIDEST_CELL, (_TEXT_WIDTH - _NARROWEST_LABEL) / max(len(grid.columns), 1))
    left = WIDTH - MARGIN - cell * len(grid.columns)
    for place in range(len(grid.columns)):
        number = paragraph(str(place + 1), _TEXT_WIDTH, min(12, cell * 0.75), QUIET)
        canvas.write(left + cell * place + (cell - number.width) / 2, y, number)
    y += 16
    for label, marks in grid.rows:
        canvas.write(MARGIN, y + 2, paragraph(label, left - MARGIN - 4, 12, INK, most=1))
        for place, mark in enumerate(marks):
            _draw_cell(canvas, left + cell * place, y, cell, mark)
        y += _ROW
    y += 8
    for place, (mark, word) in enumerate(grid.legend):
        x, top = MARGIN + place % 2 * _TEXT_WIDTH / 2, y + place // 2 * _ROW
        _draw_cell(canvas, x, top, _ROW, mark)
        canvas.write(x + _ROW + 4, top + 2, paragraph(word, _TEXT_WIDTH / 2 - _ROW - 4, 12, QUIET, most=1))
    y += (len(grid.legend) + 1) // 2 * _ROW + 6
    keys = (paragraph(f"{number}  {name}", _TEXT_WIDTH, 12, INK, most=1) for number, name in enumerate(grid.columns, 1))
    return canvas.png(canvas.write(MARGIN, y, *keys) + MARGIN)


def _draw_cell(canvas: Canvas, x: float, y: float, width: float, mark: Mark) -> None:
    canvas.box((x + 0.5, y + 0.5), (x + width - 0.5, y + _ROW - 0.5), _FILLS[mark], radius=2)
    x, y, arm = x + width / 2, y + _ROW / 2, min(4, width / 3)
    if mark == "allowed":
        canvas.line([(x - arm, y), (x - arm / 3, y + arm * 0.8), (x + arm, y - arm)], "#1c6b34", 1.5)
    elif mark == "blocked":
        canvas.line([(x - arm, y - arm), (x + arm, y + arm)], "white", 1.5)
        canvas.line([(x - arm, y + arm), (x + arm, y - arm)], "white", 1.5)
    elif mark == "unknown":
        sign = paragraph("?", _TEXT_WIDTH, 12, INK, bold=True)
        canvas.write(x - sign.width / 2, y - sign.height / 2, sign)
