"""`wansleuth eval`: generated cases through the whole graph."""

import json
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import track

from wansleuth.agents.assistant import Assistant
from wansleuth.cli.assistant import open_assistant
from wansleuth.cli.parts import open_parts
from wansleuth.cli.simulated import lab_settings
from wansleuth.evaluation.cases import generate
from wansleuth.evaluation.runner import Run, run_case, summary
from wansleuth.evaluation.scoring import table
from wansleuth.lab.scenario import Scenario
from wansleuth.runbooks.library import Library
from wansleuth.settings import Settings

# A generated case's flows are there at once, so nothing is gained by waiting for more.
_NO_WAITING = {
    "wansleuth_capture_seconds": 0.3,
    "wansleuth_settle_seconds": 0,
    "wansleuth_poll_seconds": 0.01,
    "wansleuth_manager_calls_per_second": 1000,
}


async def run_cases(own: Settings, seed: int, count: int, progress: Console) -> list[Run]:
    library = Library(own.wansleuth_runbooks_dir)

    @asynccontextmanager
    async def opened(url: str, scenario: Scenario) -> AsyncIterator[Assistant]:
        with tempfile.TemporaryDirectory(prefix="wansleuth-") as folder:
            settings = lab_settings(own, url, scenario, Path(folder), **_NO_WAITING)
            async with open_parts(settings) as parts, open_assistant(parts, library) as assistant:
                yield assistant

    cases = track(generate(seed, count), "Simulated cases", console=progress, transient=True)
    return [await run_case(case, opened) for case in cases]


async def evaluate(own: Settings, seed: int, count: int, *, as_json: bool) -> None:
    told: dict[str, Any] = {"seed": seed, **summary(await run_cases(own, seed, count, Console(stderr=True)))}
    if not as_json:
        Console().print(table(told))
        # The table has shown these already.
        del told["kinds"], told["releases"]
    print(json.dumps(told, indent=2 if as_json else None))
