import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from pydantic import SecretStr

from tests.rig import ALARM_LOGIN, correlated, is_answer, until
from tests.stage import tells_the_reference
from wansleuth.cli.parts import open_database
from wansleuth.store.database import FORMAT, StoreError

STORED = Path(__file__).parent / "stored"


def rows(stage, file, table):
    with closing(sqlite3.connect(stage.folder / f"{file}.sqlite")) as connection:
        return connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


async def test_a_database_of_a_newer_format_is_refused_and_left_alone(stage):
    await stage.lab()
    async with open_database(stage.settings):
        pass
    with closing(sqlite3.connect(stage.folder / "wansleuth.sqlite")) as connection, connection:
        connection.execute("UPDATE wansleuth_meta SET format = ?", [FORMAT + 1])
    with pytest.raises(StoreError, match="Upgrade wansleuth"):
        await stage.open()
    assert rows(stage, "wansleuth", "wansleuth_meta") == 1


async def test_old_data_is_pruned_and_recent_data_is_kept(stage):
    tables = [("checkpoints", "checkpoints"), ("workflows", "workflow_status")]
    tables += [("wansleuth", f"wansleuth_{table}") for table in ("traces", "claims", "notes")]
    await stage.lab()
    await stage.serve()
    card = await stage.say()
    await stage.restart()
    assert "This is proven" in (await stage.say("why?", parent_id=card.parent_id)).markdown
    assert all(rows(stage, *table) for table in tables)
    await stage.restart(wansleuth_retention_days=-1 / 24)
    await until(lambda: not any(rows(stage, *table) for table in tables))


async def upgraded(stage, stored, **settings):
    """Serves what release 9e305b6 stored. Returns the first message of each of its threads."""
    # Webex must know the stored threads before the service resumes them.
    webex = await stage.serve()
    await stage.service.aclose()
    stage.folder = stage.folder / "upgraded"
    stage.folder.mkdir()
    for name in ("wansleuth", "checkpoints", "workflows"):
        with closing(sqlite3.connect(stage.folder / f"{name}.sqlite")) as connection:
            connection.execute("PRAGMA synchronous=OFF")
            connection.executescript((STORED / stored / f"{name}.sql").read_text())
    roots = json.loads((STORED / stored / "threads.json").read_text())
    webex.messages.update({root["id"]: root for root in roots.values()})
    webex.room_id()
    await stage.serve(wansleuth_retention_days=100_000, webex_alert_room_id=webex.room_id("alerts"), **settings)
    return roots


async def test_a_watch_an_event_and_alarms_that_format_1_left_unfinished_go_on(stage):
    """The service was killed in a watch's second round, while Webex was away. Site 10 had an open alarm."""
    lab = await stage.lab()
    login = {"vmanage_webhook_user": ALARM_LOGIN[0], "vmanage_webhook_pass": SecretStr(ALARM_LOGIN[1])}
    # With such minutes the watch's ten are not over yet.
    roots = await upgraded(stage, "format-1-running", minute=1e8, wansleuth_alarm_traces_per_hour=0, **login)
    webex = stage.webex

    async def told(thread, text):
        return await webex.wait_for(lambda post: post.parent_id == roots[thread]["id"] and text in post.markdown)

    assert tells_the_reference((await told("watch", "The watch saw this")).markdown) and lab.traces
    await told("unfetched", "Hello")
    await webex.wait_for(lambda post: "site 100" in post.markdown and "biz-internet" in post.markdown)
    recovery = correlated("BFD_TLOC_Up", 10, "mpls")
    await stage.http.post(f"{stage.address}/webhooks/vmanage", json=recovery, auth=ALARM_LOGIN)
    await told("alarm", "Cleared at site 10")
    await stage.send(webex.say("stop", parent_id=roots["watch"]["id"]))
    assert "Clean: 1" in (await told("watch", "I stopped the watch")).markdown


async def test_data_of_format_1_opens_whole(stage):
    """One thread was answered, one waits for approval, and the service was killed in the middle of the third."""
    await stage.lab()
    roots, webex = await upgraded(stage, "format-1"), stage.webex
    resumed = await webex.wait_for(is_answer)
    assert tells_the_reference(resumed.markdown) and resumed.parent_id == roots["killed"]["id"]
    assert tells_the_reference((await stage.say("why?", parent_id=roots["answered"]["id"])).markdown)
    assert tells_the_reference((await stage.say("yes", parent_id=roots["awaiting_approval"]["id"])).markdown)
    assert rows(stage, "wansleuth", "wansleuth_claims") == 3
