"""One flow of a trace, hop by hop."""

from dataclasses import dataclass
from typing import Any

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.fact import Fact
from wansleuth.facts.trace import summary
from wansleuth.network.flow import Flow
from wansleuth.network.packet import Snapshot


@dataclass(frozen=True)
class FlowDetail(Fact):
    """`flow` is None when the trace has no flow `wanted`. `no_detail` is why there are no snapshots."""

    KIND, SOURCE = "flow", "NWPI trace"

    diagnosis: Diagnosis
    wanted: int | None
    flow: Flow | None
    others: tuple[int, ...]
    more_others: bool = False
    snapshots: tuple[Snapshot, ...] = ()
    no_detail: str | None = None

    def values(self) -> dict[str, Any]:
        return summary(self.diagnosis) | {"flow_id": self.flow.id if self.flow else None}
