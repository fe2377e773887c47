import os
from contextlib import AsyncExitStack

import pytest
from hypothesis import settings

from tests.rig import is_setting, postgres, postgres_programs
from tests.stage import Stage

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch):
    """A developer's own Manager, Webex or model must never be reached."""
    for name in list(filter(is_setting, os.environ)):
        monkeypatch.delenv(name)


@pytest.fixture
async def stage(tmp_path):
    async with AsyncExitStack() as stack:
        yield Stage(stack, tmp_path / "data")


@pytest.fixture
def database_url():
    if not (postgres_programs() or os.environ.get("REQUIRE_POSTGRES")):
        pytest.skip("PostgreSQL is not installed")
    with postgres() as url:
        yield url
