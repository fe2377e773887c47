"""One request's reading of a running trace, up to its answer. Several may listen to one trace."""

import asyncio
import itertools
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.investigation.gatherer import Gatherer
from wansleuth.investigation.pace import Pace
from wansleuth.investigation.plan import Plan
from wansleuth.investigation.slots import CannotTrace, Slots
from wansleuth.investigation.trace_calls import TraceCalls
from wansleuth.network.evidence import Gap
from wansleuth.network.slot import Slot
from wansleuth.network.trace import Trace
from wansleuth.vmanage.errors import ManagerError, before

# Live calls never finish, so flows are read this often even when the count of finished ones stands still.
_POLLS_PER_READ = 5
_POLLS_PER_REFRESH = 15
_POLLS_TO_GO_LIVE = 10
_TRACES_AT_FULL_PACE = 20
# Somebody who asked for minutes is waiting for a fault that comes and goes.
_PATIENT_IDLE = 3
_OVERTIME_SECONDS = 10
_REFRESH_SECONDS = 5
LAST_READ_SECONDS = 30


class OptionRefused(Exception):
    """An edge does not know one of the trace's options."""


class Listener:
    def __init__(self, plan: Plan, gatherer: Gatherer, reads: TraceCalls, slots: Slots, pace: Pace) -> None:
        self._plan, self._gatherer, self._reads, self._slots, self._pace = plan, gatherer, reads, slots, pace
        self._gaps = list(plan.gaps)
        self._heard, self._next_read = False, 0.0

    async def listen(self, slot: Slot, went_live: Callable[[float], Awaitable[None]]) -> None:
        """Returns when the trace is no longer needed. `went_live` is told for how many seconds we listen."""
        claim, pace, gatherer = self._plan.claim, self._pace, self._gatherer
        # A turn that resumes after a crash listens only for what is left of its time.
        began = slot.claimed_at if slot.trace_id else time.time()
        seconds = claim.seconds if slot.name == claim.name else min(claim.seconds, slot.expires_at - began)
        deadline, idle_at, live = began + seconds, math.inf, False
        self._reads.allow(max(0, deadline - time.time()) + _OVERTIME_SECONDS)
        for polls in itertools.count():
            tick = await self._next_tick(deadline) if polls else 0
            if not live or tick % _POLLS_PER_REFRESH == 0:
                await self._refresh(pace.poll * (_POLLS_PER_REFRESH if live else 0.5))
                self._check_start(gatherer.trace)
            now = time.time()
            if now >= deadline or gatherer.trace.state.startswith(("stop", "complete")):
                return
            due = polls > 0 and now >= self._next_read
            news = due and await gatherer.has_news()
            if not live and (gatherer.trace.state != "starting" or news or polls >= _POLLS_TO_GO_LIVE):
                live, idle_at = True, now + pace.idle * (_PATIENT_IDLE if claim.patient else 1)
                await went_live(seconds)
            diagnosis = await self._read() if news or (due and tick % _POLLS_PER_READ == 0) else None
            if diagnosis and diagnosis.settled:
                return
            if diagnosis and diagnosis.asked and not self._heard:
                self._heard, deadline = True, deadline if claim.patient else min(deadline, now + pace.settle)
                await self._slots.busy(claim, slot)
            if self._reads.given_up:
                if not self._heard:
                    raise self._reads.failure
                return
            if now >= idle_at and not self._heard and await self._slots.must_yield(claim, slot):
                self._gaps.append(Gap("yielded", str(math.ceil(now - began))))
                return

    async def conclude(self, late: float) -> Diagnosis:
        """After the stop. "No traffic" is said only once a flow has had `late` seconds to reach the Manager."""
        end = time.time() + late
        self._reads.allow(LAST_READ_SECONDS)
        diagnosis = await self._last_read()
        if diagnosis.asked or not late:
            return diagnosis
        self._reads.allow(max(0, end - time.time()) + LAST_READ_SECONDS)
        while time.time() < end:
            tick = await self._next_tick(end)
            due = self._next_read <= time.time() < end
            worth_reading = due and (await self._gatherer.has_news() or tick % _POLLS_PER_READ == 0)
            if worth_reading and (interim := await self._read()) and interim.asked:
                break
        return await self._last_read()

    async def _last_read(self) -> Diagnosis:
        await asyncio.gather(self._refresh(self._pace.poll / 2), self._gatherer.has_news())
        diagnosis = await self._gatherer.diagnosis(*self._gaps, final=True)
        # That we saw nothing while the Manager was away says nothing about the traffic.
        if not diagnosis.asked and any(gap.what == "flows" for gap in diagnosis.gaps):
            raise self._reads.failure
        return diagnosis

    async def _read(self) -> Diagnosis | None:
        began = time.time()
        try:
            diagnosis = await self._gatherer.diagnosis()
        except ManagerError as error:
            if error.temporary:
                return None
            raise
        # A busy site's list is long, and reading it must not keep the Manager busy.
        self._next_read = time.time() + 3 * (time.time() - began)
        return diagnosis

    async def _next_tick(self, deadline: float) -> int:
        """Polls follow the clock, so that all who share a trace ask together, and the Manager is asked once."""
        # However many traces run, polling them leaves most of the Manager's calls for real work.
        pause, now = self._pace.poll * max(1, self._slots.held / _TRACES_AT_FULL_PACE), time.time()
        tick = math.floor(now / pause) + 1
        await asyncio.sleep(max(0, min(tick * pause, deadline) - now))
        return tick

    async def _refresh(self, max_age: float) -> None:
        trace = self._gatherer.trace
        with suppress(ManagerError):
            history = await before(_REFRESH_SECONDS, self._slots.history.get(max_age))
            listed = next((one for one in history if (one.id, one.entry_time) == (trace.id, trace.entry_time)), trace)
            self._gatherer.trace = replace(trace, state=listed.state, message=listed.message, edges=listed.edges)

    def _check_start(self, trace: Trace) -> None:
        """A start that the Manager accepted may yet fail on the edges."""
        said = [edge.message for edge in trace.edges if edge.failed]
        if not self._plan.plain and any("unknown element" in message for message in said):
            raise OptionRefused
        if trace.failed:
            raise CannotTrace("start_failed", self._plan.claim.scope.site, next(filter(None, said), trace.message))
