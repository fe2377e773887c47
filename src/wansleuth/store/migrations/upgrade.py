"""Runs every migration before the service starts. Each finds its own work, so one that was cut off is just repeated."""

from sqlalchemy.exc import SQLAlchemyError

from wansleuth.store.database import Database, StoreError
from wansleuth.store.errors import reason
from wansleuth.store.migrations import alarms, workflows


async def upgrade(database: Database, queues: Database) -> None:
    """On PostgreSQL, replicas that start together take turns at each step."""
    try:
        # Format 1 kept whole alarms only in their workflows, which the next step deletes.
        notifications = await queues.read(workflows.alarms_of_format_1)
        await database.write(lambda connection: alarms.convert_incidents(connection, notifications))
        await database.write(alarms.split_board)
        await (queues.read if queues.sqlite else queues.write)(workflows.convert_pickles)
    except SQLAlchemyError as error:
        raise StoreError(f"The stored data cannot be upgraded ({reason(error)}). Correct that, and restart.") from None
