"""A trace, and the traffic that it is about."""

from dataclasses import dataclass

from wansleuth.network.flow import Flow
from wansleuth.network.inventory import within


@dataclass(frozen=True, slots=True)
class Scope:
    """`toward` is the site that the traffic is bound for, when a person named it instead of an address."""

    site: str
    vpn: str
    source: str | None = None
    destination: str | None = None
    port: int | None = None
    protocol: str | None = None
    toward: str | None = None

    @property
    def filtered(self) -> bool:
        return bool(self.source or self.destination or self.port)

    def covers(self, flow: Flow) -> bool:
        """A value that could not be read excludes nothing."""
        return not (
            (self.source and flow.source and not within(flow.source, self.source))
            or (self.destination and flow.destination and not within(flow.destination, self.destination))
            or (self.port and flow.port and flow.port != self.port)
            or (self.protocol and flow.protocol and flow.protocol != self.protocol)
        )


@dataclass(frozen=True, slots=True)
class TraceEdge:
    """An edge's part in a trace. One that is not a `source` joins when a traced flow reaches it."""

    system_ip: str
    failed: bool
    message: str = ""
    source: bool = True


@dataclass(frozen=True, slots=True)
class Trace:
    """Ids are reused, so only the pair of `id` and `entry_time` (in milliseconds) names a trace."""

    id: int
    entry_time: int
    name: str = ""
    state: str = ""
    scope: Scope | None = None
    sampled: bool = False
    message: str = ""
    edges: tuple[TraceEdge, ...] = ()

    @property
    def active(self) -> bool:
        return self.state in ("starting", "running")

    @property
    def failed(self) -> bool:
        """It started on no edge."""
        sources = [edge.failed for edge in self.edges if edge.source]
        return "fail" in self.state or (bool(sources) and all(sources))
