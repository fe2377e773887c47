"""What the runbooks say."""

from dataclasses import dataclass

from wansleuth.facts.fact import Fact


@dataclass(frozen=True)
class Excerpt:
    """`team` tells a team's own runbook from a shipped one."""

    file: str
    heading: str
    text: str
    team: bool


@dataclass(frozen=True)
class Runbooks(Fact):
    """The best first, and none if no runbook fits."""

    KIND, SOURCE, SUPPORTING = "runbooks", "runbooks", True

    excerpts: tuple[Excerpt, ...]

    @property
    def declines(self) -> bool:
        return not self.excerpts
