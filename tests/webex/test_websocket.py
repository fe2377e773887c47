import asyncio
import json
import logging
import random

import pytest
from starlette.responses import JSONResponse
from websockets.exceptions import ConnectionClosedOK
from websockets.frames import Close

from tests.rig import until
from wansleuth.webex.activities import parse_activity
from wansleuth.webex.devices import Devices
from wansleuth.webex.errors import WebexError
from wansleuth.webex.events import parse_event
from wansleuth.webex.websocket import Timing, WebexSocket

FAST = Timing(ping=0.3, pong=0.3, first_pause=0.01, longest_pause=0.05, yielded=60)
ACTIVITY = {
    "id": "a1",
    "verb": "post",
    "actor": {"id": "p1"},
    "target": {"id": "r1", "url": "https://conv-a.wbx2.com/conversation/api/v1/conversations/r1"},
}


def frame(**changes):
    return {"id": "f1", "data": {"eventType": "conversation.activity", "activity": ACTIVITY | changes}}


class Listener:
    def __init__(self, socket):
        self.socket, self.events, self.failures = socket, [], 0

    async def store(self, event):
        if self.failures:
            self.failures -= 1
            raise RuntimeError("the disk is full")
        self.events.append(event)


@pytest.fixture
async def listener(client, base_url):
    listener = Listener(WebexSocket(client, base_url.removesuffix("/v1"), FAST))
    task = asyncio.create_task(listener.socket.listen(listener.store))
    await until(lambda: listener.socket.connected)
    yield listener
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)


async def heard(webex, listener, delivery):
    await webex.socket.push(delivery)
    await until(lambda: not webex.socket.unacknowledged)
    return listener.events[-1]


async def test_the_socket_gives_the_events_that_the_webhooks_give(webex, client, listener):
    card = await client.post(webex.room_id(), "a card")
    for delivery in (webex.say("hello"), webex.click(card, {}), webex.say("hi", email="wansleuth@webex.bot")):
        event, announced = await heard(webex, listener, delivery), parse_event(delivery.body)
        assert vars(event) | {"url": ""} == vars(announced)
    joined = await heard(webex, listener, webex.join())
    assert (joined.kind, joined.room_id, joined.person_id) == ("membership", webex.room_id(), webex.bot_id)


async def test_a_message_and_a_click_in_another_region_are_found(webex, client, listener):
    webex.cluster = "urn:TEAM:eu-central-1_k"
    said, clicked = webex.say("hello"), webex.click(await client.post(webex.room_id(), "a card"), {"action": "x"})
    message, click = await heard(webex, listener, said), await heard(webex, listener, clicked)
    assert message.id != said.id
    assert (await client.message(message.id, message.url)).id == said.id
    assert (await client.click(click.id, click.url)).inputs == {"action": "x"}


async def test_an_event_that_could_not_be_stored_is_not_acknowledged_and_comes_again(webex, listener):
    listener.failures = 2
    delivery = webex.say("hello")
    assert (await heard(webex, listener, delivery)).id == delivery.id
    assert (len(listener.events), webex.socket.connections, len(webex.socket.devices)) == (1, 3, 1)


async def test_what_was_said_while_the_connection_was_down_arrives_on_the_same_device(webex, listener):
    devices, delivery = list(webex.socket.devices), webex.say("hello")
    await webex.socket.drop()
    assert (await heard(webex, listener, delivery)).id == delivery.id
    assert list(webex.socket.devices) == devices


async def test_a_connection_that_answers_no_ping_is_replaced(webex, listener):
    webex.socket.mute = True
    await until(lambda: webex.socket.connections > 1)


@pytest.mark.parametrize("codes", [[4404], [1011] * 3])
async def test_a_stale_device_is_exchanged_and_not_leaked(webex, listener, codes):
    (old,) = webex.socket.devices
    for code in codes:
        assert list(webex.socket.devices) == [old]
        await webex.socket.drop(code)
        await until(lambda: webex.socket.connected)
    (new,) = webex.socket.devices
    assert new != old


@pytest.mark.parametrize("code", [4400, 4403])
async def test_a_final_close_code_gets_no_new_device_and_no_new_attempt(webex, listener, code):
    devices = list(webex.socket.devices)
    await webex.socket.drop(code)
    await until(lambda: "WEBEX_TRANSPORT=webhook" in listener.socket.trouble)
    await asyncio.sleep(4 * FAST.longest_pause)
    assert (list(webex.socket.devices), webex.socket.connections) == (devices, 1)


