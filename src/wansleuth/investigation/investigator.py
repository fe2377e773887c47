"""A trace's life: check, start, listen, stop, and read once more."""

import asyncio
import hashlib
import itertools
import math
import re
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.investigation.cached import Cached
from wansleuth.investigation.gatherer import Gatherer
from wansleuth.investigation.locator import Locator
from wansleuth.investigation.slots import CannotTrace, Ledger, Pace, Slots
from wansleuth.network.evidence import Gap
from wansleuth.network.flow import Flow, merged
from wansleuth.network.inventory import Edge, Inventory
from wansleuth.network.slot import Claim, Slot
from wansleuth.network.trace import Scope, Trace
from wansleuth.vmanage.capture import Capture, capture_of
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.errors import ManagerError

Stage = Literal["waiting", "live"]
Progress = Callable[[Stage, Claim], Awaitable[None]]

_FIRST_RELEASE = (17, 4)
_FULL_RELEASE = (17, 9)
_HUB_NAME = re.compile(r"(?<![a-z])(hub|dc|datacent(er|re))(?![a-z])", re.IGNORECASE)
_HUB_PEERS = 20
# Live calls never finish, so flows are read this often even when the count of finished ones stands still.
_POLLS_PER_READ = 5
_TRACES_AT_FULL_PACE = 20
_POLLS_PER_REFRESH = 15
_POLLS_TO_GO_LIVE = 10


def trace_name(key: str) -> str:
    return f"wansleuth-{hashlib.sha256(key.encode()).hexdigest()[:12]}"


async def _quiet(stage: Stage, claim: Claim) -> None:
    pass


class _OptionRefused(Exception):
    pass


@dataclass(frozen=True)
class _Plan:
    claim: Claim
    edges: list[Edge]
    gaps: list[Gap]
    sampled: bool
    patient: bool
    plain: bool = False


