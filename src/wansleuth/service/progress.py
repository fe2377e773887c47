"""The one message that shows how far a turn has come, and the time that the turn may still take."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from wansleuth.network.schedule import Address
from wansleuth.report.wording import Words
from wansleuth.service.posting import Poster

# Counted from the event's arrival. It leaves a second for Webex to take the post.
SIGN_OF_LIFE_SECONDS = 2.0
_TELLING_SECONDS = 5


class Overdue(Exception):
    pass


class Progress:
    """`allowance` is the time for all of a turn but its waiting for a slot and its listening, which `tell` adds."""

    def __init__(self, poster: Poster, address: Address, key: str, allowance: float) -> None:
        self._poster, self._address, self._key, self._allowance = poster, address, key, allowance
        self._telling: list[asyncio.Task[None]] = []
        self._deadline = asyncio.timeout(None)

    @property
    def told(self) -> bool:
        return bool(self._telling)

    @asynccontextmanager
    async def running(self, quiet_seconds: float, words: Words) -> AsyncIterator[None]:
        """Gives a sign of life if nothing is told within `quiet_seconds`. Raises Overdue at the deadline."""
        sign = asyncio.get_running_loop().call_later(quiet_seconds, self._give_sign, words)
        try:
            try:
                async with asyncio.timeout(self._allowance) as self._deadline:
                    yield
            finally:
                sign.cancel()
            if self._telling:
                await asyncio.wait(self._telling, timeout=_TELLING_SECONDS)
        except TimeoutError:
            if self._deadline.expired():
                raise Overdue from None
            raise
        finally:
            for task in self._telling:
                task.cancel()

    async def tell(self, text: str, closing: str, seconds: float | None = None) -> None:
        """`closing` replaces the text when the turn is over. `seconds` is how long the stage may take."""
        if not self._deadline.expired():
            now = asyncio.get_running_loop().time()
            wanted = None if seconds is None else max(now + seconds + self._allowance, self._deadline.when() or 0)
            self._deadline.reschedule(wanted)
        self._show(text, closing, replacing=True)

    def _give_sign(self, words: Words) -> None:
        if not self.told:
            self._show(words("turn.working"), words("turn.worked"), replacing=False)

    def _show(self, text: str, closing: str, *, replacing: bool) -> None:
        """In the background, so that a slow Webex does not hold up the listening; in order all the same."""

        async def show(earlier: list[asyncio.Task[None]]) -> None:
            await asyncio.gather(*earlier, return_exceptions=True)
            await self._poster.progress(self._address, self._key, text, closing, replacing=replacing)

        self._telling.append(asyncio.create_task(show(self._telling[-1:])))
