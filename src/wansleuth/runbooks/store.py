"""The passages in SQLite, whose FTS5 splits and stems their words. The file is kept between starts."""

import hashlib
import logging
import os
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from importlib.metadata import version
from itertools import product
from pathlib import Path

from wansleuth.redaction import Redactor
from wansleuth.runbooks import words
from wansleuth.runbooks.passages import Entry

log = logging.getLogger(__name__)

FILE = "runbooks.sqlite"
# FTS5 stems English only. Spanish is searched by prefix.
_TOKENIZERS = {"en": "porter unicode61", "es": "unicode61"}
_SCHEMA = """
    CREATE TABLE passages (id INTEGER PRIMARY KEY, file, heading, text, team, topic, jargon, opens_file, language);
    CREATE TABLE names (name, passage, PRIMARY KEY (name, passage)) WITHOUT ROWID;
    CREATE TABLE source (fingerprint);
"""
# An opening's heading is already in its topic.
_TEXTS = "SELECT id, topic, iif(opens_file, '', heading), text FROM passages WHERE team OR language = ?"
_COLUMNS = ("topic", "heading", "body")

Entries = Callable[[], Iterable[tuple[Entry, str]]]
"""Gives each entry with its language. A team's has none, and is searched in all."""


def fingerprint(team: dict[str, str]) -> str:
    """Covers this package's code and shipped runbooks too, so that an upgrade never reads an index of older rules."""
    package = Path(__file__).parent
    digest = hashlib.sha256(version("markdown-it-py").encode())
    for path in sorted([*package.glob("*.py"), *package.glob("shipped/*/*.md")]):
        digest.update(path.read_bytes())
    for name, text in team.items():
        digest.update(f"\0{name}\0{text}".encode(errors="replace"))
    return digest.hexdigest()


def in_memory(entries: Entries) -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", check_same_thread=False)
    database.executescript(_SCHEMA)
    redact = Redactor()
    with database:
        for number, (entry, language) in enumerate(entries()):
            passage = entry.passage
            # A page from a wiki may hold a password, and a passage goes to a model and a room.
            text = redact(passage.text) if passage.team else passage.text
            row = (passage.file, passage.heading, text, passage.team, entry.topic, entry.jargon)
            database.execute(f"INSERT INTO passages VALUES ({'?, ' * 8}?)", (number, *row, entry.opens_file, language))
            names = {words.fold(name) for name in words.names(redact(entry.whole))} if passage.team else ()
            database.executemany("INSERT INTO names VALUES (?, ?)", ((name, number) for name in names))
        for language in words.LANGUAGES:
            _index(database, language)
    return database


def _index(database: sqlite3.Connection, language: str) -> None:
    """A passage that uses a synonym gains the runbooks' own word, so that a rare synonym weighs no more than that."""
    table, options = f"words_{language}", f"content='', tokenize='{_TOKENIZERS[language]}'"
    database.execute(f"CREATE VIRTUAL TABLE {table} USING fts5({', '.join(_COLUMNS)}, {options})")
    insert = f"INSERT INTO {table} (rowid, {', '.join(_COLUMNS)}) VALUES (:id, :{', :'.join(_COLUMNS)})"
    # Folded as a question is, because FTS5 folds only Latin accents.
    rows = {
        id: {"id": id, **dict(zip(_COLUMNS, map(words.fold, texts), strict=True))}
        for id, *texts in database.execute(_TEXTS, [language])
    }
    database.executemany(insert, rows.values())
    for (own, query), column in product(words.synonym_queries(language), _COLUMNS):
        for (id,) in database.execute(f"SELECT rowid FROM {table}(?)", [f"{column}: ({query})"]):
            rows[id][column] += f" {own}"
    database.execute(f"INSERT INTO {table} ({table}) VALUES ('delete-all')")
    database.executemany(insert, rows.values())


def kept(folder: Path, source: str, entries: Entries) -> sqlite3.Connection:
    """The index in `folder`, if it is whole and was made from `source`. Otherwise a new one, which is saved there."""
    database = sqlite3.connect(":memory:", check_same_thread=False)
    # Copied into memory, so that the file can be replaced or deleted under a running service.
    address = f"{(folder / FILE).resolve().as_uri()}?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as saved:
        if saved.execute("SELECT fingerprint FROM source").fetchall() == [(source,)]:
            saved.backup(database)
            if database.execute("PRAGMA quick_check").fetchone() == ("ok",):
                return database
    database.close()
    database = in_memory(entries)
    with database:
        database.execute("INSERT INTO source VALUES (?)", [source])
    _save(database, folder / FILE)
    return database


def _save(database: sqlite3.Connection, path: Path) -> None:
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.touch(mode=0o600)
        draft.write_bytes(database.serialize())
        draft.replace(path)
    except OSError as error:
        log.warning("The runbooks' index cannot be kept (%s). Check WANSLEUTH_DATA_DIR.", error.strerror)
        with suppress(OSError):
            draft.unlink()
