"""Conversations and prompts as commits 9e305b6 (format 1) and 0602df6 (format 2) wrote them."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.agents.scripts import filters
from tests.rig import good_model
from tests.stage import QUESTION, tells_the_reference
from wansleuth.agents.assistant import Message
from wansleuth.agents.context import Asker
from wansleuth.redaction import Redactor
from wansleuth.store.migrations.conversations import upgraded

STORED = Path(__file__).parent / "stored"
# A moment after each format's data was written, so that nothing in it has expired.
THEN = {1: 1_798_280_768, 2: 1_798_702_427}


def checkpoints(format):
    if format == 1:
        return (STORED / "format-1" / "checkpoints.sql").read_text()
    return gzip.decompress((STORED / "format-2" / "checkpoints.sql.gz").read_bytes()).decode()


@pytest.fixture(params=THEN)
async def say(stage, request):
    stage.folder.mkdir()
    with closing(sqlite3.connect(stage.folder / "checkpoints.sqlite")) as connection:
        connection.executescript(checkpoints(request.param))
    await stage.lab()

    async def say(conversation, text, id=None):
        asker = Asker("oncall@example.com", conversation, can_watch=True)
        return await (await stage.open()).answer(Message(id or text, text, THEN[request.param]), asker)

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
    assert not stage.manager.traces
    assert tells_the_reference((await say("traced", "why?")).reply.headline)


@pytest.mark.parametrize("say", [1], indirect=True)
async def test_a_watch_that_was_not_yet_started_is(say):
    assert (await say("watch", "watch site 10 vpn 10", "watch")).watch.minutes == 15


@pytest.mark.parametrize("say", [2], indirect=True)
async def test_a_turn_that_died_in_its_tracer_a_look_ups_question_and_a_prediction_go_on(stage, say):
    assert tells_the_reference((await say("untraced", QUESTION, "untraced")).reply.headline)
    assert "Lisbon_10-1: 2 of 2" in (await say("look-up-question", "Lisbon")).reply.headline
    assert (await say("predicted", "fix")).json()["fix"]["device"] == "Munich_DC100-1"
    assert "Munich_DC100-1: 2 of 2" in (await say("predicted", "and Munich?")).reply.headline


@pytest.mark.parametrize("format", THEN)
async def test_the_released_prompts_still_work(stage, format):
    folder = STORED / f"format-{format}" / "prompts"
    await stage.lab(wansleuth_prompts_dir=folder)
    model = await stage.model(good_model)
    reply = (await stage.ask())["reply"]
    assert tells_the_reference(reply) and "SSH is not the only service affected" in reply
    prompts = {path.read_text().strip() for path in folder.iterdir()}
    assert {request.messages[0]["content"] for request in model.requests[:3]} == prompts


def test_a_secret_that_an_earlier_release_kept_is_blanked():
    thread = {"history": [["user", "db_password=Hunter2x fails"]]}
    state = upgraded({"thread": thread, "turn": {"reading": {}, "text": "access_token=Hunter2x"}}, Redactor())
    assert "Hunter2x" not in str(state) and "fails" in state["thread"]["history"][0][1]
