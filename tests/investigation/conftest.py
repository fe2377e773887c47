import pytest

from wansleuth.cli.parts import open_parts


@pytest.fixture
def replica(stage):
    """Opens one more investigator on the stage's lab and database."""

    async def replica():
        return (await stage.stack.enter_async_context(open_parts(stage.settings, minute=0.1))).investigator

    return replica
