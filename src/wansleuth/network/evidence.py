"""Everything that was read for one diagnosis, and what could not be."""

from dataclasses import dataclass, field
from typing import Literal

from wansleuth.network.edge_policy import EdgePolicy
from wansleuth.network.flow import Flow, FlowKey
from wansleuth.network.inventory import Inventory
from wansleuth.network.overlay import BfdSession, Route, TunnelQuality
from wansleuth.network.packet import Snapshot
from wansleuth.network.policy import Policy
from wansleuth.network.trace import Scope, Trace

Missing = Literal[
    "packet_detail",
    "active_flows",
    "readout",
    "config",
    "config_changed",
    "config_later",
    "bfd",
    "routes",
    "quality",
    "definitions",
    "changes",
    "inventory",
    "sampled",
    "yielded",
    "older_edge",
    "offline",
    "flows",
    "partial",
    "unreadable",
    "unexplained",
    "undecided",
    "one_way",
    "path_ends",
    "edge_unreachable",
    "edge_failed",
    "edge_unsupported",
    "trace_failed",
    "not_retried",
    "not_retried_large",
    "partly_retried",
    "other_color",
]

# With any of these, a fault may have gone unseen.
_BLIND: tuple[Missing, ...] = (
    *("flows", "partial", "unreadable", "unexplained", "undecided", "one_way", "path_ends"),
    *("edge_unreachable", "edge_failed", "edge_unsupported", "trace_failed", "not_retried", "not_retried_large"),
)


@dataclass(frozen=True, slots=True)
class Gap:
    """`subject` is the router or the count concerned; `reason` is what the Manager answered."""

    what: Missing
    subject: str = ""
    reason: str = ""

    @property
    def blinds(self) -> bool:
        return self.what in _BLIND


@dataclass(frozen=True, slots=True)
class Evidence:
    """`scope` is the traffic asked about. Tables are keyed by system IP, and lack what was not read."""

    flows: tuple[Flow, ...]
    trace: Trace | None = None
    scope: Scope | None = None
    read_at: float | None = None
    inventory: Inventory = field(default_factory=Inventory)
    events: frozenset[str] = frozenset()
    details: dict[FlowKey, tuple[Snapshot, ...]] = field(default_factory=dict)
    policies: dict[str, EdgePolicy] = field(default_factory=dict)
    bfd: dict[str, tuple[BfdSession, ...]] = field(default_factory=dict)
    routes: dict[str, tuple[Route, ...]] = field(default_factory=dict)
    quality: dict[str, tuple[TunnelQuality, ...]] = field(default_factory=dict)
    definitions: tuple[Policy, ...] = ()
    gaps: tuple[Gap, ...] = ()
