"""The thread's fault, with what each kind of reader needs to know of it."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.fact import Fact, Record

Audience = Literal["handover", "manager", "carrier", "server_team", "user"]
Basis = Literal["trace", "prediction", "status", "history"]
Effect = Literal["fails", "partly", "suffers", "out_of_contact", "cut_off", "exposed", "none", "unknown"]
Nature = Literal[
    "blocked",
    "no_path",
    "line_down",
    "poor_line",
    "busy",
    "large",
    "equipment",
    "server",
    "internet",
    "site_down",
    "hub_down",
    "sig",
]
Symptom = Literal["down", "loss", "latency", "jitter", "quality", "flaps"]


@dataclass(frozen=True)
class Incident:
    """In terms that need no knowledge of networks. One that is `over` was last seen at `until`, or before `seen_at`.

    `site` and `far_site` are names. `service` is what a person called the server. `later` means that it still held at
    `until`, where the records that were read end. `down_site` is the one whose outage stops some traffic, or
    where the fault lies if that is not `site`. `hit` has the first of the `hit_count` sites that suffer through it, and
    `hub_lost` says that `site` is wholly down as well.
    """

    basis: Basis
    effect: Effect
    nature: Nature | None = None
    sure: bool = False
    over: bool = False
    site: str = ""
    site_count: int = 0
    far_site: str = ""
    service: str = ""
    since: float | None = None
    until: float | None = None
    seen_at: float | None = None
    later: bool = False
    down_site: str = ""
    hit: tuple[str, ...] = ()
    hit_count: int = 0
    hub_lost: bool = False


@dataclass(frozen=True)
class CircuitFault:
    """What a carrier is told. It has no field for an address.

    `one_way` has the sender and the receiver, if one direction was measured. `located` says that the evidence points
    to this end's circuit, and not just to the path. `load` is the link's peak, in percent. It began at `since`, or
    `earlier`, and ended at `until`, or `later`.
    """

    symptom: Symptom
    site: str = ""
    device: str = ""
    color: str = ""
    interface: str = ""
    peers: tuple[str, ...] = ()
    peer_count: int = 0
    peer_color: str = ""
    one_way: tuple[str, str] | None = None
    traced: bool = False
    located: bool = False
    sites: tuple[str, ...] = ()
    site_count: int = 0
    loss: float | None = None
    latency_ms: float | None = None
    jitter_ms: float | None = None
    packets: int | None = None
    flaps: int | None = None
    load: float | None = None
    since: float | None = None
    earlier: bool = False
    until: float | None = None
    # Of a traced fault: since when the routers' own probes have seen it.
    probed_since: float | None = None
    later: bool = False
    carrier: str = ""
    circuit_id: str = ""


@dataclass(frozen=True)
class WriteUp(Fact):
    """`before` is what `diagnosis` checked again, and `records` has a prediction, status or history."""

    KIND, SOURCE = "write_up", "this conversation"

    audience: Audience
    incident: Incident
    ticket: str | None = None
    circuits: tuple[CircuitFault, ...] = ()
    diagnosis: Diagnosis | None = None
    before: Diagnosis | None = None
    records: tuple[Record, ...] = ()
    background: tuple[tuple[str, str], ...] = ()
    other_carriers: tuple[str, ...] = ()
    other_faults: tuple[Diagnosis, ...] = ()

    def values(self) -> dict[str, Any]:
        circuits = [asdict(circuit) for circuit in self.circuits]
        return {"audience": self.audience, "ticket": self.ticket, "circuits": circuits, **asdict(self.incident)}
