"""A Webex that will not hand over one message, or that stores a post and does not say so."""

import asyncio

import pytest
from starlette.responses import JSONResponse, Response

from tests.rig import until


@pytest.fixture
async def webex(stage, monkeypatch):
    monkeypatch.setattr("wansleuth.cli.serve.RECOVERY_SECONDS", 0.1)
    monkeypatch.setattr("wansleuth.webex.transport._ATTEMPTS", 1)
    monkeypatch.setattr("wansleuth.service.fetches._SHORTEST_PAUSE", 0.1)
    await stage.lab()
    return await stage.serve()


@pytest.fixture
def own_events(stage, webex):
    """Webex announces the bot's own posts."""
    sent = []
    webex.on_event = lambda delivery: sent.append(asyncio.create_task(stage.send(delivery)))
    return sent


@pytest.mark.parametrize("status", [500, 404])
async def test_a_message_that_cannot_be_fetched_holds_up_nobody_and_is_answered_later(stage, webex, caplog, status):
    stuck = webex.say("hi")
    webex.overrides[stuck.id] = lambda: JSONResponse({"trackingId": "ROUTER_7"}, status)
    await stage.send(stuck)
    assert "Nothing is running" in (await stage.say("stop")).markdown
    assert "ROUTER_7" in caplog.text and (await stage.http.get(f"{stage.address}/readyz")).json()["unfetched_events"]
    await stage.restart()
    webex.overrides.clear()
    await webex.wait_for(lambda post: post.parent_id == stuck.id)


async def test_a_message_that_stays_unknown_is_given_up(stage, webex, caplog, monkeypatch):
    monkeypatch.setattr("wansleuth.service.fetches.NOT_FOUND_SECONDS", 0.3)
    deleted = webex.say("hi")
    del webex.messages[deleted.id]
    await stage.send(deleted)
    await until(lambda: "is skipped" in caplog.text)
    assert sum(deleted.id in call for call in webex.calls) > 1
    assert "unfetched_events" not in (await stage.http.get(f"{stage.address}/readyz")).json()


async def test_messages_that_waited_for_webex_keep_their_order(stage, webex):
    webex.overrides["GET /v1/messages"] = lambda: Response(status_code=503)
    for text in ("hi", "help"):
        await stage.send(webex.say(text, direct=True))
        await asyncio.sleep(0.3)
    webex.overrides.clear()
    await stage.send(webex.say("thanks", direct=True))
    await until(lambda: len(stage.answers()) == 3)
    for post, part in zip(stage.answers(), ["Hello", "Describe the problem", "welcome"], strict=True):
        assert part in post.markdown


@pytest.mark.parametrize("may_fetch_own_posts", [True, False])
async def test_the_event_of_a_post_whose_answer_was_lost_prevents_a_repeat(
    stage, webex, own_events, may_fetch_own_posts
):
    if not may_fetch_own_posts:
        webex.on_change = lambda post: webex.overrides.update({post.id: lambda: Response(status_code=403)})
    webex.lost_answers = 1
    first = await stage.say("hi")
    await stage.say("thanks", parent_id=first.parent_id)
    await stage.say("thanks", parent_id=first.parent_id)
    assert ["Hello" in post.markdown for post in webex.posts] == [True, False, False]
    await asyncio.gather(*own_events)


async def test_a_post_is_not_repeated_while_its_event_waits_to_be_read(stage, webex, own_events):
    webex.on_change = lambda post: webex.overrides.update({post.id: lambda: Response(status_code=500)})
    webex.lost_answers = 1
    first = await stage.say("hi")
    await asyncio.sleep(2)
    webex.lost_answers, webex.on_change = 0, None
    webex.overrides.clear()
    assert "welcome" in (await stage.say("thanks", parent_id=first.parent_id)).markdown and len(webex.posts) == 2
    await asyncio.gather(*own_events)


async def test_a_card_whose_answer_was_lost_still_has_working_buttons(stage, webex, own_events):
    webex.lost_answers = 1
    card = await stage.say()
    await webex.wait_for(lambda post: post.file)
    assert (
        "Flow 1"
        in (
            await stage.answer_to(webex.click(card.id, card.card["actions"][0]["data"] | {"action": "details"}))
        ).markdown
    )
    await asyncio.gather(*own_events)


async def test_with_no_event_a_post_is_sent_once_more_and_then_the_doubt_is_told(stage, webex):
    webex.lost_answers = 1
    await stage.send(webex.say("hi"))
    await webex.wait_for(lambda post: "did not confirm my reply" in post.markdown)
    assert len(stage.answers()) == 2


async def test_the_one_repeat_is_kept_until_webex_works_again(stage, webex):
    failures = iter([Response(status_code=500)] * 3)
    webex.overrides["POST /v1/messages"] = lambda: next(failures, None)
    assert "Hello" in (await stage.say("hi")).markdown and len(webex.posts) == 1


async def test_of_a_long_reply_only_the_missing_part_is_sent_again(stage, webex, monkeypatch):
    monkeypatch.setattr("wansleuth.webex.client.PART_BYTES", 400)
    outcomes = iter([None, Response(status_code=503)])
    webex.overrides["POST /v1/messages"] = lambda: next(outcomes, None)
    first = await stage.say("help")
    await stage.send(webex.say("thanks", parent_id=first.parent_id))
    await webex.wait_for(lambda post: "welcome" in post.markdown)
    texts = [post.markdown for post in webex.posts]
    assert len(texts) == len(set(texts)) > 2
