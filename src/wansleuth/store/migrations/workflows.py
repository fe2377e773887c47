"""Formats 1 and 2 pickled their workflows, and format 1 ran one for each event and each alarm."""

import base64
import io
import json
import pickle
from typing import Any

from sqlalchemy import Connection, TableClause, column, delete, insert, inspect, select, table, update

from wansleuth.store.database import WORKFLOW_ENCODING, inbox

_PICKLE = "py_pickle"
_UNFINISHED = ("PENDING", "ENQUEUED")
_COLUMNS = {
    "workflow_status": ("name", "status", "serialization", "created_at", "priority"),
    "workflow_input": ("inputs",),
    "workflow_output": ("output", "error"),
    "operation_outputs": ("function_id", "function_name", "output", "error", "serialization"),
}


class _Inert:
    """Stands in for every class or function that a pickle names, so that reading one runs nothing."""

    def __init__(self, *arguments: object) -> None:
        pass


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        return _Inert


def alarms_of_format_1(connection: Connection) -> list[dict[str, Any]]:
    """Each alarm that it had placed at its site, with the time of its arrival as its own. Oldest first."""
    if not (tables := _tables(connection)):
        return []
    status, inputs, _, steps = tables
    query = (
        select(inputs.c.inputs, steps.c.output)
        .join_from(status, inputs, inputs.c.workflow_uuid == status.c.workflow_uuid)
        .join(steps, steps.c.workflow_uuid == status.c.workflow_uuid)
        .where(status.c.name == "alarm", status.c.status == "SUCCESS", status.c.serialization == _PICKLE)
        .where(steps.c.function_name == "place", steps.c.output.is_not(None))
    )
    found = [_read(row.output)["alarm"] | {"at": _job(row.inputs)["at"]} for row in connection.execute(query)]
    return sorted(found, key=lambda alarm: alarm["at"])


def convert_pickles(connection: Connection) -> None:
    if not (tables := _tables(connection)):
        return
    status, inputs, outputs, steps = tables
    pickled = (
        select(
            status.c.workflow_uuid, status.c.name, status.c.status, inputs.c.inputs, outputs.c.output, outputs.c.error
        )
        .outerjoin_from(status, inputs, inputs.c.workflow_uuid == status.c.workflow_uuid)
        .outerjoin(outputs, outputs.c.workflow_uuid == status.c.workflow_uuid)
        .where(status.c.serialization == _PICKLE)
        .order_by(status.c.created_at, status.c.priority)
    )
    for row in connection.execute(pickled).all():
        id, job = row.workflow_uuid, _job(row.inputs) if row.inputs else {}
        if row.name == "alarm" or "event" in job:
            _move_to_inbox(connection, id, job, waiting=row.status in _UNFINISHED)
            for one in reversed(tables):
                connection.execute(delete(one).where(one.c.workflow_uuid == id))
            continue
        changes: list[tuple[TableClause, dict[str, Any]]] = [
            (inputs, {"inputs": json.dumps({"value": {"args": [job], "kwargs": {}}})}),
            (outputs, _outcome(row.output, row.error)),
            (status, {"serialization": WORKFLOW_ENCODING}),
        ]
        for one, values in changes:
            connection.execute(update(one).where(one.c.workflow_uuid == id).values(values))
    for row in connection.execute(select(steps).where(steps.c.serialization == _PICKLE)).all():
        values = _outcome(row.output, row.error) | {"serialization": WORKFLOW_ENCODING}
        if row.function_name == "DBOS.listWorkflows":
            ids = [listed.workflow_id for listed in _read(row.output)] if row.output else []
            values |= {"function_name": "find_watch", "output": json.dumps({"value": ids}), "error": None}
        this = (steps.c.workflow_uuid == row.workflow_uuid) & (steps.c.function_id == row.function_id)
        connection.execute(update(steps).where(this).values(values))


def _move_to_inbox(connection: Connection, workflow_id: str, job: dict[str, Any], *, waiting: bool) -> None:
    """One that is finished leaves its id there, so that a repeat of it is ignored."""
    id = workflow_id.partition("-")[2]
    if not job or connection.scalar(select(inbox.c.id).where(inbox.c.id == id)):
        return
    lane, body = "", None
    if waiting and "event" in job:
        lane, body = f"room {job['event']['room_id']}", job["event"]
    elif waiting:
        lane, body = "alarms", {"alarm": job["alarm"]}
    connection.execute(insert(inbox).values(id=id, lane=lane, body=body, at=job["at"]))


def _outcome(output: str | None, error: str | None) -> dict[str, str | None]:
    """Of an error, only whether the database was unavailable still matters."""
    failure = error and {"error": "Exception", "unavailable": b"OperationalError" in base64.b64decode(error)}
    return {
        "output": output and json.dumps({"value": _read(output)}, default=lambda inert: None),
        "error": json.dumps(failure) if failure else None,
    }


def _job(inputs: str) -> dict[str, Any]:
    job: dict[str, Any] = _read(inputs)["args"][0]
    return job


def _read(stored: str) -> Any:
    return _Unpickler(io.BytesIO(base64.b64decode(stored))).load()


def _tables(connection: Connection) -> list[TableClause]:
    """DBOS's tables, or none before its first start."""
    schema = None if connection.dialect.name == "sqlite" else "dbos"
    if not all(inspect(connection).has_table(name, schema) for name in _COLUMNS):
        return []
    return [table(name, *map(column, ("workflow_uuid", *names)), schema=schema) for name, names in _COLUMNS.items()]
