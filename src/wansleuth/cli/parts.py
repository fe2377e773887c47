"""Puts together what every command needs, from the settings."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from wansleuth.investigation.investigator import Investigator
from wansleuth.investigation.pace import Pace
from wansleuth.names.circuits_file import read_circuits_file
from wansleuth.network.slot import SlotLimits
from wansleuth.redaction import Redactor
from wansleuth.service.metrics import Metrics
from wansleuth.settings import Settings
from wansleuth.store.database import Database, StoreError
from wansleuth.store.ledger import TraceLedger
from wansleuth.store.notes import Notes
from wansleuth.store.schedules import ScheduleStore
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.session import Access, Session


@dataclass(frozen=True)
class Parts:
    settings: Settings
    database: Database
    notes: Notes
    ledger: TraceLedger
    investigator: Investigator
    metrics: Metrics
    redact: Redactor

    @property
    def schedules(self) -> ScheduleStore:
        return ScheduleStore(self.database)


def data_file(settings: Settings, name: str) -> Path:
    """The file exists afterwards, for its owner alone. SQLite gives its side files the same mode."""
    path = settings.wansleuth_data_dir.resolve() / name
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Opening a file that exists, and closing it, would drop this process's locks on it.
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise StoreError(f"The data directory cannot be used ({error.strerror}). Check WANSLEUTH_DATA_DIR.") from None
    # Earlier releases left the mode to the umask. A file may be gone by now, or be on a volume that has no modes.
    for file in path.parent.glob(f"{name}*"):
        with suppress(OSError):
            file.chmod(0o600)
    return path


def database_url(settings: Settings, sqlite_file: str) -> str:
    """In SQLAlchemy's form."""
    url = settings.database_url.get_secret_value()
    return (
        url.replace("postgresql", "postgresql+psycopg", 1) if url else f"sqlite:///{data_file(settings, sqlite_file)}"
    )


@asynccontextmanager
async def open_database(settings: Settings) -> AsyncIterator[Database]:
    database = Database(database_url(settings, "wansleuth.sqlite"))
    try:
        await database.open()
        yield database
    finally:
        database.close()


def manager_access(settings: Settings) -> Access:
    bundle = settings.vmanage_ca_bundle
    return Access(
        url=settings.vmanage_url,
        user=settings.vmanage_user,
        password=settings.vmanage_pass.get_secret_value(),
        api_key=settings.vmanage_api_key.get_secret_value(),
        tenant=settings.vmanage_tenant,
        secrets=tuple(settings.secrets()),
        verify=settings.vmanage_verify_tls and (str(bundle) if bundle else True),
        proxy=settings.vmanage_proxy.get_secret_value(),
        timeout=settings.wansleuth_manager_timeout,
        calls_per_second=settings.wansleuth_manager_calls_per_second,
    )


@asynccontextmanager
async def open_parts(settings: Settings, *, minute: float = 60) -> AsyncIterator[Parts]:
    """`minute` is how many seconds a minute of a watch or a long trace takes."""
    metrics = Metrics()
    limits = SlotLimits(settings.wansleuth_traces_per_edge, settings.wansleuth_traces_total)
    pace = Pace(
        settings.wansleuth_capture_seconds,
        settings.wansleuth_settle_seconds,
        settings.wansleuth_poll_seconds,
        minute=minute,
    )
    async with open_database(settings) as database:
        notes, ledger = Notes(database), TraceLedger(database, limits)
        session = Session(manager_access(settings), notes, metrics.errors_of("manager"))
        investigator = Investigator(
            Manager(session),
            ledger,
            pace,
            settings.wansleuth_hub_sites,
            read_circuits_file(settings.wansleuth_circuits_file),
        )
        try:
            yield Parts(settings, database, notes, ledger, investigator, metrics, Redactor(settings.secrets()))
        finally:
            await investigator.slots.settle()
            await session.close()
