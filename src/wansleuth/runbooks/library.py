"""Chooses the runbook passages that fit a question or a finding."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path
from typing import Self

from wansleuth.runbooks import store, words
from wansleuth.runbooks.files import read_folder
from wansleuth.runbooks.index import Hit, Index
from wansleuth.runbooks.passages import Entry, Passage, cut

__all__ = ["Library", "Passage"]

_FIX_HEADINGS = ("Fix", "Solución")
_LONGEST_QUESTION = 2000
# A shipped runbook that scores under this share of the best is padding.
_RUNNER_UP = 0.4


class Library:
    """The shipped runbooks and a team's own, read once. Any thread may call it.

    The index of a team's runbooks is kept in `data_dir`, and made again when one of them has changed.
    """

    def __init__(self, team_dir: Path | None = None, data_dir: Path | None = None) -> None:
        texts, warnings = read_folder(team_dir) if team_dir else ({}, [])
        self.warnings: list[str] = warnings
        self._texts, self._has_team, self._kept_in = texts, bool(texts), data_dir if team_dir else None

    def prepared(self) -> Self:
        """Makes the index now, which the first search would otherwise wait for."""
        self._shipped_in("en")
        return self

    @cached_property
    def _index(self) -> Index:
        texts, self._texts = self._texts, {}
        entries = partial(_entries, texts)
        return Index(
            store.kept(self._kept_in, store.fingerprint(texts), entries) if self._kept_in else store.in_memory(entries)
        )

    @cached_property
    def _by_language(self) -> dict[str, "_Shipped"]:
        return {language: _Shipped(language, self._index.shipped(language)) for language in words.LANGUAGES}

    def search(self, question: str, language: str = "en", limit: int = 3) -> list[Passage]:
        """The best passage of each runbook that fits the question, or none."""
        shipped = self._shipped_in(language)
        question = question[:_LONGEST_QUESTION]
        hits = self._index.rank(question, shipped.language)
        own = [word for word in words.compounds(question) if words.key(word) not in shipped.vocabulary]
        named = _most_named([self._index.naming(word) for word in own], hits)
        defined = shipped.definitions(question)
        if not defined and any(words.asks_about_cause(question, word) for word in own):
            # Sharing the question's other words does not explain an unknown drop cause.
            return _one_per_file(named)[: max(limit, 0)]
        asked = words.telling(question, shipped.language)
        # No shipped runbook knows this network's sites and applications, so they do not count against one.
        proper = [word for word in own if words.is_proper(word, question)]
        general = asked - words.telling(" ".join(proper), shipped.language)
        traffic = words.about_traffic(question, shipped.language)
        fitting = [
            hit
            for hit in hits
            if _fits(hit, asked, traffic) or _fits(hit, general, traffic) or _uses_jargon(hit, asked, shipped.language)
        ]
        close = [
            hit
            for hit in fitting
            if hit.entry.passage.team or (not defined and hit.score >= _RUNNER_UP * fitting[0].score)
        ]
        return _one_per_file([*named, *defined, *_by_runbook(close)])[: max(limit, 0)]

    def for_finding(
        self, kind: str, names: Iterable[str] = (), cause: str | None = None, language: str = "en", limit: int = 2
    ) -> list[Passage]:
        """A team's runbooks that name the device, policy, cause or kind; then the shipped one and its fix."""
        shipped = self._shipped_in(language)
        runbook = shipped.runbooks.get(f"{kind}.md", [])
        subject = f"{kind} {runbook[0].topic if runbook else ''}"
        hits = self._index.rank(f"{cause or ''} {subject}", shipped.language) if self._has_team else []
        named = _most_named([self._mentions(name) for name in set(names)], hits)
        labelled = _most_named([self._mentions(label) for label in (cause or "", kind) if words.names(label)], hits)
        topic = words.telling(subject, shipped.language)
        related = _by_runbook(
            [hit for hit in hits if hit.entry.passage.team and _is_about(hit, topic, shipped.language)]
        )

        defined = [entry for key in words.cause_keys(cause or "") for entry in shipped.glossary.get(key, [])]
        # One cause can stand for several kinds, so another kind's account of it would mislead.
        explained = [entry for entry in defined if entry in runbook or kind == "other_drop" or not runbook]
        fixes = [entry.passage for entry in runbook if entry.passage.heading in _FIX_HEADINGS]
        return [*_one_per_file([*named, *labelled, *(explained or runbook)[:1], *related]), *fixes][: max(limit, 0)]

    def _shipped_in(self, language: str) -> "_Shipped":
        return self._by_language.get(language[:2].lower(), self._by_language["en"])

    def _mentions(self, name: str) -> list[Entry]:
        """The team's passages that hold the whole name: BR-1 is not found in BR-10 or in BR-1-old."""
        name = (name or "").strip()
        if not words.key(name) or name.isdigit():
            return []
        # A policy called VOICE is not meant by every sentence about voice.
        flags = re.NOFLAG if name.isalpha() and name.isupper() else re.IGNORECASE
        whole = re.compile(rf"(?<![^\W_])(?<![^\W_][-_]){re.escape(name)}(?![-_]?[^\W_])", flags)
        return [entry for entry in self._index.holding(name) if whole.search(entry.whole)]


