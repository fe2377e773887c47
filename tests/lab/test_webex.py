import asyncio

import httpx
import pytest
from starlette.responses import JSONResponse

from wansleuth.lab.server import serving
from wansleuth.lab.webex import SimulatedWebex
from wansleuth.webex.events import parse_event
from wansleuth.webex.signature import is_signed

CARD = {"type": "AdaptiveCard", "version": "1.3", "body": []}


@pytest.fixture
def webex():
    return SimulatedWebex()


@pytest.fixture
async def api(webex):
    transport, headers = httpx.ASGITransport(webex.app), {"Authorization": f"Bearer {webex.token}"}
    async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1/v1", headers=headers) as client:
        yield client


@pytest.fixture
def post(webex, api):
    return lambda **fields: api.post("/messages", json={"roomId": webex.room_id(), "markdown": "hello"} | fields)


def attached(**changes):
    return [{"contentType": "application/vnd.microsoft.card.adaptive", "content": CARD | changes}]


async def test_a_wrong_token_is_refused_with_a_tracking_id(api):
    response = await api.get("/people/me", headers={"Authorization": "Bearer wrong"})
    assert response.status_code == 401 and response.json()["trackingId"]


async def test_listing_a_team_room_needs_mentioned_people(webex, api):
    webex.say("private", mention=False)
    said = webex.say("hello")
    assert (await api.get("/messages", params={"roomId": webex.room_id()})).status_code == 403
    listed = await api.get("/messages", params={"roomId": webex.room_id(), "mentionedPeople": "me"})
    assert [message["id"] for message in listed.json()["items"]] == [said.id]


async def test_a_message_without_a_mention_can_be_fetched_in_a_direct_chat_only(webex, api):
    assert (await api.get(f"/messages/{webex.say('hi', mention=False).id}")).status_code == 404
    assert (await api.get(f"/messages/{webex.say('hi', direct=True).id}")).json()["text"] == "hi"


async def test_the_length_limit_counts_bytes(post):
    assert (await post(markdown="é" * 3719 + "a")).status_code == 200
    assert (await post(markdown="é" * 3720)).status_code == 400


@pytest.mark.parametrize(
    "fields",
    [
        {"attachments": attached(version="1.4")},
        {"attachments": attached(body=[{"type": "Table"}])},
        {"attachments": attached(body=[{"type": "TextBlock", "text": "x" * 22_740}])},
        {"attachments": attached(actions=[{"type": "Action.Submit"}] * 6)},
        {"attachments": attached() * 2},
        {"attachments": attached(), "markdown": ""},
        {"attachments": attached(), "markdown": "<@all>"},
    ],
)
async def test_a_card_beyond_the_documented_limits_is_refused(webex, post, fields):
    assert (await post(**fields)).status_code == 400 and webex.posts == []


async def test_a_card_cannot_be_edited(webex, api, post):
    id = (await post(attachments=attached())).json()["id"]
    assert (await api.put(f"/messages/{id}", json={"roomId": webex.room_id(), "markdown": "new"})).status_code == 400


async def test_deliveries_are_signed_events_without_text_or_inputs(webex, post):
    card_id = (await post(attachments=attached())).json()["id"]
    deliveries = [webex.say("private"), webex.click(card_id, {"action": "private"}), webex.join()]
    assert [parse_event(delivery.body).kind for delivery in deliveries] == ["message", "click", "membership"]
    assert all(is_signed("s", each.body, each.headers("s")) and b"private" not in each.body for each in deliveries)
    assert parse_event(deliveries[2].body).person_id == webex.bot_id


async def test_a_delivery_is_sent_over_http(webex):
    async with serving(JSONResponse({}, 202)) as url:
        assert (await webex.say("hello").send(url, "secret")).status_code == 202


async def test_waiting_and_watching_see_posts_and_edits(webex, api, post):
    seen = []
    webex.on_change = lambda changed: seen.append(changed.markdown)
    waiting = asyncio.create_task(webex.wait_for(lambda changed: changed.markdown == "done"))
    await asyncio.sleep(0)
    id = (await post()).json()["id"]
    await api.put(f"/messages/{id}", json={"roomId": webex.room_id(), "markdown": "done"})
    assert (await waiting).id == id and seen == ["hello", "done"]
    with pytest.raises(TimeoutError, match="done"):
        await webex.wait_for(lambda changed: changed.card, timeout=0)


async def test_chaos_is_seeded_and_a_failed_post_leaves_nothing(webex, post):
    runs = []
    for _ in range(2):
        webex.chaos(0.5, seed=1, hang_seconds=0)
        runs.append([(await post()).status_code for _ in range(40)])
    assert runs[0] == runs[1] and {200, 429} < set(runs[0])
    assert len(webex.posts) == 2 * runs[0].count(200)
