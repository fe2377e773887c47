"""A trace, and the traffic that it is about."""

import re
from dataclasses import dataclass

from wansleuth.network.flow import Flow
from wansleuth.network.inventory import within

_UNCLASSIFIED = ("unknown", "http", "ssl", "tls", "quic", "rtp", "stun", "binary")
_WORD = re.compile(r"[^\W0-9_]+|[0-9]+")


@dataclass(frozen=True, slots=True)
class Scope:
    """`toward` is the site that the traffic is bound for, when a person named it instead of an address.

    `name` is what a person called the server, and `servers` its addresses when it has several. These and `application`
    are matched after the trace: a filter on the Manager could hide the very flow that fails.
    """

    site: str
    vpn: str
    source: str | None = None
    destination: str | None = None
    port: int | None = None
    protocol: str | None = None
    toward: str | None = None
    name: str | None = None
    servers: tuple[str, ...] = ()
    application: str | None = None

    def __post_init__(self) -> None:
        # JSON has no tuples.
        object.__setattr__(self, "servers", tuple(self.servers))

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
            or not self._is_named(flow)
        )

    def _is_named(self, flow: Flow) -> bool:
        """Split DNS may give the client another address than ours, so the name that the router saw counts too."""
        domain = (flow.domain or "").lower()
        if self.servers:
            return domain == (self.name or "?").lower() or any(within(flow.destination, one) for one in self.servers)
        # A router cannot tell the application of a flow that got no answer, and seldom that of an encrypted one.
        unclassified = not domain and (flow.app or "unknown").lower().startswith(_UNCLASSIFIED)
        return not self.application or unclassified or self.recognizes(flow)

    def recognizes(self, flow: Flow) -> bool:
        """Whether the router took the flow for the `application`."""
        wanted, app = _WORD.findall((self.application or "").lower()), (flow.app or "").lower().removesuffix("(dns)")
        seen = _WORD.findall(f"{app} {flow.domain or ''}".lower())
        return set(wanted) <= set(seen) or "".join(wanted) == "".join(_WORD.findall(app))


@dataclass(frozen=True, slots=True)
class TraceEdge:
    """An edge's part in a trace. One that is not a `source` joins when a traced flow reaches it."""

    system_ip: str
    failed: bool
    message: str = ""
    source: bool = True


@dataclass(frozen=True, slots=True)
class Trace:
    """Ids are reused, so only the pair of `id` and `entry_time` (in milliseconds) names a trace.

    For a request that joined it late, flows that began before `since` (in seconds) are left out.
    """

    id: int
    entry_time: int
    name: str = ""
    state: str = ""
    scope: Scope | None = None
    sampled: bool = False
    message: str = ""
    edges: tuple[TraceEdge, ...] = ()
    since: float = 0

    @property
    def active(self) -> bool:
        return self.state in ("starting", "running")

    @property
    def failed(self) -> bool:
        """It started on no edge."""
        sources = [edge.failed for edge in self.edges if edge.source]
        return "fail" in self.state or (bool(sources) and all(sources))
