"""`wansleuth eval`: generated cases through the whole graph."""

import asyncio
import json
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import track

from wansleuth.agents.assistant import Assistant
from wansleuth.cli.assistant import model_of, open_assistant
from wansleuth.cli.parts import open_parts
from wansleuth.cli.simulated import lab_settings
from wansleuth.evaluation import device_cases, status_cases, status_scoring
from wansleuth.evaluation.cases import generate
from wansleuth.evaluation.experiment import Dataset, Row
from wansleuth.evaluation.runner import Opener, Run, run_case, run_status_case, summary
from wansleuth.evaluation.scoring import table
from wansleuth.lab.scenario import Scenario
from wansleuth.runbooks.library import Library
from wansleuth.settings import Settings

# A generated case's flows are there at once, so nothing is gained by waiting for more.
NO_WAITING = {
    "wansleuth_capture_seconds": 0.3,
    "wansleuth_settle_seconds": 0,
    "wansleuth_poll_seconds": 0.01,
    "wansleuth_manager_calls_per_second": 1000,
}


def _opener(own: Settings) -> Opener:
    library = Library(own.wansleuth_runbooks_dir)

    @asynccontextmanager
    async def opened(url: str, scenario: Scenario) -> AsyncIterator[Assistant]:
        with tempfile.TemporaryDirectory(prefix="wansleuth-") as folder:
            settings = lab_settings(own, url, scenario, Path(folder), **NO_WAITING)
            async with open_parts(settings) as parts, open_assistant(parts, library) as assistant:
                yield assistant

    return opened


async def run_cases(own: Settings, seed: int, count: int, progress: Console) -> list[Run]:
    opened, cases = _opener(own), track(generate(seed, count), "Simulated cases", console=progress, transient=True)
    return [await run_case(case, opened) for case in cases]


async def evaluate(own: Settings, seed: int, count: int, *, as_json: bool, langsmith: bool = False) -> None:
    dataset = await asyncio.to_thread(Dataset, f"wansleuth faults, seed {seed}") if langsmith else None
    runs = await run_cases(own, seed, count, Console(stderr=True))
    told: dict[str, Any] = {"seed": seed, **summary(runs)}
    if not as_json:
        Console().print(table(told))
        # The table has shown these already.
        del told["kinds"], told["releases"]
    print(json.dumps(told, indent=2 if as_json else None))
    if dataset:
        await upload(dataset, planner_of(own), list(map(_row, runs)), {"suite": "faults", "seed": seed})


async def evaluate_status(
    own: Settings, suite: str, seed: int, count: int, *, as_json: bool, langsmith: bool = False
) -> None:
    dataset = await asyncio.to_thread(Dataset, f"wansleuth {suite}, seed {seed}") if langsmith else None
    generate_cases = device_cases.generate if suite == "devices" else status_cases.generate
    opened, cases = _opener(own), generate_cases(seed, count)
    shown = track(cases, "Simulated questions", console=Console(stderr=True), transient=True)
    scores = [await run_status_case(case, opened) for case in shown]
    told = {"suite": suite, "simulated": True, "seed": seed, **status_scoring.summarise(scores)}
    if not as_json:
        Console().print(status_scoring.table(told))
        del told["plots"]
    print(json.dumps(told, indent=2 if as_json else None))
    if dataset:
        await upload(dataset, planner_of(own), list(map(_status_row, scores)), {"suite": suite, "seed": seed})


def planner_of(settings: Settings) -> str:
    return settings.openai_model if model_of(settings) else "the rules"


async def upload(dataset: Dataset, title: str, rows: list[Row], about: dict[str, Any]) -> None:
    name = await asyncio.to_thread(dataset.add_experiment, title, rows, about)
    print(f'LangSmith has the experiment "{name}" on the dataset "{dataset.name}".', file=sys.stderr)


def _row(run: Run) -> Row:
    inputs = {"case": run.case.name, "message": run.case.scenario.question}
    return Row(inputs, {"faults": list(map(asdict, run.case.truth))}, run.outcome.json(), {"right": run.score.passed})


def _status_row(score: status_scoring.StatusScore) -> Row:
    inputs = {"case": score.case.name, "message": score.case.scenario.question}
    scores = {"right": score.right, "false_green": score.false_green}
    return Row(inputs, {"plot": score.case.plot}, {"traces_started": score.traces}, scores)
