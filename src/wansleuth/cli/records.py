"""`wansleuth capture` and `wansleuth audit`."""

import json
import logging
from datetime import UTC, datetime

from pydantic import TypeAdapter

from wansleuth.cli.parts import open_database, open_parts
from wansleuth.diagnosis.diagnose import diagnose
from wansleuth.network.slot import SlotLimits
from wansleuth.settings import Settings
from wansleuth.store.ledger import TraceLedger
from wansleuth.vmanage.anonymize import anonymized
from wansleuth.vmanage.capture import Capture
from wansleuth.vmanage.errors import ManagerError

log = logging.getLogger(__name__)


async def captured(settings: Settings, trace_id: int, *, anonymize: bool) -> str:
    async with open_parts(settings) as parts:
        live = await parts.investigator.capture(trace_id)
    shape = TypeAdapter(Capture)
    saved = shape.validate_python(parts.redact.in_json(shape.dump_python(live, mode="json")))
    if anonymize:
        saved = anonymized(saved)
    if _conclusion(saved) != _conclusion(live):
        log.warning("What was hidden in this capture changes its diagnosis. Say so in your report.")
    return json.dumps(saved.dump())


def _conclusion(capture: Capture) -> object:
    try:
        diagnosis = diagnose(capture.evidence())
    except ManagerError as error:
        return error.trouble
    return diagnosis.verdict, [
        (one.kind, one.role, one.proven, one.flows, bool(one.policy), bool(one.sequence)) for one in diagnosis.findings
    ]


async def audit_lines(settings: Settings, limit: int) -> list[str]:
    async with open_database(settings) as database:
        rows = await TraceLedger(database, SlotLimits()).audit(limit)
    for row in rows:
        row |= {
            key: row[key] and datetime.fromtimestamp(row[key], UTC).isoformat(timespec="seconds")
            for key in ("at", "stopped_at")
        }
    return list(map(json.dumps, rows))
