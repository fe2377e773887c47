"""Cost and time of the reference case through the webhook, with default settings and an instant scripted model.

Tokens are estimated as the characters of messages, tool schemas and replies, divided by four.

Usage: python -m benchmarks.reference
"""

import asyncio
import json
import statistics
import time

from tests.rig import good_model, is_answer, rigged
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


async def early_answer(script):
    """Seconds until Webex shows the predicted rule, while the trace's flows are 20 s away."""
    scenario = load_scenario("reference").changed({"flow_delay": 20})
    async with rigged(scenario, script) as rig:
        service = await rig.service()
        asked = time.time()
        assert await service.send(rig.webex.say(scenario.question))
        post = await rig.webex.wait_for(lambda post: "ACL_Drop_172_16_10_0, sequence 1" in post.markdown, 60)
        assert not is_answer(post)
        return time.time() - asked


async def main():
    for name, script in {"no model": None, "a model": good_model}.items():
        seconds = [await early_answer(script) for _ in range(RUNS)]
        print(f"early answer with {name}: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s")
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