class Investigator:
    def __init__(self, manager: Manager, ledger: Ledger, pace: Pace, hub_sites: Collection[str] = ()) -> None:
        self.manager, self.pace, self._hub_sites = manager, pace, hub_sites
        self.locator, self.slots = Locator(manager), Slots(manager, ledger, pace)
        self._ledger, self._data_stream = ledger, Cached(manager.data_stream)

    async def investigate(self, claim: Claim, progress: Progress = _quiet, *, patient: bool = False) -> Diagnosis:
        """A `patient` trace listens for all its seconds, unless a fault is proven. Raises CannotTrace, ManagerError."""
        plan = await self._check(claim, patient)
        try:
            return await self._trace(plan, progress)
        except _OptionRefused:
            retry = replace(claim, name=f"{claim.name}b", fresh=True)
            return await self._trace(
                replace(plan, claim=retry, plain=True, gaps=[*plan.gaps, Gap("older_edge")]), progress
            )

    async def find(self, trace_id: int) -> Trace:
        """Ids are reused, so this is the newest trace with that id."""
        found = next((trace for trace in await self.slots.history.get(0) if trace.id == trace_id), None)
        if found is None:
            raise CannotTrace("unknown_trace", str(trace_id))
        # The Manager knows the filter, but not which site the person meant the traffic to reach.
        return replace(found, scope=await self._ledger.scope_of(found.name) or found.scope)

    async def read(self, trace: Trace, scope: Scope | None = None) -> Diagnosis:
        """Diagnose a trace that exists, whoever started it."""
        gatherer, gaps = await self._gatherer(self.manager, trace, scope or trace.scope)
        return await gatherer.diagnosis(*gaps, final=True)

    async def flows(self, trace: Trace) -> tuple[Flow, ...]:
        active: list[Flow] = []
        with suppress(ManagerError):
            active = await self.manager.active_flows(trace)
        return merged(await self.manager.flows(trace), active)

    async def capture(self, trace_id: int) -> Capture:
        replies: dict[str, dict[str, Any]] = {}

        def record(read: str, subject: str, reply: Any) -> None:
            replies.setdefault(read, {})[subject] = reply

        trace, change = await self.find(trace_id), None
        gatherer, gaps = await self._gatherer(self.manager.recording(record), trace, trace.scope)
        try:
            change = (await gatherer.diagnosis(*gaps, final=True)).change
        except ManagerError:
            # A reply that we cannot parse is the very one that a bug report needs.
            if "flows" not in replies:
                raise
        return capture_of(gatherer.evidence, replies, change)

    async def _gatherer(self, manager: Manager, trace: Trace, scope: Scope | None) -> tuple[Gatherer, list[Gap]]:
        inventory, gaps = Inventory(), []
        try:
            inventory = await self.locator.inventory()
        except ManagerError as error:
            gaps.append(Gap("inventory", reason=str(error)))
        traced = {edge.system_ip for edge in trace.edges}
        absent = [edge for edge in inventory.sites.get(scope.site if scope else "", []) if edge.system_ip not in traced]
        gaps += [Gap("edge_unreachable", edge.name) for edge in absent if not edge.reachable]
        gatherer = Gatherer(manager, trace, scope, inventory, past=not trace.active)
        await gatherer.has_news()
        return gatherer, gaps

    async def _check(self, claim: Claim, patient: bool) -> _Plan:
        site = claim.scope.site
        edges = (await self.locator.inventory()).sites.get(site, [])
        # Neither check is worth failing for: the start itself is refused if it must be.
        reachable, streaming = {}, None
        with suppress(ManagerError):
            reachable = await self.manager.reachability(site)
        with suppress(ManagerError):
            streaming = await self._data_stream.get(300) is not False or await self._data_stream.get(0)
        if streaming is False:
            raise ManagerError("data_stream_off")
        capable = [edge for edge in edges if edge.ios_xe and (edge.release or _FIRST_RELEASE) >= _FIRST_RELEASE]
        usable = [edge for edge in capable if reachable.get(edge.system_ip, edge.reachable)]
        if not usable:
            names = ", ".join(edge.name for edge in capable or edges)
            raise CannotTrace("edges_unreachable" if capable else "edges_unsupported", names or site)
        gaps = [
            Gap("edge_unreachable" if edge in capable else "edge_unsupported", edge.name)
            for edge in edges
            if edge not in usable
        ]
        gaps += [Gap("older_edge", edge.name) for edge in usable if edge.release and edge.release < _FULL_RELEASE]
        sampled = not claim.scope.filtered and await self._is_hub(usable[0])
        return _Plan(claim, usable, gaps, sampled, patient)

    async def _is_hub(self, edge: Edge) -> bool:
        if self._hub_sites:
            return edge.site in self._hub_sites
        if _HUB_NAME.search(f"{edge.name} {edge.site_name}"):
            return True
        try:
            return len({session.site for session in await self.manager.bfd(edge.system_ip)}) >= _HUB_PEERS
        except ManagerError:
            return False

    async def _trace(self, plan: _Plan, progress: Progress) -> Diagnosis:
        claim = plan.claim

        async def start(name: str) -> Trace:
            minutes = min(math.ceil(claim.seconds / 60) + 1, 1440)
            return await self.manager.start(
                name, claim.scope, plan.edges, minutes, sampled=plan.sampled, plain=plan.plain
            )

        async with self.slots.running(claim, start, lambda: progress("waiting", claim)) as (slot, trace):
            gatherer = Gatherer(
                self.manager, replace(trace, sampled=plan.sampled), claim.scope, await self.locator.inventory()
            )
            if not slot.over:
                await self._listen(plan, slot, gatherer, progress)
        await asyncio.gather(self._refresh(gatherer, self.pace.poll / 2), gatherer.has_news())
        return await gatherer.diagnosis(*plan.gaps, final=True)

    async def _listen(self, plan: _Plan, slot: Slot, gatherer: Gatherer, progress: Progress) -> None:
        # A turn that resumes after a crash listens only for what is left of its time.
        deadline = (slot.claimed_at if slot.trace_id else time.time()) + plan.claim.seconds
        live, heard, next_read = False, False, 0.0
        for polls in itertools.count():
            # However many traces run, polling them leaves most of the Manager's calls for real work.
            pause = self.pace.poll * max(1, self.slots.held / _TRACES_AT_FULL_PACE)
            await asyncio.sleep(min(pause, max(0, deadline - time.time())) if polls else 0)
            if not live or polls % _POLLS_PER_REFRESH == 0:
                await self._refresh(gatherer, self.pace.poll * (_POLLS_PER_REFRESH if live else 0.5))
                _check_start(plan, gatherer.trace)
            began = time.time()
            if began >= deadline or gatherer.trace.state.startswith(("stop", "complete")):
                return
            due = polls > 0 and began >= next_read
            news = due and await gatherer.has_news()
            if not live and (gatherer.trace.state != "starting" or news or polls >= _POLLS_TO_GO_LIVE):
                live = True
                await progress("live", plan.claim)
            if not (news or (due and polls % _POLLS_PER_READ == 0)):
                continue
            try:
                diagnosis = await gatherer.diagnosis()
            except ManagerError as error:
                if error.temporary:
                    continue
                raise
            if diagnosis.settled:
                return
            if diagnosis.asked and not heard and not plan.patient:
                heard, deadline = True, min(deadline, began + self.pace.settle)
            # A busy site's list is long, and reading it must not keep the Manager busy.
            next_read = time.time() + 3 * (time.time() - began)

    async def _refresh(self, gatherer: Gatherer, max_age: float) -> None:
        trace = gatherer.trace
        with suppress(ManagerError):
            history = await self.slots.history.get(max_age)
            listed = next((one for one in history if (one.id, one.entry_time) == (trace.id, trace.entry_time)), trace)
            gatherer.trace = replace(listed, scope=trace.scope, sampled=trace.sampled)


def _check_start(plan: _Plan, trace: Trace) -> None:
    """A start that the Manager accepted may yet fail on the edges."""
    said = [edge.message for edge in trace.edges if edge.failed]
    if not plan.plain and any("unknown element" in message for message in said):
        raise _OptionRefused
    if trace.failed:
        raise CannotTrace("start_failed", plan.claim.scope.site, next(filter(None, said), trace.message))
