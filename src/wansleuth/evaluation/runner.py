"""Runs cases through the whole graph, each against a lab of its own, and measures the model's part."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import AbstractAsyncContextManager
from dataclasses import asdict, dataclass
from typing import Any

from wansleuth.agents.assistant import Assistant, Message
from wansleuth.agents.context import Asker
from wansleuth.conversation.outcome import Outcome
from wansleuth.evaluation import status_scoring
from wansleuth.evaluation.cases import Case
from wansleuth.evaluation.scoring import Score, score, summarise
from wansleuth.evaluation.status_setting import StatusCase
from wansleuth.lab.manager import SimulatedManager
from wansleuth.lab.scenario import Scenario
from wansleuth.lab.server import serving
from wansleuth.names.sites import SiteIndex
from wansleuth.network.inventory import network

Opener = Callable[[str, Scenario], AbstractAsyncContextManager[Assistant]]


@dataclass(frozen=True)
class Run:
    """`arguments` says of each of run_trace's whether the model had it right, and is empty if it never called."""

    case: Case
    outcome: Outcome
    score: Score
    arguments: dict[str, bool]


async def run_case(case: Case, open_assistant: Opener) -> Run:
    """`open_assistant` is given the lab's address and scenario."""
    async with serving(SimulatedManager(case.scenario).app) as url, open_assistant(url, case.scenario) as assistant:
        outcome = await assistant.answer(Message(case.name, case.scenario.question), Asker("eval", case.name))
        proposed = next((step.proposed for step in outcome.steps if step.action == "arguments"), None)
        arguments = {} if proposed is None else _judged(proposed, case, assistant.services.fabric.sites)
    return Run(case, outcome, score(case, outcome.json()), arguments)


async def run_status_case(case: StatusCase, open_assistant: Opener) -> status_scoring.StatusScore:
    manager = SimulatedManager(case.scenario)
    async with serving(manager.app) as url, open_assistant(url, case.scenario) as assistant:
        outcome = await assistant.answer(Message(case.name, case.scenario.question), Asker("eval", case.name))
    return status_scoring.score(case, outcome.json(), len(manager.traces))


def summary(runs: list[Run]) -> dict[str, Any]:
    told: dict[str, Any] = {"simulated": True, **summarise([run.score for run in runs])}
    if not any(run.outcome.usage.get("model_calls") for run in runs):
        return told
    steps = [step for run in runs for step in run.outcome.steps]
    choices = [step.proposed for step in steps if step.action == "choice" and step.proposed]
    prose = [(step.guard, step.proposed["text"]) for step in steps if step.action == "prose" and step.proposed]
    told["model"] = {
        "routing_right": _share(choice["next"] == choice["rule"] for choice in choices),
        "called_run_trace": _share(bool(run.arguments) for run in runs),
        "arguments_all_right": _share(all(run.arguments.values()) for run in runs if run.arguments),
        "argument_fields_right": _share(right for run in runs for right in run.arguments.values()),
        "guards": dict(Counter(f"{step.action}: {step.guard.partition(':')[0]}" for step in steps if step.guard)),
        "prose_sent": [text for guard, text in prose if not guard],
        "prose_withheld": [text for guard, text in prose if guard],
        **{key: sum(run.outcome.usage[key] for run in runs) for key in runs[0].outcome.usage},
    }
    return told


def _share(marks: Iterable[bool]) -> dict[str, int]:
    counted = list(marks)
    return {"right": sum(counted), "of": len(counted)}


def _judged(proposed: dict[str, Any], case: Case, places: SiteIndex) -> dict[str, bool]:
    """Leaving a value out is right, unless the question states it in so many words."""
    marks = {}
    for key, meant in asdict(case.asked).items():
        given, meant = str(proposed.get(key) or ""), str(meant or "")
        if not given:
            stated = meant.removesuffix("/32")
            marks[key] = not stated or not re.search(
                rf"(?<![\w.-]){re.escape(stated)}(?![\w-]|\.\d)", case.scenario.question
            )
        elif key == "site":
            marks[key] = places.match(given) == (meant,)
        else:
            marks[key] = (
                network(given) == network(meant) is not None if key in ("source", "destination") else given == meant
            )
    return marks
