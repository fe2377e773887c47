import pytest

from wansleuth.lab.server import serving
from wansleuth.lab.webex import SimulatedWebex
from wansleuth.webex.client import WebexClient


@pytest.fixture
def webex():
    return SimulatedWebex()


@pytest.fixture
def errors():
    return []


@pytest.fixture
async def base_url(webex):
    async with serving(webex.app) as url:
        yield f"{url}/v1"


@pytest.fixture
async def client(webex, base_url, errors):
    client = WebexClient(webex.token, base_url, on_error=errors.append)
    yield client
    await client.close()
