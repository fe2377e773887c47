"""Never silent, and back by itself: with a slow turn, a full disk or a locked database."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from dbos._sys_db import SystemDatabase
from sqlalchemy.exc import OperationalError

from tests.rig import until
from tests.stage import QUESTION, tells_the_reference
from tests.troubles import locked_file
from wansleuth.store.inbox import Inbox
from wansleuth.store.notes import Notes
from wansleuth.store.posts import Posts
from wansleuth.store.sqlite_saver import ThreadedSqliteSaver


@pytest.fixture(autouse=True)
def quick_recovery(monkeypatch):
    monkeypatch.setattr("wansleuth.cli.serve.RECOVERY_SECONDS", 0.1)


def full_disk():
    error = sqlite3.OperationalError("database or disk is full")
    error.sqlite_errorcode = sqlite3.SQLITE_FULL
    raise OperationalError("INSERT", None, error) from error


async def test_with_a_hung_manager_a_turn_gives_a_sign_of_life_and_ends_at_its_deadline(stage, monkeypatch):
    monkeypatch.setattr("wansleuth.service.turns.SIGN_OF_LIFE_SECONDS", 0)
    monkeypatch.setattr("wansleuth.cli.serve.TURN_SECONDS", 2)
    lab = await stage.lab()
    lab.hang()
    webex = await stage.serve()
    question = webex.say(QUESTION)
    await stage.send(question)
    await stage.send(webex.say("help", parent_id=question.id))
    await webex.wait_for(lambda post: "I am working on this" in post.markdown)
    await webex.wait_for(lambda post: "finished what came before" in post.markdown)
    await until(lambda: len(stage.answers()) == 2)
    assert "I gave up after" in stage.answers()[0].markdown and "Describe the problem" in stage.answers()[1].markdown
    assert not any("I am working" in post.markdown for post in webex.posts)
    lab.recover()


async def test_a_trace_has_its_own_time_beyond_the_turns(stage, monkeypatch):
    monkeypatch.setattr("wansleuth.cli.serve.TURN_SECONDS", 2.5)
    await stage.lab("reference", {"flow_delay": 2.6}, wansleuth_capture_seconds=30)
    await stage.serve()
    assert tells_the_reference((await stage.say()).markdown)


async def test_a_full_disk_at_each_write_of_a_turn_delays_its_one_answer_and_blocks_nothing(stage, monkeypatch):
    await stage.lab()
    webex = await stage.serve()
    failed = set()

    def fail_once(owner, method, key=lambda *arguments: None):
        write = getattr(owner, method)

        def failing(*arguments, **named):
            if (place := (method, key(*arguments))) not in failed:
                failed.add(place)
                full_disk()
            return write(*arguments, **named)

        monkeypatch.setattr(owner, method, failing)

    fail_once(SystemDatabase, "record_operation_result", lambda _, step: step["function_name"])
    fail_once(SystemDatabase, "update_workflow_outcome")
    fail_once(Notes, "put_many")
    fail_once(Posts, "add")
    fail_once(Posts, "confirm")
    fail_once(Inbox, "done")
    fail_once(ThreadedSqliteSaver, "aput")
    for text in ("hi", "thanks"):
        await stage.send(webex.say(text, direct=True))
    await webex.wait_for(lambda post: "welcome" in post.markdown)
    assert len(failed) == 8 and len(webex.posts) == 2 and "Hello" in webex.posts[0].markdown


async def test_readyz_fails_just_when_webhooks_do(stage, monkeypatch):
    monkeypatch.setattr("wansleuth.store.inbox.STORE_SECONDS", 1)
    await stage.lab()
    webex = await stage.serve()

    async def statuses():
        replies = await asyncio.gather(stage.http.get(f"{stage.address}/readyz"), stage.send(webex.say("hi")))
        return [reply.status_code for reply in replies]

    async with locked_file(stage.folder / "wansleuth.sqlite"):
        assert await statuses() == [200, 200]
    await until(stage.answers)
    async with locked_file(stage.folder / "workflows.sqlite"):
        assert await statuses() == [503, 503]
    assert await statuses() == [200, 200]


async def test_a_chat_in_use_keeps_few_checkpoints_and_workflows_and_still_follows_up(stage, monkeypatch):
    monkeypatch.setattr("wansleuth.service.chores._KEPT_WORKFLOWS", 2)
    monkeypatch.setattr("wansleuth.service.chores._ROUNDING_SECONDS", -1)
    await stage.lab()
    webex = await stage.serve(wansleuth_requests_per_minute=100)

    def rows(file, table):
        with closing(sqlite3.connect(stage.folder / f"{file}.sqlite")) as connection:
            return connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]

    question = webex.say(QUESTION, direct=True)
    await stage.answer_to(question)
    sizes = []
    for _ in range(8):
        await stage.say("thanks", direct=True)
        sizes.append(rows("checkpoints", "checkpoints") + rows("checkpoints", "writes"))
    await until(lambda: rows("workflows", "workflow_status") <= 4)
    assert sizes[-1] == sizes[2]
    await stage.send(question)
    assert tells_the_reference((await stage.say("why?", direct=True)).markdown) and len(stage.answers()) == 10
