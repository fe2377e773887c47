"""Parsing and diagnosing many flows, and locating an address among many edges.

Usage: python -m benchmarks.size
"""

import asyncio
import io
import json
import multiprocessing
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from tests.rig import peak_megabytes
from wansleuth.cli.main import main
from wansleuth.cli.parts import open_parts
from wansleuth.cli.simulated import lab_settings
from wansleuth.lab.manager import SimulatedManager
from wansleuth.lab.scenario import load_scenario
from wansleuth.lab.server import serving
from wansleuth.settings import Settings


def measure(path):
    """`wansleuth analyze` in a fresh process, so that the peak is its own. Imports are not timed."""
    sys.argv, sys.stdout = ["wansleuth", "analyze", str(path), "--json"], io.StringIO()
    began = time.perf_counter()
    with suppress(SystemExit):
        main()
    seconds, told = time.perf_counter() - began, json.loads(sys.stdout.getvalue())
    assert [(one["kind"], one["flow_count"]) for one in told["findings"]] == [("data_policy_drop", 1)]
    return {
        "reply_megabytes": path.stat().st_size >> 20,
        "seconds": round(seconds, 2),
        "peak_megabytes": peak_megabytes("self"),
    }


async def against(scenario, folder, work):
    lab = SimulatedManager(scenario)
    async with (
        serving(lab.app) as url,
        open_parts(lab_settings(Settings.model_construct(), url, scenario, folder)) as parts,
    ):
        return await work(lab, parts.investigator)


async def saved_flows(count, folder):
    """One blocked flow among good ones from 100 clients."""
    good = {
        f"good{number}": {
            "vpn": 10,
            "source": f"172.16.10.{100 + number}",
            "destination": "172.16.100.20",
            "port": 443,
            "flows": count // 100 - (not number),
        }
        for number in range(100)
    }
    scenario = load_scenario("data-policy-drop").changed({"flow_delay": 0, "traffic": {"main": {"flows": 1}, **good}})

    async def save(lab, investigator):
        capture = await investigator.capture(lab.start_foreign_trace(10, 10).id)
        (folder / "flows.json").write_text(json.dumps(capture.replies["flows"][""]))
        return folder / "flows.json"

    return await against(scenario, folder, save)


async def locate(lab, investigator):
    began = time.perf_counter()
    found = await investigator.locator.locate("10.140.7.9")
    seconds, cold = time.perf_counter() - began, len(lab.calls)
    assert len(found) == 1 and await investigator.locator.locate("172.16.10.11") == [("10", "10")]
    edges = len((await investigator.locator.inventory()).edges)
    return {
        "edges": edges,
        "calls_with_login": cold,
        "seconds": round(seconds, 2),
        "calls_once_cached": len(lab.calls) - cold,
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        for count in (500, 5000):
            path = asyncio.run(saved_flows(count, Path(name)))
            with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
                print(
                    count,
                    "flows",
                    json.dumps(sorted(pool.map(measure, [path] * 5, 1), key=lambda run: run["seconds"])[2]),
                )
        print(
            json.dumps(
                asyncio.run(against(load_scenario("healthy").changed({"spare_sites": 5000}), Path(name), locate))
            )
        )
