"""A summary of the fabric since the last one."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from wansleuth.facts.fact import Fact
from wansleuth.facts.obstacles import Failure
from wansleuth.facts.status import FabricStatus, for_json
from wansleuth.status.problem import Gap, Problem

Part = Literal["now", "past", "changes", "full", "certificates", "lost"]


@dataclass(frozen=True)
class FullCircuit:
    site: str
    site_name: str
    circuit: str
    percent: int | None = None


@dataclass(frozen=True)
class EndingCertificate:
    device: str
    until: float


@dataclass(frozen=True)
class LostService:
    """`sites` has the first names of the `count` sites, and `cause` the router and the policy that they share."""

    service: str
    sites: tuple[str, ...]
    count: int
    cause: str = ""


@dataclass(frozen=True)
class Digest(Fact):
    """Each list has its first rows, and `more` counts the rest by part. The `failed` parts could not be read at all.

    `lost` services could be reached at the last digest or, unless it is `compared`, are just blocked now. Of `unsure`
    ones that is not known. `reachable` has each site with each service that the next digest is to be held to.
    """

    KIND, SOURCE = "digest", "Manager: health, alarms, statistics, audit log and stored configs"

    since: float
    until: float
    now: FabricStatus | None = None
    past: tuple[Problem, ...] = ()
    changes: tuple[Problem, ...] = ()
    full: tuple[FullCircuit, ...] = ()
    certificates: tuple[EndingCertificate, ...] = ()
    lost: tuple[LostService, ...] = ()
    unsure: tuple[LostService, ...] = ()
    more: tuple[tuple[Part, int], ...] = ()
    gaps: tuple[Gap, ...] = ()
    failed: tuple[Part, ...] = ()
    failure: Failure | None = None
    compared: bool = False
    reach_too_wide: bool = False
    reachable: tuple[tuple[str, str], ...] | None = None

    @property
    def covers_its_time(self) -> bool:
        return not {"past", "changes"} & set(self.failed)

    def values(self) -> dict[str, Any]:
        return {key: value for key, value in for_json(super().values()).items() if key != "reachable"}

    def remembered(self) -> "Digest":
        return replace(self, reachable=None)
