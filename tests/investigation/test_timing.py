"""Flows that reach the Manager late, and a Manager that stops answering in the middle of a trace."""

import asyncio
from dataclasses import replace

import pytest

from tests.investigation.asking import Heard, claim
from tests.rig import until
from wansleuth.investigation import listener, slots
from wansleuth.investigation.pace import Pace
from wansleuth.vmanage.errors import ManagerError

DNS = {"vpn": 10, "source": "172.16.10.11", "destination": "172.16.100.53", "port": 53, "protocol": "udp", "packets": 1}


@pytest.mark.parametrize("pace", [Pace(), Pace(capture=5, settle=1, poll=0.2)])
def test_a_late_flow_gets_20_seconds_however_short_the_trace(pace):
    assert pace.late == 20


async def test_a_flow_that_arrives_after_the_stop_is_waited_for(stage, replica, monkeypatch):
    monkeypatch.setattr(Pace, "late", 20)
    lab = await stage.lab("reference", {"flow_delay": 1})
    investigator = await replica()
    assert (await investigator.investigate(claim(seconds=0.1), wait_for_late=False)).asked == 0
    assert (await investigator.investigate(claim(seconds=0.1))).verdict == "fault"
    assert lab.traces[1].stopped_at < lab.traces[1].readable_at


async def test_a_late_flow_that_changes_the_verdict_is_told_and_one_that_does_not_is_not(stage, replica):
    lab = await stage.lab("data-policy-drop", {"traffic": {"dns": DNS}})
    investigator = await replica()
    trace = await investigator.find(lab.start_foreign_trace(10, 10).id)
    batches = lab.traces[0].batches
    lab.traces[0].batches = [batch for batch in batches if batch.journey.traffic.port == 53]
    told = await investigator.read(trace)
    assert told.verdict == "healthy" and await investigator.late_verdict(told) is None
    lab.traces[0].batches = batches
    assert (await investigator.late_verdict(told)).causes[0].kind == "data_policy_drop"
    lab.maintenance()
    assert await investigator.late_verdict(told) is None


@pytest.mark.parametrize("path", ["", "nwpi", "traceFinFlow"])
async def test_a_trace_ends_in_time_however_the_manager_hangs_and_is_not_called_empty(
    stage, replica, monkeypatch, path
):
    monkeypatch.setattr(slots, "_STOP_SECONDS", 0.1)
    for name in ("_OVERTIME_SECONDS", "_REFRESH_SECONDS", "LAST_READ_SECONDS"):
        monkeypatch.setattr(listener, name, 0.2)
    lab = await stage.lab("no-traffic", wansleuth_manager_timeout=600)
    investigator, heard = await replica(), Heard()
    turn = asyncio.create_task(investigator.investigate(claim(seconds=0.4), heard))
    await until(lambda: heard)
    lab.hang(path)
    with pytest.raises(ManagerError, match="no answer"):
        await asyncio.wait_for(turn, 20)
    lab.recover()
    await until(lambda: lab.traces[0].stopped_by_request)


async def test_the_asker_is_not_kept_waiting_for_the_whole_trace_by_a_hung_manager(stage, replica):
    lab = await stage.lab("no-traffic", wansleuth_manager_timeout=0.4)
    investigator, heard = await replica(), Heard()
    investigator.pace = replace(investigator.pace, silence=0.5)
    turn = asyncio.create_task(investigator.investigate(claim(seconds=900), heard))
    await until(lambda: heard)
    lab.hang()
    with pytest.raises(ManagerError, match="no answer for"):
        await asyncio.wait_for(turn, 20)
    lab.recover()
    await until(lambda: investigator.manager.session.answering)
    await investigator.slots.sweep()
    assert lab.traces[0].stopped_by_request


async def test_a_side_read_that_hangs_costs_its_detail_and_not_the_answer(stage, replica, monkeypatch):
    monkeypatch.setattr(listener, "LAST_READ_SECONDS", 1)
    lab = await stage.lab()
    lab.hang("eventReadout")
    told = await asyncio.wait_for((await replica()).investigate(claim()), 15)
    assert (told.verdict, [gap.what for gap in told.gaps]) == ("fault", ["readout"])
    lab.recover()


async def test_a_start_that_hangs_is_given_up_and_stopped_should_it_take_effect_later(stage, replica, monkeypatch):
    monkeypatch.setattr(slots, "_START_SECONDS", 0.2)
    lab = await stage.lab()
    investigator = await replica()
    lab.hang("trace/start")
    with pytest.raises(ManagerError, match="no answer"):
        await investigator.investigate(claim())
    lab.recover()
    await until(lambda: lab.traces)
    await investigator.slots.sweep()
    assert [trace.stopped_by_request for trace in lab.traces] == [True]
