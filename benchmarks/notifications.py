"""What waiting notifications cost an otherwise idle service. Each waits on a site of its own, whose circuit is down.

Usage: python -m benchmarks.notifications [--counts 0 5 200] [--minutes 5]
"""

import argparse
import asyncio
import json
from contextlib import AsyncExitStack

from tests.rig import rigged, until
from wansleuth.lab.scenario import FIRST_SPARE_SITE, load_scenario, spare_name


def troubled(sites):
    outage = {"color": "mpls", "down": True, "minutes_ago": 30}
    episodes = {str(number): outage | {"edge": spare_name(number)} for number in range(sites)}
    return load_scenario("healthy").changed({"spare_sites": sites, "spare_hub": "Munich_DC100-1", "episodes": episodes})


async def waiting(stack, scenario, count):
    rig = await stack.enter_async_context(rigged(scenario, WANSLEUTH_REQUESTS_PER_MINUTE=1000, WEBEX_ALERT_ROOM_ID=""))
    service = await rig.service()
    for number in range(count):
        question = rig.webex.say(f"notify site {FIRST_SPARE_SITE + number}")
        await service.send(question)
        await until(lambda id=question.id: id in rig.answers(), 120)
        answer = rig.answers()[question.id][0].markdown
        assert "I will tell you" in answer, answer
    return rig, service


async def main(options):
    """The services run side by side, so that all meet the same machine."""
    scenario = troubled(max(options.counts))
    async with AsyncExitStack() as stack:
        sides = {count: await waiting(stack, scenario, count) for count in options.counts}
        await asyncio.sleep(10)
        before = {count: (len(rig.lab.calls), service.cpu_seconds()) for count, (rig, service) in sides.items()}
        await asyncio.sleep(60 * options.minutes)
        told = {
            count: {
                "manager_calls_a_minute": round((len(rig.lab.calls) - before[count][0]) / options.minutes, 1),
                "cpu_ms_a_minute": round(1000 * (service.cpu_seconds() - before[count][1]) / options.minutes),
                "posts_beyond_the_answers": sum(map(len, rig.answers().values())) - count,
            }
            for count, (rig, service) in sides.items()
        }
    print(json.dumps(told, indent=2))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--counts", type=int, nargs="+", default=[0, 5, 200])
    parser.add_argument("--minutes", type=float, default=5)
    asyncio.run(main(parser.parse_args()))
