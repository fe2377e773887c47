"""The reads for one trace: held to its deadline, and made once for all who share the trace."""

import asyncio
import math
import time
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from wansleuth.vmanage import wire
from wansleuth.vmanage.errors import ManagerError, before
from wansleuth.vmanage.session import Calls, Params

Unsent = dict[str, asyncio.Task[Any]]

_SHORTEST_CHANCE = 5


class TimedReads:
    """Stands before the session. A read fails in time like any other, so that what was read before it is kept.

    All who pass the same `unsent` share each read that they ask for at the same moment.
    """

    def __init__(self, session: Calls, unsent: Unsent, seconds: float, silence: float = math.inf) -> None:
        self._session, self._unsent, self._silence = session, unsent, silence
        self._unanswered_since: float | None = None
        self.failure = ManagerError("unreachable", "no answer in time")
        self.allow(seconds)

    def allow(self, seconds: float) -> None:
        """For all further reads together."""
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

    async def _timed(self, key: str, read: Callable[[], Coroutine[None, None, Any]]) -> Any:
        self._unanswered_since = self._unanswered_since or time.monotonic()
        # Half of what is left, so that an optional read that hangs leaves time for those after it.
        seconds = min(
            (self._deadline - time.monotonic()) / 2, max(self._silence - self._silent_for(), _SHORTEST_CHANCE)
        )
        if key not in self._unsent:
            self._unsent[key] = asyncio.create_task(self._send(key, read))
            self._unsent[key].add_done_callback(lambda sent: sent.cancelled() or sent.exception())
        try:
            reply = await before(seconds, asyncio.shield(self._unsent[key]))
        except ManagerError as error:
            self.failure = error
            if not error.temporary:
                self._unanswered_since = None
            raise
        self._unanswered_since = None
        return reply

    async def _send(self, key: str, read: Callable[[], Coroutine[None, None, Any]]) -> Any:
        # Those who share a trace wake at the same tick, a few turns of the loop apart.
        await asyncio.sleep(0.002)
        del self._unsent[key]
        return await read()

    def _silent_for(self) -> float:
        return time.monotonic() - self._unanswered_since if self._unanswered_since else 0
