"""The zone firewall's choice of a policy for a way through the router."""

from dataclasses import dataclass
from typing import Literal

from wansleuth.network.policy import EdgePolicy, ZonePair


@dataclass(frozen=True, slots=True)
class Way:
    """How a packet enters or leaves a router."""

    kind: Literal["lan", "overlay", "internet"]
    interface: str | None = None


@dataclass(frozen=True, slots=True)
class Crossing:
    """`no_pair` is between two zones, and `unzoned` between a zone and none. Both drop.

    Whether a zone with no pair to itself passes traffic is unsettled: classic IOS does, and IOS XE counts such drops.
    """

    case: Literal["unfiltered", "pair", "no_pair", "unzoned", "same_zone", "unclear"]
    source: str = ""
    destination: str = ""
    pair: ZonePair | None = None


def crossing(config: EdgePolicy, vpn: str, entry: Way, exit: Way) -> Crossing:
    sources, destinations = _zones(config, vpn, entry), _zones(config, vpn, exit)
    if len(sources) > 1 or len(destinations) > 1:
        return Crossing("unclear")
    source, destination = sources.pop(), destinations.pop()
    ends = source or "default", destination or "default"
    if pair := next((pair for pair in config.zone_pairs if (pair.source, pair.destination) == ends), None):
        return Crossing("pair" if pair.policy else "unclear", *ends, pair)
    if source and destination:
        return Crossing("same_zone" if source == destination else "no_pair", *ends)
    return Crossing("unzoned" if source or destination else "unfiltered", *ends)


def _zones(config: EdgePolicy, vpn: str, way: Way) -> set[str | None]:
    """The zones that it may be in. An interface's own zone goes before its VPN's."""
    interfaces = config.interfaces
    if way.kind == "lan":
        members = [one for one in interfaces if one.name == way.interface or (not way.interface and one.vpn == vpn)]
    elif way.kind == "overlay":
        members = [one for one in interfaces if one.transport and one.name.startswith("Tunnel")]
    else:
        members, vpn = [one for one in interfaces if one.nat_outside], "0"
    return {one.zone or config.zones.get(vpn) for one in members} or {config.zones.get(vpn)}
