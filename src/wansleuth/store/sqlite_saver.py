"""LangGraph's SQLite checkpointer, on a thread of its own.

Its async one holds a lock over several turns of the event loop for each write, so on a busy day all turns queue for it.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.serde.base import SerializerProtocol
from langgraph.checkpoint.sqlite import SqliteSaver

T = TypeVar("T")

# Ids grow with time, in every namespace. So a subgraph that waits in an interrupt keeps its checkpoints.
_OLDER = (
    "thread_id = :thread AND checkpoint_id <"
    " (SELECT max(checkpoint_id) FROM checkpoints WHERE thread_id = :thread AND checkpoint_ns = '')"
)


class ThreadedSqliteSaver(SqliteSaver):
    def __init__(self, path: Path, serde: SerializerProtocol) -> None:
        super().__init__(sqlite3.connect(path, timeout=30, check_same_thread=False), serde=serde)
        self._thread = ThreadPoolExecutor(1, "checkpoints")

    async def open(self) -> None:
        await self._run(self.setup)
        await self._run(self.conn.execute, "PRAGMA synchronous=NORMAL")

    def close(self) -> None:
        self._thread.shutdown()
        self.conn.close()

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        return await self._run(self.get_tuple, config)

    async def alist(self, *arguments: Any, **named: Any) -> AsyncIterator[CheckpointTuple]:
        for found in await self._run(lambda: [*self.list(*arguments, **named)]):
            yield found

    async def aput(self, *arguments: Any, **named: Any) -> RunnableConfig:
        return await self._run(partial(self.put, *arguments, **named))

    async def aput_writes(self, *arguments: Any, **named: Any) -> None:
        await self._run(partial(self.put_writes, *arguments, **named))

    async def adelete_thread(self, thread_id: str) -> None:
        await self._run(self.delete_thread, thread_id)

    async def aprune(self, thread_ids: Sequence[str], *, strategy: str = "keep_latest") -> None:
        """Deletes what is older than each thread's latest checkpoint, as the PostgreSQL checkpointer does."""
        if strategy != "keep_latest":
            raise ValueError(f"Unknown prune strategy: {strategy!r}")

        def prune() -> None:
            with self.cursor() as cursor:
                for table in ("writes", "checkpoints"):
                    cursor.executemany(f"DELETE FROM {table} WHERE {_OLDER}", [{"thread": id} for id in thread_ids])

        await self._run(prune)

    async def _run(self, work: Callable[..., T], *arguments: Any) -> T:
        def run() -> T:
            try:
                return work(*arguments)
            except sqlite3.Error:
                # A failed commit leaves its transaction open, and later writes on that old snapshot would fail too.
                self.conn.rollback()
                raise

        return await asyncio.get_running_loop().run_in_executor(self._thread, run)
