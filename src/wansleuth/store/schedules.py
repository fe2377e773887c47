"""Notifications, mutes and digests. They last until they end, whatever the retention."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import Connection, Select, bindparam, delete, insert, select, update

from wansleuth.network.schedule import Kind, Schedule
from wansleuth.plain import dump, load
from wansleuth.store.database import Database, schedules

_ALL = select(schedules.c.body)
_UNARMED = _ALL.where(~schedules.c.armed)
_OF_KIND = _ALL.where(schedules.c.kind == bindparam("value"))
_WITH_ID = _ALL.where(schedules.c.id == bindparam("value"))
_OTHER_THAN = _ALL.where(schedules.c.id != bindparam("value"))


class ScheduleStore:
    """A schedule is armed once the service has set a timer for it. Whatever changes it calls for a new timer."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def all(self, kind: Kind | None = None) -> list[Schedule]:
        """Oldest first."""
        return await self._database.read(lambda db: _found(db, _OF_KIND if kind else _ALL, kind))

    async def get(self, id: str) -> Schedule | None:
        return next(iter(await self._database.read(lambda db: _found(db, _WITH_ID, id))), None)

    async def muted_sites(self) -> dict[str, float]:
        """Each with the end of its mute."""
        return {mute.site: mute.due_at for mute in await self.all("mute") if mute.due_at > time.time()}

    async def put(self, schedule: Schedule, has_room: Callable[[Sequence[Schedule]], bool] | None = None) -> bool:
        def work(connection: Connection) -> bool:
            if has_room and not has_room(_found(connection, _OTHER_THAN, schedule.id)):
                return False
            _replace(connection, schedule.id, schedule)
            return True

        return await self._database.write(work)

    async def remove(self, id: str) -> None:
        await self._database.write(lambda connection: _replace(connection, id, None))

    async def advance(self, old: Schedule, new: Schedule | None) -> None:
        """Replaces or removes a schedule, unless somebody has changed it meanwhile."""

        def work(connection: Connection) -> None:
            if _found(connection, _WITH_ID, old.id) == [old]:
                _replace(connection, old.id, new)

        await self._database.write(work)

    async def unarmed(self) -> list[Schedule]:
        return await self._database.read(lambda db: _found(db, _UNARMED))

    async def mark_armed(self, schedule: Schedule) -> None:
        def work(connection: Connection) -> None:
            if _found(connection, _WITH_ID, schedule.id) == [schedule]:
                connection.execute(update(schedules).where(schedules.c.id == schedule.id).values(armed=True))

        await self._database.write(work)


def _found(connection: Connection, query: Select[Any], value: str | None = None) -> list[Schedule]:
    found = (load(Schedule, body) for body in connection.scalars(query, {"value": value}))
    return sorted(found, key=lambda schedule: schedule.created_at)


def _replace(connection: Connection, id: str, new: Schedule | None) -> None:
    connection.execute(delete(schedules).where(schedules.c.id == id))
    if new:
        connection.execute(insert(schedules).values(id=id, kind=new.kind, armed=False, body=dump(new)))
