"""Checks the lab's websocket against a client that others wrote: webex_bot, from PyPI.

It cannot share an environment with our SDK, so it gets one of its own:

    python -m venv /tmp/other && /tmp/other/bin/pip install webex_bot==1.3.1
    python -m benchmarks.other_client /tmp/other/bin/python
"""

import asyncio
import json
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from tests.company import Company
from tests.rig import until
from wansleuth.lab.webex import SimulatedWebex

# Only its two addresses are changed. It echoes each message and each press of a button.
CLIENT = """
import functools, sys
from webex_bot.websockets import webex_websocket_client as module
url, token = sys.argv[1:]
module.DEFAULT_U2C_URL = f"{url}/u2c/api/v1/catalog"
module.WebexAPI = functools.partial(module.WebexAPI, base_url=f"{url}/v1/")
def heard(teams_message, activity):
    client.teams.messages.create(teams_message.roomId, markdown=f"heard {teams_message.text}")
def pressed(attachment_actions, activity):
    client.teams.messages.create(attachment_actions.roomId, markdown=f"pressed {attachment_actions.inputs['action']}")
client = module.WebexWebsocketClient(token, "echo", heard, pressed)
client.run()
"""


async def main(python):
    webex, passed = SimulatedWebex(), []

    async def check(name, delivery, expected):
        await webex.socket.push(delivery)
        post = await webex.wait_for(lambda post: post.markdown == expected)
        passed.append(name)
        return post

    async with AsyncExitStack() as stack:
        company = Company(stack, Path(stack.enter_context(tempfile.TemporaryDirectory())))
        trust = dict.fromkeys(["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"], str(company.authority))
        url = await company.behind_tls(webex.app)
        client = await asyncio.create_subprocess_exec(python, "-c", CLIENT, url, webex.token, env=trust)
        stack.push_async_callback(client.wait)
        stack.callback(client.kill)
        await until(lambda: webex.socket.connected, 60)
        post = await check("a direct message", webex.say("one", direct=True), "heard one")
        await check("a mention", webex.say("two"), "heard wansleuth two")
        await check("a button", webex.click(post.id, {"action": "details"}), "pressed details")
        webex.cluster = "urn:TEAM:eu-central-1_k"
        await check("another region", webex.say("three", direct=True), "heard three")
        await webex.socket.drop()
        await check("a dropped connection", webex.say("four", direct=True), "heard four")
        await until(lambda: not webex.socket.unacknowledged)
    print(json.dumps({"passed": passed, "devices": len(webex.socket.devices), "posts": len(webex.posts)}))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
