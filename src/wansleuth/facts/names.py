"""What a name stands for."""

from dataclasses import dataclass
from typing import Literal

from wansleuth.facts.fact import Fact
from wansleuth.facts.hosts import Sighting
from wansleuth.facts.obstacles import Place
from wansleuth.names.resolver import Source


@dataclass(frozen=True)
class Located:
    """`places` is empty for an address that no site has, and None where the Manager could not be asked.

    `sightings` say what the routers of its LAN know of it.
    """

    address: str
    places: tuple[Place, ...] | None = None
    sightings: tuple[Sighting, ...] = ()


@dataclass(frozen=True)
class Name(Fact):
    """`addresses` has the first of `count`. Those of a `site` are its LANs."""

    KIND, SOURCE = "name", "names file or DNS"
    SUPPORTING = True

    name: str
    outcome: Literal["found", "application", "site"]
    addresses: tuple[Located, ...] = ()
    count: int = 0
    port: int | None = None
    protocol: str | None = None
    found_in: Source | None = None
