import asyncio
import io
import os
from pathlib import Path

import pytest
from rich.console import Console

from tests.company import Company
from tests.rig import until
from wansleuth.cli.doctor import examine
from wansleuth.lab.model import Call, ScriptedModel
from wansleuth.lab.server import serving
from wansleuth.lab.webex import SimulatedWebex
from wansleuth.settings import load_settings
from wansleuth.webex.client import WebexClient
from wansleuth.webex.websocket import WebexSocket


class Site:
    """An installation whose every setting is in .env."""

    async def open(self, stage, folder):
        self.company, self.webex = Company(stage.stack, folder), SimulatedWebex()
        self.model = ScriptedModel(lambda request: Call("route", next="Tracer"))
        webex_url = await self.company.behind_tls(self.webex.app, "webex.test")
        self.settings = {
            "VMANAGE_URL": await self.company.behind_tls((await stage.lab("healthy")).app),
            "VMANAGE_API_KEY": "lab-api-key",
            "WEBEX_BASE_URL": f"{webex_url}/v1",
            "WEBEX_CATALOG_URL": webex_url,
            "WEBEX_TRANSPORT": "websocket",
            "WEBEX_TEAMS_ACCESS_TOKEN": self.webex.token,
            "WEBEX_ALLOWED_USERS": "@example.com",
            "OPENAI_BASE_URL": f"{await self.company.behind_tls(self.model.app, 'model.test')}/v1",
            "OPENAI_MODEL": "scripted",
            "WANSLEUTH_DATA_DIR": stage.folder,
            "WANSLEUTH_MANAGER_CALLS_PER_SECOND": 1000,
            "HTTPS_PROXY": await self.company.proxy(),
            "SSL_CERT_FILE": self.company.authority,
        }
        return self

    def save(self, **changes):
        Path(".env").write_text("".join(f"{name}={value}\n" for name, value in (self.settings | changes).items()))

    async def doctor(self, **changes):
        self.save(**changes)
        output = io.StringIO()
        await examine(Console(file=output))
        assert "proxy-password" not in output.getvalue()
        return [line for line in output.getvalue().splitlines() if line.startswith("FAILED")]

    @property
    def proxied(self):
        return {target.rpartition(":")[0] for target in self.company.tunnels}


@pytest.fixture
async def site(stage, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = dict(os.environ)
    for name in [name for name in before if name.upper().endswith("_PROXY")]:
        del os.environ[name]
    yield await Site().open(stage, tmp_path)
    os.environ.clear()
    os.environ.update(before)


async def test_webex_and_the_model_go_through_the_proxy_and_the_manager_does_not(site):
    assert await site.doctor() == []
    assert site.proxied == {"webex.test", "model.test"}


async def test_the_manager_takes_a_proxy_of_its_own_and_a_local_model_none(site, stage):
    proxy, local = site.settings["HTTPS_PROXY"], await stage.stack.enter_async_context(serving(site.model.app))
    bundle = {"SSL_CERT_FILE": "", "REQUESTS_CA_BUNDLE": "authority.pem"}
    assert await site.doctor(VMANAGE_PROXY=proxy, HTTP_PROXY=proxy, OPENAI_BASE_URL=f"{local}/v1", **bundle) == []
    assert site.proxied == {"webex.test", "127.0.0.1"}


async def test_no_proxy_is_obeyed(site):
    webex = await site.company.behind_tls(site.webex.app)
    assert (
        await site.doctor(NO_PROXY="localhost, 127.0.0.1", WEBEX_BASE_URL=f"{webex}/v1", WEBEX_CATALOG_URL=webex) == []
    )
    assert site.proxied == {"model.test"}


@pytest.mark.parametrize("setting", ["SSL_CERT_FILE", "HTTPS_PROXY"])
async def test_a_missing_authority_or_proxy_login_is_named(site, setting):
    wrong = {"SSL_CERT_FILE": "", "HTTPS_PROXY": site.settings["HTTPS_PROXY"].replace("me:", "you:")}
    failed = await site.doctor(**{setting: wrong[setting]}, OPENAI_BASE_URL="")
    assert [line for line in failed if "Webex token" in line and setting in line]


async def test_the_websocket_goes_through_the_proxy(site):
    site.save()
    settings, events = load_settings(), asyncio.Queue()
    webex = WebexClient(site.webex.token, settings.webex_base_url)
    socket = WebexSocket(webex, settings.webex_catalog_url)
    listening = asyncio.create_task(socket.listen(events.put))
    await until(lambda: socket.connected)
    await site.webex.socket.push(delivery := site.webex.say("hello"))
    assert (await events.get()).id == delivery.id
    listening.cancel()
    await asyncio.gather(listening, webex.close(), return_exceptions=True)
