"""A router's routes."""

from dataclasses import dataclass

from wansleuth.facts.fact import Fact


@dataclass(frozen=True)
class RouteRow:
    prefix: str
    vpn: str
    origin: str
    color: str | None
    installed: bool


@dataclass(frozen=True)
class Routes(Fact):
    """`rows` has the first of them, installed ones and longer prefixes first."""

    KIND, SOURCE = "routes", "router"

    site: str
    device: str
    address: str | None
    vpn: str | None
    installed: int
    not_installed: int
    rows: tuple[RouteRow, ...]
