"""Has a release write the data that tests/service/test_upgrade.py opens. Run it once for each new format.

Usage: python -m tests.service.stored.write CHECKOUT NAME [--postgres] [--outage]
"""

import argparse
import asyncio
import gzip
import json
import sqlite3
import subprocess
from contextlib import closing, nullcontext
from pathlib import Path

from starlette.responses import Response

from tests.rig import correlated, is_answer, postgres, postgres_programs, rigged, until
from wansleuth.lab.scenario import load_scenario

SETTINGS = {"WANSLEUTH_POLL_SECONDS": 0.2, "WANSLEUTH_SETTLE_SECONDS": 1, "WANSLEUTH_ALARM_TRACES_PER_HOUR": 0}
OUTAGE_SITES = range(501, 509)


async def leave_unfinished(rig, checkout):
    """Returns the id of each thread's first message, and of the card that waits for approval."""
    webex, question, ids = rig.webex, rig.lab.scenario.question, {}

    async def say(name, text, **how):
        delivery = webex.say(text, **how)
        ids[name] = delivery.id
        assert await service.send(delivery)

    async def answer(name):
        return await webex.wait_for(lambda post: post.parent_id == ids[name] and is_answer(post), 60)

    async def alarm_thread(name, site, *alarms):
        for alarm, color in alarms:
            assert await service.notify(correlated(alarm, site, color))
            await asyncio.sleep(4)
        ids[name] = next(post.id for post in webex.posts if not post.parent_id and f"site {site}" in post.markdown)

    rig.settings |= {"WANSLEUTH_CONFIRM_SITES": "10", "WANSLEUTH_APPROVAL_MINUTES": "1e8"}
    service = await rig.service(checkout)
    await say("awaiting_approval", question)
    ids["approval_card"] = (await answer("awaiting_approval")).id
    await asyncio.sleep(1)
    await service.kill()

    rig.settings |= {"WANSLEUTH_CONFIRM_SITES": "", "WANSLEUTH_CAPTURE_SECONDS": "30"}
    await service.start()
    await say("answered", question)
    ids["answer_card"] = (await answer("answered")).id
    await say("looked_up", "status of site 10")
    await answer("looked_up")
    await alarm_thread("open_alarm", 10, ("BFD_TLOC_Down", "mpls"))
    both = ("BFD_TLOC_Down", "mpls"), ("BFD_TLOC_Down", "biz-internet")
    await alarm_thread("partly_recovered", 100, *both, ("BFD_TLOC_Up", "mpls"))

    rig.lab.apply({"flow_delay": 3600})
    await say("watch", "watch site 10 vpn 10 to 172.16.100.11 for 10 minutes")
    await answer("watch")
    await until(lambda: sum(trace.running for trace in rig.lab.traces) == 1)
    await say("killed", "Trace site 10, VPN 10, from 172.16.10.0/25 to 172.16.0.0/16.")
    await until(lambda: sum(trace.running for trace in rig.lab.traces) == 2)
    await say("queued", "why?", parent_id=ids["killed"])
    await asyncio.sleep(4)

    webex.overrides["POST /v1/messages"] = lambda: Response(status_code=503)
    await say("unposted", "help", room="other")
    await asyncio.sleep(2)
    webex.overrides["GET /v1/messages"] = lambda: Response(status_code=503)
    await say("unfetched", "hi")
    assert await service.notify(correlated("Control_TLOC_Down", 77, "lte"))
    await asyncio.sleep(2)
    await service.kill()
    return ids


async def leave_an_outage(rig, checkout):
    """Eight sites lose their mpls, and the first two get it back. Returns the id of the outage's thread."""
    service = await rig.service(checkout)
    for alarm, sites, told in (("Down", OUTAGE_SITES, "8 still down"), ("Up", OUTAGE_SITES[:2], "6 still down")):
        for site in sites:
            assert await service.notify(correlated(f"BFD_TLOC_{alarm}", site, "mpls"))
        summary = await rig.webex.wait_for(lambda post, told=told: told in post.markdown, 60)
    await asyncio.sleep(2)
    await service.kill()
    return {"outage": summary.id}


def dumps(folder, database_url):
    if database_url:
        command = [postgres_programs() / "pg_dump", "--inserts", "--no-owner", database_url]
        yield "postgres", subprocess.run(command, check=True, capture_output=True, text=True).stdout
        return
    for name in ("wansleuth", "checkpoints", "workflows"):
        with closing(sqlite3.connect(Path(folder, f"{name}.sqlite"))) as connection:
            yield name, "\n".join(connection.iterdump())


async def written(checkout, database_url, leave):
    """The text of each file, by its name."""
    scenario = load_scenario("reference").changed({"flow_delay": 0})
    async with rigged(scenario, DATABASE_URL=database_url, **SETTINGS) as rig:
        ids = await leave(rig, checkout)
        cards = {post.id: post.card for post in rig.webex.posts if post.card}
        webex = {"ids": ids, "messages": rig.webex.messages, "cards": cards}
        return {"webex.json": json.dumps(webex)} | {f"{name}.sql": sql for name, sql in dumps(rig.folder, database_url)}


def main(options):
    with postgres() if options.postgres else nullcontext("") as url:
        files = asyncio.run(written(options.checkout, url, leave_an_outage if options.outage else leave_unfinished))
    folder = Path(__file__).parent / options.name
    folder.mkdir()
    for name, text in files.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("name")
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--outage", action="store_true", help="leave an outage, and nothing else")
    main(parser.parse_args())
