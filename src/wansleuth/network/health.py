"""How routers and their tunnels fare."""

from dataclasses import dataclass, replace

from wansleuth.network.circuit_book import is_carrier


@dataclass(frozen=True, slots=True)
class Health:
    """A device as the Manager last saw it. Any figure may be unknown.

    `complaint` is the Manager's reason for marking it red. One that is `refused` has failed to authenticate.
    """

    system_ip: str
    name: str
    site: str
    site_name: str = ""
    controller: bool = False
    reachable: bool = True
    release: str = ""
    booted_at: float | None = None
    cpu: float | None = None
    memory: float | None = None
    control_up: int | None = None
    control: int | None = None
    vsmarts_up: int | None = None
    vsmarts: int | None = None
    sessions_up: int | None = None
    sessions: int | None = None
    circuits_up: int | None = None
    circuits: int | None = None
    complaint: str = ""
    refused: bool = False

    @property
    def sessions_down(self) -> int | None:
        return _missing(self.sessions_up, self.sessions)

    @property
    def circuits_down(self) -> int | None:
        return _missing(self.circuits_up, self.circuits)

    @property
    def control_down(self) -> int | None:
        return _missing(self.vsmarts_up, self.vsmarts) or _missing(self.control_up, self.control)


def _missing(up: int | None, total: int | None) -> int | None:
    return None if up is None or total is None else max(total - up, 0)


Circuit = tuple[str, str]
"""A router's system IP and one of its colors: a TLOC."""


@dataclass(frozen=True, slots=True)
class Tunnel:
    """As the router `edge` sees it. With no `peer` it stands for all the tunnels of the circuit.

    A live tunnel's figures are those of its last ten minutes, and `hour_loss` is its mean over the last hour.
    """

    edge: str
    color: str
    peer: str = ""
    peer_color: str = ""
    up: bool = True
    loss: float | None = None
    latency_ms: float | None = None
    jitter_ms: float | None = None
    hour_loss: float | None = None

    @property
    def near(self) -> Circuit:
        return self.edge, self.color

    @property
    def far(self) -> Circuit:
        return self.peer, self.peer_color or self.color

    def turned(self) -> "Tunnel":
        """The same tunnel, named from its other end."""
        return replace(self, edge=self.peer, color=self.far[1], peer=self.edge, peer_color=self.color)


def fits(color: str | None, asked: str | None, carrier: str = "") -> bool:
    """Whether a circuit is what someone asked for, by its color or its carrier.

    The word `internet` fits `biz-internet` and `public-internet`.
    """
    if not asked or is_carrier(carrier, asked):
        return True
    words = asked.lower().replace("_", " ").replace("-", " ").split()
    wanted = [_COLLOQUIAL.get(word, word) for word in words if word not in ("circuit", "link", "line", "the")]
    return "".join(wanted) == (color or "").replace("-", "") or set(wanted) <= set((color or "").split("-"))


_COLLOQUIAL = {"inet": "internet", "broadband": "internet", "isp": "internet", "4g": "lte", "cellular": "lte"}
