"""Seeded damage to the Manager's replies: fields removed, retyped and reordered."""

import copy
import json
import random

import pytest

from wansleuth.diagnosis.diagnose import diagnose
from wansleuth.lab.scenario import scenario_names
from wansleuth.report.answer import answer
from wansleuth.report.handover import handover
from wansleuth.report.hop_by_hop import hop_by_hop
from wansleuth.report.path import route_map
from wansleuth.report.result import result
from wansleuth.report.wording import Words
from wansleuth.vmanage.capture import NotATrace, read_file

JUNK = [None, "", "junk", -1, 1e308, True, [], [[]], {}, {"x": 1}, "2147483647", "\ud800\0", "[", 10**30]
UNREADABLE = ["junk", [1], {"x": 1}]
MEASURES = ("drop_rate", "latency", "hop_list", "total_packets", "server_no_response")


def places(tree):
    for key, value in list(tree.items() if isinstance(tree, dict) else enumerate(tree)):
        yield tree, key
        if isinstance(value, dict | list):
            yield from places(value)


def shuffled(tree, dice, key=""):
    if isinstance(tree, dict):
        return {key: shuffled(tree[key], dice, key) for key in dice.sample(list(tree), len(tree))}
    if isinstance(tree, list):
        # The order of a packet's features is itself the evidence.
        return [shuffled(one, dice) for one in (tree if key.endswith("_fia") else dice.sample(tree, len(tree)))]
    return tree


def diagnosed(capture):
    evidence = read_file(json.dumps(capture).encode())
    diagnosis, words = diagnose(evidence), Words("en")
    json.dumps(result(answer(diagnosis, words), diagnosis, words))
    handover(diagnosis, None, (), words), route_map(diagnosis, words)
    for flow in evidence.flows:
        hop_by_hop(flow, evidence.details.get(flow.key, ()), words)
    return diagnosis


async def captured(stage, name):
    await stage.lab(name, {"traffic": {"main": {"flows": 1}}})
    told = await stage.ask()
    return (await stage.parts.investigator.capture(told["trace"]["id"])).dump()


@pytest.mark.parametrize(
    "name", [name for name in scenario_names() if name not in ("no-traffic", "incident", "tour", "change-window")]
)
async def test_damage_never_crashes_and_order_never_matters(stage, name):
    capture, dice = await captured(stage, name), random.Random(name)
    whole = diagnosed(capture)
    reordered = diagnosed(capture | {"replies": shuffled(capture["replies"], dice)})
    assert (reordered.verdict, {cause.kind for cause in reordered.causes}) == (
        whole.verdict,
        {cause.kind for cause in whole.causes},
    )
    for _ in range(40):
        damaged = copy.deepcopy(capture)
        replies = [
            reply for read in damaged["replies"].values() for reply in read.values() if not isinstance(reply, str)
        ]
        for parent, key in dice.sample(
            [place for reply in replies for place in places(reply)], dice.choice([1, 5, 60])
        ):
            if isinstance(parent, dict) and dice.random() < 0.5:
                del parent[key]
            else:
                parent[key] = copy.deepcopy(dice.choice(JUNK))
        try:
            assert diagnosed(damaged).verdict in ("fault", "degraded", "healthy", "inconclusive")
        except NotATrace as refusal:
            assert "damaged" in str(refusal)


@pytest.mark.parametrize(
    "name", ["reference", "qos-drop", "wan-loss", "high-latency", "mtu-drop", "no-reply", "connection-reset"]
)
async def test_no_single_field_lost_or_garbled_makes_a_fault_healthy(stage, name):
    reply = (await captured(stage, name))["replies"]["flows"][""]
    for parent, key in [place for place in places(reply["data"][0]["data"]) if isinstance(place[0], dict)]:
        kept = parent.pop(key)
        without = diagnosed(reply).verdict
        parent[key] = "junk"
        assert "healthy" not in (without, diagnosed(reply).verdict), key
        parent[key] = kept


async def test_a_healthy_flow_whose_measures_cannot_be_read_is_not_healthy(stage):
    reply = (await captured(stage, "healthy"))["replies"]["flows"][""]
    flow = reply["data"][0]["data"]
    link = flow["upstream_hop_list"][0]
    assert diagnosed(reply).verdict == "healthy"
    for parent, key in [
        (part, key) for part in (flow, link) for key in part if key.endswith(MEASURES) and "max" not in key
    ]:
        for junk in UNREADABLE:
            kept, parent[key] = parent[key], junk
            assert diagnosed(reply).verdict != "healthy", (key, junk)
            parent[key] = kept
    reply["data"].append("not a flow")
    assert diagnosed(reply).verdict == "inconclusive"
