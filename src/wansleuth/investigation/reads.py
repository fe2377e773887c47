"""The reads behind one answer. Each is optional: one that fails, or takes too long, becomes a gap."""

import asyncio
from collections.abc import Awaitable, Iterable
from typing import TypeVar

from wansleuth.status.problem import Gap, Read, Reason
from wansleuth.vmanage.errors import ManagerError

T = TypeVar("T")

_REASONS: dict[str, Reason] = {"missing": "missing", "forbidden": "forbidden", "too_large": "truncated"}
_MOST_GAPS = 8


class Reads:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._gaps: list[Gap] = []
        self._errors: list[ManagerError] = []
        self._answered = False

    @property
    def gaps(self) -> tuple[Gap, ...]:
        ordered = sorted(set(self._gaps), key=lambda gap: (gap.reason == "partial", gap.read, gap.subject, gap.reason))
        return tuple(ordered[:_MOST_GAPS])

    def unnoted(self) -> "Reads":
        """For reads that would only make an answer surer, and whose gaps nobody needs to hear."""
        return Reads(self._seconds)

    def note(self, gaps: Iterable[Gap]) -> None:
        self._gaps += gaps

    async def get(self, name: Read | None, read: Awaitable[T], subject: str = "", *, needed: bool = False) -> T | None:
        """With no `name` a failure is no gap. An empty result is one only where rows are `needed`."""
        reason: Reason
        try:
            async with asyncio.timeout(self._seconds):
                found = await read
        except TimeoutError:
            reason = "slow"
        except ManagerError as error:
            self._errors.append(error)
            reason = _REASONS.get(error.trouble, "failed")
        else:
            self._answered = True
            if found or not needed:
                return found
            reason = "empty"
        self.note([Gap(name, reason, subject)] if name else [])
        return None

    async def listed(self, name: Read, read: Awaitable[tuple[list[T], bool]], *, needed: bool = False) -> list[T]:
        """For a read that also says whether it got every row."""
        found = await self.get(name, read)
        if found and (not found[1] or (needed and not found[0])):
            self.note([Gap(name, "truncated" if found[0] else "empty")])
        return found[0] if found else []

    def require_an_answer(self) -> None:
        """Raises the Manager's error where it gave nothing at all, since that error says what to do."""
        if not self._answered and (away := [error for error in self._errors if not error.unsupported]):
            raise away[0]
