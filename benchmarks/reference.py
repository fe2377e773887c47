"""Cost and time of the reference case through the webhook, with default settings and an instant scripted model.

Tokens are estimated as the characters of messages, tool schemas and replies, divided by four.

Usage: python -m benchmarks.reference
"""

import asyncio
import json
import statistics
import time

from benchmarks.rig import good_model, is_answer, rigged
from wansleuth.lab.scenario import load_scenario

RUNS = 5


async def once(change):
    """On a service that has just started, so that the login and the inventory are counted."""
    scenario = load_scenario("reference").changed(change)
    async with rigged(scenario, good_model) as rig:
        service = await rig.service()
        asked = time.time()
        assert await service.send(rig.webex.say(scenario.question))
        answer = await rig.webex.wait_for(is_answer, 120)
        answered = time.time()
        assert "ACL_Drop_172_16_10_0, sequence 1" in answer.markdown
        return {
            "model_calls": len(rig.model.requests),
            "tokens": rig.model.tokens,
            "manager_calls": len(rig.lab.calls),
            "seconds_after_evidence": answered - rig.lab.traces[0].readable_at,
            "seconds_in_all": answered - asked,
        }


async def main():
    for name, change in {"3 flows": {}, "5,000 flows": {"traffic": {"main": {"flows": 5000}}}}.items():
        runs = [await once(change) for _ in range(RUNS)]
        figures = {key: [run[key] for run in runs] for key in runs[0]}
        told = {
            key: {"median": round(statistics.median(values), 2), "most": round(max(values), 2)}
            for key, values in figures.items()
        }
        print(name, json.dumps(told))


if __name__ == "__main__":
    asyncio.run(main())
