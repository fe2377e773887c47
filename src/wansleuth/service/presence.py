"""Proof that this process is alive, held as a lock, so that nobody else runs its workflows meanwhile."""

import asyncio
import logging
import os
import sqlite3
import threading
import time
import uuid
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from typing import LiteralString

import psycopg

from wansleuth.store.database import FROZEN_SECONDS, StoreError

log = logging.getLogger(__name__)

_PING_SECONDS = 2
# A replica must have given up before PostgreSQL frees its lock.
_SILENCE_UNTIL_EXIT = 10
_EXIT_CODE = 70


class SoleProcess:
    """On SQLite, one process owns the data directory."""

    executor_id = "local"

    def __init__(self, lock_file: Path) -> None:
        self._lock = sqlite3.connect(lock_file, timeout=3, isolation_level=None)
        try:
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            self._lock.close()
            raise StoreError(
                "Another wansleuth serves from this WANSLEUTH_DATA_DIR. Stop it, or set DATABASE_URL to run replicas."
            ) from None

    def check(self) -> None:
        """A file lock lasts as long as its process."""

    @asynccontextmanager
    async def holding(self, name: str) -> AsyncIterator[bool]:
        yield True

    def close(self) -> None:
        self._lock.close()


class Replica:
    """On PostgreSQL, a replica holds an advisory lock on its id. Whoever can take that lock may take its work."""

    def __init__(self, url: str) -> None:
        self.executor_id = uuid.uuid4().hex
        self._connection = psycopg.connect(url, autocommit=True, connect_timeout=10)
        self._connection.execute(f"SET idle_session_timeout = '{FROZEN_SECONDS}s'")
        self._connection.execute("SELECT pg_advisory_lock(hashtextextended(%s, 0))", [self.executor_id])
        self._heard, self._closing = time.monotonic(), threading.Event()
        # One thread, so that an unlock never overtakes its lock.
        self._locking = ThreadPoolExecutor(1, "locks")
        # A thread, so that a busy event loop does not look like a dead replica.
        self._pinger = threading.Thread(target=self._ping, name="presence", daemon=True)
        self._pinger.start()

    def check(self) -> None:
        """Exit rather than act, if others may have taken over by now."""
        if time.monotonic() - self._heard > _SILENCE_UNTIL_EXIT and not self._closing.is_set():
            _give_up()

    @asynccontextmanager
    async def holding(self, name: str) -> AsyncIterator[bool]:
        """Takes the lock of that name unless another replica has it, and says whether it did. It never waits.

        A replica's id is such a name, so whoever gets that lock knows that the replica is dead.
        """
        self.check()
        held = True
        try:
            held = await self._call("pg_try_advisory_lock", name)
            yield held
        finally:
            if held:
                await asyncio.shield(self._call("pg_advisory_unlock", name))

    def close(self) -> None:
        self._closing.set()
        self._pinger.join(5)
        self._locking.shutdown()
        self._connection.close()

    async def _call(self, function: LiteralString, name: str) -> bool:
        def call() -> bool:
            row = self._connection.execute(f"SELECT {function}(hashtextextended(%s, 0))", [name]).fetchone()
            return bool(row and row[0])

        return await asyncio.get_running_loop().run_in_executor(self._locking, call)

    def _ping(self) -> None:
        while not self._closing.wait(_PING_SECONDS):
            self.check()
            began = time.monotonic()
            try:
                self._connection.execute("SELECT 1")
            except psycopg.Error:
                _give_up()
            self._heard = began


def _give_up() -> None:
    log.critical("This replica lost its lock in the database, and exits so that no turn runs twice. Restart it.")
    os._exit(_EXIT_CODE)
