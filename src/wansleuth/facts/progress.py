"""How far a trace has come."""

from dataclasses import dataclass
from typing import Literal

from wansleuth.facts.fact import Fact
from wansleuth.network.trace import Scope


@dataclass(frozen=True)
class Progress(Fact):
    """`seconds` is the longest that this stage lasts, and `early` what is known without the trace."""

    KIND, SOURCE = "progress", "wansleuth"

    stage: Literal["waiting", "live"]
    scope: Scope
    seconds: float
    early: tuple[Fact, ...] = ()
