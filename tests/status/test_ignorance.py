"""Ignorance never helps: whatever one read lacks, a site with a fault does not turn green."""

import random

import pytest
from starlette.responses import JSONResponse

from tests.status.fabrics import MESH, episodes, rewriting
from wansleuth.tools.network_history import network_history
from wansleuth.tools.network_status import network_status

FAULTS = {
    "circuit down": episodes({"down": True}),
    "one tunnel down": episodes({"down": True, "peer": "Oslo-1"}),
    "loss": episodes({"loss": 5}),
    "new loss": episodes({"loss": 5, "minutes_ago": 2}),
    "new delay": episodes({"latency": 400, "minutes_ago": 2}),
    "jitter": episodes({"jitter": 90}),
    "loss seen by peers": episodes({"loss": 5, "seen_by": "peers"}),
    "full link": episodes({"load": 97}),
    "errors": {"routers": {"Porto-1": {"errors": {"GigabitEthernet1": 400}}}},
    "cpu": {"routers": {"Porto-1": {"cpu": 97}}},
    "control lost": {"routers": {"Porto-1": {"control_failure": "certificate"}}},
    "port down": {"edges": {"Porto-1": {"lans": {"GigabitEthernet2": {"up": False}}}}},
    "sig down": {"edges": {"Porto-1": {"sig_up": False}}},
    "site down": {"edges": {"Porto-1": {"reachable": False}}},
}
QUESTIONS = {
    "site": (network_status, {"site": "Porto"}),
    "fabric": (network_status, {}),
    "history": (network_history, {"site": "Porto", "since": "last 2 hours"}),
}
# The fabric's status has only statistics, which lag.
OUT_OF_SIGHT = {("fabric", "new loss"), ("fabric", "new delay")}
# Set to None to try every damage, which takes about twenty minutes.
TRIES = 2


async def fields_read(stage, lab, tool, arguments):
    """Each path that the question reads, with the fields of its rows."""
    fields = {}

    def noting(path):
        return rewriting(lab, lambda rows: fields[path].update(*rows) or rows)

    lab.calls.clear()
    assert (await stage.call(tool, **arguments)).state != "healthy"
    fields |= {path: set() for _, path in lab.calls}
    lab.overrides = {path: noting(path) for path in sorted(fields, key=len, reverse=True)}
    await stage.call(tool, **arguments)
    return fields


def damages(lab, fields):
    """Those to a whole reply, and those to one field of all its rows."""
    whole, single = [], []
    for path, names in sorted(fields.items()):
        whole += [
            (path, "fails", JSONResponse({"error": {"message": "Not Found"}}, 404)),
            (path, "is empty", rewriting(lab, lambda rows: [])),
            (path, "is cut", rewriting(lab, lambda rows: rows[: len(rows) // 2], pageInfo={"hasMoreData": True})),
        ]
        for name in sorted(names):
            without = rewriting(lab, lambda rows, name=name: [{k: v for k, v in r.items() if k != name} for r in rows])
            changed = rewriting(lab, lambda rows, name=name: [row | {name: "wobbly"} for row in rows])
            single += [(path, f"lacks {name}", without), (path, f"has a new word in {name}", changed)]
    return whole, single


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_faulty_site_never_turns_green(stage, fault):
    lab, dice, green = await stage.lab(MESH, FAULTS[fault]), random.Random(fault), []
    await stage.call(network_status, site="Oslo")
    for question, (tool, arguments) in QUESTIONS.items():
        if (question, fault) in OUT_OF_SIGHT:
            continue
        lab.overrides = {}
        for kind in damages(lab, await fields_read(stage, lab, tool, arguments)):
            for path, what, override in dice.sample(kind, min(TRIES or len(kind), len(kind))):
                lab.overrides = {path: override}
                if (await stage.call(tool, **arguments)).state == "healthy":
                    green.append(f"{question}: {path} {what}")
    assert green == []


async def test_stored_sessions_that_lack_their_peer_still_get_an_answer(stage):
    lab = await stage.lab(MESH, FAULTS["control lost"])
    lab.overrides["BFDSessions"] = rewriting(
        lab, lambda rows: [row | {"system-ip": None, "state": "down"} for row in rows[:1]] + rows[1:]
    )
    assert (await stage.call(network_status)).state in ("fault", "degraded")


@pytest.mark.parametrize(("fault", "question"), [("port down", "fabric"), ("cpu", "history")])
async def test_a_fault_that_raised_no_alarm_is_still_found(stage, fault, question):
    lab, (tool, arguments) = await stage.lab(MESH, FAULTS[fault]), QUESTIONS[question]
    told_by_alarm = await stage.call(tool, **arguments)
    lab.overrides["alarms"] = rewriting(lab, lambda rows: [])
    found = await stage.call(tool, **arguments)
    assert [(one.kind, one.device) for one in found.problems] == [(fault.replace(" ", "_"), "Porto-1")]
    assert len(told_by_alarm.problems) == 1


@pytest.mark.parametrize(
    ("path", "field"), [("statistics/interface", "interface"), ("device/interface", "negotiated-duplex-mode")]
)
async def test_a_new_word_for_a_port_or_its_duplex_is_a_gap(stage, path, field):
    lab = await stage.lab(MESH)
    lab.overrides[path] = rewriting(lab, lambda rows: [row | {field: "wobbly"} for row in rows])
    found = await stage.call(network_status, site="Porto")
    assert (found.state, [gap.detail for gap in found.gaps]) == ("inconclusive", [f"{field} = wobbly"])
