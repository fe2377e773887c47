"""`wansleuth eval --suite conversations`: whole conversations through one design or several."""

import asyncio
import json
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import count, product
from pathlib import Path
from typing import Any

from pydantic import SecretStr
from rich.console import Console
from rich.progress import track

from wansleuth.agents.assistant import Message
from wansleuth.agents.context import Asker
from wansleuth.cli.assistant import open_assistant
from wansleuth.cli.evaluate import NO_WAITING, planner_of, upload
from wansleuth.cli.parts import open_parts
from wansleuth.cli.simulated import lab_settings
from wansleuth.evaluation.conversations.answer import Json
from wansleuth.evaluation.conversations.cases import Conversation, Half, Turn, load_conversations, sample
from wansleuth.evaluation.conversations.runner import Played, Say, play
from wansleuth.evaluation.conversations.script import CarelessCalls, RightCalls
from wansleuth.evaluation.conversations.summary import record, row, summarise, table
from wansleuth.evaluation.conversations.world import World
from wansleuth.evaluation.designs import DESIGNS
from wansleuth.evaluation.experiment import Dataset
from wansleuth.lab.model import Failure, ScriptedModel
from wansleuth.lab.server import serving
from wansleuth.plain import dump
from wansleuth.runbooks.library import Library
from wansleuth.settings import Settings
from wansleuth.settings.environment import bypass_proxy_for

# In seconds, so that a turn which starts a watch does not hold the run up.
_MINUTE = 0.05


@dataclass(frozen=True)
class Choices:
    """`record` is a file that gets each turn as it ends."""

    seed: int = 1
    cases: int = 300
    half: Half | None = None
    designs: tuple[str, ...] = ("supervisor",)
    scripted: bool = False
    record: Path | None = None
    careless: bool = False


async def play_all(
    own: Settings, chosen: list[Conversation], choices: Choices, progress: Console
) -> AsyncIterator[tuple[str, Played]]:
    """Each turn goes through every design before the next, so a run that is cut short still compares like with like."""
    library = Library(own.wansleuth_runbooks_dir)
    async with _scripted_model(own) if choices.scripted else nullcontext((own, None)) as (settings, model):
        for conversation in track(chosen, "Simulated conversations", console=progress, transient=True):
            async with AsyncExitStack() as stack:
                plays = {}
                for design in choices.designs:
                    turns = play(
                        conversation, choices.seed, partial(_open_chat, settings, library, design, model, choices)
                    )
                    plays[design] = await stack.enter_async_context(aclosing(turns))
                for _, design in product(conversation.turns, plays):
                    yield design, await anext(plays[design])


@asynccontextmanager
async def _scripted_model(own: Settings) -> AsyncIterator[tuple[Settings, ScriptedModel]]:
    """One server for the whole run, as LangChain keeps an HTTP client open for each address that it has used."""
    model = ScriptedModel(lambda request: Failure())
    async with serving(model.app) as url:
        bypass_proxy_for(url)
        scripted = {"openai_base_url": f"{url}/v1", "openai_api_key": SecretStr(""), "openai_model": "scripted"}
        yield own.model_copy(update=scripted), model


async def evaluate_conversations(own: Settings, choices: Choices, *, as_json: bool, langsmith: bool) -> None:
    planner = f"a {'careless ' if choices.careless else ''}scripted model" if choices.scripted else planner_of(own)
    dataset = await asyncio.to_thread(Dataset, f"wansleuth conversations, seed {choices.seed}") if langsmith else None
    heading = {"suite": "conversations", "simulated": True, "seed": choices.seed, "half": choices.half or "both"}
    heading["planner"] = planner
    chosen = sample(load_conversations(choices.half), choices.cases, choices.seed)
    turns: dict[str, list[Played]] = {}
    if choices.record:
        choices.record.write_bytes(b"")
    try:
        async for design, played in play_all(own, chosen, choices, Console(stderr=True)):
            turns.setdefault(design, []).append(played)
            if choices.record:
                with choices.record.open("a", encoding="utf-8") as lines:
                    print(json.dumps({"design": design, **record(played)}, ensure_ascii=False), file=lines)
    finally:
        # A run that is stopped still reports the turns that ended.
        if turns:
            _report(heading, {design: summarise(played) for design, played in turns.items()}, as_json=as_json)
    if dataset:
        for design, its_turns in turns.items():
            await upload(dataset, f"{design}, {planner}", list(map(row, its_turns)), heading | {"design": design})


def _report(heading: dict[str, Any], designs: dict[str, dict[str, Any]], *, as_json: bool) -> None:
    if not as_json:
        Console().print(table(designs, heading["planner"]))
    print(json.dumps(heading | {"designs": designs}, indent=2 if as_json else None))


@asynccontextmanager
async def _open_chat(
    own: Settings, library: Library, design: str, model: ScriptedModel | None, choices: Choices, url: str, world: World
) -> AsyncIterator[Say]:
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="wansleuth-")))
        names = folder / "names.csv"
        names.write_text(world.names_file)
        others: dict[str, Any] = NO_WAITING | {"wansleuth_timezone": world.zone, "wansleuth_names_file": names}
        script, ids = (CarelessCalls if choices.careless else RightCalls)(world), map(str, count())
        settings = lab_settings(own, url, world.scenario, folder, **others)
        parts = await stack.enter_async_context(open_parts(settings, minute=_MINUTE))
        assistant = await stack.enter_async_context(open_assistant(parts, library, DESIGNS[design]))

        async def say(turn: Turn, words: str) -> Json:
            if model:
                script.expect(turn, words)
                model.script = script
            outcome = await assistant.answer(Message(next(ids), words), Asker("eval", folder.name))
            told = outcome.json()
            return told | {"steps": list(map(dump, outcome.steps)), "careless": script.mistakes(told)}

        yield say
