"""The overlay's state beyond a trace: tunnels, routes and recent changes."""

import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class BfdSession:
    peer: str
    site: str | None
    local_color: str | None
    remote_color: str | None
    up: bool


@dataclass(frozen=True, slots=True)
class TunnelQuality:
    """BFD's averages for one tunnel. They lag the present by ten minutes or more."""

    peer: str
    local_color: str | None
    remote_color: str | None
    loss: float | None
    latency_ms: float | None


@dataclass(frozen=True, slots=True)
class Route:
    vpn: str
    prefix: str
    originator: str
    site: str | None = None
    color: str | None = None
    usable: bool = True


@dataclass(frozen=True, slots=True)
class Change:
    """An audit-log entry about policy or configuration."""

    at: float
    user: str
    message: str
    device: str | None

    def touches(self, system_ip: str, name: str) -> bool:
        return self.device == system_ip or name in re.findall(r"[\w-]+(?:\.[\w-]+)*", self.message)


@dataclass(frozen=True, slots=True)
class Alarm:
    uuid: str
    type: str
    title: str
    severity: str
    active: bool
    system_ip: str | None = None
    device: str | None = None
    site: str | None = None
    vpn: str | None = None
    interface: str | None = None
    state: str | None = None
    clears: tuple[str, ...] = ()
    color: str | None = None
    peer: str | None = None
