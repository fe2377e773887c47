import shutil
from functools import partial

import pytest
from dbos import run_dbos_database_migrations

from tests.service.alert_room import alert_room
from tests.stage import library
from wansleuth.cli import serve


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr("wansleuth.cli.serve.ALARM_BATCH_SECONDS", 0.05)
    monkeypatch.setattr("wansleuth.service.durable.RETRY_SECONDS", 0.01)
    monkeypatch.setattr("wansleuth.service.durable._DRAIN_SECONDS", 1)
    monkeypatch.setattr("wansleuth.store.errors.RETRY_SECONDS", 0.05)
    for name in ("EVENT_SECONDS", "EVENT_SECONDS_AFTER_ERROR"):
        monkeypatch.setattr(f"wansleuth.service.outbox.{name}", 1)
    monkeypatch.setattr("wansleuth.service.outbox.EVENT_SECONDS_AFTER_START", 0)
    # A crowded machine must not add a message that a test does not expect.
    monkeypatch.setattr("wansleuth.service.turns.SIGN_OF_LIFE_SECONDS", 60)


@pytest.fixture(scope="session")
def empty_workflows(tmp_path_factory):
    file = tmp_path_factory.mktemp("empty") / "workflows.sqlite"
    run_dbos_database_migrations(f"sqlite:///{file}")
    return file


@pytest.fixture
def stage(stage, empty_workflows, monkeypatch):
    """Half of a start is indexing the runbooks and making DBOS's tables, so each is done once for all tests."""
    monkeypatch.setattr(serve, "open_assistant", partial(serve.open_assistant, library=library(None)))
    stage.folder.mkdir()
    shutil.copy(empty_workflows, stage.folder)
    return stage


@pytest.fixture
async def room(tmp_path):
    async with alert_room(tmp_path) as room:
        yield room
