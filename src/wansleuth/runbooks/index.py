"""Full-text ranking of passages in one language, held in memory."""

import sqlite3
import threading
import weakref
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wansleuth.runbooks.passages import Entry
from wansleuth.runbooks.words import terms

_CANDIDATES = 200
# A runbook's opening explains it best, so it wins unless another passage is clearly closer.
_OPENING_BONUS = 0.3
_QUERY = """SELECT rowid, -bm25(passages, 3, 3, 1) AS score, -bm25(passages, 0, 4, 1), topic, heading, body
    FROM passages WHERE passages MATCH ? ORDER BY score DESC, rowid LIMIT ?"""


@dataclass(frozen=True, slots=True)
class Hit:
    """`score` compares runbooks. `closeness` leaves out the topic that a runbook's passages share, to compare those.

    `subject` holds the terms of the entry's topic and heading, and `terms` adds those of its text.
    """

    entry: Entry
    score: float
    closeness: float
    subject: frozenset[str]
    terms: frozenset[str]


class Index:
    def __init__(self, entries: Sequence[Entry], language: str) -> None:
        self._entries = entries
        self._language = language
        self._lock = threading.Lock()
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        weakref.finalize(self, self._database.close)
        self._database.execute("CREATE VIRTUAL TABLE passages USING fts5(topic, heading, body)")
        with self._database:
            self._database.executemany(
                "INSERT INTO passages (rowid, topic, heading, body) VALUES (?, ?, ?, ?)",
                ((number, *self._columns(entry)) for number, entry in enumerate(entries)),
            )

    def rank(self, wanted: Iterable[str]) -> list[Hit]:
        """The passages that hold any of the terms, best first."""
        wanted = set(wanted)
        query = " OR ".join(f'"{term}"' for term in sorted(wanted))
        if not query:
            return []
        with self._lock:
            rows = self._database.execute(_QUERY, (query, _CANDIDATES)).fetchall()
        hits = []
        for number, score, closeness, topic, heading, body in rows:
            entry = self._entries[number]
            subject = frozenset(f"{topic} {heading}".split())
            if entry.opens_file:
                closeness += score * _OPENING_BONUS
            elif heading in wanted:
                # The section was asked for by name, as "how do I fix it?" asks for Fix.
                closeness += score
            hits.append(Hit(entry, score, closeness, subject, subject.union(body.split())))
        return hits

    def _columns(self, entry: Entry) -> list[str]:
        # An opening's heading is already in its topic.
        texts = (entry.topic, "" if entry.opens_file else entry.passage.heading, entry.passage.text)
        return [" ".join(terms(text, self._language)) for text in texts]
