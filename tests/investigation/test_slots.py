import asyncio

from tests.rig import until
from wansleuth.investigation.investigator import trace_name
from wansleuth.network.slot import Claim
from wansleuth.network.trace import Scope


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
