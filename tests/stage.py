"""The product on a stage: the real graph and real HTTP, against the lab on free ports, with a fast clock."""

import json
import time
import uuid
from contextlib import AsyncExitStack
from functools import cache
from pathlib import Path

import httpx
import pytest
from pydantic import SecretStr

from tests.rig import SECRET, is_answer
from wansleuth.agents.assistant import Message
from wansleuth.agents.context import Asker
from wansleuth.cli.assistant import open_assistant
from wansleuth.cli.parts import open_parts
from wansleuth.cli.serve import open_service
from wansleuth.cli.simulated import lab_settings
from wansleuth.lab.manager import SimulatedManager
from wansleuth.lab.model import ScriptedModel
from wansleuth.lab.scenario import load_scenario
from wansleuth.lab.server import serving
from wansleuth.lab.webex import SimulatedWebex
from wansleuth.runbooks.library import Library
from wansleuth.settings import Settings
from wansleuth.toolkit.context import Memory, ToolContext

SAMPLES = Path(__file__).parents[2] / "shared" / "samples"
QUESTION = load_scenario("reference").question
REFERENCE_FACTS = ("Munich_DC100-1", "ACL_Drop_172_16_10_0", "sequence 1", "outbound on GigabitEthernet2")
FAST = {
    "wansleuth_capture_seconds": 1.5,
    "wansleuth_settle_seconds": 0.05,
    "wansleuth_poll_seconds": 0.02,
    "wansleuth_manager_calls_per_second": 1000,
}

library = cache(Library)


def sample(name):
    """A reply recorded from a real Manager."""
    path = SAMPLES / f"{name}.recorded.json"
    if not path.exists():
        pytest.skip("the recorded replies are not beside the checkout")
    return json.loads(path.read_text())


def tells_the_reference(text):
    return all(fact in text for fact in REFERENCE_FACTS)


class Stage:
    """`lab` comes first. Then `ask` uses the graph alone, and `serve` and `say` the whole service."""

    def __init__(self, stack, folder):
        self.stack, self.folder, self.overrides = stack, folder, dict(FAST)
        self.assistant = self.service = self.webex = None
        self.progress = []

    async def lab(self, name="reference", change=None, **settings):
        scenario = load_scenario(name) if isinstance(name, str) else name
        self.scenario = scenario.changed({"flow_delay": 0, **(change or {})})
        self.manager = SimulatedManager(self.scenario)
        self.url = await self.stack.enter_async_context(serving(self.manager.app))
        self.overrides |= settings
        return self.manager

    async def model(self, script, **how):
        model = ScriptedModel(script, **how)
        url = await self.stack.enter_async_context(serving(model.app))
        self.overrides |= {"openai_base_url": f"{url}/v1", "openai_api_key": SecretStr("sk-a-model-key")}
        return model

    @property
    def settings(self):
        return lab_settings(Settings.model_construct(), self.url, self.scenario, self.folder, **self.overrides)

    async def open(self):
        if self.assistant is None:
            self.parts = await self.stack.enter_async_context(open_parts(self.settings, minute=0.1))
            runbooks = library(self.settings.wansleuth_runbooks_dir)
            self.assistant = await self.stack.enter_async_context(open_assistant(self.parts, runbooks))
        return self.assistant

    async def call(self, tool, /, memory=None, **arguments):
        """Runs one tool, without the graph, and returns what it found. Every name counts as typed."""
        context = ToolContext((await self.open()).services, time.time(), memory or Memory(), lambda name: True)
        return await tool(context, **dict(tool.arguments(**arguments)))

    async def ask(self, text=None, conversation="thread", id=None):
        """The object that `ask --json` prints. The whole outcome is left in `outcome`."""

        async def progress(now, closing, seconds):
            self.progress.append(now)

        message = Message(id or uuid.uuid4().hex, text or self.scenario.question)
        outcome = await (await self.open()).answer(message, Asker("oncall@example.com", conversation, progress))
        self.outcome = outcome
        return outcome.json()

    async def serve(self, minute=0.1, **settings):
        if self.webex is None:
            self.webex = SimulatedWebex()
            self.overrides |= {
                "webex_base_url": f"{await self.stack.enter_async_context(serving(self.webex.app))}/v1",
                "webex_teams_access_token": SecretStr(self.webex.token),
                "webex_webhook_secret": SecretStr(SECRET),
                "webex_allowed_users": ("@example.com",),
            }
            self.http = await self.stack.enter_async_context(httpx.AsyncClient(trust_env=False))
        self.overrides |= settings
        self.service = await self.stack.enter_async_context(AsyncExitStack())
        app = await self.service.enter_async_context(open_service(self.settings, minute=minute))
        self.address = await self.service.enter_async_context(serving(app))
        return self.webex

    async def restart(self, **settings):
        await self.service.aclose()
        await self.serve(**settings)

    async def send(self, delivery):
        return await delivery.send(f"{self.address}/webhooks/webex", SECRET, self.http)

    async def answer_to(self, delivery):
        earlier = {post.id for post in self.webex.posts}
        assert (await self.send(delivery)).status_code == 200
        return await self.webex.wait_for(lambda post: post.id not in earlier and is_answer(post), 20)

    async def say(self, text=None, **how):
        return await self.answer_to(self.webex.say(text or self.scenario.question, **how))

    def answers(self):
        return list(filter(is_answer, self.webex.posts))


def headline(told):
    """The first line of the answer itself, below any "Read as"."""
    return told["reply"].splitlines()[1 if told["read_as"] else 0]
