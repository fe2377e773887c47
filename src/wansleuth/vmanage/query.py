"""The query that alarms, events, the audit log and statistics all take."""

import math
import time
from collections.abc import Iterable
from datetime import UTC, datetime

from wansleuth.network.history import Window
from wansleuth.vmanage import wire
from wansleuth.vmanage.client import Manager, listing
from wansleuth.vmanage.wire import Json

# The Manager gives no more, and no way to the rest, so a page this long has been cut.
FULL_PAGE = 10000
_LAST_MILLISECOND = 1e13


def among(field: str, values: Iterable[str]) -> Json:
    return {"field": field, "type": "string", "operator": "in", "value": list(values)}


def last_hours(hours: int) -> Json:
    return {"field": "entry_time", "type": "date", "operator": "last_n_hours", "value": [str(hours)]}


def during(window: Window) -> Json:
    """It may cover more than the window. Of the two forms, only `last_n_hours` has been seen to work."""
    if time.time() - window.until < 120:
        return last_hours(max(math.ceil((time.time() - window.since - 120) / 3600), 1))
    times = (datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%dT%H:%M:%S UTC") for at in (window.since, window.until))
    return {"field": "entry_time", "type": "date", "operator": "between", "value": list(times)}


async def search(manager: Manager, path: str, *rules: Json) -> list[Json]:
    body = {"query": {"condition": "AND", "rules": list(rules)}, "size": FULL_PAGE}
    return wire.rows(listing(await manager.session.post(path, body)))


async def aggregate(
    manager: Manager, path: str, rules: list[Json], groups: Iterable[str], metrics: list[Json], step: int | None = None
) -> list[Json]:
    """`step` is the length of the histogram's buckets, in seconds. No two metrics may have the same property."""
    fields = [{"property": name, "sequence": number, "size": FULL_PAGE} for number, name in enumerate(groups, 1)]
    aggregation: Json = {"field": fields, "metrics": metrics}
    if step:
        unit, seconds = next(one for one in (("day", 86400), ("hour", 3600), ("minute", 60)) if step % one[1] == 0)
        aggregation["histogram"] = {"property": "entry_time", "type": unit, "interval": step // seconds, "order": "asc"}
    body = {"query": {"condition": "AND", "rules": rules}, "aggregation": aggregation}
    return wire.rows(listing(await manager.session.post(f"{path}/aggregation", body)))


def moment(milliseconds: object) -> float | None:
    number = wire.number(milliseconds)
    return number / 1000 if number and number < _LAST_MILLISECOND else None
