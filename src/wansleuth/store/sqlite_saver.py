"""LangGraph's SQLite checkpointer, with what its PostgreSQL one has and this one lacks."""

import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

# Ids grow with time, in every namespace. So a subgraph that waits in an interrupt keeps its checkpoints.
_OLDER = (
    "thread_id = :thread AND checkpoint_id <"
    " (SELECT max(checkpoint_id) FROM checkpoints WHERE thread_id = :thread AND checkpoint_ns = '')"
)


class SqliteSaver(AsyncSqliteSaver):
    async def aput(self, *arguments: Any, **named: Any) -> RunnableConfig:
        async with self._rolling_back():
            return await super().aput(*arguments, **named)

    async def aput_writes(self, *arguments: Any, **named: Any) -> None:
        async with self._rolling_back():
            await super().aput_writes(*arguments, **named)

    async def adelete_thread(self, thread_id: str) -> None:
        async with self._rolling_back():
            await super().adelete_thread(thread_id)

    async def aprune(self, thread_ids: Sequence[str], *, strategy: str = "keep_latest") -> None:
        """Deletes what is older than each thread's latest checkpoint."""
        if strategy != "keep_latest":
            raise ValueError(f"Unknown prune strategy: {strategy!r}")
        threads = [{"thread": id} for id in thread_ids]
        async with self._rolling_back(), self.lock:
            for table in ("writes", "checkpoints"):
                await self.conn.executemany(f"DELETE FROM {table} WHERE {_OLDER}", threads)
            await self.conn.commit()

    @asynccontextmanager
    async def _rolling_back(self) -> AsyncIterator[None]:
        """A failed write leaves its transaction open, and every later write on that old snapshot would fail too."""
        try:
            yield
        except sqlite3.Error:
            async with self.lock:
                await self.conn.rollback()
            raise
