"""JSON logs that name their turn, and hold no secret."""

import json
import logging
from contextvars import ContextVar
from datetime import UTC, datetime

from wansleuth.redaction import Redactor

turn_id: ContextVar[str | None] = ContextVar("turn_id", default=None)


class JsonFormatter(logging.Formatter):
    def __init__(self, redact: Redactor) -> None:
        super().__init__()
        self._redact = redact

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "turn": turn_id.get(),
            "message": self._redact(record.getMessage()),
            "error": self._redact(self.formatException(record.exc_info)) if record.exc_info else None,
        }
        return json.dumps({key: value for key, value in entry.items() if value is not None})


def log_as_json(redact: Redactor, level: int) -> None:
    """To standard error. Libraries log only warnings, because their other lines quote requests."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter(redact))
    logging.basicConfig(handlers=[handler], level=max(level, logging.WARNING), force=True)
    logging.getLogger("wansleuth").setLevel(level)
    # DBOS adds a handler of its own to a logger that has none.
    logging.getLogger("dbos").handlers = [logging.NullHandler()]
    logging.getLogger("dbos").propagate = True
