"""`wansleuth doctor`'s checks of the circuits file: whether it can be read, and whether its rows fit the fabric."""

import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from pathlib import Path

from wansleuth.cli.doctor_check import Check
from wansleuth.files import UnreadableError
from wansleuth.names.circuits_file import circuit_book, read_circuits_file
from wansleuth.network.history import Window
from wansleuth.network.inventory import Inventory
from wansleuth.report.wording import Words
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.statistics import circuit_sources

_SUBJECT = "Circuits file"
_MOST_NAMED = 20
# A circuit that had no tunnel for this long is taken to be gone.
_RECENT_SECONDS = 7 * 86400


def check_circuits_file(path: Path) -> Iterator[Check]:
    try:
        rows = read_circuits_file(path)
    except UnreadableError as error:
        yield Check("FAILED", _SUBJECT, str(error))
        return
    said = f"Circuits: {len(rows)}. Without a rate: {sum(row.mbps is None for row in rows)}."
    yield Check("ok", _SUBJECT, said) if rows else Check("warning", _SUBJECT, "It lists no circuit.")


async def check_circuit_rows(path: Path | None, manager: Manager, inventory: Inventory) -> AsyncIterator[Check]:
    """A file or statistics that cannot be read have checks of their own."""
    try:
        book = circuit_book(read_circuits_file(path), inventory)
    except UnreadableError:
        return
    colors: dict[str, set[str]] = defaultdict(set)
    if book.contracts:
        with suppress(ManagerError):
            recent = Window(time.time() - _RECENT_SECONDS, time.time())
            for edge, color, _ in (await circuit_sources(manager, (), recent)).rows:
                colors[edge].add(color)
    unused = book.unused_given(colors)
    for row in unused[:_MOST_NAMED]:
        why = Words("en")(f"ranking.unused.{row.reason}", line=row.line, site=row.site, color=row.color)
        yield Check("warning", _SUBJECT, f"Not used: {why}.")
    if len(unused) > _MOST_NAMED:
        yield Check("warning", _SUBJECT, f"{len(unused) - _MOST_NAMED} more rows are not used.")
