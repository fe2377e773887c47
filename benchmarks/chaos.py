"""Kills the service at random moments while the Manager, Webex and the model misbehave.

Usage: python -m benchmarks.chaos [--postgres] [--kills 200] [--seed 1]
"""

import argparse
import asyncio
import json
import random
from collections import Counter
from contextlib import nullcontext, suppress

from benchmarks.rig import distinct_question, good_model, postgres, rigged, until
from wansleuth.lab.scenario import load_scenario

FAILURE_RATE = 0.05
TRACE_LIMIT = 10
SETTINGS = {
    "WANSLEUTH_POLL_SECONDS": 0.2,
    "WANSLEUTH_SETTLE_SECONDS": 1,
    "WANSLEUTH_TRACES_PER_EDGE": TRACE_LIMIT,
    "WANSLEUTH_MANAGER_TIMEOUT": 2,
    "WANSLEUTH_MODEL_TIMEOUT": 2,
    "WANSLEUTH_WEBEX_TIMEOUT": 2,
    "WANSLEUTH_REQUESTS_PER_MINUTE": 1000,
}


async def chaos(kills, seed, database_url=None):
    """One process on SQLite, or two replicas on PostgreSQL."""
    dice = random.Random(seed)
    scenario = load_scenario("reference").changed({"flow_delay": 0.5, "traces_per_edge": 50, "traces_total": 50})
    async with rigged(scenario, good_model, DATABASE_URL=database_url or "", **SETTINGS) as rig:
        services = await asyncio.gather(*(rig.service() for _ in range(2 if database_url else 1)))
        for upstream in (rig.lab, rig.webex, rig.model):
            upstream.chaos(FAILURE_RATE, seed, hang_seconds=3)
        sent, acknowledged, sending = [], set(), []

        async def send(service, delivery, delay):
            await asyncio.sleep(delay)
            if await service.send(delivery):
                acknowledged.add(delivery.id)

        for _ in range(kills):
            victim, life = dice.choice(services), dice.uniform(0.05, 4)
            sent.append(rig.webex.say(distinct_question(len(sent)), room=f"room {dice.randrange(5)}"))
            # Each message is sent while its server lives or just as it dies, and an older one is sent again.
            for delivery in (sent[-1], dice.choice(sent)):
                sending.append(asyncio.create_task(send(victim, delivery, dice.uniform(0, life))))
            await asyncio.sleep(life)
            await victim.kill()
            await victim.start()
        await asyncio.gather(*sending)
        with suppress(TimeoutError):
            await until(lambda: acknowledged <= rig.answers().keys(), 300)
            await until(lambda: not any(trace.running for trace in rig.lab.traces), 90)
        answers, traces = rig.answers(), rig.lab.traces
        return {
            "kills": kills,
            "acknowledged": len(acknowledged),
            "unanswered": len(acknowledged - answers.keys()),
            "answered_with_the_cause": sum("ACL_Drop_172_16_10_0" in posts[0].markdown for posts in answers.values()),
            "other_answers": Counter(
                posts[0].markdown[:60] for posts in answers.values() if "ACL_Drop" not in posts[0].markdown
            ),
            "duplicate_replies": sum(len(posts) - 1 for posts in answers.values()),
            "traces": len(traces),
            "second_traces": len(traces) - len({trace.name for trace in traces}),
            # One that ran out by itself counts too.
            "traces_not_stopped": sum(not trace.stopped_by_request for trace in traces),
            "most_traces_at_once": rig.lab.peak_running,
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with postgres() if options.postgres else nullcontext() as url:
        print(json.dumps(asyncio.run(chaos(options.kills, options.seed, url)), indent=2, ensure_ascii=False))
