"""The ways in which the Manager fails us, sorted by who must act."""

import asyncio
from collections.abc import Awaitable
from typing import Literal, TypeVar

T = TypeVar("T")

Trouble = Literal[
    "unreachable",
    "busy",
    "unavailable",
    "tls",
    "login_refused",
    "password_expired",
    "forbidden",
    "missing",
    "too_large",
    "malformed",
    "data_stream_off",
    "refused",
    "tenant",
]


class ManagerError(Exception):
    """`detail` is what the Manager or the connection said. It never holds a credential."""

    def __init__(self, trouble: Trouble, detail: str = "", *, status: int | None = None, wait: float = 0) -> None:
        super().__init__(trouble)
        self.trouble, self.detail, self.status, self.wait = trouble, detail, status, wait
        self.slow = False

    def __str__(self) -> str:
        return self.detail or self.trouble.replace("_", " ")

    @classmethod
    def too_slow(cls) -> "ManagerError":
        error = cls("unreachable", "no answer in time")
        error.slow = True
        return error

    @property
    def temporary(self) -> bool:
        return self.trouble in ("unreachable", "busy", "unavailable")

    @property
    def unsupported(self) -> bool:
        """This one read is not to be had, although the Manager is there."""
        return self.trouble in ("missing", "forbidden", "malformed", "refused") or self.status in (500, 501)


async def before(seconds: float, call: Awaitable[T]) -> T:
    """The call's result, or the error of a Manager that gives no answer in time."""
    try:
        async with asyncio.timeout(seconds):
            return await call
    except TimeoutError:
        raise ManagerError.too_slow() from None
