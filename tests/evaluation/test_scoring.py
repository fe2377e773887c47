import json
from dataclasses import replace

import pytest
from rich.console import Console

from wansleuth.evaluation.cases import generate
from wansleuth.evaluation.cases_faults import Fault
from wansleuth.evaluation.scoring import score, summarise, table

STRICT = Fault(
    "sla_strict_drop", "br1", "AAR", "11", "upstream", other_policy_names=("_CORP_AAR",), looks_like="data_policy_drop"
)
LOSS = Fault("wan_loss", "hub", color="mpls")


def case_with(*truth, release="20.12", empty=False):
    case = generate(1, 1)[0]
    return replace(case, truth=truth, empty=empty, scenario=case.scenario.changed({"release": release}))


def finding(fault, **changes):
    fields = {key: getattr(fault, key) for key in ("kind", "device", "policy", "sequence", "direction", "color")}
    return {"role": "cause", "confidence": "proven", **fields, **changes}


def answer(*findings, verdict="fault", gaps=()):
    return {"verdict": verdict, "findings": list(findings), "gaps": list(gaps)}


@pytest.mark.parametrize(
    ("changes", "marks", "wrong"),
    [
        ({}, ("right", "right"), 0),
        ({"policy": "_CORP_AAR"}, ("right", "right"), 0),
        ({"sequence": None}, ("right", "wrong"), 0),
        ({"sequence": "21"}, ("right", "wrong"), 1),
        ({"direction": "downstream"}, ("right", "right"), 1),
        ({"device": "hub"}, ("wrong", "wrong"), 1),
        ({"role": "symptom"}, ("wrong", "wrong"), 0),
    ],
)
def test_a_finding_is_held_to_what_was_injected(changes, marks, wrong):
    result = score(case_with(STRICT), answer(finding(STRICT, **changes)))
    assert (result.faults[0].found, result.faults[0].named) == marks
    assert len(result.wrong_proven) == wrong


@pytest.mark.parametrize(
    ("release", "confidence", "gaps", "mark"),
    [
        ("20.18", "likely", ["no packet detail"], "stand-in"),
        ("20.18", "likely", [], "wrong"),
        ("20.18", "proven", ["no packet detail"], "wrong"),
        ("20.12", "likely", ["no packet detail"], "wrong"),
    ],
)
def test_a_look_alike_stands_in_only_when_hedged_on_20_18(release, confidence, gaps, mark):
    guess = finding(STRICT, kind="data_policy_drop", policy=None, sequence=None, confidence=confidence)
    summary = summarise([score(case_with(STRICT, release=release), answer(guess, gaps=gaps))])
    figures = summary["releases"][release]["kind_and_device"]
    assert (figures["count"], figures["stand_ins"], figures["strict_rate"]) == (mark != "wrong", mark != "wrong", 0)
    assert summary["wrong_proven"] == (confidence == "proven")


def test_a_case_with_two_faults_needs_both():
    summary = summarise([score(case_with(STRICT, LOSS), answer(finding(LOSS)))])
    assert summary["kind_and_device"]["rate"] == 0
    assert summary["kinds"]["wan_loss"]["kind_and_device"]["rate"] == 1


def test_false_calm_and_false_alarms_are_counted():
    calm = answer(verdict="healthy")
    scores = [
        score(case_with(LOSS), calm),
        score(case_with(empty=True), calm),
        score(case_with(), calm),
        score(case_with(), answer(finding(LOSS, confidence="likely"), verdict="degraded")),
        score(case_with(), {}),
    ]
    summary = summarise(scores)
    assert (summary["faulty_called_healthy"], summary["empty_called_healthy"], summary["undiagnosed"]) == (1, 1, 1)
    assert summary["healthy_given_a_fault"] == {"count": 1, "of": 3, "rate": 0.3333}
    assert [each.passed for each in scores] == [False, False, True, False, False]


def test_perfect_answers_give_a_perfect_summary_that_prints():
    scores = []
    for case in generate(2, 60):
        verdict = "inconclusive" if case.empty else "fault" if case.truth else "healthy"
        scores.append(score(case, answer(*map(finding, case.truth), verdict=verdict)))
    summary = json.loads(json.dumps(summarise(scores)))
    console = Console(width=100)
    with console.capture() as captured:
        console.print(table(summary), table(summarise([])))
    assert (summary["failed"], summary["kind_and_device"]["rate"], summary["policy_and_sequence"]["rate"]) == ([], 1, 1)
    assert "acl_drop" in captured.get()
