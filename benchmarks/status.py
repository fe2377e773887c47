"""Time, memory and Manager calls of the fabric's status, histories and lists, as the fabric grows.

    python -m benchmarks.status [EDGES ...]

The lab runs in another process, so the figures are the product's alone. A twentieth of the sites have lost mpls.
"""

import asyncio
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Awaitable, Callable
from pathlib import Path

from benchmarks.lab_process import lab_process
from wansleuth.cli.parts import open_parts
from wansleuth.cli.simulated import lab_settings
from wansleuth.facts.fact import Fact
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.lab.scenario import Scenario, load_scenario, spare_name
from wansleuth.network.history import Window
from wansleuth.report.facts.wording import worded
from wansleuth.report.markdown import markdown
from wansleuth.report.wording import Words
from wansleuth.settings import Settings

HUB, ASKERS = "Munich_DC100-1", 100


def fabric(edges: int) -> Scenario:
    outage = {"color": "mpls", "down": True, "minutes_ago": 40}
    episodes = {str(number): {"edge": spare_name(number), **outage} for number in range(edges // 20)}
    episodes["loss"] = {"edge": "Lisbon_10-1", "color": "mpls", "loss": 6, "load": 97, "minutes_ago": 300}
    spokes = {"spare_sites": edges - 2, "spare_hub": HUB, "edges": {"Lisbon_10-1": {"hub": HUB}}}
    return load_scenario("healthy").changed({**spokes, "episodes": episodes})


def last(days: float) -> Window:
    return Window(time.time() - days * 86400, time.time())


def asks_a_router(path: str) -> bool:
    """The counters of all routers are the Manager's own copy."""
    return path.startswith("/dataservice/device/") and not path.endswith("/counters")


async def measure(edges: int, url: str, calls: Callable[[], list[str]]) -> None:
    # The lab takes longer to invent a week of 5,000 edges than a read may take, and a read cut short measures nothing.
    Surveyor.read_seconds = 60
    with tempfile.TemporaryDirectory() as folder:
        settings = lab_settings(Settings.model_construct(), url, load_scenario("healthy"), Path(folder))
        async with open_parts(settings) as parts:
            await parts.investigator.locator.inventory()
            print(f"{edges} edges: login and inventory take {len(calls())} calls")
            questions: dict[str, Callable[[Surveyor], Awaitable[Fact]]] = {
                "fabric status": Surveyor.fabric,
                "site history": lambda surveyor: surveyor.history("10", last(days=1)),
                "routers": Surveyor.routers,
                "circuits by load, 7 days": lambda surveyor: surveyor.rank("load", None, last(days=7)),
            }
            if edges <= 500:
                questions["fabric's week"] = lambda surveyor: surveyor.history(None, last(days=7))
            for name, ask in questions.items():
                began, started = time.process_time(), time.monotonic()
                fact = await ask(Surveyor(parts.investigator))
                seconds, waited, made = time.process_time() - began, time.monotonic() - started, calls()
                tracemalloc.start()
                await ask(Surveyor(parts.investigator))
                megabytes = tracemalloc.get_traced_memory()[1] / 1e6
                tracemalloc.stop()
                calls()
                print(
                    f"  {name}: {len(made)} calls, {sum(map(asks_a_router, made))} to"
                    f" routers, {seconds:.2f} s of CPU, {waited:.1f} s in all,"
                    f" {megabytes:.1f} MB, {len(fact.values()['gaps'])} gaps,"
                    f" {len(markdown(worded(fact, Words('en'))).encode())} bytes"
                )
            surveyor = Surveyor(parts.investigator)
            await asyncio.gather(*(surveyor.fabric() for _ in range(ASKERS)))
            print(f"  {ASKERS} askers of the fabric's status at once: {len(calls())} calls")


def run(edges: int) -> None:
    with lab_process(fabric, edges) as (url, calls):
        asyncio.run(measure(edges, url, calls))


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or (200, 500, 5000)):
        run(size)
