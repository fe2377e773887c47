"""Reach and the search for a change against the lab, and what a look at every site costs.

Usage: python -m benchmarks.reach [rows | changes | SITES ...]

For a number of sites the lab runs in another process, so the figures are the product's alone.
"""

import asyncio
import json
import resource
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.lab_process import lab_process
from tests.policy import trials
from wansleuth.cli.parts import open_parts
from wansleuth.cli.simulated import lab_settings
from wansleuth.investigation.predictor import Predictor
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.lab.scenario import FIRST_SPARE_SITE, load_scenario
from wansleuth.policy.reach import Service
from wansleuth.settings import Settings

HUB = "Munich_DC100-1"
SERVICES = [Service(f"S{n}", "10", (f"172.16.100.{10 + n}/32",), 8000 + n, "tcp") for n in range(20)]
SAMPLED_SITES = 10
CONFIG_TEXTS = ("/history/config/", "/config/running", "/device/config")


async def rows():
    """Other seeds than the tests use."""
    counts = Counter()
    for seed in range(1000, 1200):
        counts.update(await trials.reach_trial(seed))
    return counts


async def changes():
    results = [await trials.change_trial(seed) for seed in range(1000, 1200)]
    told = Counter(named for named, _, _ in results)
    return {
        **told,
        "most texts read": max(texts for _, texts, _ in results),
        "undone": sum(undone for _, _, undone in results),
    }


def fabric(sites):
    """Spokes have no routes to each other. A data policy at every site, and the hub's ACL, each drop one service."""
    others = {100 + n: {"destination_port": 9000 + n, "action": "drop"} for n in range(20)}
    spokes = list(range(FIRST_SPARE_SITE, FIRST_SPARE_SITE + sites - 2))
    policy = {"sites": spokes, "vpns": 10, "sequences": others | {200: {"destination_port": 8000, "action": "drop"}}}
    acl = {"sequences": others | {200: {"destination_port": 8001, "action": "drop"}}, "default": "accept"}
    hub = {"acls": {"SERVERS": acl}, "lans": {"GigabitEthernet2": {"acl_out": "SERVERS"}}}
    spare = {"spare_sites": sites - 2, "spare_hub": HUB, "spare_filtered_routes": "10.128.0.0/9"}
    edges = {"Lisbon_10-1": {"hub": HUB}, HUB: hub}
    return load_scenario("healthy").changed({**spare, "edges": edges, "data_policies": {"BRANCHES": policy}})


async def sweep(investigator, calls):
    calls()
    began, started = time.process_time(), time.monotonic()
    reach = await trials.swept(investigator, SERVICES)
    seconds, waited, made = time.process_time() - began, time.monotonic() - started, calls()
    configs = sum(any(one in path for one in CONFIG_TEXTS) for path in made)
    return {
        "CPU seconds": round(seconds, 1),
        "seconds": round(waited),
        "calls": len(made),
        "configs read": configs,
        "rows": Counter(row["outcome"] for row in reach.rows()),
    }


async def pair_by_pair(investigator, sites, *, fresh):
    """CPU seconds for all sites, from a sample. Unless `fresh`, one site's questions share their reads."""
    predictor, began = Predictor(investigator), time.process_time()
    for site in range(FIRST_SPARE_SITE, FIRST_SPARE_SITE + SAMPLED_SITES):
        for service in SERVICES:
            await predictor.predict(service.scope(str(site)), fresh=fresh)
    return round((time.process_time() - began) * sites / SAMPLED_SITES, 1)


async def status_seconds(investigator, running=None):
    """The median for one site, while that task runs. Each is a new reader, which shares nothing with the last."""
    waits = []
    while len(waits) < 15 and not (running and running.done()):
        await asyncio.sleep(1)
        started = time.monotonic()
        await Surveyor(investigator).site("10")
        waits.append(time.monotonic() - started)
    return round(statistics.median(waits), 3)


async def measure(sites, url, calls):
    with tempfile.TemporaryDirectory() as folder:
        settings = lab_settings(Settings.model_construct(), url, load_scenario("healthy"), Path(folder))
        async with open_parts(settings) as parts:
            investigator = parts.investigator
            await investigator.locator.inventory()
            told = {"first run": await sweep(investigator, calls), "second run": await sweep(investigator, calls)}
            told["peak MB of the process"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
            told["status alone"] = await status_seconds(investigator)
            running = asyncio.create_task(trials.swept(investigator, SERVICES))
            told["status meanwhile"] = await status_seconds(investigator, running)
            running.cancel()
            await asyncio.wait([running])
            told["pair by pair, CPU seconds"] = await pair_by_pair(investigator, sites, fresh=True)
            told["pair by pair with shared reads"] = await pair_by_pair(investigator, sites, fresh=False)
            return told


def at_scale(sites):
    with lab_process(fabric, sites) as (url, calls):
        return asyncio.run(measure(sites, url, calls))


if __name__ == "__main__":
    parts = {"rows": rows, "changes": changes}
    for name in sys.argv[1:] or (*parts, "100", "1000"):
        result = asyncio.run(parts[name]()) if name in parts else at_scale(int(name))
        print(name, json.dumps(result, indent=2), flush=True)
