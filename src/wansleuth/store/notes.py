"""Small shared values by key: login lock-outs, rate counts, incidents, and what a thread's cards belong to."""

import time
from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from wansleuth.store.database import Database, notes


class Notes:
    """Values are JSON, and None stands for no note."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, key: str) -> Any:
        return await self._database.read(lambda connection: _get(connection, key))

    async def put(self, key: str, value: Any) -> None:
        await self.change(key, lambda _: value)

    async def change(self, key: str, changed: Callable[[Any], Any]) -> Any:
        """Replace a value by a function of it, with no other change in between, and return the new one."""

        def work(connection: Connection) -> Any:
            old = _get(connection, key)
            new = changed(old)
            if new is None:
                connection.execute(delete(notes).where(notes.c.key == key))
            else:
                statement = insert(notes).values(key=key) if old is None else update(notes).where(notes.c.key == key)
                connection.execute(statement.values(value=new, updated_at=time.time()))
            return new

        return await self._database.write(work)

    async def admit(self, key: str, request: str, most: int, seconds: float) -> bool:
        """Count a request, unless `most` others were counted within that time. A repeated request counts once."""
        now = time.time()

        def counted(old: dict[str, float] | None) -> dict[str, float]:
            recent = {id: at for id, at in (old or {}).items() if at > now - seconds}
            return recent | {request: now} if len(recent) < most and request not in recent else recent

        return request in await self.change(key, counted)

    async def stale(self, prefix: str, before: float) -> list[str]:
        """What follows the prefix in each key that was last written before that time."""
        query = select(notes.c.key).where(notes.c.key.startswith(prefix, autoescape=True), notes.c.updated_at < before)
        keys = await self._database.read(lambda connection: connection.scalars(query).all())
        return [key.removeprefix(prefix) for key in keys]

    async def prune(self, before: float) -> None:
        await self._database.write(
            lambda connection: connection.execute(delete(notes).where(notes.c.updated_at < before))
        )

    async def refused_at(self, account: str) -> float | None:
        at = await self.get(f"refused:{account}")
        return None if at is None else float(at)

    async def refuse(self, account: str) -> None:
        await self.put(f"refused:{account}", time.time())


def _get(connection: Connection, key: str) -> Any:
    return connection.scalar(select(notes.c.value).where(notes.c.key == key))
