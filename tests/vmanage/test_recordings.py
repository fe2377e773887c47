"""The client against replies recorded from real Managers."""

import pytest
from starlette.responses import JSONResponse

from tests.stage import sample
from wansleuth.network.trace import Scope
from wansleuth.vmanage.errors import ManagerError


async def replaying(stage, **recordings):
    lab = await stage.lab()
    for path, name in recordings.items():
        lab.overrides[path] = JSONResponse(sample(name))
    await stage.open()
    return stage.parts.investigator.manager


async def test_history_and_flows_become_typed_values(stage):
    manager = await replaying(
        stage,
        traceHistory="nwpi-traceHistory",
        traceFinFlowWithQuery="nwpi-traceFinFlowWithQuery",
        traceFinFlowCount="nwpi-traceFinFlowCount",
    )
    [trace] = await manager.traces()
    assert (trace.id, trace.entry_time, trace.name, trace.active) == (16, 1751414771255, "nwpi_demo_example1", False)
    assert trace.scope == Scope("500", "1, 100", destination="10.0.0.0/8")
    assert await manager.flow_count(trace) == 491
    congested, dns, reset = await manager.flows(trace)
    first, lan = congested.upstream
    assert (first.local.name, first.local.lan_interface, first.color) == ("vm5", "GigabitEthernet5", "lte")
    assert (first.latency_ms, first.local.drop_rate, first.queue.full) == (182.272, 2.86, True)
    assert (lan.remote, lan.latency_ms, lan.loss, dns.upstream[0].latency_ms) == (None, None, None, None)
    assert [flow.unreadable for flow in (congested, dns, reset)] == [(), (), ()]


async def test_three_flows_of_491_are_reported_as_partial(stage):
    await replaying(
        stage,
        traceHistory="nwpi-traceHistory",
        traceFinFlowWithQuery="nwpi-traceFinFlowWithQuery",
        traceFinFlowCount="nwpi-traceFinFlowCount",
    )
    told = await stage.ask("read trace 16")
    assert told["verdict"] == "degraded"
    assert any("3/491" in gap for gap in told["gaps"])


async def test_an_address_is_located_from_the_preload_and_one_routers_interfaces(stage):
    await replaying(stage, preloadinfo="nwpi-preloadinfo", **{"device/interface": "device-interface"})
    stage.manager.overrides["CEdgeInterface"] = JSONResponse({}, 404)
    locator = stage.parts.investigator.locator
    assert (await locator.inventory()).edges["10.0.0.2"].release == (17, 18)
    assert ("200", "10") in await locator.locate("10.61.200.77")


async def test_only_service_vpns_routes_are_kept(stage):
    manager = await replaying(stage, ipRoutes="device-ip-ipRoutes")
    routes = await manager.local_routes("10.0.0.2")
    assert ("10.61.200.0/24", "direct") in [(route.prefix, route.originator) for route in routes]
    assert {route.vpn for route in routes} == {"10"}


async def test_a_refusal_that_arrives_as_200_is_a_failure(stage):
    manager = await replaying(stage, **{"trace/start": "nwpi-trace-start.datastream-off"})
    with pytest.raises(ManagerError) as refused:
        await manager.start("name", Scope("10", "10"), [], 3, sampled=False, plain=False)
    assert refused.value.trouble == "data_stream_off"
