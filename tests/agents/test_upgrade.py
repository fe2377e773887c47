"""Conversations and prompts of format 1, as commit 9e305b6 wrote them."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.agents.scripts import filters
from tests.rig import good_model
from tests.stage import QUESTION, tells_the_reference
from wansleuth.agents.assistant import Message
from wansleuth.agents.context import Asker

STORED = Path(__file__).parent / "stored" / "format-1"
# A moment after the data was written, so that nothing in it has expired.
THEN = 1_798_280_768


@pytest.fixture
async def say(stage):
    stage.folder.mkdir()
    with closing(sqlite3.connect(stage.folder / "checkpoints.sqlite")) as connection:
        connection.executescript((STORED / "checkpoints.sql").read_text())
    await stage.lab()

    async def say(conversation, text, id=None):
        asker = Asker("oncall@example.com", conversation, can_watch=True)
        return await (await stage.open()).answer(Message(id or text, text, THEN), asker)

    return say


async def test_an_answered_conversation_goes_on(stage, say):
    assert (await say("answered", QUESTION, "answered")).json()["verdict"] == "fault" and not stage.manager.traces
    assert tells_the_reference((await say("answered", "why?")).reply.headline)
    assert (await say("answered", "fix")).json()["fix"]["device"] == "Munich_DC100-1"
    assert (await say("answered", "check again")).reply.headline.startswith("Unchanged")


async def test_an_open_question_and_an_approval_can_be_answered(stage, say):
    assert tells_the_reference((await say("question", "Lisbon")).reply.headline)
    assert filters(stage.manager.traces[0]) == ("10", None, "172.16.100.11/32", "22")
    order = (await say("approval", "yes")).watch
    assert (order.scope.site, order.minutes) == ("10", 30)


async def test_a_turn_that_died_before_its_reviewer_ends_with_what_the_tracer_had_found(stage, say):
    traced = await say("traced", QUESTION, "traced")
    assert tells_the_reference(traced.reply.headline) and traced.fresh and traced.reply.buttons
    assert "2 of 2 BFD sessions" in (await say("looked-up", "tunnels at site 10", "looked-up")).reply.headline
    assert (await say("watch", "watch site 10 vpn 10", "watch")).watch.minutes == 15
    assert not stage.manager.traces


async def test_the_released_prompts_still_work(stage):
    await stage.lab(wansleuth_prompts_dir=STORED / "prompts")
    model = await stage.model(good_model)
    reply = (await stage.ask())["reply"]
    assert tells_the_reference(reply) and "SSH is not the only service affected" in reply
    prompts = {path.read_text().strip() for path in (STORED / "prompts").iterdir()}
    assert {request.messages[0]["content"] for request in model.requests[:3]} == prompts
