"""Small shared values by key: login lock-outs, rate counts, incidents, and what a thread's cards belong to."""

import time
from collections.abc import Callable, Collection, Mapping
from typing import Any

from sqlalchemy import Connection, bindparam, delete, select

from wansleuth.store.database import Database, notes

_named = notes.c.key.in_(bindparam("keys", expanding=True))
_GET = select(notes.c.key, notes.c.value).where(_named)
_DELETE = delete(notes).where(_named)


class Notes:
    """Values are JSON, and None stands for no note."""

    def __init__(self, database: Database) -> None:
        self._database = database
        insert = database.insert(notes)
        newer = {"value": insert.excluded.value, "updated_at": insert.excluded.updated_at}
        self._upsert = insert.on_conflict_do_update(index_elements=[notes.c.key], set_=newer)

    async def get(self, key: str) -> Any:
        return (await self.get_many([key])).get(key)

    async def get_many(self, keys: Collection[str]) -> dict[str, Any]:
        """A key that has no note is left out."""
        return await self._database.read(lambda connection: _get(connection, keys)) if keys else {}

    async def put(self, key: str, value: Any) -> None:
        await self.put_many({key: value})

    async def put_many(self, values: Mapping[str, Any]) -> None:
        """The values are written in one transaction."""
        await self._database.write(lambda connection: self._put(connection, values))

    async def change(self, key: str, changed: Callable[[Any], Any]) -> Any:
        """Replace a value by a function of it, with no other change in between, and return the new one."""

        def work(connection: Connection) -> Any:
            new = changed(_get(connection, [key]).get(key))
            self._put(connection, {key: new})
            return new

        return await self._database.write(work)

    async def admit(self, key: str, request: str, most: int, seconds: float) -> bool:
        """Count a request, unless `most` others were counted within that time. A repeated request counts once."""
        now = time.time()

        def counted(old: dict[str, float] | None) -> dict[str, float]:
            recent = {id: at for id, at in (old or {}).items() if at > now - seconds}
            return recent | {request: now} if len(recent) < most and request not in recent else recent

        return request in await self.change(key, counted)

    async def with_prefix(self, prefix: str) -> dict[str, Any]:
        """Each value by what follows the prefix in its key."""
        query = select(notes.c.key, notes.c.value).where(notes.c.key.startswith(prefix, autoescape=True))
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        return {row.key.removeprefix(prefix): row.value for row in rows}

    async def stale(self, prefix: str, before: float) -> list[str]:
        """What follows the prefix in each key that was last written before that time."""
        query = select(notes.c.key).where(notes.c.key.startswith(prefix, autoescape=True), notes.c.updated_at < before)
        keys = await self._database.read(lambda connection: connection.scalars(query).all())
        return [key.removeprefix(prefix) for key in keys]

    async def prune(self, before: float) -> None:
        await self._database.write(
            lambda connection: connection.execute(delete(notes).where(notes.c.updated_at < before))
        )

    def _put(self, connection: Connection, values: Mapping[str, Any]) -> None:
        now = time.time()
        if rows := [{"key": key, "value": new, "updated_at": now} for key, new in values.items() if new is not None]:
            connection.execute(self._upsert, rows)
        if gone := [key for key, new in values.items() if new is None]:
            connection.execute(_DELETE, {"keys": gone})


def _get(connection: Connection, keys: Collection[str]) -> dict[str, Any]:
    return {row.key: row.value for row in connection.execute(_GET, {"keys": list(keys)})}
