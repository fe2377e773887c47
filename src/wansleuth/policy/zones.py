"""The zone firewall's choice of a policy for a way through the router."""

from dataclasses import dataclass
from typing import Literal

from wansleuth.network.edge_policy import EdgePolicy, Interface, ZonePair
from wansleuth.network.policy import TRANSPORT_VPN


@dataclass(frozen=True, slots=True)
class Way:
    """How a packet enters or leaves a router, and in which VPN. A leaked route leaves by another than it came in."""

    kind: Literal["lan", "overlay", "internet"]
    vpn: str = TRANSPORT_VPN
    interface: str | None = None

    def interfaces(self, config: EdgePolicy) -> list[Interface]:
        """Those that it may take. Which transport a flow takes is not known."""
        if self.kind == "overlay":
            return [one for one in config.interfaces if one.transport]
        if self.kind == "internet":
            return [one for one in config.interfaces if one.nat_outside]
        if self.interface:
            return [one for one in config.interfaces if one.name == self.interface]
        return [one for one in config.interfaces if one.vpn == self.vpn]


@dataclass(frozen=True, slots=True)
class Crossing:
    """`no_pair` is between two zones, and `unzoned` between a zone and none. Both drop, and `same_zone` passes."""

    case: Literal["unfiltered", "pair", "no_pair", "unzoned", "same_zone", "unclear"]
    source: str = ""
    destination: str = ""
    pair: ZonePair | None = None


def crossing(config: EdgePolicy, entry: Way, exit: Way, came_from: str = "") -> Crossing:
    """A router may or may not be able to tell that packets from the overlay `came_from` another VPN."""
    sources, destinations = _zones(config, entry), _zones(config, exit)
    if came_from in config.zones:
        sources.add(config.zones[came_from])
    if len(sources) > 1 or len(destinations) > 1:
        return Crossing("unclear")
    source, destination = sources.pop(), destinations.pop()
    ends = source or "default", destination or "default"
    if pair := next((pair for pair in config.zone_pairs if (pair.source, pair.destination) == ends), None):
        return Crossing("pair" if pair.policy else "unclear", *ends, pair)
    if source and destination:
        return Crossing("same_zone" if source == destination else "no_pair", *ends)
    return Crossing("unzoned" if source or destination else "unfiltered", *ends)


def _zones(config: EdgePolicy, way: Way) -> set[str | None]:
    """The zones that it may be in. An interface's own zone goes before its VPN's."""
    members = [one for one in way.interfaces(config) if way.kind != "overlay" or one.name.startswith("Tunnel")]
    return {one.zone or config.zones.get(way.vpn) for one in members} or {config.zones.get(way.vpn)}
