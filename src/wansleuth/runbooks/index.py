"""Ranks the stored passages for a text, and finds those that hold a name."""

import json
import sqlite3
import threading
import weakref
from dataclasses import dataclass
from itertools import islice
from typing import Any

from wansleuth.runbooks import words
from wansleuth.runbooks.passages import Entry, Passage

_CANDIDATES = 200
_MOST_TERMS = 60
# A runbook's opening explains it best, so it wins unless another passage is clearly closer.
_OPENING_BONUS = 0.3
_RANKED = """SELECT rowid, -bm25({0}, 3, 3, 1) AS score, -bm25({0}, 0, 4, 1)
    FROM {0} WHERE {0} MATCH ? ORDER BY score DESC, rowid LIMIT ?"""
# The plus keeps FTS5 from running the whole query again for each id.
_AMONG = "SELECT rowid FROM {0} WHERE {0} MATCH ? AND +rowid IN (SELECT value FROM json_each(?))"
_ENTRIES = "SELECT id, file, heading, text, team, topic, jargon, opens_file FROM passages"


@dataclass(frozen=True, slots=True)
class Hit:
    """`score` compares runbooks. `closeness` leaves out the topic that a runbook's passages share, to compare those.

    Of the terms that were looked for, `subject` holds those in the entry's topic and heading, and `terms` all in it.
    """

    entry: Entry
    score: float
    closeness: float
    subject: frozenset[str]
    terms: frozenset[str]


class Index:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database, self._lock = database, threading.Lock()
        weakref.finalize(self, database.close)

    def rank(self, text: str, language: str) -> list[Hit]:
        """The passages that hold any of the text's terms, best first."""
        table = f"words_{language}"
        queries = dict(islice(words.queries(text, language).items(), _MOST_TERMS))
        if not queries:
            return []
        ranked = self._rows(_RANKED.format(table), " OR ".join(queries.values()), _CANDIDATES)
        ids = json.dumps([id for id, _, _ in ranked])
        entries = self._entries("id IN (SELECT value FROM json_each(?))", ids)

        def holders(columns: str) -> dict[str, set[int]]:
            return {
                term: {id for (id,) in self._rows(_AMONG.format(table), f"{{{columns}}}: ({query})", ids)}
                for term, query in queries.items()
            }

        in_subject, anywhere, hits = holders("topic heading"), holders("topic heading body"), []
        for id, score, closeness in ranked:
            entry = entries[id]
            subject, terms = (frozenset(t for t in queries if id in found[t]) for found in (in_subject, anywhere))
            if entry.opens_file:
                closeness += score * _OPENING_BONUS
            elif subject and " ".join(words.terms(entry.passage.heading, language)) in queries:
                # The section was asked for by name, as "how do I fix it?" asks for Fix.
                closeness += score
            hits.append(Hit(entry, score, closeness, subject, terms))
        return hits

    def shipped(self, language: str) -> list[Entry]:
        return list(self._entries("language = ?", language).values())

    def naming(self, word: str) -> list[Entry]:
        """The team's passages in which the word is spelled like a name."""
        return list(self._entries("id IN (SELECT passage FROM names WHERE name = ?)", words.fold(word)).values())

    def holding(self, name: str) -> list[Entry]:
        """The team's passages that hold the name's words in a row."""
        phrase = '"{}"'.format(" ".join(words.split(name)))
        return list(self._entries("team AND id IN (SELECT rowid FROM words_es(?))", phrase).values())

    def _entries(self, condition: str, value: str) -> dict[int, Entry]:
        rows = self._rows(f"{_ENTRIES} WHERE {condition} ORDER BY id", value)
        return {
            id: Entry(Passage(file, heading, text, bool(team)), topic, jargon, bool(opens_file))
            for id, file, heading, text, team, topic, jargon, opens_file in rows
        }

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._database.execute(query, values).fetchall()
