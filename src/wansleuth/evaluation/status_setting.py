"""What the cases about status and devices are made of: a random fabric to do something to, and the right answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal

from wansleuth.evaluation.cases_fabric import draw_fabric
from wansleuth.lab.scenario import Scenario

Asks = Literal["site_status", "fabric_status", "history"]


@dataclass(frozen=True)
class Truth:
    """The one problem that the answer must lead with. With no `kind` it is green, or if `blind` inconclusive.

    With `cut_off`, the problem must name sites that it cuts off. An answer that has no problems, such as a list, is
    judged by what it `says` at each path of its fact, as in `rows.0.device`.
    """

    kind: str | None = None
    site: str | None = None
    color: str | None = None
    side: str | None = None
    peer: str | None = None
    blind: bool = False
    cut_off: bool = False
    says: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class StatusCase:
    """`asks` is the kind of the fact that answers it."""

    name: str
    plot: str
    scenario: Scenario
    asks: str
    site: str | None
    truth: Truth


class Setting:
    """A fabric with a `branch` to ask about, a `peer` of it, and a `color` and an `other` that all edges have."""

    def __init__(self, dice: Random, *, hub: bool | None = None, pair: bool = False) -> None:
        star = dice.random() < 0.4 if hub is None else hub
        draft = draw_fabric(dice, "hub" if star else "mesh", dual_server=pair, transports=2)
        self.dice, self.document = dice, draft.document
        self.edges: dict[str, Any] = self.document["edges"]
        self.branch = draft.server.edges[-1]
        self.peer = self.edges[self.branch].get("hub") or draft.bystanders[0].edges[0]
        self.spokes = [self.branch, *(end.edges[0] for end in draft.bystanders)]
        self.color, self.other = dice.sample(self.edges[self.branch]["colors"], 2)
        self.lan = next(iter(self.edges[self.branch]["lans"]))
        self.site = self.site_of(self.branch)
        lag, load = dice.choice((2, 8, 30, 40)), dice.randint(5, 70)
        self.router: dict[str, Any] = {"load": load}
        self.document |= {"statistics_lag_minutes": lag, "routers": {self.branch: self.router}, "episodes": {}}
        self.document |= {"multi_tenant": dice.random() < 0.2, "clock_minutes_ahead": dice.choice((0, 0, 0, 5, -3))}
        # None of this is trouble: a trickle of loss, and a fault from days ago.
        self.add(edge=draft.client.edges[0], color=self.other, loss=dice.choice((0.05, 0.3)), minutes_ago=5000)
        self.add(color=self.other, down=True, minutes_ago=dice.randint(3000, 9000), minutes=45)

    def site_of(self, edge: str) -> str:
        return str(self.edges[edge]["site"])

    def add(self, **episode: Any) -> None:
        """To the branch, and still going on, unless it says otherwise."""
        usual = {"edge": self.branch, "minutes_ago": self.dice.randint(60, 600)}
        self.document["episodes"][str(len(self.document["episodes"]))] = usual | episode

    def loss(self) -> float:
        return round(self.dice.uniform(2, 25), 1)

    def sometime(self, asks: Asks) -> dict[str, int]:
        """Only a history may be about something that is over."""
        return self.over() if asks == "history" and self.dice.random() < 0.6 else {}

    def over(self) -> dict[str, int]:
        return {"minutes_ago": self.dice.randint(200, 600), "minutes": self.dice.randint(20, 120)}
