"""LangGraph's checkpointer, on the same kind of database as everything else."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any, cast

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

_SETUP_LOCK = 0x63686B70
_CONNECTIONS = 4


def _serializer() -> JsonPlusSerializer:
    """The state is plain JSON, so nothing that is stored may name a class to build."""
    return JsonPlusSerializer(allowed_msgpack_modules=None)


@asynccontextmanager
async def sqlite_checkpoints(path: Path) -> AsyncIterator[BaseCheckpointSaver[Any]]:
    from wansleuth.store.sqlite_saver import ThreadedSqliteSaver

    with closing(ThreadedSqliteSaver(path, _serializer())) as saver:
        await saver.open()
        yield saver


@asynccontextmanager
async def postgres_checkpoints(url: str) -> AsyncIterator[BaseCheckpointSaver[Any]]:
    from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
    from psycopg.rows import dict_row
    from psycopg_pool import AsyncConnectionPool

    options = {"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row}
    pool: AsyncConnectionPool[Any] = AsyncConnectionPool(
        url, min_size=2, max_size=_CONNECTIONS, kwargs=options, open=False
    )
    async with pool:
        saver = AsyncPostgresSaver(pool, serde=_serializer())
        # Its lock is for a single connection. With a pool it only makes all turns queue.
        saver.lock = cast(asyncio.Lock, asyncio.Semaphore(_CONNECTIONS))
        # Two first set-ups at once collide. The lock is polled, because a waiting query would block the other's
        # CREATE INDEX CONCURRENTLY.
        async with pool.connection() as lock:
            while not (await (await lock.execute("SELECT pg_try_advisory_lock(%s) AS got", [_SETUP_LOCK])).fetchone())[
                "got"
            ]:
                await asyncio.sleep(0.2)
            try:
                await saver.setup()
            finally:
                await lock.execute("SELECT pg_advisory_unlock(%s)", [_SETUP_LOCK])
        yield saver
