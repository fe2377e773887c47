"""Events and alarms, from the moment they are acknowledged until they have been dealt with."""

import asyncio
import time
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, null, select, update

from wansleuth.store.database import Database, StoreError, inbox
from wansleuth.store.errors import is_unavailable, reason

# Whoever sends a webhook gives up after some seconds, and should hear a refusal before that.
STORE_SECONDS = 4.0

_waiting = inbox.c.body.is_not(None)
_PENDING = (
    select(inbox.c.id, inbox.c.body, inbox.c.at)
    .where(_waiting, inbox.c.lane == bindparam("lane"))
    .order_by(inbox.c.number)
    .limit(bindparam("most"))
    .offset(bindparam("skip"))
)
_LANES = select(inbox.c.lane).where(_waiting).distinct()
_DONE = update(inbox).where(inbox.c.id.in_(bindparam("ids", expanding=True))).values(body=null(), lane="")


@dataclass(frozen=True)
class Item:
    id: str
    body: dict[str, Any]
    at: float


class Inbox:
    """Items keep their order within a lane. One that is done leaves its id, so that a repeat of it is ignored."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._insert = database.insert(inbox).on_conflict_do_nothing(index_elements=[inbox.c.id])
        self._unwritten: list[tuple[dict[str, Any], asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def store(self, lane: str, item: Item) -> None:
        """Returns once the item is on disk. Raises StoreError if that cannot be done, or not in time."""
        await self._write({"id": item.id, "lane": lane, "body": item.body, "at": item.at})

    async def probe(self) -> None:
        """Fails just when `store` would, and leaves nothing behind."""
        await self._write({"id": uuid.uuid4().hex, "lane": "", "body": None, "at": time.time()})

    async def store_all(self, lane: str, items: Sequence[Item]) -> None:
        """In one commit, and with no limit on the time that it takes."""
        if rows := [{"id": item.id, "lane": lane, "body": item.body, "at": item.at} for item in items]:
            await self._database.read(lambda db: db.execute(self._insert, rows))

    async def pending(self, lane: str, most: int, skip: int = 0) -> list[Item]:
        wanted = {"lane": lane, "most": most, "skip": skip}
        rows = await self._database.read(lambda db: db.execute(_PENDING, wanted).all())
        return [Item(*row) for row in rows]

    async def lanes(self) -> Sequence[str]:
        """The lanes in which something waits."""
        return await self._database.read(lambda db: db.scalars(_LANES).all())

    async def oldest(self) -> float | None:
        """When the item that has waited longest came."""
        at: float | None = await self._database.read(lambda db: db.scalar(select(func.min(inbox.c.at)).where(_waiting)))
        return at

    async def done(self, items: Sequence[Item]) -> None:
        await self._database.read(lambda db: db.execute(_DONE, {"ids": [item.id for item in items]}))

    async def prune(self, before: float) -> None:
        await self._database.read(lambda db: db.execute(delete(inbox).where(~_waiting, inbox.c.at < before)))

    async def _write(self, row: dict[str, Any]) -> None:
        written = asyncio.get_running_loop().create_future()
        self._unwritten.append((row, written))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        try:
            async with asyncio.timeout(STORE_SECONDS):
                await written
        except TimeoutError:
            raise StoreError("The database does not answer. Check whether something holds a lock on it.") from None
        except Exception as error:
            if is_unavailable(error):
                raise StoreError(f"The database cannot be written to ({reason(error)}).") from None
            raise

    async def _write_all(self) -> None:
        """All that came during one commit share the next, so a burst costs few."""
        while batch := [(row, written) for row, written in self._unwritten if not written.done()]:
            self._unwritten = []
            failure = None
            try:
                await self._database.read(lambda db: self._add(db, [row for row, _ in batch]))
            except Exception as error:
                failure = error
            for _, written in batch:
                if written.done():
                    continue
                if failure:
                    written.set_exception(failure)
                else:
                    written.set_result(None)

    def _add(self, connection: Connection, rows: list[dict[str, Any]]) -> None:
        connection.execute(self._insert, rows)
        if probes := [row["id"] for row in rows if row["body"] is None]:
            connection.execute(delete(inbox).where(inbox.c.id.in_(probes)))
