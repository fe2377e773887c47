"""The rows of a CSV file of the team's, as Excel and people save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from wansleuth.files import UnreadableError, decode
from wansleuth.names.spelling import fold

T = TypeVar("T")

MOST_BYTES = 10_000_000
_SEPARATORS = ",;\t|"
_MOST_ROWS_ABOVE_HEADER = 50
_EMPTY = {"-", "–", "—", "*", "any", "all", "n/a", "#n/a", "na", "none", "null"}


def key(name: str) -> str:
    """The same for "SAP-Prod" and "sap prod"."""
    return " ".join(re.findall(r"[^\W_]+", fold(name)))


def read_team_file(setting: str, path: Path, parse: Callable[[str], T]) -> T:
    """`parse` raises ValueError for what is wrong with the text."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"it is larger than {MOST_BYTES // 1_000_000} MB")
        data = path.read_bytes()
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf", b"%PDF-")):
            raise ValueError("it is not a CSV file. In Excel, save it as CSV UTF-8")
        return parse(re.sub(r"\r\r\n|\r\n?", "\n", decode(data)))
    except OSError as error:
        reason = error.strerror or "it cannot be read"
    except (ValueError, csv.Error) as error:
        reason = str(error)
    raise UnreadableError(f"{setting} ({path}) cannot be used: {reason}.")


@dataclass(frozen=True)
class Columns:
    """`titles` has the spellings of each column's title, of which the earlier wins. The first column names the row.

    A header has that column and one of `essential`. With no header the columns are in the `usual` order, if the first
    row `is_data`.
    """

    titles: Mapping[str, tuple[str, ...]]
    essential: Collection[str]
    usual: tuple[str, ...]
    is_data: Callable[[list[str]], bool]

    def records(self, text: str) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row that is not empty, with its line, by column."""
        text, naming = unicodedata.normalize("NFKC", text), next(iter(self.titles))
        separator, header_line, places = self._layout(text)
        for line, row in self._rows(text, separator):
            if line > header_line and not self._places(row):
                cells = dict.fromkeys(self.titles, "") | {name: row[at] for name, at in places.items() if at < len(row)}
                cells |= {name: "" for name, cell in cells.items() if name != naming and cell.lower() in _EMPTY}
                if any(cells.values()):
                    yield line, cells

    def _rows(self, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        line = 1
        for row in reader:
            # Excel keeps a cell as text with ' before it or ="" around it.
            cells = [re.sub(r'^="(.*)"$|^\'', r"\1", cell.strip()) for cell in row]
            if any(cells) and (not cells[0].startswith(("#", "```")) or self._places(cells)):
                yield line, cells
            line = reader.line_num + 1

    def _layout(self, text: str) -> tuple[str, int, dict[str, int]]:
        """The separator, the header's line and each column's place."""
        top = "\n".join(text.split("\n", _MOST_ROWS_ABOVE_HEADER)[:_MOST_ROWS_ABOVE_HEADER])
        for separator in _SEPARATORS:
            for line, row in self._rows(top, separator):
                if places := self._places(row):
                    return separator, line, places
        for separator in _SEPARATORS:
            _, row = next(self._rows(top, separator), (0, []))
            if len(row) > 1 and self.is_data(row):
                return separator, 0, {name: at for at, name in enumerate(self.usual)}
        raise ValueError(f"it has no header. Its first row should be {','.join(self.usual)}")

    def _places(self, row: list[str]) -> dict[str, int]:
        """Empty unless this row is a header."""
        typed = [key(re.sub(r"\(.*\)", "", cell)) for cell in row]
        places = {
            name: typed.index(found[0])
            for name, spellings in self.titles.items()
            if (found := [spelling for spelling in spellings if spelling in typed])
        }
        return places if next(iter(self.titles)) in places and places.keys() & self.essential else {}
