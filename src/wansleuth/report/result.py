"""The object that `--json` prints."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from wansleuth.diagnosis.finding import Diagnosis, Finding
from wansleuth.facts.fact import Record
from wansleuth.report.claims import Claims, gap_text
from wansleuth.report.facts.wording import worded
from wansleuth.report.markdown import plain
from wansleuth.report.reply import Reply
from wansleuth.report.wording import Words


def result(reply: Reply, diagnosis: Diagnosis | None, words: Words, records: Sequence[Record] = ()) -> dict[str, Any]:
    """A turn adds its question, route, usage and what it left unanswered."""
    trace, scope = (diagnosis.trace, diagnosis.scope) if diagnosis else (None, None)
    witness = diagnosis.witness if diagnosis else None
    vpn = scope.vpn if scope else witness and witness.vpn
    return {
        "reply": plain(reply),
        "verdict": diagnosis.verdict if diagnosis else None,
        "findings": [_finding(one, Claims(diagnosis, words)) for one in diagnosis.findings] if diagnosis else [],
        "gaps": [gap_text(gap, words) for gap in diagnosis.gaps] if diagnosis else [],
        "question": None,
        "trace": {"id": trace.id, "site": scope.site if scope else None, "vpn": vpn} if trace else None,
        "route": [],
        "usage": {"model_calls": 0, "input_tokens": 0, "output_tokens": 0},
        "facts": [_fact(record, words) for record in records],
        "unanswered": [],
        "prediction": _contract(records, "prediction"),
        "fix": _contract(records, "fix"),
        "read_as": None,
        "suggestions": [],
        "reach": [],
        "change": None,
    } | _top_level(records)


def _top_level(records: Sequence[Record]) -> dict[str, Any]:
    """Lists add up. Of other values, the first counts."""
    keys: dict[str, Any] = {}
    for record in records:
        for key, value in record.fact.top_level().items():
            keys[key] = [*keys.get(key, ()), *value] if isinstance(value, list) else keys.get(key) or value
    return keys


def _fact(record: Record, words: Words) -> dict[str, Any]:
    fact, at = record.fact, datetime.fromtimestamp(int(record.at), UTC).isoformat()
    own = {"id": record.id, "kind": record.kind, "text": plain(worded(fact, words)), "source": fact.SOURCE, "at": at}
    return own | fact.values() | own


def _contract(records: Sequence[Record], kind: str) -> dict[str, Any] | None:
    """Of several, the first that was asked for."""
    found = sorted((record for record in records if record.kind == kind), key=lambda record: not record.shown)
    return found[0].fact.contract() if found else None  # type: ignore[attr-defined]


def _finding(finding: Finding, claims: Claims) -> dict[str, Any]:
    return {
        "kind": finding.kind,
        "role": finding.role,
        "confidence": "proven" if finding.proven else "likely",
        "device": finding.device or None,
        "direction": finding.direction,
        "interface": finding.interface,
        "policy": finding.policy,
        "sequence": finding.sequence,
        "color": finding.color,
        "flows": [flow_id for _, flow_id in finding.flows],
        "flow_count": finding.count,
        "evidence": claims.evidence(finding),
        "summary": claims.says(finding),
    }
