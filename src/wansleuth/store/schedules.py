"""Notifications, mutes and digests. They last until they end, whatever the retention."""

import time
from collections.abc import Callable, Sequence

from sqlalchemy import ColumnElement, Connection, delete, insert, select, true, update

from wansleuth.network.schedule import Kind, Schedule
from wansleuth.plain import dump, load
from wansleuth.store.database import Database, schedules

_UNARMED = select(schedules.c.body).where(~schedules.c.armed)


class ScheduleStore:
    """A schedule is armed once the service has set a timer for it. Whatever changes it calls for a new timer."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def all(self, kind: Kind | None = None) -> list[Schedule]:
        """Oldest first."""
        return await self._database.read(lambda db: _found(db, schedules.c.kind == kind if kind else true()))

    async def get(self, id: str) -> Schedule | None:
        return next(iter(await self._database.read(lambda db: _found(db, schedules.c.id == id))), None)

    async def muted_sites(self) -> dict[str, float]:
        """Each with the end of its mute."""
        return {mute.site: mute.due_at for mute in await self.all("mute") if mute.due_at > time.time()}

    async def put(self, schedule: Schedule, has_room: Callable[[Sequence[Schedule]], bool] | None = None) -> bool:
        def work(connection: Connection) -> bool:
            if has_room and not has_room(_found(connection, schedules.c.id != schedule.id)):
                return False
            _replace(connection, schedule.id, schedule)
            return True

        return await self._database.write(work)

    async def remove(self, id: str) -> None:
        await self._database.write(lambda connection: _replace(connection, id, None))

    async def advance(self, old: Schedule, new: Schedule | None) -> None:
        """Replaces or removes a schedule, unless somebody has changed it meanwhile."""

        def work(connection: Connection) -> None:
            if _found(connection, schedules.c.id == old.id) == [old]:
                _replace(connection, old.id, new)

        await self._database.write(work)

    async def unarmed(self) -> list[Schedule]:
        return [load(Schedule, body) for body in await self._database.read(lambda db: db.scalars(_UNARMED).all())]

    async def mark_armed(self, schedule: Schedule) -> None:
        def work(connection: Connection) -> None:
            if _found(connection, schedules.c.id == schedule.id) == [schedule]:
                connection.execute(update(schedules).where(schedules.c.id == schedule.id).values(armed=True))

        await self._database.write(work)


def _found(connection: Connection, condition: ColumnElement[bool]) -> list[Schedule]:
    found = (load(Schedule, body) for body in connection.scalars(select(schedules.c.body).where(condition)))
    return sorted(found, key=lambda schedule: schedule.created_at)


def _replace(connection: Connection, id: str, new: Schedule | None) -> None:
    connection.execute(delete(schedules).where(schedules.c.id == id))
    if new:
        connection.execute(insert(schedules).values(id=id, kind=new.kind, armed=False, body=dump(new)))
