"""Many requests at one site: sharing a trace, waiting, yielding, and what is already proven."""

import asyncio
import time
from dataclasses import replace

import pytest

from tests.investigation.asking import LISBON, SSH, Heard, claim, unused
from tests.rig import until
from wansleuth.investigation import proven
from wansleuth.network.slot import Slot
from wansleuth.report.answer import answer, headline
from wansleuth.report.wording import Words

WIDE = replace(SSH, source="172.16.10.0/24", port=None)


@pytest.mark.parametrize(
    ("running", "asked", "serves"),
    [
        ({}, claim(), True),
        ({}, claim(replace(WIDE, toward="100", application="SAP")), True),
        ({}, claim(replace(SSH, source=None)), False),
        ({}, claim(replace(SSH, source="172.16.0.0/16")), False),
        ({}, claim(replace(SSH, vpn="20")), False),
        ({}, claim(replace(SSH, protocol=None)), False),
        ({"scope": SSH}, claim(unused(23)), False),
        ({"scope": LISBON, "sampled": True}, claim(), False),
        ({"scope": LISBON, "sampled": True}, claim(LISBON, sampled=True), True),
        ({}, claim(fresh=True, asked_at=1001), False),
        ({}, claim(fresh=True, asked_at=999), True),
        ({}, claim(seconds=120), True),
        ({}, claim(seconds=120, patient=True), False),
        ({"created_at": 950}, claim(seconds=120), False),
    ],
)
def test_a_trace_serves_the_requests_that_it_will_see_enough_of(running, asked, serves):
    assert replace(Slot("name", WIDE, 120, False, 1000, 1000), **running).serves(asked, now=1100) == serves


async def test_covered_requests_share_one_trace_and_its_reads_each_with_its_own_answer(stage, replica):
    lab = await stage.lab("reference", {"flow_delay": 1}, wansleuth_poll_seconds=0.1)
    one, other = await replica(), await replica()
    wide = asyncio.create_task(one.investigate(claim(replace(LISBON, name="payroll"))))
    await until(lambda: lab.traces)
    quiet = other.investigate(claim(unused(8443), seconds=1.5))
    nothing, *faults = await asyncio.gather(quiet, wide, *(one.investigate(claim()) for _ in range(20)))
    assert {told.verdict for told in faults} == {"fault"}
    assert (nothing.verdict, nothing.asked, nothing.scope) == ("inconclusive", 0, unused(8443))
    assert "payroll" not in repr((nothing, faults[1:], await other.find(nothing.trace.id)))
    assert [trace.stopped_by_request for trace in lab.traces] == [True]
    assert sum("flowDetail" in path for _, path in lab.calls) < 20


async def test_requests_beyond_the_limit_wait_are_told_so_and_join_what_starts(stage, replica):
    lab = await stage.lab("reference", {"flow_delay": 0.3, "traces_per_edge": 50}, wansleuth_traces_per_edge=1)
    investigator, heard = await replica(), Heard()
    theirs = lab.start_foreign_trace(10, 10)
    asked = []
    for scope in (SSH, replace(WIDE, port=22), replace(SSH, source="172.16.10.8/29"), SSH):
        asked.append(asyncio.create_task(investigator.investigate(claim(scope), heard)))
        await until(lambda: heard.count("waiting") == len(asked))
    theirs.stop()
    assert [told.verdict for told in await asyncio.gather(*asked)] == ["fault"] * 4
    assert [trace.body.get("src-pfx") for trace in lab.traces] == [None, SSH.source, WIDE.source]
    assert lab.peak_per_site == 1


@pytest.mark.parametrize("limit", ["wansleuth_traces_per_edge", "wansleuth_traces_total"])
async def test_one_idle_trace_yields_to_a_request_on_another_replica_and_says_why(stage, replica, limit):
    limits = {"wansleuth_traces_per_edge": 9, "wansleuth_traces_total": 9, limit: 2}
    lab = await stage.lab("reference", {"traces_per_edge": 50}, **limits)
    one, other, idle = await replica(), await replica(), []
    for port in (81, 82):
        idle.append(asyncio.create_task(one.investigate(claim(unused(port)))))
        await until(lambda: len(lab.traces) == len(idle))
    assert (await other.investigate(claim())).verdict == "fault"
    reply = answer(await idle[0], Words("en"))
    assert "gave its slot to a request that was waiting" in reply.lines[-1].text
    assert [trace.running for trace in lab.traces] == [False, True, False] and lab.peak_running == 2
    idle[1].cancel()
    await asyncio.wait(idle)


