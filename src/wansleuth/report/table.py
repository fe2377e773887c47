"""A list too long for a message, which goes with it as a CSV file."""

import csv
import io
from dataclasses import dataclass

from wansleuth.report.markdown import one_line

Cell = str | int | float | None

# A spreadsheet runs a cell that begins with one of these as a formula.
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


@dataclass(frozen=True)
class Table:
    """`name` is the file's, without its ending."""

    name: str
    header: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]

    @property
    def file_name(self) -> str:
        return f"{self.name}.csv"

    def csv(self) -> bytes:
        """With a byte order mark, without which Excel misreads accents."""
        text = io.StringIO()
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in (self.header, *self.rows))
        return text.getvalue().encode("utf-8-sig")


def _inert(cell: Cell) -> Cell:
    """Where the list separator is a semicolon, a spreadsheet begins a new cell at one, even inside our quotes."""
    if not isinstance(cell, str):
        return cell
    pieces = one_line(cell).split(";")
    return ";".join(f"'{piece}" if piece.lstrip(' "').startswith(_FORMULA_STARTS) else piece for piece in pieces)
