"""Whether a host is on its LAN, as the site's routers see it."""

from dataclasses import dataclass
from typing import Literal

from wansleuth.facts.fact import Fact
from wansleuth.status.problem import Gap

Presence = Literal["seen", "router", "silent", "port_down", "unknown"]


@dataclass(frozen=True)
class Sighting:
    """A host is `seen` in the ARP table, or is the `router` itself. With no entry it is `silent`, which is not down."""

    device: str
    interface: str
    vpn: str
    presence: Presence
    mac: str = ""
    gaps: tuple[Gap, ...] = ()


@dataclass(frozen=True)
class HostCheck(Fact):
    """The server of a trace in which it never answered."""

    KIND, SOURCE = "host_check", "the routers of the host's LAN: ARP and interfaces"

    address: str
    sightings: tuple[Sighting, ...]
