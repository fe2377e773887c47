import os
from contextlib import AsyncExitStack

import pytest
from hypothesis import settings

from tests.stage import Stage

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

OURS = ("VMANAGE_", "WEBEX_", "OPENAI_", "LANGSMITH_", "LANGCHAIN_", "WANSLEUTH_", "DATABASE_URL")


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch):
    """A developer's own Manager, Webex or model must never be reached."""
    for name in [name for name in os.environ if name.upper().startswith(OURS)]:
        monkeypatch.delenv(name)


@pytest.fixture
async def stage(tmp_path):
    async with AsyncExitStack() as stack:
        yield Stage(stack, tmp_path / "data")
