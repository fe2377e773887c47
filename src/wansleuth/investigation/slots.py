"""Getting a trace started within the Manager's limits, exactly once, and getting it stopped."""

import asyncio
import logging
import re
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from typing import Literal, Protocol

from wansleuth.investigation.notes import Notes
from wansleuth.investigation.pace import Pace
from wansleuth.investigation.shared_reads import SharedRead
from wansleuth.network.slot import Claim, Slot, includes
from wansleuth.network.trace import Scope, Trace
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.errors import ManagerError, before

log = logging.getLogger(__name__)

_STARTS = 4
_LOOKS = 3
_START_SECONDS = 45
_STOP_SECONDS = 5
# A start that timed out may still take effect, so for this long the sweep looks for traces of finished claims too.
_DOUBT_SECONDS = 600
_CROWDED = re.compile(r"maximum|max\b|limit|exceed|too many|already|concurrent", re.IGNORECASE)


class Ledger(Protocol):
    """What all replicas know about our traces. `store.ledger` documents each method."""

    lease_seconds: float

    @property
    def notes(self) -> Notes: ...
    async def claim(self, claim: Claim, running: Sequence[Trace]) -> Slot | None: ...
    async def slot_of(self, name: str) -> Slot | None: ...
    async def renew(self, name: str) -> None: ...
    async def started(self, name: str, trace: Trace) -> None: ...
    async def offer(self, name: str) -> None: ...
    async def keep(self, name: str, trace: str) -> None: ...
    async def closed(self, name: str) -> bool: ...
    async def release(self, name: str) -> Slot | None: ...
    async def stopped(self, name: str) -> None: ...
    async def unneeded(self, since: float) -> list[str]: ...
    async def scope_of(self, name: str) -> Scope | None: ...


class CannotTrace(Exception):
    """`subject` is the site or routers concerned; `detail` is what the Manager said."""

    def __init__(
        self,
        reason: Literal["edges_unreachable", "edges_unsupported", "no_slot", "start_failed", "unknown_trace"],
        subject: str = "",
        detail: str = "",
    ) -> None:
        super().__init__(reason, subject, detail)
        self.reason, self.subject, self.detail = reason, subject, detail


