"""`wansleuth doctor`: runs every check, whatever the others found, and prints each as it ends."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack
from urllib.request import getproxies

from rich.console import Console
from rich.text import Text
from sqlalchemy.exc import SQLAlchemyError

from wansleuth.agents.prompts import load_prompts
from wansleuth.cli.doctor_check import Check, State
from wansleuth.cli.doctor_manager import check_manager
from wansleuth.cli.doctor_model import check_model
from wansleuth.cli.doctor_names import check_names
from wansleuth.cli.doctor_webex import check_webex
from wansleuth.cli.parts import open_database
from wansleuth.files import UnreadableError
from wansleuth.redaction import Redactor
from wansleuth.runbooks.files import read_folder
from wansleuth.settings import Settings, SettingsError, load_settings, settings_warnings
from wansleuth.store.database import StoreError
from wansleuth.store.notes import Notes

_STYLES: dict[State, str] = {"ok": "green", "warning": "yellow", "FAILED": "bold red", "skipped": "dim"}
# A wrong setting reads as its default, so a part that depends on one would be checked at some other address.
_RESTS_ON = {
    "Database": ("DATABASE_URL", "WANSLEUTH_DATA_DIR"),
    "Manager": ("VMANAGE_URL", "VMANAGE_USER", "VMANAGE_PASS", "VMANAGE_PROXY"),
    "Webex": ("WEBEX_BASE_URL", "WEBEX_CATALOG_URL", "WEBEX_TRANSPORT", "HTTPS_PROXY"),
    "Model": ("OPENAI_BASE_URL", "HTTPS_PROXY"),
    "Names": ("WANSLEUTH_NAMES_FILE", "WANSLEUTH_CIRCUITS_FILE", "WANSLEUTH_DNS_SERVERS"),
}


async def examine(console: Console) -> bool:
    """False if a check failed. Warnings do not count."""
    try:
        settings, problems = load_settings("manager"), {}
    except SettingsError as error:
        settings, problems = error.usable, error.problems
    if settings.webex_teams_access_token:
        problems = settings.missing("webex") | problems
    redact, counts = Redactor(settings.secrets()), Counter[State]()
    async for check in _checks(settings, problems):
        counts[check.state] += 1
        said = "".join(char if char.isprintable() else " " for char in redact(check.text))
        said = said.encode(console.encoding, "replace").decode(console.encoding)
        line = Text.assemble((f"{check.state:<9}", _STYLES[check.state]), (f"{check.subject:<16}", "bold"), said)
        console.print(line, soft_wrap=True)
    console.print(Text("\n" + ", ".join(f"{counts[state]} {state.lower()}" for state in _STYLES)), soft_wrap=True)
    return not counts["FAILED"]


async def _checks(settings: Settings, problems: dict[str, str]) -> AsyncIterator[Check]:
    def blocked(part: str) -> Check | None:
        wrong = ", ".join(name for name in _RESTS_ON[part] if name in problems)
        return Check("skipped", part, f"First correct {wrong}.") if wrong else None

    for check in list(_settings(settings, problems)) or [Check("ok", "Settings", "All that are set are valid.")]:
        yield check
    if proxy := getproxies().get("https") or getproxies().get("all"):
        yield _proxy(proxy, settings)
    async with AsyncExitStack() as stack:
        skipped = blocked("Database")
        check, notes = (skipped, None) if skipped else await _database(settings, stack)
        yield check
        parts = {
            "Manager": check_manager(settings, notes),
            "Webex": check_webex(settings, notes),
            "Model": check_model(settings),
            "Names": check_names(settings),
        }
        for part, checks in parts.items():
            if skipped := blocked(part):
                yield skipped
                continue
            async for check in checks:
                yield check


def _settings(settings: Settings, problems: dict[str, str]) -> Iterator[Check]:
    yield from (Check("FAILED", "Settings", f"{name} {problem}") for name, problem in problems.items())
    yield from (Check("warning", "Settings", warning) for warning in settings_warnings())
    alarms = ("WEBEX_ALERT_ROOM_ID", "VMANAGE_WEBHOOK_USER", "VMANAGE_WEBHOOK_PASS")
    unset = [name for name in alarms if not getattr(settings, name.lower())]
    if 0 < len(unset) < len(alarms) and unset != list(alarms[1:]):
        yield Check("warning", "Settings", f"The alarm webhook is off until you also set {' and '.join(unset)}.")
    try:
        load_prompts(settings.wansleuth_prompts_dir)
    except (UnreadableError, OSError) as error:
        yield Check("FAILED", "Settings", f"{error} Check WANSLEUTH_PROMPTS_DIR.")
    if settings.wansleuth_runbooks_dir:
        _, warnings = read_folder(settings.wansleuth_runbooks_dir)
        yield from (Check("warning", "Settings", warning) for warning in warnings)


def _proxy(url: str, settings: Settings) -> Check:
    address = url.rpartition("@")[2].rpartition("://")[2].rstrip("/")
    way = "through VMANAGE_PROXY" if settings.vmanage_proxy else "directly, unless you set VMANAGE_PROXY"
    return Check("ok", "Proxy", f"{address} is set for Webex and the model. The Manager is called {way}.")


async def _database(settings: Settings, stack: AsyncExitStack) -> tuple[Check, Notes | None]:
    try:
        database = await stack.enter_async_context(open_database(settings))
        # This takes the write lock, and leaves every row as it was.
        await database.write(lambda _: None)
        notes = Notes(database)
        await notes.get("ready")
    except StoreError as error:
        return Check("FAILED", "Database", str(error)), None
    except SQLAlchemyError as error:
        setting = "DATABASE_URL" if settings.database_url else "WANSLEUTH_DATA_DIR"
        said = f"It cannot be written ({getattr(error, 'orig', error)}). Check the rights on what {setting} names."
        return Check("FAILED", "Database", said), None
    where = f"SQLite in {settings.wansleuth_data_dir}" if database.sqlite else "PostgreSQL"
    return Check("ok", "Database", f"{where} can be read and written."), notes
