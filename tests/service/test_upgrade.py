"""What each release really stored goes on. See stored/write.py for what it had been doing when it was killed."""

import asyncio
import gzip
import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from pydantic import SecretStr

from tests.rig import ALARM_LOGIN, correlated, postgres_programs, until
from tests.service.stored.write import OUTAGE_SITES
from tests.stage import tells_the_reference
from wansleuth.service.alarms.records import Records
from wansleuth.store.database import Database
from wansleuth.store.migrations.upgrade import upgrade
from wansleuth.store.notes import Notes

STORED = Path(__file__).parent / "stored"


def stored(name, file):
    return gzip.decompress((STORED / name / f"{file}.gz").read_bytes()).decode()


def restore(name, folder, database_url):
    if database_url:
        command = [postgres_programs() / "psql", "-q", "-v", "ON_ERROR_STOP=1", "-1", database_url]
        subprocess.run(command, input=stored(name, "postgres.sql"), text=True, check=True, capture_output=True)
        return
    for file in ("wansleuth", "checkpoints", "workflows"):
        (folder / f"{file}.sqlite").unlink(missing_ok=True)
        with closing(sqlite3.connect(folder / f"{file}.sqlite")) as connection:
            connection.execute("PRAGMA synchronous=OFF")
            connection.executescript(stored(name, f"{file}.sql"))


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    """It comes before `stage`, so that PostgreSQL outlives the service."""
    return request.getfixturevalue("database_url") if request.param == "postgres" else ""


async def serve_from(stage, name, url):
    """Returns what Webex held when the data was written."""
    name = f"{name}-{'postgres' if url else 'sqlite'}"
    # Webex must know the stored threads before the service resumes them.
    await stage.lab()
    webex = await stage.serve()
    await stage.service.aclose()
    await asyncio.to_thread(restore, name, stage.folder, url)
    saved = json.loads(stored(name, "webex.json"))
    webex.messages.update(saved["messages"])
    *_, alerts = map(webex.room_id, ("team", "other", "alerts"))
    login = {"vmanage_webhook_user": ALARM_LOGIN[0], "vmanage_webhook_pass": SecretStr(ALARM_LOGIN[1])}
    # With such minutes the watch's ten are not over yet.
    patient = {"minute": 1e8, "wansleuth_retention_days": 100_000}
    await stage.serve(webex_alert_room_id=alerts, database_url=SecretStr(url), **login, **patient)
    return saved


async def notify(stage, *alarm):
    await stage.http.post(f"{stage.address}/webhooks/vmanage", json=correlated(*alarm), auth=ALARM_LOGIN)


@pytest.mark.parametrize("format", [1, 2])
async def test_all_that_a_release_left_unfinished_goes_on(url, stage, format):
    saved = await serve_from(stage, f"format-{format}", url)
    webex, ids = stage.webex, saved["ids"]

    def answers_in(thread):
        return [post for post in stage.answers() if post.parent_id == ids[thread]]

    async def told(thread, text):
        return await webex.wait_for(lambda post: post.parent_id == ids[thread] and text in post.markdown)

    async def answer(thread, delivery):
        earlier = len(answers_in(thread))
        await stage.send(delivery)
        await until(lambda: len(answers_in(thread)) > earlier)
        return answers_in(thread)[earlier]

    assert tells_the_reference((await told("watch", "The watch saw this")).markdown)
    await stage.send(webex.say("stop", parent_id=ids["watch"]))
    await told("watch", "I stopped the watch")
    # This Manager has never run the killed turn's trace, so the answer rests on the configuration.
    await until(lambda: len(answers_in("killed")) == 2)
    assert "ACL_Drop_172_16_10_0" in answers_in("killed")[0].markdown
    await told("unposted", "Describe the problem")
    await told("unfetched", "Hello")
    await webex.wait_for(lambda post: "site 77" in post.markdown and post.parent_id is None)

    assert tells_the_reference((await answer("answered", webex.say("why?", parent_id=ids["answered"]))).markdown)
    card = ids["approval_card"]
    approve = next(one["data"] for one in saved["cards"][card]["actions"] if one["data"]["action"] == "approve")
    assert tells_the_reference((await answer("awaiting_approval", webex.click(card, approve))).markdown)

    await notify(stage, "BFD_TLOC_Up", 10, "mpls")
    await told("open_alarm", "No alarm of this thread is open")
    assert not answers_in("partly_recovered")
    await notify(stage, "BFD_TLOC_Up", 100, "biz-internet")
    assert "biz-internet" in (await told("partly_recovered", "No alarm of this thread is open")).markdown


async def test_an_outage_of_format_2_ends_in_its_own_thread(url, stage):
    root = (await serve_from(stage, "format-2-outage", url))["ids"]["outage"]
    for site in OUTAGE_SITES[2:]:
        await notify(stage, "BFD_TLOC_Up", site, "mpls")
    ended = await stage.webex.wait_for(lambda post: post.markdown.startswith("✅"), 20)
    assert "8 sites" in ended.markdown
    assert {post.parent_id for post in stage.webex.posts} == {root}


@pytest.mark.parametrize(
    ("workflows_kept", "still_open"), [(True, ["biz-internet"]), (False, ["mpls", "biz-internet"])]
)
async def test_a_partly_recovered_thread_of_format_1_keeps_what_may_be_open(tmp_path, workflows_kept, still_open):
    restore("format-1-sqlite", tmp_path, "")
    queues_file = "workflows.sqlite" if workflows_kept else "empty.sqlite"
    database = Database(f"sqlite:///{tmp_path}/wansleuth.sqlite")
    queues = Database(f"sqlite:///{tmp_path}/{queues_file}", queues=True)
    with closing(database), closing(queues):
        await database.open()
        await queues.open()
        for _ in range(2):
            await upgrade(database, queues)
            site = (await Records(Notes(database)).sites(["100"]))["100"]
            assert [alarm.color for alarm in site.open] == still_open
