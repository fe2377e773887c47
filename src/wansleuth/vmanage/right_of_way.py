"""A long run shares the processor with people's questions, so it pauses while one of those is being read."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

# In seconds. Calls that follow each other within the gap belong together. Past the longest pause they are waiting for
# the Manager, or never end, and the run goes on beside them.
_GAP, _LONGEST_PAUSE = 0.05, 1


class RightOfWay:
    def __init__(self) -> None:
        self._calls = 0
        self._busy_since = self._last_call = -_GAP

    @contextmanager
    def taken(self) -> Iterator[None]:
        if not self._is_busy():
            self._busy_since = time.monotonic()
        self._calls += 1
        try:
            yield
        finally:
            self._calls -= 1
            self._last_call = time.monotonic()

    async def give_way(self) -> None:
        await asyncio.sleep(0)
        for _ in range(round(_LONGEST_PAUSE / _GAP)):
            if not self._is_busy() or time.monotonic() - self._busy_since > _LONGEST_PAUSE:
                return
            await asyncio.sleep(_GAP)

    def _is_busy(self) -> bool:
        return self._calls > 0 or time.monotonic() - self._last_call < _GAP


# There is one for the process, as there is one event loop.
RIGHT_OF_WAY = RightOfWay()
