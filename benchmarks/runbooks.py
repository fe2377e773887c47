"""Seconds until `wansleuth serve` is ready, with 10 MB of runbooks and with none, and milliseconds for a search.

Usage: python -m benchmarks.runbooks [SOURCE_OF_A_BASELINE]
"""

import asyncio
import json
import os
import random
import re
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx

import wansleuth.runbooks
from tests.rig import free_port, is_setting, rigged
from wansleuth.lab.scenario import load_scenario
from wansleuth.runbooks.library import Library

RUNS = 3
FILES, FILE_BYTES = 500, 19_500
QUESTIONS = ["uploads hang after login", "What does TailDrop mean?", "who owns BR-77?", "the tunnel keeps flapping"]


def write_runbooks(folder):
    """The shipped runbooks' words, shuffled, among 30,000 invented words and 3,000 routers' names."""
    dice = random.Random(1)
    shipped = Path(wansleuth.runbooks.__file__).with_name("shipped").rglob("*.md")
    words = re.findall(r"\w+", " ".join(path.read_text("utf-8") for path in sorted(shipped))) * 10
    words += ["".join(dice.choices("abcdeefgiilmnooprstu", k=dice.randint(4, 10))) for _ in range(30_000)]
    words += [f"BR-{number}" for number in range(3000)]

    def sentence(length):
        return " ".join(dice.choices(words, k=length))

    for number in range(FILES):
        text = f"# {sentence(4)}\n"
        while len(text.encode()) < FILE_BYTES:
            text += f"\n## {sentence(3)}\n\n{sentence(25)}. {sentence(25)}.\n\n- {sentence(8)}\n- `{sentence(4)}`\n"
        Path(folder, f"runbook-{number}.md").write_text(text, "utf-8")


async def start(rig, **settings):
    port, began = free_port(), time.monotonic()
    environment = {name: value for name, value in os.environ.items() if not is_setting(name)} | rig.settings | settings
    command = [sys.executable, "-m", "wansleuth", "serve", "--port", str(port)]
    with Path(rig.folder, "log").open("a") as log:  # noqa: ASYNC230
        process = await asyncio.create_subprocess_exec(*command, env=environment, cwd=rig.folder, stderr=log)
    try:
        while process.returncode is None:
            with suppress(httpx.TransportError):
                if (await rig.http.get(f"http://127.0.0.1:{port}/readyz")).is_success:
                    return time.monotonic() - began
            await asyncio.sleep(0.05)
        raise RuntimeError(rig.log()[-3000:])
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()


def search_milliseconds(library):
    times = []
    for question in QUESTIONS:
        began = time.monotonic()
        library.search(question)
        library.for_finding("acl_drop", ["BR-77", "BLOCK_GUEST"], "Ipv4Acl")
        times.append(1000 * (time.monotonic() - began))
    return statistics.median(times)


async def main(baseline=None):
    with tempfile.TemporaryDirectory(prefix="wansleuth-") as folder:
        write_runbooks(folder)
        full, figures = {"WANSLEUTH_RUNBOOKS_DIR": folder}, {}
        async with rigged(load_scenario("healthy")) as rig:
            await start(rig)
            figures["first start"] = await start(rig, **full)
            pairs = [(await start(rig), await start(rig, **full)) for _ in range(RUNS)]
            figures["with none"], figures["second start"] = map(statistics.median, zip(*pairs, strict=True))
            figures["second start / with none"] = figures["second start"] / figures["with none"]
            figures["search and finding, ms"] = search_milliseconds(Library(Path(folder), Path(rig.folder)))
        if baseline:
            async with rigged(load_scenario("healthy")) as rig:
                figures["baseline, every start"] = await start(rig, PYTHONPATH=baseline, **full)
    print(json.dumps({name: round(value, 2) for name, value in figures.items()}))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
