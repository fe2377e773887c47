"""What a diagnosis concludes."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from wansleuth.network.evidence import Gap
from wansleuth.network.flow import Direction, Flow, FlowKey
from wansleuth.network.overlay import Change
from wansleuth.network.trace import Scope, Trace

Kind = Literal[
    "acl_drop",
    "data_policy_drop",
    "sla_strict_drop",
    "firewall_drop",
    "firewall_state_drop",
    "security_block",
    "no_route",
    "tunnel_down",
    "routing_loop",
    "next_hop_unresolved",
    "nat_failure",
    "mtu_drop",
    "qos_drop",
    "ipsec_drop",
    "other_drop",
    "wan_loss",
    "sla_violation",
    "high_latency",
    "path_moved",
    "connection_reset",
    "no_reply",
]
Verdict = Literal["fault", "degraded", "healthy", "inconclusive"]
Role = Literal["cause", "symptom", "note"]

# The last router delivered the traffic, and the trouble lies past it.
BEYOND_THE_EDGE: tuple[Kind, ...] = ("no_reply", "connection_reset")
# Somebody may have meant these.
BLOCKS: tuple[Kind, ...] = ("acl_drop", "data_policy_drop", "firewall_drop", "security_block")


@dataclass(frozen=True, slots=True)
class Attempt:
    """One client's try at one service."""

    MOST: ClassVar[int] = 8

    source: str
    destination: str
    protocol: str
    port: int | None
    source_port: int | None = field(default=None, compare=False)

    @classmethod
    def of(cls, flow: Flow) -> "Attempt":
        return cls(flow.source, flow.destination, flow.protocol, flow.port, flow.source_port)


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that is wrong, in one place.

    `fatal` says that the traffic fails, and does not merely suffer. `variant` tells apart the ways in which one kind
    comes about, and `facts` holds the figures and names that its wording needs. `evidence` is in the device's words.
    `flows` names the first flows of the `count` concerned, the best witness first. A note is `aside` when it is about
    traffic that nobody asked about. A cause's `signatures` recognize its flows in a later trace.
    A block's `attempts` are what a fix must let through, with one more than `Attempt.MOST` if there were too many.
    """

    kind: Kind
    system_ip: str
    device: str
    direction: Direction
    evidence: str
    proven: bool = True
    fatal: bool = False
    role: Role = "cause"
    variant: str = ""
    interface: str | None = None
    policy: str | None = None
    sequence: str | None = None
    color: str | None = None
    facts: dict[str, str] = field(default_factory=dict)
    flows: tuple[FlowKey, ...] = ()
    count: int = 1
    aside: bool = False
    signatures: tuple[int, ...] = ()
    attempts: tuple[Attempt, ...] = ()


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """Of the flows `seen`, `asked` are the traffic asked about and `worked` of those got through.

    `witness` is the flow that shows the first cause, or a typical one. `findings` has the causes first, worst first.
    `tried` has the signatures of the flows whose fate is known, and `untried` the causes that an earlier trace found
    on other traffic. Only a diagnosis that an earlier release stored has a `change`, which it picked by its time.
    """

    verdict: Verdict
    findings: tuple[Finding, ...] = ()
    gaps: tuple[Gap, ...] = ()
    seen: int = 0
    asked: int = 0
    worked: int = 0
    tried: tuple[int, ...] = ()
    untried: tuple[Finding, ...] = ()
    witness: Flow | None = None
    change: Change | None = None
    trace: Trace | None = None
    scope: Scope | None = None
    read_at: float | None = None

    @property
    def causes(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.role == "cause"]

    @property
    def unexercised(self) -> bool:
        """All that was seen worked, but the traffic that failed in an earlier trace was not among it."""
        return bool(self.untried) and not self.causes

    @property
    def settled(self) -> bool:
        """Listening for longer would not change the answer. Silence and resets may yet prove to be symptoms."""
        return any(cause.proven and cause.fatal and cause.kind not in BEYOND_THE_EDGE for cause in self.causes)
