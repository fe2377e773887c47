"""Takes, stores and compares baselines."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from statistics import median
from typing import Any

from wansleuth.facts.baselines import BaselineComparison, BaselineSaved, ChangedConfig
from wansleuth.facts.reach import Reach, ServiceReach
from wansleuth.investigation.notes import Notes
from wansleuth.investigation.policy_copies import PolicyCopies, central_text, digest_of
from wansleuth.investigation.reads import Reads
from wansleuth.investigation.records import Records
from wansleuth.investigation.router_reads import or_error
from wansleuth.investigation.sweep import SiteResult, Sweep
from wansleuth.network.baseline import CircuitState, Figures, OpenAlarm, RouterState
from wansleuth.network.config_change import TOPICS, ChangedBlock
from wansleuth.network.edge_policy import NextHop
from wansleuth.network.health import Tunnel
from wansleuth.network.inventory import Inventory
from wansleuth.plain import dump, load
from wansleuth.policy.baseline_differences import NotCompared, alarm_differences, merged, not_read, router_differences
from wansleuth.policy.notation import address_text
from wansleuth.policy.reach import LEFT_OUT, Cell, cells_of
from wansleuth.policy.routers import Router
from wansleuth.status.routers import Routers
from wansleuth.vmanage.config_diff import changed_blocks
from wansleuth.vmanage.config_tree import config_tree
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.neighbors import neighbors

_INDEX = "baselines"
# A read in the background may wait long for its turn.
_READ_SECONDS = 60
_MOST_PEERS = 40
_MOST_DIFFERENCES = 14
_MOST_CONFIGS = 4
_MOST_IN_THE_INDEX = 200


@dataclass(frozen=True)
class Baseline:
    """It is stored, so a new field needs a default. `request` tells a resumed request that this one is its own."""

    name: str
    at: float
    request: str = ""
    routers: dict[str, RouterState] = field(default_factory=dict)
    alarms: tuple[OpenAlarm, ...] | None = None
    reach: tuple[ServiceReach, ...] = ()

    def summary(self, *, replaced: bool) -> BaselineSaved:
        blocked, unknown = (sum(one.count(outcome) for one in self.reach) for outcome in ("blocked", "unknown"))
        return BaselineSaved(self.name, len(self.routers), len(self.reach), blocked, unknown, replaced, _gaps(self))


class BaselineStore:
    """Names are the same whatever their case."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes

    async def get(self, name: str) -> Baseline | None:
        note = await self._notes.get(_key(name))
        return load(Baseline, note) if note else None

    async def names(self) -> list[str]:
        """Newest first. One may have passed its retention since."""
        return list(await self._notes.get(_INDEX) or [])

    async def put(self, baseline: Baseline, *, overwrite: bool) -> bool:
        """False if somebody took the name meanwhile."""
        new = dump(baseline)
        if await self._notes.change(_key(baseline.name), lambda old: new if overwrite or not old else old) != new:
            return False

        def listed(names: list[str] | None) -> list[str]:
            others = (name for name in names or () if _key(name) != _key(baseline.name))
            return [baseline.name, *others][:_MOST_IN_THE_INDEX]

        await self._notes.change(_INDEX, listed)
        return True


def _key(name: str) -> str:
    return f"baseline:{name.casefold()}"


async def take(name: str, sweep: Sweep, records: Records) -> tuple[Baseline, dict[str, SiteResult]]:
    """Raises ManagerError only if the Manager answers nothing."""
    began, inventory = time.time(), sweep.inventory
    health_reads, alarm_reads = Reads(_READ_SECONDS), Reads(_READ_SECONDS)
    routers = await records.routers(health_reads, inventory, None)
    health_reads.require_an_answer()
    raised = await records.open_alarms(alarm_reads, inventory, None)
    alarms = {
        OpenAlarm(
            routers[one.system_ip].name if one.system_ip else one.device or _routers_at(one.site or "", inventory),
            one.name or one.type,
            " ".join(filter(None, (one.color, one.interface, one.part, one.peer and routers[one.peer].name))),
        )
        for one in raised
    }

    async def state(router: Router) -> dict[str, Any]:
        return dump(await _state(router, routers, records))

    results = await replace(sweep, extra=state).run()
    states = {ip: load(RouterState, extra) for result in results.values() for ip, extra in result.extras.items()}
    known_alarms = None if alarm_reads.gaps else tuple(sorted(alarms))
    return Baseline(name, began, sweep.key, states, known_alarms, sweep.by_service(results)), results


def _routers_at(site: str, inventory: Inventory) -> str:
    return ", ".join(edge.name for edge in inventory.sites.get(site, [])) or site


async def _state(router: Router, routers: Routers, records: Records) -> RouterState:
    edge, central = router.edge, central_text(router)
    health = routers.health.get(edge.system_ip)
    state = RouterState(
        edge.name,
        edge.reachable if health else None,
        (health.release if health else edge.version) or None,
        health.control_up if health else None,
        config=None if router.config_gaps else router.source.text,
        central=None if central is None else digest_of(central),
        lans=None if router.table is None else _lans(router.table),
    )
    if not edge.reachable:
        return state
    reads = Reads(_READ_SECONDS)
    tunnels = (await records.live(reads, edge.system_ip)).tunnels
    # A router with no tunnel at all lists none, and that is a state.
    unread = {gap.read for gap in reads.gaps if gap.reason != "empty"}
    circuits = None if "sessions" in unread else _circuits(tunnels, routers)
    return replace(
        state, circuits=circuits, measured="quality" not in unread, neighbors=await _neighbors(router, records)
    )


