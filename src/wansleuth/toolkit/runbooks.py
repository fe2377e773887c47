"""The runbooks in the conversation's language."""

from collections.abc import Iterable
from dataclasses import dataclass

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.runbooks import Excerpt
from wansleuth.runbooks.library import Library
from wansleuth.runbooks.passages import Passage


@dataclass(frozen=True)
class RunbookSearch:
    library: Library
    language: str = "en"

    def search(self, query: str) -> tuple[Excerpt, ...]:
        return _excerpts(self.library.search(query, self.language))

    def on(self, diagnosis: Diagnosis) -> tuple[Excerpt, ...]:
        if cause := next(iter(diagnosis.causes), None):
            names = filter(None, [cause.device, cause.policy])
            return _excerpts(self.library.for_finding(cause.kind, names, cause.facts.get("cause"), self.language, 1))
        return _excerpts([] if diagnosis.asked else self.library.for_finding("empty_trace", (), None, self.language, 1))


def _excerpts(passages: Iterable[Passage]) -> tuple[Excerpt, ...]:
    return tuple(Excerpt(one.file, one.heading, one.text, one.team) for one in passages)
