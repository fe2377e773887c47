"""What status and configuration say comes before the trace's answer, and stands in for it when there is none."""

import asyncio

from starlette.responses import JSONResponse

from tests.agents.scripts import kinds
from tests.rig import until
from tests.stage import tells_the_reference
from wansleuth.lab.scenario import load_scenario
from wansleuth.lab.topology import Topology
from wansleuth.lab.wire.running_config import running_config

SSH = "SSH from 172.16.10.11 to 172.16.100.11 fails"
QUIET = {"traffic": {"main": None}}


async def test_the_live_message_has_the_predicted_rule_while_no_flow_has_come(stage):
    await stage.lab("reference", QUIET, wansleuth_capture_seconds=60)
    asking = asyncio.create_task(stage.ask(SSH))
    await until(lambda: any(map(tells_the_reference, stage.progress)))
    assert "The trace is live" in stage.progress[-1] and "Lisbon's tunnels are up" in stage.progress[-1]
    asking.cancel()
    await asyncio.gather(asking, return_exceptions=True)


async def test_with_no_traffic_the_prediction_is_the_answer_and_can_be_fixed(stage):
    await stage.lab("reference", QUIET, wansleuth_capture_seconds=0.1)
    told = await stage.ask(SSH)
    assert (told["verdict"], told["prediction"]["outcome"]) == ("inconclusive", "blocked")
    assert tells_the_reference(told["reply"].splitlines()[2])
    assert (await stage.ask("fix"))["fix"]["device"] == "Munich_DC100-1"


async def test_when_no_trace_can_start_the_prediction_is_the_answer(stage):
    await stage.lab("reference", {"data_stream": False})
    told = await stage.ask(SSH)
    assert "Data Stream is off" in told["reply"] and tells_the_reference(told["reply"]) and told["verdict"] is None


async def test_reads_that_hang_do_not_hold_up_the_trace(stage):
    lab, answered = await stage.lab("healthy"), asyncio.Event()

    async def hang(request):
        await answered.wait()

    lab.overrides |= {"config": hang, "health/devices": hang}
    told = await stage.ask(SSH)
    answered.set()
    assert (told["verdict"], told["prediction"]) == ("healthy", None)


async def test_a_trace_that_contradicts_the_prediction_wins_and_says_so(stage):
    lab = await stage.lab("healthy", {"flow_delay": 0.3})
    stale = Topology(load_scenario("reference"))
    uuid = next(uuid for uuid, name in stale.by_uuid.items() if name == "Munich_DC100-1")
    lab.overrides[f"running/{uuid}"] = JSONResponse({"config": running_config(stale, "Munich_DC100-1")})
    told = await stage.ask(SSH)
    assert (told["verdict"], told["prediction"]["outcome"]) == ("healthy", "blocked") and "trace wins" in told["reply"]


async def test_the_next_asker_gets_what_was_proven_and_nothing_of_the_first(stage):
    lab = await stage.lab(wansleuth_capture_seconds=0.2)
    await stage.ask(f"{SSH}, says Ana", "one room")
    lab.apply(QUIET)
    told = await stage.ask(SSH, "another room")
    assert "proven_earlier" in kinds(told) and "under a minute ago" in stage.progress[-1] and "Ana" not in told["reply"]


async def test_a_loss_is_put_down_to_us_or_the_carrier(stage):
    await stage.lab("wan-loss")
    assert "attribution" in kinds(await stage.ask())


async def test_a_trace_that_finds_dead_tunnels_says_that_their_far_end_is_down(stage):
    edges = {"Munich_DC100-1": {"reachable": False}, "Porto_20-1": {"site": 20, "system_ip": "10.255.0.20"}}
    await stage.lab("healthy", {"edges": edges}, wansleuth_capture_seconds=0.3)
    told = await stage.ask("trace 172.16.10.11 to 172.16.100.11 tcp/22")
    assert "Munich_DC100-1 is unreachable (the whole site)" in told["reply"]


async def test_the_search_for_the_change_asks_no_router_that_the_prediction_has_asked(stage):
    lab = await stage.lab("reference", {"flow_delay": 0.3})
    await stage.ask(SSH)
    paths = [path for _, path in lab.calls]
    assert any("history/config" in path for path in paths)
    assert sum(path.endswith("ipRoutes") for path in paths) == 2
