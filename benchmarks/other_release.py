"""Scores another checkout on the conversations, through its own `wansleuth ask --json`, with no model.

git worktree add ../released 9e305b6
python benchmarks/other_release.py ../released --cases 12
"""

import argparse
import asyncio
import json
import os
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from wansleuth.evaluation.conversations.answer import Json
from wansleuth.evaluation.conversations.cases import Turn, load_conversations, sample
from wansleuth.evaluation.conversations.runner import Say, play
from wansleuth.evaluation.conversations.summary import summarise
from wansleuth.evaluation.conversations.world import World


@asynccontextmanager
async def open_chat(checkout: Path, url: str, world: World) -> AsyncIterator[Say]:
    with tempfile.TemporaryDirectory() as folder:
        names = Path(folder, "names.csv")
        await asyncio.to_thread(names.write_text, world.names_file)
        settings = {
            "PATH": os.environ["PATH"],
            "PYTHONPATH": str(checkout / "src"),
            "VMANAGE_URL": url,
            "VMANAGE_USER": world.scenario.user,
            "VMANAGE_PASS": world.scenario.password,
            "WANSLEUTH_DATA_DIR": folder,
            "WANSLEUTH_CAPTURE_SECONDS": "1",
            "WANSLEUTH_SETTLE_SECONDS": "0",
            "WANSLEUTH_POLL_SECONDS": "0.1",
            "WANSLEUTH_TIMEZONE": world.zone,
            "WANSLEUTH_NAMES_FILE": str(names),
            "WANSLEUTH_DNS_SERVERS": "off",
        }

        async def say(turn: Turn, words: str) -> Json:
            command = (sys.executable, "-m", "wansleuth", "ask", "--json", "--conversation", "eval", "--", words)
            pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
            process = await asyncio.create_subprocess_exec(*command, env=settings, cwd=folder, **pipes)
            printed, complaint = await process.communicate()
            if process.returncode:
                raise SystemExit(complaint.decode())
            return json.loads(printed)

        yield say


async def main(checkout: Path, cases: int, seed: int) -> None:
    chosen = sample(load_conversations("tuning"), cases, seed)
    played = [one for each in chosen async for one in play(each, seed, partial(open_chat, checkout))]
    print(json.dumps(summarise(played), indent=2))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--cases", type=int, default=12, help="How many conversations of the tuning half.")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    asyncio.run(main(given.checkout.resolve(), given.cases, given.seed))
