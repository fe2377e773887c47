"""JSON logs that name their turn, and the redaction of secrets."""

import json
import logging
import re
from collections.abc import Iterable
from contextvars import ContextVar
from datetime import UTC, datetime

turn_id: ContextVar[str | None] = ContextVar("turn_id", default=None)

_PASTED = re.compile(r"(?i)\b(password|passwd|contraseña|secret|token|api[ _-]?key)(\s*[:=]\s*)\S+")
# A shorter secret, such as the password "lab", would blank ordinary words.
_SHORTEST = 6


class Redactor:
    """Blanks the configured secrets, and whatever someone pastes after "password:" and the like."""

    def __init__(self, secrets: Iterable[str]) -> None:
        self._secrets = sorted((secret for secret in secrets if len(secret) >= _SHORTEST), key=len, reverse=True)

    def __call__(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return _PASTED.sub(r"\1\2***", text)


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
