"""How far a trace has come, and what is known before it ends."""

from dataclasses import dataclass
from typing import Any, Literal

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.fact import Fact
from wansleuth.facts.trace import summary
from wansleuth.network.trace import Scope

Stage = Literal["starting", "waiting", "live"]


@dataclass(frozen=True)
class Progress(Fact):
    """`seconds` is the longest that this stage lasts, and `early` what is known without the trace."""

    KIND, SOURCE = "progress", "wansleuth"

    stage: Stage
    scope: Scope
    seconds: float
    early: tuple[Fact, ...] = ()


@dataclass(frozen=True)
class ProvenEarlier(Fact):
    """What another trace proved `age` seconds ago: of this very traffic if `exact`, else of a neighbor's."""

    KIND, SOURCE = "proven_earlier", "NWPI trace"

    finding: Diagnosis
    age: float
    exact: bool

    def values(self) -> dict[str, Any]:
        return summary(self.finding) | {"age_seconds": round(self.age), "exact": self.exact}
