"""One failing flow on earlier configs of its router, and the search for the first in which it fails."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Literal

from wansleuth.network.edge_policy import EdgePolicy
from wansleuth.policy.fabric import Fabric
from wansleuth.policy.fates import Block
from wansleuth.policy.fix import FailingTraffic, accused
from wansleuth.policy.matching import TooManyParts
from wansleuth.policy.routers import Router

Trial = Literal["passes", "fails", "unknown"]

# Twenty versions take five trials. Those left over look for a later mending, or past a version that tells nothing.
MOST_TRIALS = 7
_MOST_TRIALS_WITHOUT_A_PASS = 20
_NO_VERDICT = ("not_understood", "translated", "config_unread", "interface_unknown", "zones_unclear", "path_unknown")


def with_config(router: Router, config: EdgePolicy) -> Router:
    """Its routing table loses the routes that only today's config has, and gets those that only the other has."""
    if config.routes == router.config.routes or router.table is None:
        return replace(router, config=config)
    gone = {(route.vpn, route.extent) for route in router.config.routes if route not in config.routes}
    restored = [route for route in config.routes if route not in router.config.routes]
    replaced = gone | {(route.vpn, route.extent) for route in restored}
    kept = [route for route in router.table if (route.vpn, route.extent) not in replaced]
    # An OMP route that lost to one of today's would have been installed.
    omp = router.omp and tuple(
        replace(route, installed=route.installed or (route.vpn, route.extent) in gone) for route in router.omp
    )
    return replace(router, config=config, table=(*restored, *kept), omp=omp)


def trial(fabric: Fabric, failing: FailingTraffic) -> Trial:
    """Whether the culprit's router lets the traffic through. What other routers do to it is not its change's doing."""
    culprit = failing.culprit
    try:
        fates = failing.fates(fabric)
    except TooManyParts:
        return "unknown"

    def here(block: Block) -> bool:
        return block.system_ip == culprit.system_ip

    if any(fate.stop and here(fate.stop.block) for fate in fates) or accused(fates, failing):
        return "fails"
    maybe = (stop for fate in fates for stop in (fate.unsure, *fate.suspects) if stop and here(stop.block))
    doubts = (doubt for fate in fates for doubt in fate.doubts if doubt.device == culprit.device)
    if any(stop.block.variant != "same_zone" for stop in maybe) or any(one.reason in _NO_VERDICT for one in doubts):
        return "unknown"
    return "passes" if any(culprit.system_ip in fate.path for fate in fates) else "unknown"


def drops_by_the_same_rule(fabric: Fabric, failing: FailingTraffic) -> bool:
    """For a config on which the trial fails."""

    def rule_of(block: Block) -> tuple[str | None, ...]:
        return block.system_ip, block.kind, block.policy, block.sequence

    stops = (stop for fate in failing.fates(fabric) for stop in (fate.stop, fate.unsure, *fate.suspects) if stop)
    return any(rule_of(stop.block) == rule_of(failing.culprit) for stop in stops)


@dataclass(frozen=True)
class Boundary:
    """Places in the list of versions, oldest first. The place past its end is the running config, which fails.

    `last_pass` is None if no version that was tried passes. Those between the two could not be judged.
    """

    last_pass: int | None
    first_fail: int
    tried: int


async def first_failing(count: int, try_version: Callable[[int], Awaitable[Trial]]) -> Boundary:
    """Halves the range. If the flow was broken, mended and broken again, the last break is the one that counts."""
    results: dict[int, Trial] = {count: "fails"}
    while (place := _next_place(results, count)) is not None:
        results[place] = await try_version(place)
    return Boundary(*_boundary(results), len(results) - 1)


def _boundary(results: dict[int, Trial]) -> tuple[int | None, int]:
    last_pass = max((place for place, result in results.items() if result == "passes"), default=None)
    after = -1 if last_pass is None else last_pass
    return last_pass, min(place for place, result in results.items() if result == "fails" and place > after)


def _next_place(results: dict[int, Trial], count: int) -> int | None:
    last_pass, first_fail = _boundary(results)
    tried = len(results) - 1
    between = [place for place in range(0 if last_pass is None else last_pass + 1, first_fail) if place not in results]
    if between and tried < _MOST_TRIALS_WITHOUT_A_PASS:
        return between[len(between) // 2]
    later = [place for place in range(first_fail + 1, count) if place not in results]
    if last_pass is None:
        # The oldest versions may be from before the service existed, so the newest are looked at too.
        return later[-1] if later and tried < _MOST_TRIALS_WITHOUT_A_PASS else None
    return later[len(later) // 2] if later and tried < MOST_TRIALS else None
