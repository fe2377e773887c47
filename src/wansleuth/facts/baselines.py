"""A baseline that was saved, and how the fabric differs from one."""

from dataclasses import dataclass, replace
from typing import Any

from wansleuth.facts.fact import Fact
from wansleuth.facts.reach import Reach
from wansleuth.network.config_change import ChangedBlock
from wansleuth.policy.baseline_differences import Difference, NotCompared


@dataclass(frozen=True)
class BaselineSaved(Fact):
    """Of the pairs of a site and a service, `blocked` and `unknown` were so already."""

    KIND, SOURCE = "baseline_saved", "the Manager's records, the routers' state, and stored configs"

    name: str
    routers: int
    services: int
    blocked: int = 0
    unknown: int = 0
    replaced: bool = False
    gaps: tuple[NotCompared, ...] = ()


@dataclass(frozen=True)
class ChangedConfig:
    """The same lines changed on `count` routers, in their config or their `central` policy."""

    devices: tuple[str, ...]
    count: int
    blocks: tuple[ChangedBlock, ...]
    central: bool = False


@dataclass(frozen=True)
class BaselineComparison(Fact):
    """`differences` has the worst first. `more` counts those, and the changed configs, that are left out."""

    KIND, SOURCE = "baseline_comparison", BaselineSaved.SOURCE

    name: str
    saved_at: float
    routers: int
    reach: Reach
    differences: tuple[Difference, ...] = ()
    configs: tuple[ChangedConfig, ...] = ()
    more: int = 0
    gaps: tuple[NotCompared, ...] = ()

    def top_level(self) -> dict[str, Any]:
        return self.reach.top_level()

    def values(self) -> dict[str, Any]:
        return Fact.values(replace(self, reach=Reach(()))) | {"reach": self.reach.values()}

    def remembered(self) -> "BaselineComparison":
        return replace(self, reach=self.reach.remembered())