def _lans(table: Iterable[NextHop]) -> tuple[str, ...]:
    """A routing table has a LAN only while its port is up."""
    connected = (one for one in table if one.kind == "lan" and not one.via and one.extent[0] < one.extent[1])
    return tuple(sorted({f"{address_text((one.extent,))} (VPN {one.vpn})" for one in connected}))


def _circuits(tunnels: list[Tunnel], routers: Routers) -> dict[str, CircuitState]:
    found = {}
    for color in dict.fromkeys(tunnel.color for tunnel in tunnels):
        up = [one for one in tunnels if one.color == color and one.up]
        down = sorted({routers[one.peer].name for one in tunnels if one.color == color and not one.up})
        peers: dict[str, list[Tunnel]] = {}
        for tunnel in up:
            peers.setdefault(routers[tunnel.peer].name if len(up) <= _MOST_PEERS else "", []).append(tunnel)
        found[color] = CircuitState(len(up), tuple(down), {peer: _medians(its) for peer, its in peers.items()})
    return found


def _medians(tunnels: list[Tunnel]) -> Figures:
    def middle(values: Iterable[float | None]) -> float | None:
        known = [value for value in values if value is not None]
        return median(known) if known else None

    losses, latencies, jitters = zip(*((one.loss, one.latency_ms, one.jitter_ms) for one in tunnels), strict=True)
    return middle(losses), middle(latencies), middle(jitters)


async def _neighbors(router: Router, records: Records) -> dict[str, bool] | None:
    found: dict[str, bool] = {}
    for protocol in ("bgp", "ospf"):
        listed = await or_error(neighbors(records.manager, router.edge.system_ip, protocol))
        if isinstance(listed, ManagerError) or not listed.complete or any(doubt.needed for doubt in listed.doubts):
            return None
        found |= {f"{protocol.upper()} {one.peer} (VPN {one.vpn})": bool(one.up) for one in listed.rows}
    return found


async def compare(before: Baseline, sweep: Sweep, records: Records, site_names: dict[str, str]) -> BaselineComparison:
    """The sweep has the baseline's services."""
    after, results = await take(before.name, sweep, records)
    earlier = [{site: cell for site, _, cell in cells_of(one.groups)} for one in before.reach]
    results = {
        site: replace(
            result,
            cells=tuple(_since(cell, cells.get(site)) for cell, cells in zip(result.cells, earlier, strict=True)),
        )
        for site, result in results.items()
    }
    differences = list(router_differences(before.routers, after.routers))
    if before.alarms is not None and after.alarms is not None:
        told = {one.devices[0] for one in differences if one.kind in ("unreachable", "reachable")}
        differences += alarm_differences(before.alarms, after.alarms, told)
    joined, configs = merged(differences), await _changed_configs(before, after, PolicyCopies(sweep.investigator.notes))
    return BaselineComparison(
        before.name,
        before.at,
        len(after.routers),
        Reach(sweep.by_service(results), site_names, read_at=after.at),
        tuple(joined[:_MOST_DIFFERENCES]),
        tuple(configs[:_MOST_CONFIGS]),
        len(joined[_MOST_DIFFERENCES:]) + len(configs[_MOST_CONFIGS:]),
        _gaps(before, after),
    )


def _since(now: Cell, before: Cell | None) -> Cell:
    if before is None or before.state in LEFT_OUT:
        return replace(now, was="unknown")
    return now.after(before)


def _gaps(*sides: Baseline) -> tuple[NotCompared, ...]:
    alarms = [NotCompared("alarms")] if any(side.alarms is None for side in sides) else []
    return *not_read(*(side.routers for side in sides)), *alarms


async def _changed_configs(before: Baseline, after: Baseline, copies: PolicyCopies) -> list[ChangedConfig]:
    found: dict[tuple[bool, tuple[ChangedBlock, ...]], list[str]] = {}
    central: dict[tuple[str, str], tuple[ChangedBlock, ...]] = {}
    for system_ip in (system_ip for system_ip in after.routers if system_ip in before.routers):
        old, new = before.routers[system_ip], after.routers[system_ip]
        if old.central and new.central and old.central != new.central:
            if (old.central, new.central) not in central:
                texts = await copies.text(old.central), await copies.text(new.central)
                central[old.central, new.central] = _blocks(*texts)
            found.setdefault((True, central[old.central, new.central]), []).append(new.name)
        if old.config != new.config:
            found.setdefault((False, await asyncio.to_thread(_blocks, old.config, new.config)), []).append(new.name)
    changed = [
        ChangedConfig(tuple(names[:4]), len(names), blocks, is_central)
        for (is_central, blocks), names in found.items()
        if blocks
    ]
    return sorted(changed, key=lambda one: (TOPICS.index(one.blocks[0].topic), -one.count))


def _blocks(old: str | None, new: str | None) -> tuple[ChangedBlock, ...]:
    if old is None or new is None:
        return ()
    return tuple(block for block in changed_blocks(config_tree(old), config_tree(new)) if block.topic != "noise")
