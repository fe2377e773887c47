"""What the commands share: loading the settings, running the work, saving a file, and failing with one clear line."""

import asyncio
import logging
import signal
import sys
from collections.abc import Coroutine
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import typer

from wansleuth.files import UnreadableError
from wansleuth.report.wording import Words
from wansleuth.settings import Need, Settings, SettingsError, load_settings, settings_warnings

if TYPE_CHECKING:
    from wansleuth.lab.scenario import Scenario
    from wansleuth.report.picture import Drawing
    from wansleuth.report.table import Table

T = TypeVar("T")


def settings_for(*needs: Need, lenient: bool = False, warn: bool = True) -> Settings:
    """The lab's commands are `lenient`: a half-written .env does not stop them. Without `warn`, the caller does."""
    if warn:
        warn_of_settings()
    try:
        return load_settings(*needs)
    except SettingsError as error:
        if not lenient or any(name.startswith("OPENAI") for name in error.problems):
            if not warn:
                warn_of_settings()
            fail(str(error))
        return error.usable


def warn_of_settings() -> None:
    for warning in settings_warnings():
        logging.getLogger("wansleuth.settings").warning("%s", warning)


def scenario_named(name: str) -> "Scenario":
    from wansleuth.lab.scenario import ScenarioError, load_scenario

    try:
        return load_scenario(name)
    except ScenarioError as error:
        fail(str(error))


def run(work: Coroutine[Any, Any, T]) -> T:
    from wansleuth.investigation.slots import CannotTrace
    from wansleuth.store.database import StoreError
    from wansleuth.vmanage.errors import ManagerError
    from wansleuth.webex.errors import WebexError

    # A shell starts a background job with SIGINT ignored, and asyncio then installs no handler for it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # As Ctrl-C does, so that a trace under way is stopped.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        return asyncio.run(work)
    except (ManagerError, CannotTrace) as error:
        from wansleuth.toolkit.failures import failure_text

        fail(failure_text(error, Words("en")))
    except (StoreError, UnreadableError, WebexError) as error:
        fail(str(error))
    except OSError as error:
        fail(f"{error}. Check the address, port or path that you gave.")


def save_picture(path: Path, drawing: "Drawing | None") -> None:
    from wansleuth.report.picture import picture

    if drawing:
        write(path, picture(drawing))
    else:
        print("No picture was saved: this answer shows no path and no chart.", file=sys.stderr)


def save_table(path: Path | None, table: "Table | None") -> None:
    if path and table:
        write(path, table.csv())
    elif path:
        print("No CSV file was saved: this answer has no list that is longer than its text.", file=sys.stderr)
    elif table:
        print("To get the file with the whole list, add --csv FILE.", file=sys.stderr)


def write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        fail(f"{path} cannot be written: {error.strerror}. Choose another path.")


def fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(2)