class Slots:
    def __init__(self, manager: Manager, ledger: Ledger, pace: Pace) -> None:
        self._manager, self._ledger, self._pace = manager, ledger, pace
        self.history = SharedRead(manager.traces)
        self._queues: dict[str, list[Claim]] = defaultdict(list)
        self._moved = asyncio.Event()
        self._held: Counter[tuple[str, Scope]] = Counter()
        self._idle: set[str] = set()
        self._stopping: set[asyncio.Task[None]] = set()
        self._handing_over = False

    @property
    def held(self) -> int:
        """The traces that this process listens to."""
        return len(self._held)

    @asynccontextmanager
    async def running(
        self, claim: Claim, start: Callable[[Slot], Awaitable[Trace]], waiting: Callable[[], Awaitable[None]]
    ) -> AsyncIterator[tuple[Slot, Trace]]:
        """A trace that serves the claim. On every way out it is stopped, unless another claim shares it."""
        renewing = asyncio.create_task(self._keep_lease(claim.name))
        held: Counter[tuple[str, Scope]] = Counter()
        try:
            deadline = time.monotonic() + claim.patience
            slot = await self._wait_for_slot(claim, deadline, waiting)
            held[slot.name, slot.scope] = 1
            self._held += held
            while not slot.trace_id and not slot.starts:
                await _until(self._moved, self._pace.poll)
                slot = await self._ledger.slot_of(claim.name) or slot
            if slot.trace_id and slot.entry_time:
                trace = Trace(slot.trace_id, slot.entry_time, slot.name, "starting", slot.scope, slot.sampled)
            else:
                trace = await self._start_once(slot, start, deadline, waiting)
                await self._ledger.started(slot.name, trace)
                self._move()
                log.info("%s started trace %s at site %s", claim.requested_by, trace.id, claim.scope.site)
            yield slot, trace
        finally:
            renewing.cancel()
            self._held -= held
            self._idle.discard(claim.name)
            if not self._handing_over:
                # A task of its own, so that neither cancelling the turn nor its deadline can cancel the stop.
                stopping = asyncio.create_task(self._release(claim.name))
                self._stopping.add(stopping)
                stopping.add_done_callback(self._stopping.discard)
                await asyncio.wait([stopping], timeout=_STOP_SECONDS)

    async def must_yield(self, claim: Claim, slot: Slot) -> bool:
        """Offers the slot of a claim that has seen none of its traffic, and says whether a waiting one took it."""
        with _logged(f"The slot of trace {slot.name} could not be offered"):
            if claim.name not in self._idle:
                await self._ledger.offer(claim.name)
                self._idle.add(claim.name)
            if await self._ledger.closed(slot.name):
                return True
        return False

    async def busy(self, claim: Claim, slot: Slot) -> None:
        """Takes the offer back."""
        if claim.name in self._idle:
            self._idle.discard(claim.name)
            with _logged(f"The slot of trace {slot.name} could not be taken back"):
                await self._ledger.keep(claim.name, slot.name)

    def hand_over(self) -> None:
        """From now on leave traces running: their turns resume in the next process, and need them."""
        self._handing_over = True

    async def settle(self) -> None:
        """Wait for the stops that are under way."""
        await asyncio.gather(*self._stopping, return_exceptions=True)

    async def sweep(self, *, recent: bool = True) -> None:
        """Stop our own traces that nobody needs. A name that the ledger lacks is someone else's, whatever it is."""
        since = time.time() - (_DOUBT_SECONDS if recent else 0)
        if names := await self._ledger.unneeded(since):
            running = [trace for trace in await self.history.get(0) if trace.active]
            # A turn may have resumed, and claimed its trace again, while the history was being read.
            for name in set(names) & set(await self._ledger.unneeded(since)):
                await self._stop(name, [trace for trace in running if trace.name == name])

    async def _wait_for_slot(self, claim: Claim, deadline: float, waiting: Callable[[], Awaitable[None]]) -> Slot:
        """Each site's claims get new slots in the order in which they came, but any of them may join a trace."""
        queue, tried, moved = self._queues[claim.scope.site], set[str](), self._moved
        # While others wait, a newcomer does not take the slot that comes free.
        behind = replace(claim, background=True)
        if slot := await self._ledger.claim(behind if queue else claim, await self._running()):
            return slot
        if time.monotonic() >= deadline:
            raise CannotTrace("no_slot", claim.scope.site)
        queue.append(claim)
        try:
            await waiting()
            while (left := deadline - time.monotonic()) > 0:
                await _until(moved, min(self._pace.poll * 2, left))
                moved, running = self._moved, await self._running()
                traced = [*self._held, *((trace.name, trace.scope) for trace in running if trace.scope)]
                untried = {name for name, scope in traced if includes(scope, claim.scope)} - tried
                tried |= untried
                first = queue[0] is claim
                if (first or untried) and (slot := await self._ledger.claim(claim if first else behind, running)):
                    return slot
        finally:
            queue.remove(claim)
            self._move()
        raise CannotTrace("no_slot", claim.scope.site)

    async def _running(self) -> list[Trace]:
        try:
            return [trace for trace in await self.history.get(self._pace.poll) if trace.active]
        except ManagerError as error:
            if not error.unsupported:
                raise
            return []

    def _move(self) -> None:
        """Wakes all who wait for a slot or a start. What other replicas do, they learn by asking."""
        self._moved.set()
        self._moved = asyncio.Event()

    async def _start_once(
        self,
        slot: Slot,
        start: Callable[[Slot], Awaitable[Trace]],
        deadline: float,
        waiting: Callable[[], Awaitable[None]],
    ) -> Trace:
        in_doubt, failures, give_up = not slot.new, 0, time.monotonic() + _START_SECONDS
        while not (in_doubt and (found := await self._find(slot.name))):
            try:
                return await before(give_up - time.monotonic(), start(slot))
            except ManagerError as error:
                # The Manager may count a trace that is still stopping.
                if error.trouble == "refused" and _CROWDED.search(error.detail) and time.monotonic() < deadline:
                    deadline = min(deadline, time.monotonic() + 120 * self._pace.poll)
                    await waiting()
                    await asyncio.sleep(self._pace.poll * 10)
                    give_up = time.monotonic() + _START_SECONDS
                    continue
                in_doubt, failures = True, failures + 1
                passing = error.temporary or error.trouble == "malformed"
                if not passing or failures == _STARTS or time.monotonic() >= give_up:
                    raise
        return found

    async def _find(self, name: str) -> Trace | None:
        """A start whose reply was lost may have worked, and may take a moment to be listed."""
        for look in range(_LOOKS):
            await asyncio.sleep(look * self._pace.poll)
            if found := next((trace for trace in await self.history.get(0) if trace.name == name), None):
                return found
        return None

    async def _keep_lease(self, name: str) -> None:
        while True:
            await asyncio.sleep(self._ledger.lease_seconds / 3)
            with _logged(f"The lease on trace {name} could not be renewed"):
                await self._ledger.renew(name)

    async def _release(self, name: str) -> None:
        with _logged(f"Trace {name} could not be stopped, and is left to the sweep"):
            slot = await self._ledger.release(name)
            if slot and slot.trace_id and slot.entry_time:
                await self._stop(slot.name, [Trace(slot.trace_id, slot.entry_time)])
            elif slot:
                history = await self.history.get(0)
                await self._stop(slot.name, [trace for trace in history if trace.name == slot.name and trace.active])
        self._move()

    async def _stop(self, name: str, running: list[Trace]) -> None:
        for trace in running:
            try:
                await self._manager.stop(trace)
            except ManagerError as error:
                # A trace that has ended by itself cannot be stopped. If it has not, the sweep finds it listed.
                if error.trouble not in ("refused", "missing"):
                    raise
        await self._ledger.stopped(name)


@contextmanager
def _logged(failure: str) -> Iterator[None]:
    """For upkeep, whose failure must not cost a person the answer."""
    try:
        yield
    except ManagerError as error:
        log.warning("%s: %s", failure, error)
    except Exception:
        log.exception(failure)


async def _until(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
