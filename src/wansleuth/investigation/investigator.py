"""A trace's life: check, start, listen, stop, and read once more."""

import asyncio
import hashlib
import logging
import math
import time
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

from wansleuth.diagnosis.compare import in_light_of
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.investigation.gatherer import Gatherer
from wansleuth.investigation.listener import LAST_READ_SECONDS, Listener, OptionRefused
from wansleuth.investigation.locator import Locator
from wansleuth.investigation.pace import Pace
from wansleuth.investigation.plan import Plan, Planner
from wansleuth.investigation.proven import Proven, ProvenFindings
from wansleuth.investigation.shared_reads import SharedReads
from wansleuth.investigation.slots import CannotTrace, Ledger, Slots
from wansleuth.investigation.trace_calls import TraceCalls
from wansleuth.network.circuit_book import Contract
from wansleuth.network.evidence import Evidence, Gap
from wansleuth.network.flow import Flow, merged
from wansleuth.network.inventory import Edge, Inventory
from wansleuth.network.slot import Claim, Slot, includes
from wansleuth.network.trace import Scope, Trace
from wansleuth.vmanage.capture import Capture, capture_of
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.errors import ManagerError

log = logging.getLogger(__name__)

Stage = Literal["waiting", "live"]
Progress = Callable[[Stage, Claim], Awaitable[None]]

# A request that joins a trace is told of the traffic from this long before it, and of none older.
_RECENT_SECONDS = 60
# A trace's own listing cannot tell these again.
_GAPS_OF_THE_START = ("edge_unreachable", "edge_unsupported", "older_edge")


def trace_name(key: str) -> str:
    return f"wansleuth-{hashlib.sha256(key.encode()).hexdigest()[:12]}"


async def _quiet(stage: Stage, claim: Claim) -> None:
    pass


