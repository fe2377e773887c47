import asyncio

from benchmarks.rig import until
from wansleuth.investigation.investigator import trace_name
from wansleuth.network.slot import Claim
from wansleuth.network.trace import Scope


async def test_requests_beyond_the_limit_wait_and_are_told_so(stage):
    lab = await stage.lab("reference", {"flow_delay": 0.2, "traces_per_edge": 50}, wansleuth_capture_seconds=5)
    await stage.open()
    questions = [f"trace site 10 vpn 10 to 172.16.100.0/{length}" for length in range(22, 28)]
    told = await asyncio.gather(*(stage.ask(text, text) for text in questions))
    assert [one["verdict"] for one in told] == ["fault"] * 6
    assert (lab.peak_per_site, len(lab.traces)) == (2, 6)
    assert sum("waiting" in text for text in stage.progress) == 4


async def test_identical_requests_share_one_trace(stage):
    lab = await stage.lab("reference", {"flow_delay": 1}, wansleuth_capture_seconds=10)
    await stage.open()
    told = await asyncio.gather(*(stage.ask(conversation=str(number)) for number in range(5)))
    assert {(one["verdict"], one["trace"]["id"]) for one in told} == {("fault", lab.traces[0].id)}
    assert [trace.stopped_by_request for trace in lab.traces] == [True]
    assert len(await stage.parts.ledger.audit(10)) == 5


async def test_other_peoples_traces_count_and_are_never_stopped(stage):
    lab = await stage.lab("reference", {"traces_total": 50}, wansleuth_traces_total=2)
    theirs = [lab.start_foreign_trace(100, 10, name) for name in ("alex", trace_name("looks like ours"))]
    turn = asyncio.create_task(stage.ask())
    await until(lambda: stage.progress)
    await stage.parts.investigator.slots.sweep()
    assert "waiting" in stage.progress[0] and [trace.running for trace in lab.traces] == [True, True]
    await stage.parts.investigator.manager.stop(theirs[0])
    assert (await turn)["verdict"] == "fault" and theirs[1].running


async def test_a_manager_with_a_lower_limit_than_ours_is_waited_for(stage):
    lab = await stage.lab("reference", {"traces_per_edge": 1})
    theirs = lab.start_foreign_trace(10, 10)
    turn = asyncio.create_task(stage.ask())
    await until(lambda: stage.progress)
    await stage.parts.investigator.manager.stop(theirs)
    assert (await turn)["verdict"] == "fault"


async def test_an_orphan_is_stopped_once_its_lease_has_run_out(stage):
    lab = await stage.lab()
    await stage.open()
    ledger, slots = stage.parts.ledger, stage.parts.investigator.slots
    claim = Claim(trace_name("crashed"), Scope("10", "10"), 120, "oncall@example.com", "thread")
    await ledger.claim(claim, [])
    orphan = lab.start_foreign_trace(10, 10, claim.name)
    await slots.sweep()
    assert orphan.running
    ledger.lease_seconds = 0
    await ledger.renew(claim.name)
    await slots.sweep()
    assert orphan.stopped_by_request


async def test_background_work_never_takes_the_last_slot(stage):
    await stage.lab()
    await stage.open()

    async def claimed(name, **how):
        return await stage.parts.ledger.claim(Claim(name, Scope("10", name), 60, "", "", **how), []) is not None

    assert [
        await claimed("1", background=True),
        await claimed("2", background=True),
        await claimed("3"),
        await claimed("4"),
    ] == [True, False, True, False]
