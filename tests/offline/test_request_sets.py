"""Scores the model-labelled request sets. README.md gives their format."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

from wansleuth.offline.reader import Reader

SETS = sorted(Path(__file__).parent.glob("requests.*.jsonl"))
WITH_VALUES = {"trace", "recheck", "watch", "show_flow", "read_trace", "list_traces"}
WITH_VALUES |= {"locate", "tunnels", "routes", "changes"}
LABELLED = {
    "intent",
    "language",
    "site",
    "site_choices",
    "unknown_site",
    "destination_site",
    "vpn",
    "source",
    "destination",
}
LABELLED |= {"port", "protocol", "minutes", "flow_id", "trace_id", "ping", "refines", "reverse", "widens", "problems"}
TRACE_ARGUMENTS = ("site", "destination_site", "vpn", "source", "destination", "port", "protocol", "minutes")


def cases(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def allowed(path, percent):
    """How many lines may be wrong: none of those that the rules were tuned to."""
    return 0 if ".dev." in path.name else len(cases(path)) * percent // 100


def scored_fields(fields, want):
    scored = {name: value for name, value in fields.items() if value and name in LABELLED}
    for optional in {"language", "reverse", "widens"} - want.keys():
        scored.pop(optional, None)
    if want["intent"] != "trace":
        scored.pop("refines", None)
    if want["intent"] not in WITH_VALUES:
        return {name: scored[name] for name in ("intent", "language") if name in scored}
    return scored


def misses(path, fabrics):
    for case in cases(path):
        reading = Reader(fabrics[case["fabric"]]).read(case["text"], case.get("expecting"))
        fields = asdict(reading) | {
            "site_choices": list(reading.site_choices),
            "problems": [problem.field for problem in reading.problems],
        }
        got, want = scored_fields(fields, case["want"]), scored_fields(case["want"], case["want"])
        if got != want:
            yield case["text"], want, got


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.name)
def test_requests_are_read_exactly(path, fabrics):
    missed = list(misses(path, fabrics))
    print(f"\n{path.name}: {len(cases(path)) - len(missed)} of {len(cases(path))} read exactly")
    assert len(missed) <= allowed(path, percent=10), "\n".join(map(str, missed))


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.name)
def test_a_misread_request_has_values_missing_rather_than_wrong(path, fabrics):
    wrong = [
        (text, want, got)
        for text, want, got in misses(path, fabrics)
        if any(name in got and got[name] != want.get(name) for name in TRACE_ARGUMENTS)
    ]
    print(f"\n{path.name}: a wrong trace argument in {len(wrong)} of {len(cases(path))}")
    assert len(wrong) <= allowed(path, percent=3), "\n".join(map(str, wrong))


def test_a_quarter_of_the_dev_set_is_spanish():
    languages = [case["want"].get("language") for case in cases(Path(__file__).with_name("requests.dev.jsonl"))]
    assert len(languages) >= 120
    assert languages.count("es") >= len(languages) / 4
