"""A set of packets: every combination of some sources, destinations, protocols and ports."""

from dataclasses import dataclass, replace
from typing import Self

from wansleuth.network.policy import LAST_PORT, PROTOCOL_NUMBERS, TCP_AND_UDP
from wansleuth.network.spans import FIRST_IPV6, Spans, common, only
from wansleuth.network.trace import Scope

ANY_ADDRESS: Spans = ((0, (1 << 32) - 1),)
ANY_PROTOCOL: Spans = ((0, 255),)
ANY_PORT: Spans = ((0, LAST_PORT),)
HIGH_PORTS: Spans = ((1024, LAST_PORT),)
# Linux picks a client's port from 32768 up, and other systems from 49152.
CLIENT_PORTS: Spans = ((32768, LAST_PORT),)
FIELDS = ("destinations", "sources", "protocols", "destination_ports", "source_ports")

_UDP_SERVICES = frozenset({53, 67, 68, 69, 123, 137, 138, 161, 162, 500, 514, 1812, 1813, 4500, 5060})
# IKE and DHCP are sent from fixed ports. Some clients of NTP, NetBIOS and SIP use the service's port, and some do not.
_UDP_SOURCE_PORTS: dict[int | None, Spans] = {500: only(500), 4500: only(4500), 67: only(67, 68), 68: only(67)}
_UDP_SOURCE_PORTS |= {port: (*only(port), *CLIENT_PORTS) for port in (123, 137, 138, 5060)}


@dataclass(frozen=True, slots=True)
class Packets:
    """`reply` tells an answer from a connection's first packet. It and `dscp` are None when unknown."""

    sources: Spans
    destinations: Spans
    protocols: Spans = ANY_PROTOCOL
    source_ports: Spans = ANY_PORT
    destination_ports: Spans = ANY_PORT
    dscp: int | None = None
    reply: bool | None = False

    @property
    def ipv6(self) -> bool:
        return self.sources[0][0] >= FIRST_IPV6

    def turned(self) -> Self:
        """The answers to these packets, or the requests that these answer."""
        ends = self.destinations, self.sources, self.protocols, self.destination_ports, self.source_ports
        return type(self)(*ends, None, not self.reply)

    def having(self, field: str, values: Spans) -> Self:
        return replace(self, **{field: values})  # type: ignore[arg-type]

    def meets(self, other: "Packets", fields: tuple[str, ...] = FIELDS) -> bool:
        return all(common(getattr(self, field), getattr(other, field)) for field in fields)


def with_usual_protocol(scope: Scope) -> Scope:
    if scope.protocol or not scope.port:
        return scope
    return replace(scope, protocol="udp" if scope.port in _UDP_SERVICES else "tcp")


def requests(sources: Spans, destinations: Spans, protocol: str | None, port: int | None) -> Packets:
    """A client's first packets. With no protocol they are TCP and UDP."""
    number = PROTOCOL_NUMBERS.get(protocol or "")
    protocols = only(number) if number else TCP_AND_UDP
    if not common(protocols, TCP_AND_UDP):
        return Packets(sources, destinations, protocols)
    source_ports = _UDP_SOURCE_PORTS.get(port, CLIENT_PORTS) if protocol == "udp" else CLIENT_PORTS
    return Packets(sources, destinations, protocols, source_ports, only(port) if port else ANY_PORT)
