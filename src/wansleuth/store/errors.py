"""Tells a database that is unavailable for now, which is waited for, from a fault in our own code."""

import asyncio
import logging
import sqlite3
import sys
from collections.abc import Awaitable, Callable
from typing import TypeVar

from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

log = logging.getLogger(__name__)

T = TypeVar("T")

RETRY_SECONDS = 1.0
_SQLITE_UNAVAILABLE = frozenset(
    {
        sqlite3.SQLITE_BUSY,
        sqlite3.SQLITE_LOCKED,
        sqlite3.SQLITE_FULL,
        sqlite3.SQLITE_IOERR,
        sqlite3.SQLITE_CANTOPEN,
        sqlite3.SQLITE_READONLY,
    }
)


def is_unavailable(error: BaseException) -> bool:
    """Whether a database is full, locked or out of reach."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorcode", 0) & 0xFF in _SQLITE_UNAVAILABLE
    # It is slow to import, and cannot have raised anything unless it is.
    if psycopg := sys.modules.get("psycopg"):
        passing = psycopg.errors.ReadOnlySqlTransaction, psycopg.errors.IdleInTransactionSessionTimeout
        if isinstance(cause, (psycopg.OperationalError, *passing)):
            return True
    return isinstance(cause, PoolTimeout)


def reason(error: BaseException) -> str:
    """The driver's own words, without the statement and its values."""
    return " ".join(str(getattr(error, "orig", error)).split())[:200]


async def when_available(call: Callable[[], Awaitable[T]]) -> T:
    """Repeats the call for as long as a database is unavailable."""
    pause = RETRY_SECONDS
    while True:
        try:
            return await call()
        except Exception as error:
            if not is_unavailable(error):
                raise
            log.warning("Waiting for the database: %s", reason(error))
        await asyncio.sleep(pause)
        pause = min(2 * pause, 4 * RETRY_SECONDS)
