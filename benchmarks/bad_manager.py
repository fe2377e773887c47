"""How `wansleuth ask` fares, at its default pace, with a Manager that hangs, is in maintenance or reports late.

    python -m benchmarks.bad_manager [SRC]

SRC is the `src` folder of another checkout, which is then measured in the same run. The cases run side by side, and
mostly wait.
"""

import asyncio
import json
import os
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable

from tests.rig import is_setting, until
from wansleuth.lab.manager import SimulatedManager
from wansleuth.lab.scenario import load_scenario
from wansleuth.lab.server import serving

LONGEST_SECONDS = 170
Ask = Callable[[], Awaitable[str]]


async def hung_from_the_start(lab: SimulatedManager, ask: Ask) -> str:
    lab.hang()
    return await ask()


async def hung_during_the_trace(lab: SimulatedManager, ask: Ask) -> str:
    lab.apply({"flow_delay": 3600})
    asking = asyncio.ensure_future(ask())
    await until(lambda: lab.traces, 300)
    await asyncio.sleep(3)
    lab.hang()
    return await asking


async def flow_12_seconds_late_at_the_end(lab: SimulatedManager, ask: Ask) -> str:
    lab.apply({"flow_delay": 12, "traffic": {"main": {"delay": 118}}})
    return await ask()


async def right_after_maintenance(lab: SimulatedManager, ask: Ask) -> str:
    lab.maintenance()
    await ask()
    lab.recover()
    return await ask()


async def measure(case: Callable[[SimulatedManager, Ask], Awaitable[str]], source: str) -> None:
    lab = SimulatedManager(load_scenario("reference"))
    with tempfile.TemporaryDirectory() as folder:
        async with serving(lab.app) as url:
            settings = {name: value for name, value in os.environ.items() if not is_setting(name)}
            settings |= {"VMANAGE_URL": url, "VMANAGE_USER": lab.scenario.user, "VMANAGE_PASS": lab.scenario.password}
            settings |= {"WANSLEUTH_DATA_DIR": folder} | ({"PYTHONPATH": source} if source else {})

            async def ask() -> str:
                lab.calls.clear()
                command = sys.executable, "-m", "wansleuth", "ask", "--json", lab.scenario.question
                pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.DEVNULL}
                process = await asyncio.create_subprocess_exec(*command, env=settings, cwd=folder, **pipes)
                await until(lambda: lab.calls or process.returncode is not None, 300)
                began = time.monotonic()
                try:
                    told = json.loads((await asyncio.wait_for(process.communicate(), LONGEST_SECONDS))[0])
                except TimeoutError:
                    process.kill()
                    await process.wait()
                    return f"no answer in {LONGEST_SECONDS} s"
                seconds = time.monotonic() - began
                return f"{seconds:.0f} s, {len(lab.calls)} calls, verdict {told['verdict']}: {told['reply'][:90]!r}"

            result = await case(lab, ask)
            lab.recover()
            print(f"{case.__name__.replace('_', ' ')} ({source or 'this checkout'}): {result}", flush=True)


async def main() -> None:
    cases = hung_from_the_start, hung_during_the_trace, flow_12_seconds_late_at_the_end, right_after_maintenance
    await asyncio.gather(*(measure(case, source) for case in cases for source in ["", *sys.argv[1:]]))


if __name__ == "__main__":
    asyncio.run(main())
