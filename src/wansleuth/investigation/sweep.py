"""Every site against some services. A long run leaves room for others, shows its progress, and survives a restart."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any

from wansleuth.facts.reach import ServiceReach, SweepProgress
from wansleuth.investigation.investigator import Investigator
from wansleuth.investigation.policy_copies import PolicyCopies, central_text, digest_of
from wansleuth.investigation.snapshot import SiteWalks, Snapshot
from wansleuth.network.inventory import Inventory
from wansleuth.network.spans import Spans, addresses
from wansleuth.plain import dump, load
from wansleuth.policy.fates import Doubt
from wansleuth.policy.notation import address_text
from wansleuth.policy.reach import LEFT_OUT, Cell, Service, cell_of, grouped
from wansleuth.policy.removal import Removal, Without
from wansleuth.policy.routers import Router
from wansleuth.vmanage.limits import in_background
from wansleuth.vmanage.right_of_way import RIGHT_OF_WAY

Progress = Callable[[SweepProgress], Awaitable[None]]
# What else is to be kept of each router, as JSON.
Extra = Callable[[Router], Awaitable[dict[str, Any]]]

_SITES_AT_ONCE = 4
_SAVE_SECONDS = 5
# What a run found before a restart is too old to go on from after this long.
_RESUME_SECONDS = 1800
_LEAST_SECONDS_LEFT = 60


@dataclass(frozen=True)
class SiteResult:
    """`cells` has one for each service, and `extras` is by system IP."""

    cells: tuple[Cell, ...]
    extras: dict[str, dict[str, Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class _Saved:
    at: float
    results: dict[str, SiteResult]


@dataclass(frozen=True)
class Sweep:
    """`key` is the same for a request that is resumed, and empty if it cannot be."""

    investigator: Investigator
    inventory: Inventory
    services: tuple[Service, ...]
    progress: Progress
    key: str = ""
    removal: Removal | None = None
    extra: Extra | None = None

    async def run(self) -> dict[str, SiteResult]:
        """By site. What cannot be read makes a cell unknown."""
        with in_background():
            return await _Run(self).results()

    def by_service(self, results: dict[str, SiteResult]) -> tuple[ServiceReach, ...]:
        return tuple(
            ServiceReach(service, grouped({site: one.cells[place] for site, one in results.items()}, self.inventory))
            for place, service in enumerate(self.services)
        )


class _Run:
    def __init__(self, sweep: Sweep) -> None:
        self._sweep, self._inventory, self._notes = sweep, sweep.inventory, sweep.investigator.notes
        self._without = Without(sweep.removal) if sweep.removal else None
        self._done: dict[str, SiteResult] = {}
        self._unsaved: dict[str, SiteResult] = {}
        self._policies: dict[str, str] = {}
        self._parts: list[str] = []
        self._saved_at = time.monotonic()
        # A thousand sites mostly fare alike, so equal cells are one object.
        self._cells: dict[Cell, Cell] = {}

    async def results(self) -> dict[str, SiteResult]:
        await self._resume()
        sweep, waiting = self._sweep, iter([site for site in self._inventory.sites if site not in self._done])
        async with Snapshot(sweep.investigator.manager, self._notes, self._inventory, self._toward()) as snapshot:
            workers = [asyncio.create_task(self._work(snapshot, waiting)) for _ in range(_SITES_AT_ONCE)]
            try:
                await asyncio.gather(*workers)
            finally:
                for worker in workers:
                    worker.cancel()
        await PolicyCopies(self._notes).keep_texts(self._policies)
        await self._notes.put_many(dict.fromkeys(self._parts))
        return {site: self._done[site] for site in self._inventory.sites}

    def _toward(self) -> Spans | None:
        """A site's LANs are known only from its routes, so for such a service no table is cut down."""
        if any(service.site for service in self._sweep.services):
            return None
        return addresses(server for service in self._sweep.services for server in service.servers)

    async def _work(self, snapshot: Snapshot, waiting: Iterator[str]) -> None:
        for site in waiting:
            walks, extra = await snapshot.site(site), self._sweep.extra
            cells = [await self._cell(walks, site, service) for service in self._sweep.services]
            extras = {system_ip: await extra(router) for system_ip, router in walks.own.items()} if extra else {}
            self._done[site] = self._unsaved[site] = SiteResult(
                tuple(self._cells.setdefault(c, c) for c in cells), extras
            )
            texts = ((system_ip, central_text(router)) for system_ip, router in walks.own.items())
            self._policies |= {system_ip: sys.intern(text) for system_ip, text in texts if text is not None}
            if time.monotonic() - self._saved_at > _SAVE_SECONDS:
                await self._save()

    async def _cell(self, walks: SiteWalks, site: str, service: Service) -> Cell:
        await RIGHT_OF_WAY.give_way()
        if site == service.site:
            return Cell("unknown", "hosts_it")
        scope = service.scope(site)
        verdict = await walks.predict(scope)
        cell = cell_of(verdict, site, self._inventory)
        if self._without is None or cell.state in LEFT_OUT:
            return cell
        gone = self._without.removal.switched_off
        if gone.issuperset(walks.own):
            return Cell("blocked", "switched_off").after(cell)
        after = cell_of(await walks.predict(scope, self._without), site, self._inventory)
        if after.state == "no_lan":
            return Cell("blocked", "switched_off").after(cell)
        cut = walks.lans_only_on(gone, site, scope.vpn) if not gone.isdisjoint(walks.own) else ()
        if cut and (after.outcome != "blocked" or after.partly):
            return Cell("blocked", "lan_cut", doubt=Doubt("no_lans", detail=address_text(cut)), partly=True).after(cell)
        one_path = after.outcome == "allowed" and self._one_path(verdict.path)
        return replace(after.after(cell), one_path=one_path, unchanged=after == cell)

    def _one_path(self, names: tuple[str, ...]) -> bool:
        assert self._without is not None
        removed = self._without.removal.routers
        site = self._inventory.edges[next(iter(removed))].site
        partners = [edge for edge in self._inventory.sites[site] if edge.reachable and edge.system_ip not in removed]
        return self._without.leaves_one_path({self._system_ips[name] for name in names}, len(partners))

    @cached_property
    def _system_ips(self) -> dict[str, str]:
        return {edge.name: edge.system_ip for edge in self._inventory.edges.values()}

    def _part_key(self, number: int) -> str:
        """Two sweeps of one request are told apart by what they are about."""
        sweep = self._sweep
        removed = sweep.removal and (sorted(sweep.removal.routers), sweep.removal.color)
        return f"sweep:{digest_of(repr((sweep.key, sweep.services, removed, bool(sweep.extra))))}:{number}"

    async def _resume(self) -> None:
        for key in map(self._part_key, count()) if self._sweep.key else ():
            if (note := await self._notes.get(key)) is None:
                return
            self._parts.append(key)
            if time.time() - (saved := load(_Saved, note)).at < _RESUME_SECONDS:
                self._done |= saved.results

    async def _save(self) -> None:
        now, results, self._unsaved = time.monotonic(), self._unsaved, {}
        pace, self._saved_at = (now - self._saved_at) / len(results), now
        if self._sweep.key:
            self._parts.append(self._part_key(len(self._parts)))
            await self._notes.put(self._parts[-1], dump(_Saved(time.time(), results)))
        sites = len(self._inventory.sites)
        left = max(2 * pace * (sites - len(self._done)), _LEAST_SECONDS_LEFT)
        await self._sweep.progress(SweepProgress(len(self._done), sites, left))
