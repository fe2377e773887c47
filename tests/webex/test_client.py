import asyncio
import socket

import pytest
from starlette.responses import JSONResponse, Response

from wansleuth.webex.client import File, WebexClient
from wansleuth.webex.errors import WebexError

CARD = {"type": "AdaptiveCard", "version": "1.3", "body": []}
POST = "POST /v1/messages"
URL = "https://bot.example.com/webhooks/webex"


def first(*responses):
    remaining = iter(responses)
    return lambda: next(remaining, None)


def busy(status, retry_after="0"):
    return Response("busy", status, {"Retry-After": retry_after})


async def test_a_mention_is_read_without_the_bots_name_and_with_its_lines(webex, client):
    root = webex.say("hello")
    said = webex.say("site 10 <-> DC\nVPN 10 & 20", parent_id=root.id)
    message = await client.message(said.id)
    assert message.text == "site 10 <-> DC\nVPN 10 & 20"
    assert (message.room_id, message.parent_id, message.email) == (webex.room_id("team"), root.id, "oncall@example.com")
    assert message.addressed and not message.direct and not message.has_files
    assert (await client.person(message.person_id)).emails == ("oncall@example.com",)


async def test_a_file_without_text_is_an_empty_message(webex, client):
    said = webex.say("", direct=True)
    del webex.messages[said.id]["text"]
    webex.messages[said.id]["files"] = ["https://files.example.com/1"]
    message = await client.message(said.id)
    assert (message.text, message.has_files, message.direct) == ("", True, True)


async def test_the_bot_asks_who_it_is_once(webex, client):
    assert (await client.me()).id == (await client.me()).id == webex.bot_id
    assert webex.calls == ["GET /v1/people/me"]


async def test_an_id_that_would_change_the_path_is_never_sent(webex, client):
    for read in (client.message, client.click, client.person):
        with pytest.raises(WebexError, match="not a Webex id"):
            await read("../people/me")
    assert webex.calls == []


async def test_a_long_answer_arrives_whole_and_in_order(webex, client):
    rows = [f"router-{number} Múnich → 東京 🔴" for number in range(700)]
    first_id = await client.post(webex.room_id("team"), "Devices\n```text\n" + "\n".join(rows) + "\n```\nEnd")
    assert len(webex.posts) > 3 and first_id == webex.posts[0].id
    assert all(post.markdown.count("```") == 2 for post in webex.posts)
    assert [line for post in webex.posts for line in post.markdown.split("\n") if "router" in line] == rows


async def test_a_part_that_webex_still_finds_too_long_is_split_again(webex, client):
    root = webex.say("hello")
    webex.overrides[POST] = first(JSONResponse({"message": "Message length limit is 7439 characters"}, 400))
    text = "\n".join(f"line {number}" for number in range(500))
    await client.post(webex.room_id("team"), text, root.id)
    assert len(webex.posts) > 1 and {post.parent_id for post in webex.posts} == {root.id}
    assert "\n".join(post.markdown for post in webex.posts) == text


@pytest.mark.parametrize("junk", ["rand(30),add(30)", "", "nan", "-5"])
async def test_a_junk_retry_after_gets_a_default_wait(webex, client, errors, junk):
    webex.overrides[POST] = first(busy(429, junk))
    await client.post(webex.room_id("team"), "hello")
    assert len(webex.posts) == 1 and errors == ["429"]


async def test_a_long_retry_after_is_handed_to_the_caller(webex, client):
    webex.overrides[POST] = lambda: busy(429, "3600")
    with pytest.raises(WebexError) as caught:
        await client.post(webex.room_id("team"), "hello")
    assert (caught.value.temporary, caught.value.retry_after, webex.calls) == (True, 3600, [POST])


async def test_endless_rate_limiting_ends_in_a_temporary_error(webex, client):
    webex.overrides["/people"] = lambda: busy(429)
    with pytest.raises(WebexError) as caught:
        await client.me()
    assert caught.value.temporary and len(webex.calls) == 4


async def test_reading_a_threaded_message_needs_no_room_history(webex, client):
    root = webex.say("not for the bot", mention=False)
    said = webex.say("look at this", parent_id=root.id)
    assert (await client.message(said.id)).parent_id == root.id
    assert webex.calls == ["GET /v1/people/me", f"GET /v1/messages/{said.id}"]


async def test_an_announced_message_that_is_missing_at_first_is_fetched_again(webex, client):
    said = webex.say("hello")
    webex.overrides["GET /v1/messages/"] = first(busy(404))
    assert (await client.message(said.id)).text == "hello"


async def test_a_click_is_answered_under_the_threads_root(webex, client):
    root, room = webex.say("hello"), webex.room_id("team")
    card_id = await client.post_card(room, CARD, "answer", root.id)
    click = await client.click(webex.click(card_id, {"action": "details", "count": 2}).id)
    assert (click.message_id, click.inputs) == (card_id, {"action": "details", "count": "2"})
    await client.post(click.room_id, "details", root.id)
    assert [post.parent_id for post in webex.posts] == [root.id, root.id]


