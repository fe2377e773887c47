"""Stops calling a Manager that does not answer, and notices by itself when it answers again."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager

from wansleuth.vmanage.errors import ManagerError

log = logging.getLogger(__name__)

_LONGEST_SILENCE = 40
_PROBES_TO_OPEN = 4


class Breaker:
    """It opens after `seconds` in which neither a call nor a probe was answered, so one slow read opens nothing.

    `probe` makes a trivial call, and reports to `heard` like any other.
    """

    def __init__(self, probe: Callable[[], Coroutine[None, None, None]], seconds: float) -> None:
        self._probe, self._interval = probe, min(seconds, _LONGEST_SILENCE) / _PROBES_TO_OPEN
        self._timer: asyncio.TimerHandle | None = None
        self._probes: set[asyncio.Task[None]] = set()
        self._calls: set[asyncio.Timeout] = set()
        self._reason, self._closed = "", False

    @property
    def open(self) -> bool:
        return bool(self._reason)

    @asynccontextmanager
    async def guard(self) -> AsyncIterator[None]:
        """Fails at once while the breaker is open, and as soon as it opens."""
        if self.open:
            raise ManagerError("unreachable", self._reason)
        try:
            async with asyncio.timeout(None) as call:
                self._calls.add(call)
                try:
                    yield
                finally:
                    self._calls.discard(call)
        except TimeoutError:
            raise ManagerError("unreachable", self._reason or "no answer in time") from None

    def sent(self) -> None:
        if self._timer is None and not self._closed:
            self._timer = asyncio.get_running_loop().call_later(self._interval, self._unanswered, 1)

    def heard(self) -> None:
        if self._closed:
            return
        if self.open:
            log.info("The Manager answers again")
        self._reason = ""
        if self._timer:
            self._timer.cancel()
            self._timer = None

    async def close(self) -> None:
        """Ends the calls and probes that are under way."""
        self._closed = True
        self._cut_off("wansleuth is shutting down")
        if self._timer:
            self._timer.cancel()
        for probe in self._probes:
            probe.cancel()
        await asyncio.gather(*self._probes, return_exceptions=True)

    def _unanswered(self, intervals: int) -> None:
        if intervals >= _PROBES_TO_OPEN:
            if not self.open:
                log.warning("The Manager does not answer. Until it does, it gets a probe every %g s", self._interval)
            self._cut_off(f"no answer for {intervals * self._interval:.0f} s")
        probe = asyncio.create_task(self._probe())
        self._probes.add(probe)
        probe.add_done_callback(self._probes.discard)
        self._timer = asyncio.get_running_loop().call_later(self._interval, self._unanswered, intervals + 1)

    def _cut_off(self, reason: str) -> None:
        self._reason = reason
        while self._calls:
            self._calls.pop().reschedule(0)
