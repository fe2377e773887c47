"""What a scenario says beyond the forwarding plane: how its routers fare, and what has happened to them."""

# pydantic copies mutable defaults, and ruff cannot see that Part is one of its models.
# ruff: noqa: RUF012

from collections.abc import Container, Iterable, Iterator
from ipaddress import IPv4Address
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from wansleuth.lab.fabric import Color, Link, Percent
from wansleuth.lab.rules import Part

ControlFailure = Literal["certificate", "clock", "organization", "not_listed", "no_path"]


class Neighbor(Part):
    """`peer` is an address, a router id or a VRRP group. With no `state` it is up."""

    protocol: Literal["bgp", "ospf", "vrrp"]
    peer: Annotated[str, BeforeValidator(str)]
    vpn: int = 0
    interface: str = ""
    state: str = ""


class Newcomer(Part):
    """A router that is in the Manager's list of allowed devices, and has never joined."""

    site: int
    control_failure: ControlFailure = "no_path"


class Router(Part):
    """`applications` and `talkers` are shares of the load, in any unit. `load` is a percentage of the bandwidth.

    `errors` has the receive errors that a port counts in every ten minutes, and `port_flaps` how often one
    went down in the last hours. With a `control_failure` the edge has lost
    the controllers and the Manager, and goes on forwarding.
    """

    cpu: Percent = 12.5
    memory: Percent = 41.0
    uptime_days: float = Field(default=30, gt=0)
    bandwidth_mbps: float = Field(default=100, gt=0)
    bandwidth_configured: bool = True
    pppoe: Color | None = None
    load: Percent = 20
    errors: dict[str, int] = {}
    sig: bool = False
    control_failure: ControlFailure | None = None
    model: str = "C8300-1N1S-6T"
    certificate_days: float = Field(default=3000, ge=-10000, le=10000)
    in_sync: bool = True
    reboots: int = Field(default=1, ge=0)
    reboot_reason: str = "reload"
    crashes: int = Field(default=0, ge=0)
    half_duplex: list[str] = []
    port_flaps: dict[str, Annotated[int, Field(ge=0, le=100)]] = {}
    neighbors: list[Neighbor] = []
    app_visibility: bool = True
    applications: dict[str, float] = {"ms-office-365": 5, "ssl": 3, "webex-meeting": 2}
    talkers: dict[IPv4Address, float] = {}


DEFAULT_ROUTER = Router()


class Episode(Part):
    """Something that began `minutes_ago`, and lasted `minutes` or still goes on.

    With no color it covers every circuit of the edge, and with no peer every tunnel of the circuit. Its peers
    measure four fifths of its loss, unless it is `seen_by` them alone.
    """

    edge: str
    color: Color | None = None
    peer: str | None = None
    minutes_ago: float = Field(ge=0)
    minutes: float | None = Field(default=None, gt=0)
    down: bool = False
    reboot: bool = False
    flaps: int = Field(default=0, ge=0, le=1000)
    loss: Percent | None = None
    seen_by: Literal["both", "peers"] = "both"
    latency: float | None = Field(default=None, ge=0)
    jitter: float | None = Field(default=None, ge=0)
    load: Percent | None = None
    applications: dict[str, float] = {}
    talkers: dict[IPv4Address, float] = {}

    @model_validator(mode="after")
    def _ends_in_the_past(self) -> Self:
        if self.minutes is not None and self.minutes > self.minutes_ago:
            raise ValueError("minutes is more than minutes_ago; leave it out for an episode that still goes on")
        if self.reboot and (self.minutes is None or self.color or self.peer):
            raise ValueError("a reboot needs minutes, and has no color or peer")
        return self

    def link(self) -> Link:
        figures = self.model_dump(include={"color", "loss", "latency", "jitter"})
        return Link(sender=self.edge, receiver=self.peer, up=not (self.down or self.reboot), **figures)


class StandingAlarm(Part):
    """An open alarm that follows from nothing else in the scenario. With no edge it is the Manager's own."""

    name: str
    message: str = ""
    severity: Literal["Critical", "Major", "Medium", "Minor"] = "Major"
    edge: str | None = None
    minutes_ago: float = Field(default=60, ge=0)
    values: dict[str, str] = {}


class Conditions(Part):
    """The keys of a scenario that status and history read. `Scenario` inherits them."""

    multi_tenant: bool = False
    provider_for: str | None = None
    clock_minutes_ahead: float = 0
    controller_certificate_days: float = Field(default=600, ge=-10000, le=10000)
    newcomers: dict[str, Newcomer] = {}
    routers: dict[str, Router] = {}
    episodes: dict[str, Episode] = {}
    alarms: dict[str, StandingAlarm] = {}
    trouble_minutes_ago: float = Field(default=90, ge=0)
    statistics_lag_minutes: float = Field(default=10, ge=0)

    def router(self, name: str) -> Router:
        return self.routers.get(name, DEFAULT_ROUTER)

    def condition_references(
        self, edges: Container[str], spares: Iterable[str]
    ) -> Iterator[tuple[str, str | None, Container[str]]]:
        """Each place that names an edge, with the name and the names that it may have."""
        for name in self.routers:
            yield "routers", name, edges
        for name, alarm in self.alarms.items():
            yield f"alarms.{name}.edge", alarm.edge, edges
        spare_names = set(spares) if self.episodes else set()
        for name, episode in self.episodes.items():
            for key, edge in (("edge", episode.edge), ("peer", episode.peer)):
                yield f"episodes.{name}.{key}", edge, spare_names if edge in spare_names else edges
