"""Makes DBOS store JSON. Its default is pickle, with which whoever can write to the database can run code."""

import json
from typing import Any, NoReturn

from dbos import Serializer
from dbos._serialization import DBOSDefaultSerializer

from wansleuth.store.database import WORKFLOW_ENCODING
from wansleuth.store.errors import is_unavailable


class RecordedError(Exception):
    """How a failure is read back. `unavailable` says that a database was."""

    def __init__(self, name: str, unavailable: bool) -> None:
        super().__init__(name)
        self.unavailable = unavailable


class JsonSerializer(Serializer):
    def name(self) -> str:
        return WORKFLOW_ENCODING

    def serialize(self, data: Any) -> str:
        if isinstance(data, BaseException):
            # Its text may quote anything, and is in the log.
            return json.dumps({"error": type(data).__name__, "unavailable": is_unavailable(data)})
        return json.dumps({"value": data})

    def deserialize(self, serialized_data: str) -> Any:
        stored = json.loads(serialized_data)
        return RecordedError(stored["error"], stored["unavailable"]) if "error" in stored else stored["value"]


def refuse_pickles() -> None:
    """Whichever serializer it is given, DBOS unpickles a row that is labelled as a pickle, and has no switch for it."""

    def refuse(serialized_data: str) -> NoReturn:
        raise ValueError("A workflow is stored as a pickle, which is never read. Stop any process of an older release.")

    DBOSDefaultSerializer.deserialize = refuse  # type: ignore[method-assign]
