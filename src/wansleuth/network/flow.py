"""A traced flow, hop by hop. None always means "not measured", never zero."""

from dataclasses import dataclass
from typing import Literal

Direction = Literal["upstream", "downstream"]
DIRECTIONS: tuple[Direction, ...] = ("upstream", "downstream")
FlowKey = tuple[int, int]

# A readout's events, and the flags that flows carry for them.
EVENT_FLAGS = {
    "LOCAL_DROP": "big_drop",
    "WAN_DROP": "big_wan_drop",
    "SLA_VIOLATION": "sla_violated",
    "QOS_CONGESTION": "qos_congested",
    "SERVER_NO_RESPONSE": "server_no_response",
}


@dataclass(frozen=True, slots=True)
class DropCount:
    cause: str
    code: int | None
    packets: int | None


@dataclass(frozen=True, slots=True)
class End:
    """A router at one end of a hop, with what it dropped. The rate is in percent."""

    system_ip: str
    name: str
    color: str | None = None
    lan_interface: str | None = None
    drop_rate: float | None = None
    drops: tuple[DropCount, ...] = ()


@dataclass(frozen=True, slots=True)
class Queue:
    number: int
    limit: int
    peak: int

    @property
    def full(self) -> bool:
        return self.peak >= self.limit


@dataclass(frozen=True, slots=True)
class Hop:
    """One link. An end that is None is the LAN, the internet, or nowhere."""

    local: End | None
    remote: End | None
    packets: int | None = None
    octets: int | None = None
    loss: float | None = None
    latency_ms: float | None = None
    jitter_ms: float | None = None
    queue: Queue | None = None
    server_side_ms: int | None = None
    to_lan: bool = False
    flags: frozenset[str] = frozenset()

    @property
    def ends(self) -> list[End]:
        return [end for end in (self.local, self.remote) if end]

    @property
    def color(self) -> str | None:
        return self.local.color if self.local and self.remote else None


@dataclass(frozen=True, slots=True)
class Exit:
    """How one router forwards one direction. `kind` is the Manager's word, such as SERVICE LAN."""

    system_ip: str
    direction: Direction
    kind: str
    interface: str | None
    decision: str | None


@dataclass(frozen=True, slots=True)
class PolicyMatch:
    """A policy that the flow matched. It is not necessarily one that dropped it."""

    kind: str
    name: str
    sequence: str | None = None


@dataclass(frozen=True, slots=True)
class Flow:
    id: int
    device_trace_id: int
    source: str
    destination: str
    protocol: str
    source_port: int | None = None
    port: int | None = None
    vpn: str | None = None
    app: str | None = None
    dscp: str | None = None
    started: float | None = None
    finished: bool = True
    flags: frozenset[str] = frozenset()
    upstream: tuple[Hop, ...] = ()
    downstream: tuple[Hop, ...] = ()
    exits: tuple[Exit, ...] = ()
    policies: tuple[PolicyMatch, ...] = ()
    unreadable: tuple[str, ...] = ()
    domain: str | None = None

    @property
    def key(self) -> FlowKey:
        # Each source edge numbers its own flows.
        return self.device_trace_id, self.id

    def hops(self, direction: Direction) -> tuple[Hop, ...]:
        return self.upstream if direction == "upstream" else self.downstream

    def flagged(self, flag: str) -> bool:
        return flag in self.flags or any(flag in hop.flags for hop in self.upstream + self.downstream)

    def routers(self, direction: Direction) -> list[End]:
        """The routers in travel order. One that the flow visits twice is listed twice."""
        routers: list[End] = []
        for hop in self.hops(direction):
            for end in hop.ends:
                if not routers or routers[-1].system_ip != end.system_ip:
                    routers.append(end)
        return routers

    def exit(self, system_ip: str, direction: Direction) -> Exit | None:
        return next((way for way in self.exits if (way.system_ip, way.direction) == (system_ip, direction)), None)

    def packets(self, direction: Direction) -> int:
        """A row with no count stands for at least one packet."""
        return max((1 if hop.packets is None else hop.packets for hop in self.hops(direction)), default=0)


def opposite(direction: Direction) -> Direction:
    return "downstream" if direction == "upstream" else "upstream"


def merged(finished: list[Flow], active: list[Flow]) -> tuple[Flow, ...]:
    """A flow that ends between two reads is in both lists."""
    ended = {flow.key for flow in finished}
    return (*finished, *(flow for flow in active if flow.key not in ended))
