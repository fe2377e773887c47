import asyncio
import threading

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from wansleuth.store import database
from wansleuth.store.notes import Notes


async def test_a_replica_that_freezes_inside_a_transaction_does_not_block_the_others(database_url, monkeypatch):
    monkeypatch.setattr(database, "FROZEN_SECONDS", 1)
    frozen, other = (database.Database(database_url.replace("postgresql", "postgresql+psycopg")) for _ in range(2))
    inside, thaw = threading.Event(), threading.Event()

    def freeze(connection):
        inside.set()
        thaw.wait()
        connection.execute(text("SELECT 1"))

    await frozen.open()
    writing = asyncio.create_task(frozen.write(freeze))
    try:
        await asyncio.to_thread(inside.wait)
        await asyncio.wait_for(Notes(other).put("key", 1), 20)
    finally:
        thaw.set()
    with pytest.raises(DBAPIError):
        await writing
    frozen.close()
    other.close()
