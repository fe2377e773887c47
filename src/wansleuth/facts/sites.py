"""Which sites there are, and where an address is."""

from dataclasses import dataclass

from wansleuth.facts.fact import Fact
from wansleuth.facts.obstacles import Place


@dataclass(frozen=True)
class SiteList(Fact):
    """`sites` has the first of them, each with all its VPNs."""

    KIND, SOURCE, SUPPORTING = "sites", "inventory", True

    count: int
    sites: tuple[Place, ...]


@dataclass(frozen=True)
class AddressLocation(Fact):
    KIND, SOURCE, SUPPORTING = "location", "inventory", True

    address: str
    places: tuple[Place, ...]