async def test_a_trace_yields_only_to_a_person_and_only_if_all_who_share_it_are_idle(stage):
    await stage.lab(wansleuth_traces_per_edge=1)
    await stage.open()
    ledger = stage.parts.ledger

    async def closed_for(**how):
        assert await ledger.claim(claim(LISBON, **how), []) is None
        return await ledger.closed("first")

    for name in ("first", "second"):
        assert (await ledger.claim(claim(name=name), [])).name == "first"
    await ledger.offer("first")
    assert not await closed_for()
    await ledger.offer("second")
    assert [await closed_for(background=True), await closed_for(patient=True), await closed_for()] == [
        False,
        False,
        True,
    ]
    await ledger.keep("second", "first")
    assert not await closed_for()


@pytest.mark.parametrize("started", [False, True])
async def test_a_claim_made_again_for_other_traffic_keeps_to_its_trace(stage, started):
    lab = await stage.lab()
    await stage.open()
    await stage.parts.ledger.claim(claim(name="crashed"), [])
    if started:
        lab.start_foreign_trace(10, 10, "crashed")
    told = await stage.parts.investigator.investigate(claim(replace(unused(443), site="100"), name="crashed"))
    assert (told.scope, told.verdict) == (SSH, "fault")
    assert [(trace.site, trace.stopped_by_request) for trace in lab.traces] == [(10, True)]


async def test_a_request_that_joins_an_old_trace_is_not_told_of_its_old_flows(stage, monkeypatch):
    lab = await stage.lab()
    await stage.open()
    investigator, ledger = stage.parts.investigator, stage.parts.ledger
    holder = claim(LISBON, seconds=600)
    await ledger.claim(holder, [])
    trace = await investigator.find(lab.start_foreign_trace(10, 10, holder.name).id)
    await ledger.started(holder.name, trace)
    assert (await investigator.investigate(claim())).verdict == "fault"
    monkeypatch.setattr("wansleuth.investigation.investigator._RECENT_SECONDS", 0)
    told = await investigator.investigate(claim(seconds=0.2))
    assert (told.trace.id, told.asked, [gap for gap in told.gaps if gap.blinds]) == (trace.id, 0, [])
    assert await investigator.late_verdict(told) is None


async def test_a_proven_fault_is_there_for_like_traffic_until_a_trace_sees_it_gone(stage, replica, monkeypatch):
    lab = await stage.lab()
    one, other = await replica(), await replica()
    assert await other.proven(SSH) is None
    told = await one.investigate(claim(replace(SSH, name="payroll")))
    lab.hang()
    same, neighbor = await other.proven(SSH), await other.proven(replace(SSH, source="172.16.10.77/32"))
    assert (same.exact, neighbor.exact, same.at) == (True, False, told.read_at)
    assert "ACL_Drop_172_16_10_0" in headline(neighbor.diagnosis, Words("en"))
    assert not any(private in repr(neighbor) for private in ("payroll", "172.16.10.11", "oncall"))
    unlike = [
        unused(443),
        replace(SSH, source="172.16.11.11/32"),
        replace(SSH, vpn="20"),
        replace(LISBON, application="Teams"),
    ]
    assert [await other.proven(scope) for scope in unlike] == [None] * 4
    lab.recover()
    with monkeypatch.context() as later:
        later.setattr(proven, "_KEPT_SECONDS", time.time() - told.read_at)
        assert await other.proven(SSH) is None
    lab.apply({"edges": {"Munich_DC100-1": {"lans": {"GigabitEthernet2": {"acl_out": None}}}}})
    assert (await one.investigate(claim(fresh=True))).verdict == "healthy"
    assert await other.proven(SSH) is None


async def test_a_rule_against_one_host_is_not_offered_to_its_neighbor(stage, replica):
    acls = {"ACL_Drop_172_16_10_0": {"sequences": {1: {"source": SSH.source}}}}
    await stage.lab("reference", {"edges": {"Munich_DC100-1": {"acls": acls}}})
    investigator = await replica()
    await investigator.investigate(claim())
    assert await investigator.proven(SSH) and not await investigator.proven(replace(SSH, source="172.16.10.77/32"))
