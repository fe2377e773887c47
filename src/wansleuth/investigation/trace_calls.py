"""The calls of one trace: held to its deadline, and made once for all who share the trace."""

import math
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from wansleuth.investigation.shared_reads import SharedReads
from wansleuth.vmanage import wire
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.session import Calls, Params

_SHORTEST_CHANCE = 5


class TraceCalls:
    """Stands before the session. A read fails in time like any other, so that what was read before it is kept."""

    def __init__(self, session: Calls, shared: SharedReads, seconds: float, silence: float = math.inf) -> None:
        self._session, self._shared, self._silence = session, shared, silence
        self._unanswered_since: float | None = None
        self.failure = ManagerError.too_slow()
        self.allow(seconds)

    def allow(self, seconds: float) -> None:
        """Gives all further reads this long together."""
        self._deadline = time.monotonic() + seconds

    @property
    def answering(self) -> bool:
        return self._session.answering

    @property
    def given_up(self) -> bool:
        """No read has been answered for `silence` seconds."""
        return self._silent_for() >= self._silence

    async def get(self, path: str, params: Params | None = None) -> Any:
        return await self._timed(f"{path} {params}", partial(self._session.get, path, params))

    async def post(self, path: str, body: wire.Json | None = None, *, repeatable: bool = True) -> Any:
        return await self._timed(f"{path} {body}", partial(self._session.post, path, body, repeatable=repeatable))

    async def _timed(self, key: str, read: Callable[[], Awaitable[Any]]) -> Any:
        self._unanswered_since = self._unanswered_since or time.monotonic()
        # Half of what is left, so that an optional read that hangs leaves time for those after it.
        seconds = min(
            (self._deadline - time.monotonic()) / 2, max(self._silence - self._silent_for(), _SHORTEST_CHANCE)
        )
        try:
            reply = await self._shared.get(key, read, seconds=seconds)
        except ManagerError as error:
            self.failure = error
            if not error.temporary:
                self._unanswered_since = None
            raise
        self._unanswered_since = None
        return reply

    def _silent_for(self) -> float:
        return time.monotonic() - self._unanswered_since if self._unanswered_since else 0
