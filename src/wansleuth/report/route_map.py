"""What the picture of a path shows. All texts are already in the user's language."""

from dataclasses import dataclass
from typing import Literal

from wansleuth.report.reply import Tone


@dataclass(frozen=True, slots=True)
class Stop:
    """A host or router. `failure` says what goes wrong here, such as "ACL BLOCK, sequence 1"."""

    name: str
    kind: Literal["host", "router"]
    failure: str = ""


@dataclass(frozen=True, slots=True)
class Link:
    """The way from one stop to the next.

    `color` is the transport ("mpls") or the LAN interface, `figures` its loss and latency ("0% loss · 12 ms"), and
    `failure` what goes wrong on it. `crossed` is false where the trace saw no packet pass.
    """

    color: str = ""
    figures: str = ""
    failure: str = ""
    crossed: bool = True


@dataclass(frozen=True, slots=True)
class Lane:
    """One direction in travel order, with one link fewer than stops. With no stops, `remark` says why."""

    title: str
    stops: tuple[Stop, ...]
    links: tuple[Link, ...]
    remark: str = ""


@dataclass(frozen=True, slots=True)
class RouteMap:
    title: str
    subtitle: str
    tone: Tone
    upstream: Lane
    downstream: Lane
