"""What can be said of a complaint without traffic. It is read while the trace starts, and never holds that up."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress

from wansleuth.facts.fact import Fact
from wansleuth.facts.progress import Progress, ProvenEarlier, Stage
from wansleuth.investigation.predictor import Predictor
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.network.trace import Scope
from wansleuth.toolkit.context import ToolContext
from wansleuth.vmanage.errors import ManagerError

log = logging.getLogger(__name__)

# An edit notifies nobody, so the first message waits this long for what may be its most useful line.
_FIRST_WAIT = 1
_LONGEST_READ = 15


class EarlyAnswer:
    """Use it with `async with`. It keeps the asker's progress message up to date."""

    def __init__(self, context: ToolContext, scope: Scope, *, fresh: bool) -> None:
        self._context, self._scope, self._fresh = context, scope, fresh
        self._stage: tuple[Stage, float] = "starting", _LONGEST_READ
        self._told: Progress | None = None
        self._holding = True
        self.prediction: asyncio.Task[Fact | None] | None = None

    async def __aenter__(self) -> "EarlyAnswer":
        services, scope = self._context.services, self._scope
        proven = None if self._fresh else _started(self._proven())
        if scope.destination or scope.servers or scope.toward:
            self.prediction = _started(services.shared(Predictor).predict(scope, fresh=self._fresh))
        glance = _started(services.shared(Surveyor).glance(scope.site, fresh=self._fresh))
        self._reads = [read for read in (proven, self.prediction, glance) if read]
        self._telling = asyncio.create_task(self._tell_as_they_come())
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in (self._telling, *self._reads):
            task.cancel()

    async def reached(self, stage: Stage, seconds: float) -> None:
        self._stage = stage, seconds
        if not self._holding:
            await self._tell()

    async def facts(self, seconds: float = _LONGEST_READ) -> list[Fact]:
        """Those that are there within that time. For when the trace is over, or could not start."""
        await asyncio.wait(self._reads, timeout=seconds)
        self._telling.cancel()
        if self._told is None and self._stage[0] != "starting":
            await self._tell()
        return self._ready()

    def _ready(self) -> list[Fact]:
        return [fact for read in self._reads if read.done() and (fact := read.result())]

    async def _tell_as_they_come(self) -> None:
        await asyncio.wait(self._reads, timeout=_FIRST_WAIT)
        if self._stage[0] == "starting":
            # Most traces are live within this, and need only one message.
            await asyncio.sleep(_FIRST_WAIT / 4)
        self._holding = False
        await self._tell()
        for read in asyncio.as_completed(self._reads):
            await read
            await self._tell()

    async def _tell(self) -> None:
        stage, seconds = self._stage
        now = Progress(stage, self._scope, seconds, tuple(self._ready()))
        if now != self._told and (now.early or stage != "starting"):
            self._told = now
            await self._context.progress(now)

    async def _proven(self) -> ProvenEarlier | None:
        found = await self._context.investigator.proven(self._scope)
        return ProvenEarlier(found.diagnosis, max(0, self._context.now - found.at), found.exact) if found else None


def _started(read: Awaitable[Fact | None]) -> asyncio.Task[Fact | None]:
    return asyncio.create_task(optional(read, _LONGEST_READ))


async def optional(read: Awaitable[Fact | None], seconds: float) -> Fact | None:
    """A trace's answer must not fail, or wait long, for the sake of what is read beside it."""
    try:
        with suppress(ManagerError, TimeoutError):
            return await asyncio.wait_for(read, seconds)
    except Exception:
        log.exception("A read beside the trace failed")
    return None