async def test_a_refused_parent_does_not_lose_the_answer(webex, client):
    room = webex.room_id("team")
    reply_id = await client.post(room, "a reply", webex.say("hello").id)
    await client.post(room, "text", reply_id)
    await client.post_card(room, CARD, "card", reply_id)
    await client.post_file(room, File("path.png", b"png"), "picture", reply_id)
    assert [(post.markdown, post.parent_id) for post in webex.posts[1:]] == [
        ("text", None),
        ("card", None),
        ("picture", None),
    ]
    assert webex.posts[2].card == CARD


@pytest.mark.parametrize("change", [{"version": "1.6"}, {"body": [{"type": "TextBlock", "text": "x" * 30_000}]}])
async def test_a_card_that_cannot_be_sent_becomes_markdown_in_the_thread(webex, client, change):
    root = webex.say("hello")
    await client.post_card(webex.room_id("team"), CARD | change, "the answer", root.id)
    assert [(post.markdown, post.card, post.parent_id) for post in webex.posts] == [("the answer", None, root.id)]


async def test_a_post_that_may_have_arrived_is_not_resent(webex, client):
    webex.overrides[POST] = first(busy(502))
    with pytest.raises(WebexError) as caught:
        await client.post_card(webex.room_id("team"), CARD, "hello")
    assert caught.value.temporary and webex.calls == [POST]


async def test_a_rate_limited_upload_is_resent_with_its_file(webex, client):
    webex.overrides[POST] = first(busy(429))
    await client.post_file(webex.room_id("team"), File("path.png", b"\x89PNG" * 1000), "Múnich")
    assert [(post.file, post.markdown) for post in webex.posts] == [(b"\x89PNG" * 1000, "Múnich")]


async def test_nothing_the_bot_sends_can_ping(webex, client):
    room, ping = webex.room_id("team"), "<@all> `<@personEmail:a@b.c|A>` <SPARK-MENTION>"
    await client.edit(await client.post(room, ping), room, ping)
    await client.post_card(room, CARD, ping)
    await client.post_file(room, File("path.png", b"png"), ping)
    assert len(webex.posts) == 3 and not any("<" in post.markdown for post in webex.posts)


async def test_the_eleventh_edit_fails_for_good(webex, client):
    room = webex.room_id("team")
    id = await client.post(room, "0")
    for number in range(10):
        await client.edit(id, room, str(number))
    with pytest.raises(WebexError) as caught:
        await client.edit(id, room, "one more")
    assert not caught.value.temporary and caught.value.tracking_id


async def test_a_refused_token_names_the_setting_and_not_the_token(webex, client):
    webex.overrides["/"] = lambda: JSONResponse({"message": f"Bad token {webex.token}"}, 401)
    with pytest.raises(WebexError, match="WEBEX_TEAMS_ACCESS_TOKEN") as caught:
        await client.me()
    assert webex.token not in repr(vars(caught.value)) + str(caught.value) and not caught.value.temporary


async def test_a_login_page_in_place_of_json_names_the_setting(webex, client, errors):
    webex.overrides["/"] = lambda: Response("<html>Sign in</html>")
    with pytest.raises(WebexError, match="WEBEX_BASE_URL"):
        await client.post(webex.room_id("team"), "hello")
    assert errors == ["malformed"]


async def test_a_post_that_could_not_connect_is_tried_again(errors):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        client = WebexClient("token", f"http://127.0.0.1:{deaf.getsockname()[1]}/v1/", on_error=errors.append)
        with pytest.raises(WebexError, match="Could not reach") as caught:
            await client.post("room", "hello")
        await client.close()
    assert caught.value.temporary and caught.value.status is None and len(errors) > 1


@pytest.mark.parametrize(("token", "url"), [("", URL), ("se\ncret", URL), ("token", "webexapis.com")])
def test_unusable_settings_are_named(token, url):
    with pytest.raises(WebexError, match="Check WEBEX_"):
        WebexClient(token, url)


async def test_many_posts_at_once_all_arrive(webex, client):
    ids = await asyncio.gather(*(client.post(webex.room_id("team"), str(number)) for number in range(60)))
    assert [webex.messages[id]["text"] for id in ids] == [str(number) for number in range(60)]


async def test_webhooks_are_created_once_and_follow_a_new_secret(webex, client):
    assert len(await client.ensure_webhooks(URL, "old")) == 3
    assert await client.ensure_webhooks(URL, "new") == []
    assert [(hook["resource"], hook["secret"]) for hook in webex.webhooks] == [
        ("messages", "new"),
        ("attachmentActions", "new"),
        ("memberships", "new"),
    ]


async def test_our_webhooks_are_revived_moved_and_deduplicated_and_others_are_left_alone(webex, client):
    await client.ensure_webhooks("https://old.example.com/", "secret")
    webex.webhooks.append(webex.webhooks[0] | {"id": "duplicate"})
    webex.webhooks.append(webex.webhooks[0] | {"id": "theirs", "name": "archiver"})
    webex.disable_webhooks()
    changes = await client.ensure_webhooks(URL, "secret")
    assert {change.split()[0] for change in changes} == {"revived", "updated", "removed"}
    assert sorted((hook.active, hook.url) for hook in await client.webhooks()) == [
        (False, "https://old.example.com/"),
        *[(True, URL)] * 3,
    ]
