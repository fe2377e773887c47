"""The query that alarms, events, the audit log and statistics all take."""

import math
import time
from collections.abc import Iterable
from datetime import UTC, datetime
from urllib.parse import urlencode

from wansleuth.network.history import Window
from wansleuth.vmanage import wire
from wansleuth.vmanage.client import Manager, if_supported, listing
from wansleuth.vmanage.listing import Listing, cut_short
from wansleuth.vmanage.wire import Json

# The Manager gives no more in one reply, and does not always say that there is more.
FULL_PAGE = 10000
_MOST_PAGES = 4
_LAST_MILLISECOND = 1e13


def among(field: str, values: Iterable[str]) -> Json:
    return {"field": field, "type": "string", "operator": "in", "value": list(values)}


def last_hours(hours: int) -> Json:
    return {"field": "entry_time", "type": "date", "operator": "last_n_hours", "value": [str(hours)]}


def during(window: Window, manager: Manager) -> Json:
    """It may cover more than the window. Of the two forms, only `last_n_hours` has been seen to work."""
    if time.time() - window.until < 120:
        return last_hours(max(math.ceil((time.time() - window.since - 120) / 3600), 1))
    ends = (datetime.fromtimestamp(at + manager.clock.offset, UTC) for at in (window.since, window.until))
    times = [end.strftime("%Y-%m-%dT%H:%M:%S UTC") for end in ends]
    return {"field": "entry_time", "type": "date", "operator": "between", "value": times}


async def search(manager: Manager, path: str, *rules: Json) -> Listing[Json]:
    """The rows that fit all the rules, with their times on our clock."""
    query = {"query": {"condition": "AND", "rules": list(rules)}}
    reply = listing(await manager.session.post(path, query | {"size": FULL_PAGE}))
    rows = wire.rows(reply)
    complete = len(rows) < FULL_PAGE and not cut_short(reply)
    if not complete:
        paged = await if_supported(_pages(manager, path, query))
        if paged and len(paged.rows) >= len(rows):
            rows, complete = paged.rows, paged.complete
    return Listing(manager.clock.corrected(rows), complete)


async def _pages(manager: Manager, path: str, query: Json) -> Listing[Json]:
    rows: list[Json] = []
    params: dict[str, str | int] = {"count": FULL_PAGE}
    for _ in range(_MOST_PAGES):
        reply = listing(await manager.session.post(f"{path}/page?{urlencode(params)}", query))
        page = wire.rows(reply)
        rows += page
        if not cut_short(reply):
            return Listing(rows)
        scroll_id = wire.record(reply["pageInfo"]).get("scrollId")
        if not (page and isinstance(scroll_id, str)):
            break
        params["scrollId"] = scroll_id
    return Listing(rows, complete=False)


async def aggregate(
    manager: Manager, path: str, rules: list[Json], groups: Iterable[str], metrics: list[Json], step: int | None = None
) -> Listing[Json]:
    """`step` is the length of the histogram's buckets, in seconds. No two metrics may have the same property."""
    fields = [{"property": name, "sequence": number, "size": FULL_PAGE} for number, name in enumerate(groups, 1)]
    aggregation: Json = {"field": fields, "metrics": metrics}
    if step:
        unit, seconds = next(one for one in (("day", 86400), ("hour", 3600), ("minute", 60)) if step % one[1] == 0)
        aggregation["histogram"] = {"property": "entry_time", "type": unit, "interval": step // seconds, "order": "asc"}
    body = {"query": {"condition": "AND", "rules": rules}, "aggregation": aggregation}
    reply = listing(await manager.session.post(f"{path}/aggregation", body))
    # A bucket that no record fell into has zeros for figures. In a plain row, `count` is always 0 and means nothing.
    filled = [row for row in wire.rows(reply) if wire.integer(row.get("count")) != 0]
    return Listing(manager.clock.corrected(filled), not cut_short(reply))


async def stored_state(manager: Manager, table: str, most_pages: int) -> Listing[Json]:
    """The Manager's own copy of a table of every router."""
    rows: list[Json] = []
    params: dict[str, str | int] = {"count": FULL_PAGE}
    for _ in range(most_pages):
        reply = listing(await manager.session.get(f"/data/device/state/{table}", params))
        rows += wire.rows(reply)
        if not cut_short(reply):
            return Listing(rows)
        end = wire.text(wire.record(reply["pageInfo"]).get("endId"))
        if end in ("", params.get("startId")):
            break
        params = params | {"startId": end}
    return Listing(rows, complete=False)


def moment(milliseconds: object) -> float | None:
    number = wire.number(milliseconds)
    return number / 1000 if number and number < _LAST_MILLISECOND else None
