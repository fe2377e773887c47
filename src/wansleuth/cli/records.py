"""`wansleuth capture` and `wansleuth audit`."""

import json
from datetime import UTC, datetime

from wansleuth.cli.parts import open_database, open_parts
from wansleuth.network.slot import SlotLimits
from wansleuth.settings import Settings
from wansleuth.store.ledger import TraceLedger


async def captured(settings: Settings, trace_id: int, *, anonymize: bool) -> str:
    async with open_parts(settings) as parts:
        capture = await parts.investigator.capture(trace_id)
    return json.dumps(capture.dump())


async def audit_lines(settings: Settings, limit: int) -> list[str]:
    async with open_database(settings) as database:
        rows = await TraceLedger(database, SlotLimits()).audit(limit)
    for row in rows:
        row |= {
            key: row[key] and datetime.fromtimestamp(row[key], UTC).isoformat(timespec="seconds")
            for key in ("at", "stopped_at")
        }
    return list(map(json.dumps, rows))
