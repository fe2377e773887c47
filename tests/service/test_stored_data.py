import base64
import json
import pickle
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from dbos import DBOS

from tests.rig import until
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


async def test_the_files_are_the_owners_alone_whatever_the_folders_mode_and_hold_no_pickle(stage):
    stage.folder.chmod(0o777)
    (stage.folder / "workflows.sqlite").chmod(0o666)
    await stage.lab()
    await stage.serve()
    await stage.say()
    modes = {path.name: path.stat().st_mode & 0o777 for path in stage.folder.iterdir()}
    assert "checkpoints.sqlite-wal" in modes and set(modes.values()) == {0o600}
    with closing(sqlite3.connect(stage.folder / "workflows.sqlite")) as connection:
        stored = connection.execute("SELECT inputs FROM workflow_input UNION SELECT output FROM operation_outputs")
        assert all("value" in json.loads(text) for (text,) in stored if text)


async def test_a_pickle_in_the_database_is_never_run(stage):
    class Trap:
        def __reduce__(self):
            return Path.touch, (stage.folder / "sprung",)

    def plant():
        trap = base64.b64encode(pickle.dumps({"args": [{"at": Trap()}]})).decode()
        with closing(sqlite3.connect(stage.folder / "workflows.sqlite", timeout=30)) as connection, connection:
            connection.execute("UPDATE operation_outputs SET output = ?, serialization = 'py_pickle'", [trap])

    await stage.lab()
    await stage.serve()
    await stage.say("hi")
    plant()
    [turn] = await DBOS.list_workflows_async(name="turn")
    assert await DBOS.list_workflow_steps_async(turn.workflow_id)
    await stage.restart()
    assert not (stage.folder / "sprung").exists()
