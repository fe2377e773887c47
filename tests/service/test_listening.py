import io

from pydantic import SecretStr
from rich.console import Console

from tests.rig import SECRET, is_answer, rigged, until
from tests.stage import QUESTION, tells_the_reference
from wansleuth.cli.doctor import examine
from wansleuth.cli.doctor_webex import check_webex
from wansleuth.lab.scenario import load_scenario
from wansleuth.lab.webex_chat import Chat


async def state(rig, service):
    return (await rig.http.get(f"http://127.0.0.1:{service.port}/readyz")).json()["websocket"]


async def test_a_question_is_answered_once_across_a_dropped_connection_a_replay_and_a_kill(monkeypatch):
    async with rigged(load_scenario("reference").changed({"flow_delay": 3600}), WANSLEUTH_POLL_SECONDS=0.1) as rig:
        socket, service, question = rig.use_websocket(), await rig.service(), rig.webex.say(QUESTION)
        await until(lambda: socket.connected)
        await socket.drop()
        await socket.push(question)
        await until(lambda: rig.lab.traces and not socket.unacknowledged)
        await socket.push(question)
        await service.kill()
        await socket.push(question)
        rig.lab.apply({"flow_delay": 0})
        await service.start()
        assert tells_the_reference((await rig.webex.wait_for(is_answer)).markdown)
        # Turns of one thread run in order, so a second answer to the question would come before this one's.
        await socket.push(question)
        await socket.push(rig.webex.say("help", parent_id=question.id))
        await rig.webex.wait_for(lambda post: is_answer(post) and not tells_the_reference(post.markdown))
        assert sum(tells_the_reference(post.markdown) for post in rig.answers()[question.id]) == 1
        assert (len(rig.lab.traces), len(socket.devices), rig.webex.webhooks) == (1, 1, [])
        assert await state(rig, service) == "connected"
        assert not await service.send(rig.webex.say("a webhook, signed with a secret that the service lacks"))

        monkeypatch.chdir(rig.folder)
        for name, value in rig.settings.items():
            monkeypatch.setenv(name, value)
        await examine(Console(file=(output := io.StringIO())))
        assert "reported it connected" in output.getvalue() and socket.connections == 3


async def test_one_replica_holds_the_socket_and_the_other_takes_it_over(database_url):
    async with rigged(load_scenario("healthy"), DATABASE_URL=database_url) as rig:
        socket, first = rig.use_websocket(), await rig.service()
        await until(lambda: socket.connected)
        second = await rig.service()
        await socket.push(rig.webex.say("help"))
        await until(lambda: len(rig.answers()) == 1)
        assert (await state(rig, first), await state(rig, second), socket.connections) == ("connected", "standby", 1)
        await first.kill()
        await socket.push(rig.webex.say("help"))
        await until(lambda: len(rig.answers()) == 2)
        assert (await state(rig, second), len(socket.devices)) == ("connected", 1)


async def test_a_service_that_nothing_can_reach_says_so(stage, caplog):
    await stage.lab()
    webex = await stage.serve()
    await until(lambda: "No message can reach the bot" in caplog.text)
    assert "No bot is listening" in await Chat(webex).say("help")


async def test_the_labs_chat_and_doctor_reach_the_service_at_its_registered_address(stage):
    await stage.lab()
    webex = await stage.serve()
    settings = stage.settings.model_copy(update={"webex_webhook_url": stage.address})
    for resource in ("messages", "attachmentActions", "memberships"):
        hook = {"id": resource, "resource": resource, "event": "created", "status": "active"}
        webex.webhooks.append(hook | {"targetUrl": f"{stage.address}/webhooks/webex", "secret": SECRET})
    assert await Chat(webex).say("help") is None
    await webex.wait_for(is_answer)

    async def verdict(**changes):
        return [check.state async for check in check_webex(settings.model_copy(update=changes), None)][-1]

    wrong = SecretStr("another")
    assert [await verdict(), await verdict(webex_webhook_url=""), await verdict(webex_webhook_secret=wrong)] == [
        "ok",
        "ok",
        "FAILED",
    ]
