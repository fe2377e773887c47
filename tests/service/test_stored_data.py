import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.rig import is_answer, until
from tests.stage import tells_the_reference
from wansleuth.cli.parts import open_database
from wansleuth.store.database import FORMAT, StoreError

STORED = Path(__file__).parent / "stored" / "format-1"


def rows(stage, file, table):
    with closing(sqlite3.connect(stage.folder / f"{file}.sqlite")) as connection:
        return connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


async def test_a_database_of_a_newer_format_is_refused_and_left_alone(stage):
    await stage.lab()
    async with open_database(stage.settings):
        pass
    with closing(sqlite3.connect(stage.folder / "wansleuth.sqlite")) as connection, connection:
        connection.execute("UPDATE wansleuth_meta SET format = ?", [FORMAT + 1])
    with pytest.raises(StoreError, match="Upgrade wansleuth"):
        await stage.open()
    assert rows(stage, "wansleuth", "wansleuth_meta") == 1


async def test_old_data_is_pruned_and_recent_data_is_kept(stage):
    tables = [("checkpoints", "checkpoints"), ("workflows", "workflow_status")]
    tables += [("wansleuth", f"wansleuth_{table}") for table in ("traces", "claims", "notes")]
    await stage.lab()
    await stage.serve()
    card = await stage.say()
    await stage.restart()
    assert "This is proven" in (await stage.say("why?", parent_id=card.parent_id)).markdown
    assert all(rows(stage, *table) for table in tables)
    await stage.restart(wansleuth_retention_days=-1 / 24)
    await until(lambda: not any(rows(stage, *table) for table in tables))


async def test_data_of_format_1_opens_whole(stage):
    """One thread was answered, one waits for approval, and the service was killed in the middle of the third."""
    await stage.lab()
    webex = await stage.serve()
    await stage.service.aclose()
    stage.folder = stage.folder / "upgraded"
    stage.folder.mkdir()
    for name in ("wansleuth", "checkpoints", "workflows"):
        with closing(sqlite3.connect(stage.folder / f"{name}.sqlite")) as connection:
            connection.executescript((STORED / f"{name}.sql").read_text())
    roots = json.loads((STORED / "threads.json").read_text())
    webex.messages.update({root["id"]: root for root in roots.values()})
    webex.room_id()

    await stage.serve(wansleuth_retention_days=100_000)
    resumed = await webex.wait_for(is_answer)
    assert tells_the_reference(resumed.markdown) and resumed.parent_id == roots["killed"]["id"]
    assert tells_the_reference((await stage.say("why?", parent_id=roots["answered"]["id"])).markdown)
    assert tells_the_reference((await stage.say("yes", parent_id=roots["awaiting_approval"]["id"])).markdown)
    assert rows(stage, "wansleuth", "wansleuth_claims") == 3
