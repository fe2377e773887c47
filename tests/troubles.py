"""What goes wrong around the service on a bad day. Each lasts as long as its `async with`."""

import asyncio
import resource
import sqlite3
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

import psycopg

TABLES = {
    "workflows": "dbos.workflow_status, wansleuth_inbox",
    "wansleuth": "wansleuth_notes",
    "checkpoints": "checkpoints",
}


@asynccontextmanager
async def full_disk(rig, dice=None):
    """On SQLite the service may write to no file. PostgreSQL turns read-only, as hosted ones do when they are full."""

    def fill(full):
        if url := rig.settings.get("DATABASE_URL"):
            with psycopg.connect(url, autocommit=True) as connection:
                connection.execute(f"ALTER SYSTEM SET default_transaction_read_only = {full}")
                connection.execute("SELECT pg_reload_conf()")
            return
        for service in rig.services:
            with suppress(ProcessLookupError):
                limit = 0 if full else resource.RLIM_INFINITY
                resource.prlimit(service.process.pid, resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))

    fill(True)
    try:
        yield
    finally:
        fill(False)


@asynccontextmanager
async def locked_database(rig, dice):
    """Somebody else holds the write lock of one of the three stores."""
    store = dice.choice(sorted(TABLES))
    if url := rig.settings.get("DATABASE_URL"):
        async with await psycopg.AsyncConnection.connect(url) as connection:
            # PostgreSQL may choose this side as the victim of a deadlock.
            with suppress(psycopg.errors.DeadlockDetected):
                await connection.execute(f"LOCK TABLE {TABLES[store]} IN EXCLUSIVE MODE")
            yield
        return
    async with locked_file(Path(rig.folder, f"{store}.sqlite")):
        yield


@asynccontextmanager
async def locked_file(path):
    with closing(sqlite3.connect(path, timeout=30, check_same_thread=False)) as connection:
        await asyncio.to_thread(connection.execute, "BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def hung_manager(rig, dice):
    rig.lab.hang()
    yield
    rig.lab.recover()


@asynccontextmanager
async def maintenance_page(rig, dice):
    rig.lab.maintenance()
    yield
    rig.lab.recover()


@asynccontextmanager
async def lost_answers(rig, dice):
    """Webex stores each post, and answers 504."""
    usual, rig.webex.lost_answers = rig.webex.lost_answers, 1
    yield
    rig.webex.lost_answers = usual


TROUBLES = (full_disk, locked_database, hung_manager, maintenance_page, lost_answers)
