import sqlite3
from contextlib import closing

import pytest

from benchmarks.rig import until
from wansleuth.cli.parts import open_database
from wansleuth.store.database import FORMAT, StoreError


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
