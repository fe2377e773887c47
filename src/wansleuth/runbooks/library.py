"""Chooses the runbook passages that fit a question or a finding."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from wansleuth.runbooks import words
from wansleuth.runbooks.files import read_folder
from wansleuth.runbooks.index import Hit, Index
from wansleuth.runbooks.passages import Entry, Passage, cut

__all__ = ["Library", "Passage"]

_FIX_HEADINGS = ("Fix", "Solución")
_LONGEST_QUESTION = 2000


class Library:
    """The shipped runbooks and a team's own, read once. Any thread may call it."""

    def __init__(self, team_dir: Path | None = None) -> None:
        texts, warnings = read_folder(team_dir) if team_dir else ({}, [])
        self.warnings: list[str] = warnings
        self._team = [entry for name, text in texts.items() for entry in cut(name, text, team=True)]
        self._shelves = {language: _Shelf(language, self._team) for language in words.LANGUAGES}
        self._team_names: dict[str, list[Entry]] = defaultdict(list)
        for entry in self._team:
            for name in {words.fold(name) for name in words.names(_whole(entry))}:
                self._team_names[name].append(entry)

    def search(self, question: str, language: str = "en", limit: int = 3) -> list[Passage]:
        """The best passage of each runbook that fits the question, or none."""
        shelf = self._shelf(language)
        question = question[:_LONGEST_QUESTION]
        hits = shelf.index.rank(words.terms(question, shelf.language))
        own = [word for word in words.compounds(question) if words.key(word) not in shelf.vocabulary]
        named = _most_named([self._team_names.get(words.fold(word), []) for word in own], hits)
        defined = shelf.definitions(question)
        # An unknown drop cause is not explained by a runbook that shares the question's other words.
        unknown = [word for word in own if words.is_cause_shaped(word) and words.fold(word) not in self._team_names]
        asked = words.telling(question, shelf.language)
        rest = asked - words.telling(" ".join(words.names(" ".join(own))), shelf.language)
        if unknown and not defined and len(rest) < 2:
            return _one_per_file(named)[: max(limit, 0)]
        fitting = [hit.entry for hit in hits if _fits(hit, asked) or _fits(hit, rest)]
        return _one_per_file([*named, *defined, *fitting])[: max(limit, 0)]

    def for_finding(
        self, kind: str, names: Iterable[str] = (), cause: str | None = None, language: str = "en", limit: int = 2
    ) -> list[Passage]:
        """A team's runbooks that name the device, policy, cause or kind; then the shipped one and its fix."""
        shelf = self._shelf(language)
        runbook = shelf.runbooks.get(f"{kind}.md", [])
        subject = f"{kind} {runbook[0].topic if runbook else ''}"
        hits = shelf.index.rank(words.terms(f"{subject} {cause or ''}", shelf.language)) if self._team else []
        named = _most_named([self._mentions(name) for name in set(names)], hits)
        labelled = _most_named([self._mentions(label) for label in (cause or "", kind) if words.names(label)], hits)
        topic = words.telling(subject, shelf.language)
        related = [hit.entry for hit in hits if hit.entry.passage.team and _is_about(hit, topic, shelf.language)]

        defined = [entry for key in words.cause_keys(cause or "") for entry in shelf.glossary.get(key, [])]
        # One cause can stand for several kinds, so another kind's account of it would mislead.
        explained = [entry for entry in defined if entry in runbook or kind == "other_drop" or not runbook]
        fixes = [entry.passage for entry in runbook if entry.passage.heading in _FIX_HEADINGS]
        return [*_one_per_file([*named, *labelled, *(explained or runbook)[:1], *related]), *fixes][: max(limit, 0)]

    def _shelf(self, language: str) -> "_Shelf":
        return self._shelves.get(language[:2].lower(), self._shelves["en"])

    def _mentions(self, name: str) -> list[Entry]:
        """The team's passages that hold the whole name: BR-1 is not found in BR-10 or in BR-1-old."""
        name = (name or "").strip()
        if not words.key(name) or name.isdigit():
            return []
        # A policy called VOICE is not meant by every sentence about voice.
        flags = re.NOFLAG if name.isalpha() and name.isupper() else re.IGNORECASE
        whole = re.compile(rf"(?<![^\W_])(?<![^\W_][-_]){re.escape(name)}(?![-_]?[^\W_])", flags)
        return [entry for entry in self._team if name.lower() in (text := _whole(entry)).lower() and whole.search(text)]


class _Shelf:
    """What can be searched in one language. A team's files are on every shelf, since their language is unknown."""

    def __init__(self, language: str, team: list[Entry]) -> None:
        self.language = language
        paths = sorted((files("wansleuth.runbooks") / "shipped" / language).iterdir(), key=lambda path: path.name)
        self.runbooks = {
            path.name: cut(path.name, path.read_text("utf-8"), team=False) for path in paths if path.name[-3:] == ".md"
        }
        shipped = [entry for runbook in self.runbooks.values() for entry in runbook]
        self.index = Index([*team, *shipped], language)
        self.vocabulary = {words.key(word) for word in set(words.compounds(" ".join(map(_whole, shipped))))}
        # A heading that lists drop causes or flags defines them, and a kind's name stands for its runbook.
        self.glossary: dict[str, list[Entry]] = defaultdict(list)
        for entry in shipped:
            heading = entry.passage.heading
            if words.names(heading) and not entry.opens_file:
                for name in heading.split(", "):
                    self.glossary[words.key(name)].append(entry)

    def definitions(self, question: str) -> list[Entry]:
        spelled = [
            key
            for word in words.compounds(question)
            for key in (words.cause_keys(word) if words.names(word) or "-" in word else [words.key(word)])
        ]
        return [entry for key in spelled + words.spaced_keys(question) for entry in self.glossary.get(key, [])]


def _whole(entry: Entry) -> str:
    return f"{entry.topic}\n{entry.passage.heading}\n{entry.passage.text}"


def _fits(hit: Hit, asked: set[str]) -> bool:
    """Whether a passage covers enough of a question. One shared word, as in "reset my password", is not enough."""
    shared, on_subject = len(asked & hit.terms), len(asked & hit.subject)
    if not on_subject:
        return shared > 0.7 * len(asked) and (shared > 1 or hit.entry.passage.team)
    return shared > len(asked) / 2 or (on_subject > 1 and shared >= len(asked) / 3)


def _is_about(hit: Hit, topic: set[str], language: str) -> bool:
    """Whether a team's headings are mostly made of a kind's own words."""
    subject = words.telling(f"{hit.entry.topic} {hit.entry.passage.heading}", language)
    return len(subject & topic) >= len(subject) / 2 and len(hit.terms & topic) > 1


def _most_named(mentions: list[list[Entry]], hits: list[Hit]) -> list[Entry]:
    """Runbooks that hold more of the names come first, then passages that do, then the closest in subject."""
    in_passage = Counter(entry for entries in mentions for entry in entries)
    in_file = Counter(file for entries in mentions for file in {entry.passage.file for entry in entries})
    scores = {hit.entry: hit.score for hit in hits}
    return sorted(
        in_passage,
        key=lambda entry: (-in_file[entry.passage.file], -in_passage[entry], -scores.get(entry, 0), entry.passage.file),
    )


def _one_per_file(entries: Iterable[Entry]) -> list[Passage]:
    best: dict[tuple[bool, str], Passage] = {}
    for entry in entries:
        best.setdefault((entry.passage.team, entry.passage.file), entry.passage)
    return list(best.values())