async def test_a_close_without_a_reason_before_authorization_renews_the_device(webex, listener, monkeypatch):
    (old,) = webex.socket.devices
    converse = listener.socket._converse

    async def closed_at_once(device, store):
        monkeypatch.setattr(listener.socket, "_converse", converse)
        raise ConnectionClosedOK(Close(1005, ""), None)

    monkeypatch.setattr(listener.socket, "_converse", closed_at_once)
    await webex.socket.drop()
    await until(lambda: webex.socket.connected)
    assert len(webex.socket.devices) == 1 and old not in webex.socket.devices


async def test_a_socket_that_another_process_took_is_left_to_it(webex, listener):
    await webex.socket.drop(4000)
    await until(lambda: "Another process" in listener.socket.trouble)
    await asyncio.sleep(0.15)
    assert (webex.socket.connections, listener.socket.connected) == (1, False)


def test_pauses_double_up_to_the_longest():
    for failures, seconds in zip([1, 2, 3, 4, 5, 6, 9999], [1, 2, 4, 8, 16, 32, 32], strict=True):
        assert seconds <= Timing().pause(failures) <= min(1.2 * seconds, 32)


async def test_a_catalogue_that_names_no_device_service_is_reported_and_asked_again(webex, listener):
    webex.overrides["catalog"] = lambda: JSONResponse({})
    await webex.socket.drop()
    await until(lambda: "WEBEX_CATALOG_URL" in listener.socket.trouble)
    webex.overrides.clear()
    await until(lambda: listener.socket.connected and not listener.socket.trouble)


async def test_odd_frames_are_acknowledged_and_the_token_is_never_logged_or_sent_elsewhere(webex, listener, caplog):
    caplog.set_level(logging.DEBUG)
    await webex.socket.drop()
    elsewhere = frame(target={"id": "r1", "url": "https://elsewhere.invalid/conversations/r1"})
    for odd in ({"id": "1"}, {"id": "2", "data": []}, frame(verb=["post"]) | {"id": "3"}, elsewhere):
        await webex.socket.push_frame(odd)
    await until(lambda: not webex.socket.unacknowledged)
    assert [event.url for event in listener.events] == [""]
    ours = [record.getMessage() for record in caplog.records if not record.name.startswith("uvicorn")]
    assert ours and webex.token not in "".join(ours)


@pytest.mark.parametrize("path", ["", "/", "/u2c/api/v1", "/u2c/api/v1/", "/u2c/api/v1/catalog?format=hostmap"])
async def test_the_catalogue_may_be_given_by_any_of_its_roots(webex, client, base_url, path):
    devices = Devices(client.transport, base_url.removesuffix("/v1") + path)
    assert await devices.find() is None
    assert await devices.ensure() == await devices.ensure()
    assert len(webex.socket.devices) == 1


async def test_a_catalogue_behind_tls_cannot_send_the_token_in_the_clear():
    class Catalogue:
        async def request(self, method, url):
            return {"serviceLinks": {"wdm": "http://wdm.invalid"}}

    devices = Devices(Catalogue(), "https://u2c.invalid/u2c/api/v1")
    with pytest.raises(WebexError, match="TLS"):
        await devices.find()
    assert [devices.may_get_token(f"{scheme}://conv-a.wbx2.com/") for scheme in ("https", "http")] == [True, False]


@pytest.mark.parametrize(
    "changes", [{"verb": "update"}, {"verb": "delete"}, {"parent": {"type": "edit"}}, {"id": "../"}]
)
def test_edits_deletions_and_unsafe_ids_start_nothing(changes):
    assert parse_activity(frame(), "bot") and parse_activity(frame(**changes), "bot") is None


def test_any_damage_to_a_frame_gives_an_event_or_nothing():
    dice = random.Random(1)
    for _ in range(2000):
        node = damaged = json.loads(json.dumps(frame()))
        while isinstance(node[key := dice.choice(list(node))], dict) and dice.random() < 0.8:
            node = node[key]
        node[key] = dice.choice([None, 7, [], {}, "", "é\ud800", [{}]])
        event = parse_activity(damaged, "bot")
        assert event is None or event.kind == "message"
