"""How far the Manager's clock is from ours, so that its records can be put on our own time."""

import time
from collections import deque
from contextlib import suppress
from email.utils import parsedate_to_datetime
from statistics import median

from wansleuth.vmanage import wire
from wansleuth.vmanage.wire import Json

# A larger difference is more likely a stored reply than a clock.
_MOST_SECONDS = 86400
_TIME_KEYS = ("entry_time", "cleared_time", "uptime_date", "uptime-date")


class ManagerClock:
    def __init__(self) -> None:
        self._by_reply: deque[float] = deque(maxlen=9)
        self._by_header: deque[float] = deque(maxlen=9)

    def observe(self, content: object, date_header: str) -> None:
        header = content.get("header") if isinstance(content, dict) else None
        if generated := wire.number(wire.record(header).get("generatedOn")):
            self._by_reply.append(generated / 1000 - time.time())
        with suppress(ValueError, OverflowError):
            self._by_header.append(parsedate_to_datetime(date_header).timestamp() - time.time())

    @property
    def lead(self) -> float | None:
        """The seconds that it is ahead. A proxy may write the Date header, so the reply's own time comes first."""
        seen = self._by_reply or self._by_header
        return median(seen) if seen else None

    @property
    def offset(self) -> int:
        """The lead in whole minutes' seconds, so that one record gets the same time in every answer."""
        lead = self.lead or 0
        return round(lead / 60) * 60 if abs(lead) <= _MOST_SECONDS else 0

    def corrected(self, rows: list[Json]) -> list[Json]:
        """The rows, with their times on our clock."""
        if not (milliseconds := self.offset * 1000):
            return rows
        moved = ({key: at - milliseconds for key in _TIME_KEYS if (at := wire.number(row.get(key)))} for row in rows)
        return [row | times for row, times in zip(rows, moved, strict=True)]
