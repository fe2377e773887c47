"""A set phrase, where there is nothing to look up."""

from dataclasses import dataclass

from wansleuth.facts.fact import Fact

_DECLINES = ("unsure", "cannot", "read_only", "no_case", "write_up.no_subject")


@dataclass(frozen=True)
class Remark(Fact):
    """`phrase` is a key in the words, and `subject` what its template may name.

    `background` has labelled lines on the thread's alarm and watch.
    """

    KIND, SOURCE = "remark", "wansleuth"

    phrase: str
    subject: str = ""
    background: tuple[tuple[str, str], ...] = ()

    @property
    def declines(self) -> bool:
        return self.phrase in _DECLINES
