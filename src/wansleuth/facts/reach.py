"""Which sites can reach which services, by configuration and routes."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from wansleuth.facts.fact import Fact
from wansleuth.facts.prediction import Prediction
from wansleuth.policy.reach import LEFT_OUT, Cell, Group, Service, cells_of, is_worse
from wansleuth.policy.verdict import Verdict

_KEPT_SERVICES, _KEPT_GROUPS, _KEPT_SITES = 8, 6, 8


@dataclass(frozen=True)
class ServiceReach:
    service: Service
    groups: tuple[Group, ...]

    @property
    def judged(self) -> list[Group]:
        """Without the sites that are left out."""
        return [group for group in self.groups if group.cell.state not in LEFT_OUT or is_worse(group.cell)]

    @property
    def worsened(self) -> int:
        return sum(group.count for group in self.groups if is_worse(group.cell))

    def count(self, outcome: str | None = None) -> int:
        return sum(group.count for group in self.judged if outcome in (None, group.cell.outcome))


@dataclass(frozen=True)
class Reach(Fact):
    """`without` names what was taken to be gone, and `site` is one that the others are compared with.

    `site_names` is by id. `skipped` has the names that stand for no IPv4 address, or are past the most that are taken.
    """

    KIND = "reach"
    SOURCE = "stored configs, routing tables and centralized policy"

    services: tuple[ServiceReach, ...]
    site_names: dict[str, str] = field(default_factory=dict)
    without: str = ""
    site: str | None = None
    skipped: tuple[str, ...] = ()
    read_at: float = 0

    def rows(self) -> Iterator[dict[str, Any]]:
        for one in self.services:
            for site, device, cell in cells_of(one.judged):
                yield _row(one.service, site, device, cell)

    def top_level(self) -> dict[str, Any]:
        return {"reach": list(self.rows())}

    def values(self) -> dict[str, Any]:
        """The rows are in `reach`, so this has only the counts."""
        outcomes = ("allowed", "blocked", "unknown")
        counts = [
            {"destination": one.service.name} | {key: one.count(key) for key in outcomes} for one in self.services
        ]
        return {"services": counts, "without": self.without or None, "skipped": list(self.skipped)}

    def remembered(self) -> "Reach":
        worst_first = sorted(self.services, key=lambda one: (not one.worsened, -one.count("blocked")))[:_KEPT_SERVICES]
        services = tuple(replace(one, groups=tuple(map(_shortened, one.groups[:_KEPT_GROUPS]))) for one in worst_first)
        sites = {site for one in services for group in one.groups for site in group.sites}
        names = {site: name for site, name in self.site_names.items() if site in sites}
        return replace(self, services=services, site_names=names, skipped=self.skipped[:_KEPT_SERVICES])

    def leading_fault(self) -> Prediction | None:
        """The prediction for one site of the largest group that is blocked, or after a change newly blocked."""
        blocked = [
            (one.service, group)
            for one in self.services
            for group in one.groups
            if group.cell.block and group.cell.outcome == "blocked" and (group.cell.was is None or is_worse(group.cell))
        ]
        if self.without or not blocked:
            return None
        service, group = max(blocked, key=lambda found: (not found[1].cell.state, found[1].count))
        cell = group.cell
        verdict = Verdict(
            "blocked", (cell.block,) if cell.block else (), (cell.doubt,) if cell.doubt else (), cell.partly
        )
        return Prediction(service.scope(group.sites[0]), verdict, self.read_at)


def _shortened(group: Group) -> Group:
    return replace(group, sites=group.sites[:_KEPT_SITES], devices=group.devices[:_KEPT_SITES])


def _row(service: Service, site: str, device: str, cell: Cell) -> dict[str, Any]:
    block = cell.block
    reason = cell.state or (block.kind if block and cell.outcome == "blocked" else cell.doubt and cell.doubt.reason)
    row = {
        "site": site,
        "destination": service.name,
        "outcome": cell.outcome,
        "device": device or None,
        "policy": block and block.policy,
        "sequence": block and block.sequence,
        "reason": "one_path" if cell.one_path else reason or None,
        "vpn": service.vpn,
    }
    return row if cell.was is None else row | {"was": cell.was}


@dataclass(frozen=True)
class SweepProgress(Fact):
    """`seconds` is how long the rest may take."""

    KIND, SOURCE = "sweep_progress", "wansleuth"

    done: int
    sites: int
    seconds: float
