"""The CPU time of `wansleuth ask status`, beside another installation's. They take turns against one lab.

python -m benchmarks.start OTHER/.venv/bin/wansleuth
"""

import asyncio
import os
import resource
import statistics
import sys
import tempfile
from pathlib import Path

from wansleuth.lab.manager import SimulatedManager
from wansleuth.lab.scenario import load_scenario
from wansleuth.lab.server import serving

RUNS = 9


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


async def main(other: str) -> None:
    scenario = load_scenario("healthy")
    seconds: dict[str, list[float]] = {str(Path(sys.executable).with_name("wansleuth")): [], other: []}
    with tempfile.TemporaryDirectory() as folder:
        async with serving(SimulatedManager(scenario).app) as url:
            manager = {"VMANAGE_URL": url, "VMANAGE_USER": scenario.user, "VMANAGE_PASS": scenario.password}
            for _ in range(RUNS):
                for number, (command, spent) in enumerate(seconds.items()):
                    settings = manager | {"PATH": os.environ["PATH"], "WANSLEUTH_DATA_DIR": f"{folder}/{number}"}
                    before = children_seconds()
                    process = await asyncio.create_subprocess_exec(
                        command, "ask", "status", env=settings, cwd=folder, stdout=asyncio.subprocess.DEVNULL
                    )
                    if await process.wait():
                        sys.exit(f"{command} failed.")
                    spent.append(children_seconds() - before)
    ours, theirs = map(statistics.median, seconds.values())
    print(f"Median of {RUNS} runs: {ours:.2f} s of CPU, against {theirs:.2f} s. Ratio {ours / theirs:.2f}.")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
