"""Access lists as an edge's running config has them, and centralized policies as the Manager defines them."""

from dataclasses import dataclass
from typing import Literal

from wansleuth.network.inventory import within

Side = Literal["in", "out"]
PortRanges = tuple[tuple[int, int], ...]
DEFAULT = "default"
PROTOCOL_NUMBERS = {
    "icmp": 1,
    "igmp": 2,
    "tcp": 6,
    "udp": 17,
    "gre": 47,
    "esp": 50,
    "eigrp": 88,
    "ospf": 89,
    "pim": 103,
}


@dataclass(frozen=True, slots=True)
class Packet:
    source: str
    destination: str
    protocol: int | None
    source_port: int | None
    destination_port: int | None
    dscp: int | None


@dataclass(frozen=True, slots=True)
class AclSequence:
    """Conditions are ANDed and their values ORed. `opaque` holds the match lines that we cannot evaluate."""

    number: str
    drops: bool
    sources: tuple[str, ...] = ()
    destinations: tuple[str, ...] = ()
    protocols: tuple[int, ...] = ()
    source_ports: PortRanges = ()
    destination_ports: PortRanges = ()
    dscps: tuple[int, ...] = ()
    opaque: tuple[str, ...] = ()

    def matches(self, packet: Packet) -> bool | None:
        """None when it depends on something that we cannot evaluate."""
        checks = [
            not self.sources or any(within(packet.source, prefix) for prefix in self.sources),
            not self.destinations or any(within(packet.destination, prefix) for prefix in self.destinations),
            _among(packet.protocol, tuple((value, value) for value in self.protocols)),
            _among(packet.dscp, tuple((value, value) for value in self.dscps)),
            _among(packet.source_port, self.source_ports),
            _among(packet.destination_port, self.destination_ports),
        ]
        if False in checks:
            return False
        return None if self.opaque or None in checks else True


def _among(value: int | None, ranges: PortRanges) -> bool | None:
    if not ranges:
        return True
    return None if value is None else any(low <= value <= high for low, high in ranges)


@dataclass(frozen=True, slots=True)
class Acl:
    """The last sequence is the default action. `classic` is an `ip access-list`, not an SD-WAN one."""

    name: str
    sequences: tuple[AclSequence, ...]
    classic: bool = False
    ipv6: bool = False

    def candidates(self, packet: Packet) -> list[AclSequence]:
        """The sequences that may be the first to match, ending with the one that surely does."""
        found: list[AclSequence] = []
        if self.ipv6 != (":" in packet.source):
            return found
        for sequence in self.sequences:
            match = sequence.matches(packet)
            if match is not False:
                found.append(sequence)
            if match:
                break
        return found


@dataclass(frozen=True, slots=True)
class Binding:
    acl: str
    interface: str
    side: Side
    classic: bool = False


@dataclass(frozen=True, slots=True)
class EdgePolicy:
    acls: tuple[Acl, ...] = ()
    bindings: tuple[Binding, ...] = ()

    def acl(self, binding: Binding) -> Acl | None:
        return next((acl for acl in self.acls if (acl.name, acl.classic) == (binding.acl, binding.classic)), None)


@dataclass(frozen=True, slots=True)
class Definition:
    """A centralized policy. `actions` gives each sequence's action words, such as drop, sig or strict."""

    name: str
    kind: Literal["data_policy", "app_route"]
    actions: dict[str, tuple[str, ...]]


def is_named(policy: str, name: str) -> bool:
    """Whether a router's policy is the one that the Manager calls `name`. Routers use `_<VPN list>_<definition>`."""
    return bool(name) and (policy == name or (policy.startswith("_") and policy.endswith(f"_{name}")))
