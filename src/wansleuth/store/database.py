"""The tables that replicas share, on SQLite or PostgreSQL, and the version of their format."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import (
    DDL,
    JSON,
    BigInteger,
    Boolean,
    Column,
    Connection,
    Double,
    Integer,
    MetaData,
    Table,
    Text,
    create_engine,
    event,
    insert,
    select,
    text,
    update,
)
from sqlalchemy.exc import SQLAlchemyError

from wansleuth.store.errors import reason

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

T = TypeVar("T")

# A release refuses data of a newer format, which it would misread. See store/migrations for the older ones.
FORMAT = 3
# The label of a workflow's stored arguments and results.
WORKFLOW_ENCODING = "wansleuth_json"
# PostgreSQL ends a session that is silent for this long, so that a frozen replica's locks do not block the others.
FROZEN_SECONDS = 15
_SETUP_LOCK = 0x77616E73


def _partial_index(table: Table, name: str, columns: str, *, where: str) -> None:
    """As plain SQL, which both databases share. `Index` would load PostgreSQL's dialect for SQLite too."""
    statement = DDL(f"CREATE INDEX {name} ON {table.name} ({columns}) WHERE {where}")  # type: ignore[no-untyped-call]
    event.listen(table, "after_create", statement)


_tables = MetaData()
meta = Table("wansleuth_meta", _tables, Column("format", Integer, nullable=False))
_TAKE_TURN = update(meta).values(format=meta.c.format)
# This table and the next are also the audit record of who started which trace.
traces = Table(
    "wansleuth_traces",
    _tables,
    Column("name", Text, primary_key=True),
    Column("site", Text, nullable=False),
    Column("scope", Text, nullable=False),
    Column("seconds", Double, nullable=False),
    Column("trace_id", BigInteger),
    Column("entry_time", BigInteger),
    Column("created_at", Double, nullable=False),
    Column("closed_at", Double),
    Column("stopped_at", Double, index=True),
)
claims = Table(
    "wansleuth_claims",
    _tables,
    Column("name", Text, primary_key=True),
    Column("trace", Text, nullable=False, index=True),
    Column("requested_by", Text, nullable=False),
    Column("conversation", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("lease_until", Double, nullable=False),
)
notes = Table(
    "wansleuth_notes",
    _tables,
    Column("key", Text, primary_key=True),
    Column("value", JSON, nullable=False),
    Column("updated_at", Double, nullable=False, index=True),
)
posts = Table(
    "wansleuth_posts",
    _tables,
    Column("key", Text, primary_key=True),
    Column("room", Text, nullable=False),
    Column("parent", Text),
    Column("digests", Text, nullable=False),
    Column("at", Double, nullable=False, index=True),
    Column("not_before", Double, nullable=False),
    Column("sends", Integer, nullable=False),
    Column("doubts", Integer, nullable=False),
    Column("message_id", Text),
)
_partial_index(posts, "wansleuth_posts_unconfirmed", "at", where="message_id IS NULL")

schedules = Table(
    "wansleuth_schedules",
    _tables,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("armed", Boolean, nullable=False),
    Column("body", JSON, nullable=False),
)

# On SQLite these lie in the file of the workflows, so that a webhook depends on that file alone.
_queue_tables = MetaData()
inbox = Table(
    "wansleuth_inbox",
    _queue_tables,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("lane", Text, nullable=False),
    Column("body", JSON(none_as_null=True)),
    Column("at", Double, nullable=False),
)
_partial_index(inbox, "wansleuth_inbox_waiting", "lane, number", where="body IS NOT NULL")


class StoreError(Exception):
    """The database cannot be used. The message says what to do."""


class Database:
    """Blocking work runs on threads of its own, so that it never starves the event loop's.

    With `queues` it holds the inbox in place of the other tables, and each commit outlasts a loss of power.
    """

    def __init__(self, url: str, *, queues: bool = False) -> None:
        self.sqlite, self._queues = url.startswith("sqlite"), queues
        options: dict[str, Any] = {"connect_args": {"timeout": 30}}
        if not self.sqlite:
            options = {"connect_args": {"connect_timeout": 10}, "pool_pre_ping": True}
        self._engine = create_engine(url, hide_parameters=True, **options)
        self._threads = ThreadPoolExecutor(1 if self.sqlite else 3, "store")
        event.listen(self._engine, "connect", self._use_wal if self.sqlite else _bound_transactions)

    async def open(self) -> None:
        try:
            found = await self.read(self._set_up)
        except SQLAlchemyError as error:
            setting = "WANSLEUTH_DATA_DIR" if self.sqlite else "DATABASE_URL"
            raise StoreError(f"The database cannot be opened ({reason(error)}). Check {setting}.") from None
        if found > FORMAT:
            raise StoreError(
                f"The database has format {found}, and this wansleuth reads up to {FORMAT}. Upgrade wansleuth."
            )

    def close(self) -> None:
        self._threads.shutdown()
        self._engine.dispose()

    def insert(self, table: Table) -> "sqlite.Insert | postgresql.Insert":
        """An INSERT that can be told what to do on a conflict."""
        dialect = import_module(f"sqlalchemy.dialects.{self._engine.dialect.name}")
        statement: sqlite.Insert | postgresql.Insert = dialect.insert(table)
        return statement

    async def read(self, work: Callable[[Connection], T]) -> T:
        """Run `work` in a transaction that may overlap with others."""

        def run() -> T:
            with self._engine.begin() as connection:
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(self._threads, run)

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Run `work` while no other process runs one: both databases hold an updated row until the commit."""

        def alone(connection: Connection) -> T:
            connection.execute(_TAKE_TURN)
            return work(connection)

        return await self.read(alone)

    def _set_up(self, connection: Connection) -> int:
        connection.execute(text("BEGIN IMMEDIATE" if self.sqlite else f"SELECT pg_advisory_xact_lock({_SETUP_LOCK})"))
        if self._queues:
            _queue_tables.create_all(connection)
            return FORMAT
        meta.create(connection, checkfirst=True)
        found = connection.scalar(select(meta.c.format))
        if found is None:
            _tables.create_all(connection)
            connection.execute(insert(meta).values(format=FORMAT))
        elif found < FORMAT:
            _tables.create_all(connection)
            connection.execute(update(meta).values(format=FORMAT))
        return int(found or FORMAT)

    def _use_wal(self, connection: Any, _: object) -> None:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute(f"PRAGMA synchronous={'FULL' if self._queues else 'NORMAL'}")


def _bound_transactions(connection: Any, _: object) -> None:
    connection.execute(f"SET idle_in_transaction_session_timeout = '{FROZEN_SECONDS}s'")
    connection.commit()
