"""Kills the service at random moments while the Manager, Webex, the model and the database misbehave.

Usage: python -m benchmarks.chaos [--postgres] [--websocket] [--kills 500] [--jobs 4] [--seed 1]
"""

import argparse
import asyncio
import itertools
import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext

from tests.chaos import chaos
from tests.rig import postgres


def job(kills, seed, options):
    with postgres() if options.postgres else nullcontext() as url:
        return asyncio.run(chaos(kills, seed, url, websocket=options.websocket))


def main(options):
    """A run mostly waits, so several share the kills, each with a lab and a database of its own."""
    numbers = range(options.jobs)
    shares = [len(range(number, options.kills, options.jobs)) for number in numbers]
    seeds = [options.seed * 100 + number for number in numbers]
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn")) as pool:
        first, *rest = runs = list(pool.map(job, shares, seeds, itertools.repeat(options)))
    told = {key: sum((run[key] for run in rest), value) for key, value in first.items()}
    told["most_traces_at_once"] = max(run["most_traces_at_once"] for run in runs)
    print(json.dumps(told, indent=2, ensure_ascii=False))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--websocket", action="store_true")
    parser.add_argument("--kills", type=int, default=500)
    parser.add_argument("--jobs", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1)
    main(parser.parse_args())
