"""The service's CPU time for an alarm and for a look-up message, and what one long chat leaves stored.

Usage: python -m benchmarks.cost [--baseline OTHER_CHECKOUT] [--postgres] [--count 200] [--turns 1000]
"""

import argparse
import asyncio
import json
import sqlite3
import statistics
from contextlib import AsyncExitStack, closing, nullcontext
from pathlib import Path

import psycopg

from tests.rig import correlated, is_answer, postgres, rigged, until
from wansleuth.lab.scenario import load_scenario

LOOK_UPS = ("help", "list the sites", "where is 172.16.100.11")
ROUNDS = 4
# Slow enough for the baseline to keep up, so that neither side gains from a backlog.
ALARMS_PER_SECOND = 8
SETTINGS = {"WANSLEUTH_REQUESTS_PER_MINUTE": 100_000, "WANSLEUTH_ALARM_TRACES_PER_HOUR": 0}


async def ask(rig, service, text, **how):
    earlier = len(rig.webex.posts)
    assert await service.send(rig.webex.say(text, **how))
    await until(lambda: any(map(is_answer, rig.webex.posts[earlier:])), 60)
    return next(filter(is_answer, rig.webex.posts[earlier:])).markdown


async def look_ups(rig, service, count, round):
    for number in range(count):
        await ask(rig, service, LOOK_UPS[number % len(LOOK_UPS)])


async def alarms(rig, service, count, round):
    """Five for each site, as in the outage benchmark."""
    for number in range(round * count, (round + 1) * count):
        assert await service.notify(correlated("BFD_TLOC_Down", 1000 + number // 5, f"private{1 + number % 5}"))
        await asyncio.sleep(1 / ALARMS_PER_SECOND)
    # Until the last of them is posted.
    await asyncio.sleep(3)


async def idle(rig, service, count, round):
    await asyncio.sleep(3)


async def cpu(checkouts, count, on_postgres):
    """Milliseconds for each, idle time included. The checkouts work at once, so that both meet the same machine."""
    told = {}
    for name, work, units in (
        ("look_up", look_ups, count),
        ("alarm", alarms, count),
        ("idle_second", idle, 3 * ROUNDS),
    ):
        spent = {side: [] for side in checkouts}
        async with AsyncExitStack() as stack:
            sides = {}
            for side, checkout in checkouts.items():
                url = stack.enter_context(postgres()) if on_postgres else ""
                rig = await stack.enter_async_context(rigged(load_scenario("reference"), DATABASE_URL=url, **SETTINGS))
                sides[side] = rig, await rig.service(checkout=checkout)
                # What is built on first use is no cost of each.
                await work(*sides[side], count // ROUNDS, ROUNDS)
            for round in range(ROUNDS):
                before = {side: service.cpu_seconds() for side, (_, service) in sides.items()}
                await asyncio.gather(*(work(*one, count // ROUNDS, round) for one in sides.values()))
                await asyncio.sleep(0.05)
                for side, (_, service) in sides.items():
                    spent[side].append(service.cpu_seconds() - before[side])
        each = {side: 1000 * statistics.mean(seconds) * ROUNDS / units for side, seconds in spent.items()}
        ratio = {"ratio": each["this"] / each["baseline"]} if "baseline" in each else {}
        told[f"{name}_cpu_ms"] = {key: float(f"{value:.3g}") for key, value in (each | ratio).items()}
    return told


def stored_kilobytes(rig):
    """The size of the rows. SQLite keeps freed pages for later use, and PostgreSQL dead rows until it vacuums."""
    if url := rig.settings["DATABASE_URL"]:
        with psycopg.connect(url) as connection:
            listed = "SELECT schemaname || '.' || tablename FROM pg_tables WHERE schemaname IN ('public', 'dbos')"
            sizes = [
                f"SELECT sum(length(t::text)) FROM {table} t" for (table,) in connection.execute(listed).fetchall()
            ]
            return sum(connection.execute(size).fetchone()[0] or 0 for size in sizes) // 1024
    total = 0
    for file in Path(rig.folder).glob("*.sqlite"):
        with closing(sqlite3.connect(file)) as connection:
            pages, free, size = (
                connection.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("page_count", "freelist_count", "page_size")
            )
            total += (pages - free) * size
    return total // 1024


async def long_chat(checkout, turns, on_postgres):
    scenario = load_scenario("reference").changed({"flow_delay": 0})
    with postgres() if on_postgres else nullcontext("") as url:
        async with rigged(scenario, DATABASE_URL=url, **SETTINGS) as rig:
            service, stored = await rig.service(checkout=checkout), {}
            await ask(rig, service, scenario.question, direct=True)
            for turn in range(1, turns + 1):
                await ask(rig, service, ("help", "shorter", "thanks", "list the sites")[turn % 4], direct=True)
                if turn % (turns // 4) == 0:
                    stored[turn] = stored_kilobytes(rig)
            # A follow-up on the fault of the first turn. "why?" would be about the last look-up.
            works = "ACL_Drop_172_16_10_0" in await ask(rig, service, "write it up", direct=True)
            return {"kilobytes_after_turns": stored, "follow_up_works": works}


async def main(options):
    checkouts = {"this": Path(__file__).parents[1]} | ({"baseline": options.baseline} if options.baseline else {})
    told = await cpu(checkouts, options.count, options.postgres) if options.count else {}
    if options.turns:
        told["chat"] = {
            side: await long_chat(path, options.turns, options.postgres) for side, path in checkouts.items()
        }
    print(json.dumps(told, indent=2))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, help="a checkout of the release to compare with")
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--count", type=int, default=200, help="alarms, and messages; 0 to skip")
    parser.add_argument("--turns", type=int, default=1000, help="turns of the long chat; 0 to skip")
    asyncio.run(main(parser.parse_args()))
