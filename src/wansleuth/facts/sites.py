"""Which sites there are, and where an address is."""

from dataclasses import dataclass, replace

from wansleuth.facts.fact import Fact
from wansleuth.facts.hosts import Sighting
from wansleuth.facts.obstacles import Place

MOST_SITES = 20


@dataclass(frozen=True)
class SiteList(Fact):
    """Each site has all its VPNs. A conversation keeps only the first of them."""

    KIND, SOURCE, SUPPORTING = "sites", "inventory", True

    count: int
    sites: tuple[Place, ...]

    def remembered(self) -> "SiteList":
        return replace(self, sites=self.sites[:MOST_SITES])


@dataclass(frozen=True)
class AddressLocation(Fact):
    KIND, SOURCE, SUPPORTING = "location", "inventory", True

    address: str
    places: tuple[Place, ...]
    sightings: tuple[Sighting, ...] = ()