class Investigator:
    def __init__(
        self,
        manager: Manager,
        ledger: Ledger,
        pace: Pace,
        hub_sites: Collection[str] = (),
        circuits: Sequence[Contract] = (),
    ) -> None:
        self.manager, self.pace, self._ledger = manager, pace, ledger
        self.locator, self.slots = Locator(manager, circuits), Slots(manager, ledger, pace)
        self._planner, self._proven = Planner(manager, self.locator, hub_sites), ProvenFindings(ledger.notes)
        self.notes, self._shared = ledger.notes, SharedReads()

    async def investigate(
        self, claim: Claim, progress: Progress = _quiet, *, patient: bool = False, wait_for_late: bool = True
    ) -> Diagnosis:
        """A `patient` trace listens for all its seconds, unless a fault is proven. Raises CannotTrace, ManagerError.

        Without `wait_for_late`, a trace that saw nothing is over at its stop.
        """
        claim = replace(claim, patient=patient, asked_at=time.time())
        # A turn that resumes after a crash may ask for other traffic than its trace was started for.
        if (earlier := await self._ledger.slot_of(claim.name)) and not includes(earlier.scope, claim.scope):
            claim = replace(claim, scope=earlier.scope if earlier.name == claim.name else _unnamed(earlier.scope))
        plan, late = await self._planner.plan(claim), self.pace.late if wait_for_late else 0
        try:
            return await self._trace(plan, progress, late)
        except OptionRefused:
            retry = replace(plan.claim, name=f"{claim.name}b", fresh=True, asked_at=time.time())
            return await self._trace(
                Plan(retry, plan.edges, [*plan.gaps, Gap("older_edge")], plain=True), progress, late
            )

    def called_hub(self, edge: Edge) -> bool:
        """By the setting, or else by its name. It makes no call."""
        return self._planner.called_hub(edge)

    async def proven(self, scope: Scope) -> Proven | None:
        """What a recent trace, of any replica, proved about traffic like this. It never waits for the Manager."""
        return await self._proven.find(scope, self.locator.known() or Inventory())

    async def late_verdict(self, told: Diagnosis) -> Diagnosis | None:
        """Waits until a finished trace's flows have had time to arrive. The new diagnosis, if the answer changed."""
        if told.settled or told.trace is None or told.read_at is None:
            return None
        await asyncio.sleep(max(0, told.read_at + self.pace.late - time.time()))
        manager = self.manager.through(TraceCalls(self.manager.session, self._shared, LAST_READ_SECONDS))
        try:
            gatherer, _ = await self._gatherer(manager, told.trace, told.scope)
            now = await gatherer.diagnosis(*(gap for gap in told.gaps if gap.what in _GAPS_OF_THE_START), final=True)
        except ManagerError as error:
            log.warning("Trace %s could not be read again for late flows: %s", told.trace.id, error)
            return None
        now = in_light_of(told, now) if told.untried else now
        if not _overturns(told, now):
            return None
        await self._keep(now, gatherer.evidence)
        return now

    async def find(self, trace_id: int) -> Trace:
        """Ids are reused, so this is the newest trace with that id. Its scope holds none of its asker's words."""
        found = await self._find(trace_id)
        return replace(found, scope=found.scope and _unnamed(found.scope))

    async def _find(self, trace_id: int) -> Trace:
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

        trace = await self._find(trace_id)
        gatherer, gaps = await self._gatherer(self.manager.recording(record), trace, trace.scope)
        try:
            await gatherer.diagnosis(*gaps, final=True)
        except ManagerError:
            # A reply that we cannot parse is the very one that a bug report needs.
            if "flows" not in replies:
                raise
        return capture_of(gatherer.evidence, replies)

    async def _gatherer(self, manager: Manager, trace: Trace, scope: Scope | None) -> tuple[Gatherer, list[Gap]]:
        inventory, gaps = Inventory(), []
        try:
            inventory = await self.locator.inventory()
        except ManagerError as error:
            gaps.append(Gap("inventory", reason=str(error)))
        traced = {inventory.edge(edge.system_ip) for edge in trace.edges}
        absent = [edge for edge in inventory.sites.get(scope.site if scope else "", []) if edge not in traced]
        gaps += [Gap("edge_unreachable", edge.name) for edge in absent if not edge.reachable]
        gatherer = Gatherer(manager, trace, scope, inventory, past=not trace.active)
        await gatherer.has_news()
        return gatherer, gaps

    async def _trace(self, plan: Plan, progress: Progress, late: float) -> Diagnosis:
        claim, inventory = plan.claim, await self.locator.inventory()

        async def start(slot: Slot) -> Trace:
            return await self.manager.start(
                slot.name, slot.scope, plan.edges, slot.minutes, sampled=slot.sampled, plain=plan.plain
            )

        async with self.slots.running(claim, start, lambda: progress("waiting", claim)) as (slot, trace):
            silence = math.inf if claim.patient else self.pace.silence
            reads = TraceCalls(self.manager.session, self._shared, LAST_READ_SECONDS, silence)
            trace = replace(trace, scope=claim.scope, since=_since(slot, trace))
            gatherer = Gatherer(self.manager.through(reads), trace, claim.scope, inventory)
            listener = Listener(plan, gatherer, reads, self.slots, self.pace)
            if not slot.over:
                await listener.listen(slot, lambda seconds: progress("live", replace(claim, seconds=seconds)))
        diagnosis = await listener.conclude(late)
        await self._keep(diagnosis, gatherer.evidence)
        return diagnosis

    async def _keep(self, diagnosis: Diagnosis, evidence: Evidence) -> None:
        try:
            await self._proven.keep(diagnosis, evidence)
        except Exception:
            log.exception("What the trace proved could not be kept for others")


def _since(slot: Slot, trace: Trace) -> float:
    """By the Manager's clock, which the flows go by."""
    missed = slot.claimed_at - slot.created_at - _RECENT_SECONDS
    return trace.entry_time / 1000 + missed if missed > 0 else 0


def _unnamed(scope: Scope) -> Scope:
    return replace(scope, name=None, servers=(), application=None)


def _overturns(told: Diagnosis, now: Diagnosis) -> bool:
    """A read that finds less, or the same flows under a changed config, overturns nothing."""

    def answer(diagnosis: Diagnosis) -> tuple[object, ...]:
        return diagnosis.verdict, *((cause.kind, cause.system_ip) for cause in diagnosis.causes[:1])

    news = now.asked > told.asked or (now.asked == told.asked and now.worked != told.worked) or now.settled
    return news and now.verdict != "inconclusive" and answer(now) != answer(told)
