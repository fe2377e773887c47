"""Whom a router speaks to besides its tunnels' peers: routing neighbors, VRRP, the controllers and hosts."""

from dataclasses import dataclass
from typing import Literal

NeighborProtocol = Literal["bgp", "ospf", "vrrp", "control"]
ROUTING: tuple[NeighborProtocol, ...] = ("bgp", "ospf", "vrrp")
ControlCause = Literal["expired", "certificate", "organization", "not_listed", "duplicate", "no_path", "local", "other"]


@dataclass(frozen=True, slots=True)
class Neighbor:
    """`state` is the router's own word, and `up` is None where that is new to us.

    `peer` is an address, a router id, a VRRP group or a controller. `interface` is the color of a control connection.
    `detail` is a BGP neighbor's AS, an OSPF area, or a VRRP group's address.
    """

    protocol: NeighborProtocol
    peer: str
    up: bool | None
    state: str
    vpn: str = ""
    interface: str = ""
    detail: str = ""


@dataclass(frozen=True, slots=True)
class ControlFailure:
    """Why a control connection failed. It names its router by `system_ip`, or by `chassis` before that has one."""

    cause: ControlCause
    code: str
    at: float | None = None
    system_ip: str = ""
    chassis: str = ""
    color: str = ""
    description: str = ""


@dataclass(frozen=True, slots=True)
class ArpEntry:
    """An entry that is the router's `own` is one of its addresses."""

    address: str
    mac: str
    interface: str
    vpn: str
    own: bool = False