class _Shipped:
    """The shipped runbooks in one language."""

    def __init__(self, language: str, shipped: list[Entry]) -> None:
        self.language = language
        self.runbooks = {file: list(entries) for file, entries in groupby(shipped, lambda entry: entry.passage.file)}
        self.vocabulary = {words.key(word) for word in set(words.compounds(" ".join(entry.whole for entry in shipped)))}
        # A heading that lists drop causes, flags or acronyms defines them.
        self.glossary: dict[str, list[Entry]] = defaultdict(list)
        for entry in shipped:
            heading = entry.passage.heading
            if (words.names(heading) or heading.isupper()) and not entry.opens_file:
                for name in heading.split(", "):
                    self.glossary[words.key(name)].append(entry)

    def definitions(self, question: str) -> list[Entry]:
        """The passages on each cause or flag that is named, or spelled out ("tail drop") with nothing else asked."""
        spelled = [word for word in words.compounds(question) if words.names(word) or "-" in word]
        keys = [key for word in spelled for key in words.cause_keys(word)]
        asked = words.telling(question, self.language)
        for phrase in words.phrases(question, self.language):
            if words.key(phrase) in self.glossary and asked <= words.telling(phrase, self.language):
                keys.append(words.key(phrase))
        return [entry for key in keys for entry in self.glossary.get(key, [])]


def _entries(team: dict[str, str]) -> Iterator[tuple[Entry, str]]:
    for name, text in team.items():
        yield from ((entry, "") for entry in cut(name, text, team=True))
    for language in words.LANGUAGES:
        for path in sorted((Path(__file__).with_name("shipped") / language).glob("*.md")):
            yield from ((entry, language) for entry in cut(path.name, path.read_text("utf-8"), team=False))


def _fits(hit: Hit, asked: set[str], traffic: set[str]) -> bool:
    """Whether a passage covers enough of a question. One shared word, as in "reset my password", is not enough."""
    shared, on_subject = len(asked & hit.terms), len(asked & hit.subject)
    if not on_subject:
        return (shared > 2 and shared >= len(asked) / 2) or (0 < shared == len(asked) and hit.entry.passage.team)
    # Beside another word about traffic, one word of the subject is no coincidence, however the rest is put.
    if traffic and len(traffic | (asked & hit.subject)) > 1:
        return True
    return shared > len(asked) / 2 or (shared > 1 and shared + on_subject >= 0.6 * len(asked))


def _uses_jargon(hit: Hit, asked: set[str], language: str) -> bool:
    expressions = (words.telling(expression, language) for expression in hit.entry.jargon.split(","))
    return any(expression and expression <= asked for expression in expressions)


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


def _by_runbook(hits: list[Hit]) -> list[Entry]:
    """Runbooks in the order of their best hit, and within each the closest passage first."""
    runbooks: dict[tuple[bool, str], list[Hit]] = defaultdict(list)
    for hit in hits:
        runbooks[hit.entry.passage.team, hit.entry.passage.file].append(hit)
    return [hit.entry for found in runbooks.values() for hit in sorted(found, key=lambda hit: -hit.closeness)]


def _one_per_file(entries: Iterable[Entry]) -> list[Passage]:
    best: dict[tuple[bool, str], Passage] = {}
    for entry in entries:
        best.setdefault((entry.passage.team, entry.passage.file), entry.passage)
    return list(best.values())
