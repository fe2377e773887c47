"""A big outage: five alarms from each of 1,000 sites in a minute, while 100 people ask. All limits are the defaults.

Usage: python -m benchmarks.outage [--baseline OTHER_CHECKOUT] [--postgres] [--sites 1000] [--people 100] [--seconds 60]
"""

import argparse
import asyncio
import json
import random
import statistics
import time
from contextlib import nullcontext, suppress
from pathlib import Path

from benchmarks.sender import alarm, message, send_all
from tests.rig import correlated, distinct_question, is_answer, peak_megabytes, postgres, rigged, until
from wansleuth.lab.scenario import load_scenario

FIRST_SITE = 10_000
CAUSE = "ACL_Drop_172_16_10_0"
FAULTS = ("Control_TLOC", "BFD_TLOC", "BFD_Node", "BFD_Site", "Control_Node")
# How long after the last webhook the run ends, whatever is still missing.
PATIENCE_SECONDS = 30


def storm(sites, dice):
    """Sites fail over three quarters of the time. Every fourth comes back, and some alarms overtake others."""
    timed, began = [], time.time()
    for number in range(sites):
        names = [f"{fault}_Down" for fault in FAULTS[: (3, 4, 5, 5)[number % 4]]]
        names += [name.replace("Down", "Up") for name in names] if number % 4 == 0 else []
        for step, name in enumerate(names):
            at = 0.75 * number / sites + 0.03 * step
            row = correlated(name, FIRST_SITE + number, "mpls" if "TLOC" in name else None, began + 60 * at)
            timed.append((at + dice.uniform(0, 0.07), row))
    return [row for _, row in sorted(timed, key=lambda one: one[0])]


def question(number):
    """The text, and whether a post is a useful answer to it. Of ten, six complain, two send no traffic, two ask."""
    if number % 10 < 6:
        return distinct_question(number), lambda post: CAUSE in post.markdown
    if number % 10 < 8:
        text = f"172.16.10.11 cannot reach 172.16.100.11 on tcp/{9000 + number}"
        return text, lambda post: CAUSE in post.markdown
    site = str(FIRST_SITE + number)
    return (
        f"status of site {site}",
        lambda post: is_answer(post) and bool(post.markdown[0] in "🔴🟠🟢" and site in post.markdown),
    )


async def outage(options, checkout, database_url):
    dice, scenario = random.Random(1), load_scenario("reference").changed({"spare_sites": options.sites})
    async with rigged(scenario, DATABASE_URL=database_url) as rig:
        services = await asyncio.gather(*(rig.service(checkout) for _ in range(2 if database_url else 1)))
        rows, room = storm(options.sites, dice), rig.webex.room_id("alerts")
        back = len(range(0, options.sites, 4))
        right = f"{options.sites - back} still down, {back} back"
        asked, useful, first_post, useful_at, right_at = [], {}, {}, {}, []
        for number in range(options.people):
            text, test = question(number)
            asked.append(rig.webex.say(text, email=f"user{number}@example.com", room=f"room {number % 10}"))
            useful[asked[-1].id] = test

        def note(post):
            first_post.setdefault(post.parent_id, time.time())
            if post.parent_id in useful and useful[post.parent_id](post):
                useful_at.setdefault(post.parent_id, time.time())
            if post.room_id == room and right in post.markdown and "color mpls" in post.markdown:
                right_at.append(time.time())

        rig.webex.on_change, cpu = note, -sum(service.cpu_seconds() for service in services)
        webhooks = [message(dice.uniform(0, options.seconds), dice.choice(services), one) for one in asked]
        webhooks += [alarm(options.seconds * at / len(rows), dice.choice(services), row) for at, row in enumerate(rows)]
        sent = await send_all(webhooks)
        with suppress(TimeoutError):
            await until(lambda: right_at and len(useful_at) == len(asked), PATIENCE_SECONDS)
        cpu += sum(service.cpu_seconds() for service in services)
        # The checks' posts count too.
        await asyncio.sleep(max(0, sent[0].at + PATIENCE_SECONDS - time.time()))

        def waits(times):
            return [times[one.id] - its.at for one, its in zip(asked, sent, strict=False) if one.id in times]

        posts = [post for post in rig.webex.posts if post.room_id == room]
        is_right = any(right in post.markdown for post in posts)
        return {
            "alarms": len(rows),
            "not_acknowledged": sum(one.status != 200 for one in sent),
            "acknowledgement_ms_median": round(statistics.median(one.wait_ms for one in sent), 1),
            "acknowledgement_ms_p99": round(statistics.quantiles([one.wait_ms for one in sent], n=100)[98], 1),
            "posts_in_alert_room": len(posts),
            "summary_right_after_seconds": round(right_at[0] - sent[-1].at, 1) if is_right and right_at else None,
            "useful_within_15_seconds": sum(wait <= 15 for wait in waits(useful_at)),
            "slowest_useful_seconds": round(max(waits(useful_at), default=0), 1),
            "slowest_sign_of_life_seconds": round(max(waits(first_post), default=0), 1),
            "most_traces_at_one_site": rig.lab.peak_per_site,
            "most_traces_at_once": rig.lab.peak_running,
            "cpu_seconds": round(cpu, 1),
            "peak_megabytes": max(peak_megabytes(service.process.pid) for service in services),
        }


def main(options):
    told = {}
    for side, checkout in (("this", Path(__file__).parents[1]), ("baseline", options.baseline)):
        if checkout:
            with postgres() if options.postgres else nullcontext("") as url:
                told[side] = asyncio.run(outage(options, checkout, url))
    if baseline := told.get("baseline"):
        compared = ("acknowledgement_ms_p99", "posts_in_alert_room", "cpu_seconds")
        told["ratio"] = {key: round(told["this"][key] / baseline[key], 3) for key in compared}
    print(json.dumps(told, indent=2))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, help="a checkout of the release to compare with")
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--sites", type=int, default=1000)
    parser.add_argument("--people", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=60)
    main(parser.parse_args())
