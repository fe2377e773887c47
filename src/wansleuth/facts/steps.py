"""What the agents did for an answer."""

from dataclasses import dataclass
from typing import Any, Literal

from wansleuth.facts.fact import Fact


@dataclass(frozen=True)
class Step:
    """`guard` names the check that the model failed here; `proposed` is what the model had wanted."""

    agent: Literal["supervisor", "Tracer", "Reviewer"]
    action: str
    seconds: float = 0
    tokens: int = 0
    guard: str = ""
    proposed: dict[str, Any] | None = None


@dataclass(frozen=True)
class Steps(Fact):
    KIND, SOURCE = "steps", "wansleuth"

    steps: tuple[Step, ...]

    def values(self) -> dict[str, Any]:
        """What a check withheld stays withheld."""
        return {"actions": [step.action for step in self.steps]}
