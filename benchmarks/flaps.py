"""A day in which each site's circuit flaps once, at a random time, on a clock that is moved by hand.

Then seeded runs with lost webhooks and steps of the Manager's clock, each held against the true state.

Usage: python -m benchmarks.flaps [--sites 2000 10000] [--runs 200]
"""

import argparse
import asyncio
import json
import random
import tempfile
import time

from tests.rig import correlated
from tests.service.alert_room import alert_room
from tests.service.fabric_alarms import run_at_random
from wansleuth.network.inventory import Edge, Inventory

DAY = 86400
FIRST_SITE = 10_000


def flaps(sites):
    """Each alarm's time, name and site, in order."""
    dice, alarms = random.Random(sites), []
    for site in range(FIRST_SITE, FIRST_SITE + sites):
        at = dice.uniform(0, DAY)
        alarms += [(at, "BFD_TLOC_Down", site), (at + dice.uniform(10, 300), "BFD_TLOC_Up", site)]
    return sorted(alarms)


async def day(room, sites):
    routers = (correlated("BFD_TLOC_Down", FIRST_SITE + number)["values"][0] for number in range(sites))
    room.inventory = Inventory([Edge(one["host-name"], one["system-ip"], one["site-id"]) for one in routers])
    midnight, alarms, cpu = room.now, flaps(sites), []
    for at, name, site in alarms:
        room.clock.now, before = max(room.now, midnight + at), time.process_time()
        await room.send(correlated(name, site, "mpls", room.now), then=(1,))
        cpu.append(time.process_time() - before)
    await room.wait(60)
    quarter = len(cpu) // 4
    return {
        "alarms": len(alarms),
        "outages": sum("Outage" in post.text or "outage" in post.text for post in room.roots),
        "threads": len(room.roots),
        "cpu_ms_an_alarm_first_quarter": round(1000 * sum(cpu[:quarter]) / quarter, 1),
        "cpu_ms_an_alarm_last_quarter": round(1000 * sum(cpu[-quarter:]) / quarter, 1),
    }


async def in_a_new_room(work, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        async with alert_room(folder) as room:
            return await work(room, *arguments)


async def main(options):
    told = {f"{sites} sites": await in_a_new_room(day, sites) for sites in options.sites}
    runs = [await in_a_new_room(run_at_random, random.Random(seed), 30) for seed in range(options.runs)]
    told["random_runs"] = {"runs": len(runs), "untrue": [seed for seed, run in enumerate(runs) if run.untrue_sites()]}
    print(json.dumps(told, indent=2))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", type=int, nargs="*", default=[2000, 10_000])
    parser.add_argument("--runs", type=int, default=200)
    asyncio.run(main(parser.parse_args()))
