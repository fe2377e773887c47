"""Keeps wansleuth's logins, from all its processes together, short of what locks an account."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, Protocol

from wansleuth.vmanage.errors import ManagerError, Trouble

# The Manager counts failed logins in a row over 15 minutes, and locks the account at the fifth.
LOCKOUT_SECONDS = 15 * 60
_MOST_DOUBTS = 4
_DOUBT_SECONDS = 45


class Notes(Protocol):
    """Values that all processes share. `store.notes` documents each method."""

    async def get(self, key: str) -> Any: ...

    async def change(self, key: str, changed: Callable[[Any], Any]) -> Any: ...


@dataclass(frozen=True)
class Notice:
    """A page or server error that answered a login, and that is also shown to those who send no credentials."""

    summary: str
    trouble: Trouble
    detail: str
    status: int | None
    at: float


class _OwnNotes:
    def __init__(self) -> None:
        self._values: dict[str, Any] = {}

    async def get(self, key: str) -> Any:
        return self._values.get(key)

    async def change(self, key: str, changed: Callable[[Any], Any]) -> Any:
        self._values[key] = changed(self._values.get(key))
        return self._values[key]


class Lockout:
    """A login is in doubt when a page other than the login form answered it: it may have counted as a failed one."""

    def __init__(self, account: str, notes: Notes | None) -> None:
        self._notes = notes or _OwnNotes()
        self._refused, self._doubts = f"refused:{account}", f"doubtful-logins:{account}"
        self._notice, self._counted = f"login-notice:{account}", False

    async def check(self) -> None:
        """Raises while the credentials are known to be wrong."""
        refused_at = await self._notes.get(self._refused)
        if refused_at and (left := refused_at + LOCKOUT_SECONDS - time.time()) > 0:
            raise ManagerError("login_refused", wait=left)

    async def notice(self) -> Notice | None:
        saved = await self._notes.get(self._notice)
        return Notice(**saved) if saved else None

    async def set_notice(self, notice: Notice | None) -> None:
        await self._notes.change(self._notice, lambda _: notice and asdict(notice))

    async def admit(self, *, at_once: bool) -> float:
        """Zero if the password may be sent now, or else how long to wait. `at_once` skips the pause after a doubt."""
        wait, self._counted = 0.0, False

        def counted(saved: list[float] | None) -> list[float]:
            nonlocal wait
            doubts, now = _recent(saved), time.time()
            if len(doubts) >= _MOST_DOUBTS:
                wait = doubts[0] + LOCKOUT_SECONDS - now
            elif doubts and not at_once:
                wait = max(0, doubts[-1] + _DOUBT_SECONDS - now)
            return doubts if wait else [*doubts, now]

        # After one doubt each login is counted beforehand, so that two processes cannot both take the last try.
        if _recent(await self._notes.get(self._doubts)):
            await self._notes.change(self._doubts, counted)
            self._counted = not wait
        return wait

    async def accepted(self) -> None:
        if self._counted:
            await self._notes.change(self._doubts, lambda _: None)

    async def doubted(self) -> None:
        if not self._counted:
            await self._notes.change(self._doubts, lambda saved: [*_recent(saved), time.time()])

    async def refused(self) -> None:
        await self._notes.change(self._refused, lambda _: time.time())


def _recent(doubts: list[float] | None) -> list[float]:
    return [at for at in doubts or () if at > time.time() - LOCKOUT_SECONDS]
