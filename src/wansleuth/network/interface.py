"""A router's interfaces, and what each is for."""

import re
from dataclasses import dataclass
from typing import Literal

Role = Literal["wan", "lan", "sig", "overlay", "management", "internal"]

# SIG and SSE tunnels are numbered from 100000. Those below carry the overlay, and follow their port.
_SIG = re.compile(r"tunnel\d{6,}|(ipsec|gre)\d+", re.IGNORECASE)
_INTERNAL = re.compile(r"loopback|sdwan|vmanage|system|nvi|null|virtual-?(access|template|port)", re.IGNORECASE)
_MANAGEMENT_VPNS = ("512", "mgmt-intf")
_FIRST_RESERVED_VPN = 65528


def role_of(name: str, vpn: str) -> Role:
    """An unknown VPN counts as the transport's."""
    if _INTERNAL.match(name) or (vpn.isdecimal() and int(vpn) >= _FIRST_RESERVED_VPN):
        return "internal"
    if _SIG.fullmatch(name):
        return "sig"
    if vpn.lower() in _MANAGEMENT_VPNS:
        return "management"
    if vpn.lower() not in ("", "0", "default"):
        return "lan"
    return "overlay" if name.lower().startswith("tunnel") else "wan"


@dataclass(frozen=True, slots=True)
class Interface:
    """`enabled` and `up` are None where the Manager's word for them, `state`, is missing or new to us.

    `address` is empty for a port that has none, and None where the Manager did not say. `percent` and `kbps` are of
    the busier direction. One that is `sig` stands in the Manager's list of SIG tunnels.
    """

    edge: str
    name: str
    vpn: str = ""
    enabled: bool | None = True
    up: bool | None = True
    state: str = ""
    address: str | None = None
    prefix: str | None = None
    description: str = ""
    speed_mbps: float | None = None
    duplex: str = ""
    percent: float | None = None
    kbps: float | None = None
    sig: bool = False

    @property
    def role(self) -> Role:
        return "sig" if self.sig else role_of(self.name, self.vpn)

    @property
    def in_use(self) -> bool:
        """A spare port and a switch port with nothing plugged in are down too, but have no address."""
        if self.enabled is False or self.role in ("internal", "management"):
            return False
        logical = self.name.lower().startswith(("tunnel", "dialer")) or self.role == "sig"
        return logical or bool(self.address) or (self.address is None and bool(self.description))

    @property
    def failed(self) -> bool:
        return self.up is False and self.in_use


@dataclass(frozen=True, slots=True)
class SigTunnel:
    """A tunnel to a cloud security service, as the Manager lists it. `up` is None for a `state` that is new to us."""

    edge: str
    device: str
    name: str
    up: bool | None
    state: str = ""
    provider: str = ""
    pair_role: str = ""
