"""The overlay's state beyond a trace: tunnels, routes and recent changes."""

import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class BfdSession:
    """`source` is the address of the local end."""

    peer: str
    site: str | None
    local_color: str | None
    remote_color: str | None
    up: bool
    source: str | None = None


@dataclass(frozen=True, slots=True)
class TunnelQuality:
    """BFD's figures for one tunnel. The first three are the last hour's means, by which a router judges an SLA.

    `latest` has the loss, latency and jitter of the newest polling interval, where the router gives its intervals.
    """

    peer: str
    local_color: str | None
    remote_color: str | None
    loss: float | None
    latency_ms: float | None
    jitter_ms: float | None = None
    source: str | None = None
    latest: tuple[float, float | None, float | None] | None = None


@dataclass(frozen=True, slots=True)
class Route:
    """A route that is `usable` may have lost to a better one, and then is not `installed`."""

    vpn: str
    prefix: str
    originator: str
    site: str | None = None
    color: str | None = None
    usable: bool = True
    installed: bool = True


@dataclass(frozen=True, slots=True)
class Change:
    """An audit-log entry about policy or configuration."""

    at: float
    user: str
    message: str
    device: str | None

    def touches(self, system_ip: str, name: str) -> bool:
        return self.device == system_ip or name in re.findall(r"[\w-]+(?:\.[\w-]+)*", self.message)
