"""500 conversations in flight at once, each with a trace of its own and a follow-up queued behind it.

Usage: python -m benchmarks.load [--postgres]
"""

import asyncio
import json
import statistics
import sys
import time
from contextlib import nullcontext

from benchmarks.sender import message, send_all
from tests.rig import peak_megabytes, postgres, rigged, until
from wansleuth.lab.scenario import load_scenario

CONVERSATIONS = 500
PER_SECOND = 10
QUESTION = "Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11, port {port}."
SETTINGS = {
    "WANSLEUTH_TRACES_PER_EDGE": CONVERSATIONS,
    "WANSLEUTH_TRACES_TOTAL": CONVERSATIONS,
    "WANSLEUTH_CAPTURE_SECONDS": 600,
    "WANSLEUTH_MANAGER_CALLS_PER_SECOND": 90,
}


async def load(database_url):
    # The flows appear only after the last question has been asked.
    limits = {"traces_per_edge": 1000, "traces_total": 1000, "flow_delay": CONVERSATIONS / PER_SECOND + 20}
    flow = {"vpn": 10, "source": "172.16.10.11", "destination": "172.16.100.11"}
    traffic = {f"flow{number}": flow | {"port": 1000 + number} for number in range(CONVERSATIONS)}
    async with rigged(
        load_scenario("reference").changed(limits | {"traffic": traffic}), DATABASE_URL=database_url or "", **SETTINGS
    ) as rig:
        service, began = await rig.service(), time.monotonic()
        people = [
            {"email": f"user{number}@example.com", "room": f"room {number % 50}"} for number in range(CONVERSATIONS)
        ]
        questions = [
            rig.webex.say(QUESTION.format(port=1000 + number), **person) for number, person in enumerate(people)
        ]
        follow_ups = [
            rig.webex.say("shorter", parent_id=root.id, **person)
            for root, person in zip(questions, people, strict=True)
        ]
        deliveries = enumerate(questions + follow_ups)
        waits = [
            one.wait_ms for one in await send_all([message(at / PER_SECOND, service, one) for at, one in deliveries])
        ]
        while sum(map(len, rig.answers().values())) < 2 * CONVERSATIONS and time.monotonic() - began < 900:
            await asyncio.sleep(1)
        seconds, threads = time.monotonic() - began, rig.answers().values()
        await until(lambda: not any(trace.running for trace in rig.lab.traces), 60)
        return {
            "most_traces_at_once": rig.lab.peak_running,
            "answered_rightly_and_in_order": sum(
                [(bool(post.card), "ACL_Drop_172_16_10_0" in post.markdown) for post in posts]
                == [(True, True), (False, True)]
                for posts in threads
            ),
            "seconds": round(seconds),
            "peak_megabytes": peak_megabytes(service.process.pid),
            "acknowledgement_ms_median": round(statistics.median(waits), 1),
            "acknowledgement_ms_p99": round(statistics.quantiles(waits, n=100)[98], 1),
        }


if __name__ == "__main__":
    with postgres() if "--postgres" in sys.argv else nullcontext() as url:
        print(json.dumps(asyncio.run(load(url)), indent=2))
