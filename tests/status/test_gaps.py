"""With each read in turn missing, forbidden, empty or slow, the rest is answered and the gap is named."""

import pytest
from starlette.responses import JSONResponse

from tests.status.fabrics import MESH, episodes, told
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.lab.wire import health
from wansleuth.tools.network_history import network_history
from wansleuth.tools.network_status import network_status
from wansleuth.tools.top_applications import top_applications

ANSWERS = {
    "missing": JSONResponse({"error": {"message": "Not Found"}}, 404),
    "forbidden": JSONResponse({"error": {"message": "Forbidden"}}, 403),
    "empty": JSONResponse({"data": []}),
}
# A log may be empty on a sound fabric.
LOGS = ("alarms", "events", "audit")
BOTH = {"health/devices": "health", "/alarms": "alarms"}
LIVE = {
    "bfd/sessions": "sessions",
    "app-route/statistics": "quality",
    "control/connections": "control",
    "device/interface": "ports",
}
QUESTIONS = {
    "fabric": (network_status, {}, BOTH | {"BFDSessions": "sessions", "statistics/approute": "statistics"}),
    "site": (network_status, {"site": "Porto"}, BOTH | LIVE | {"statistics/interface": "load"}),
    "history": (
        network_history,
        {"site": "Porto", "since": "last 2 hours"},
        BOTH | {"/event": "events", "auditlog": "audit", "approute": "statistics", "statistics/interface": "load"},
    ),
}


@pytest.fixture(autouse=True)
def health_without_control_counts(monkeypatch):
    """Only then is a router asked for its control connections."""
    row = health._edge
    monkeypatch.setattr(
        health, "_edge", lambda *given: {key: value for key, value in row(*given).items() if "control" not in key}
    )


@pytest.mark.parametrize("question", QUESTIONS)
async def test_a_dead_circuit_is_found_and_nothing_is_green_without_each_read(stage, question):
    tool, arguments, reads = QUESTIONS[question]
    sound = await stage.lab(
        MESH, {"episodes": {"other": {"edge": "Oslo-1", "color": "mpls", "down": True, "minutes_ago": 9}}}
    )
    for dead in (False, True):
        if dead:
            sound.apply({"episodes": {"other": None} | episodes({"down": True})["episodes"]})
        for path, read in reads.items():
            for reason, answer in ANSWERS.items():
                if reason == "empty" and read in LOGS:
                    continue
                sound.overrides = {path: answer}
                fact = await stage.call(tool, **arguments)
                assert (read, reason) in {(gap.read, gap.reason) for gap in fact.gaps}, (path, reason)
                assert "Not known" in told(fact)
                assert fact.state != "healthy"
                assert not dead or ("circuit_down", "Porto-1") in {(one.kind, one.device) for one in fact.problems}


@pytest.mark.parametrize(
    ("question", "path"),
    [
        ("fabric", "/alarms"),
        ("site", "bfd/sessions"),
        ("site", "control/connections"),
        ("site", "device/interface"),
        ("history", "approute"),
    ],
)
async def test_a_slow_read_is_not_waited_for(stage, question, path):
    tool, arguments, reads = QUESTIONS[question]
    manager = await stage.lab(MESH, episodes({"down": True}))
    await stage.call(top_applications, site="Porto")
    stage.assistant.services.shared(Surveyor).read_seconds = 0.8
    manager.hang(path)
    fact = await stage.call(tool, **arguments)
    manager.recover()
    assert (reads[path], "slow") in {(gap.read, gap.reason) for gap in fact.gaps}
    assert fact.problems[0].kind == "circuit_down"


@pytest.mark.parametrize("question", ["site", "history"])
async def test_without_the_interface_list_a_full_link_is_told_by_its_port(stage, question):
    tool, arguments, _ = QUESTIONS[question]
    manager = await stage.lab(MESH, episodes({"load": 98}))
    for reason, answer in ANSWERS.items():
        manager.overrides = {"device/interface": answer, "CEdgeInterface": answer}
        fact = await stage.call(tool, **arguments)
        assert [(gap.read, gap.reason) for gap in fact.gaps] == [("ports", reason)]
        assert "GigabitEthernet1 on Porto-1" in told(fact) and "lista de interfaces" in told(fact, "es").lower()


async def test_unread_applications_are_not_taken_for_visibility_that_is_off(stage):
    manager = await stage.lab(MESH)
    manager.overrides["statistics/dpi"] = ANSWERS["forbidden"]
    said = told(await stage.call(top_applications, site="Porto"))
    assert "my account lacks the right" in said
    assert "visibility" not in said
