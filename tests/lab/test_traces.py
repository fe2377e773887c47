import pytest

from tests.lab.manager_client import DC, NWPI, lab

DNS = {"vpn": 10, "source": "172.16.10.11", "destination": "172.16.100.53", "protocol": "udp", "port": 53, "flows": 1}
SECOND_EDGE = {"site": 10, "system_ip": "10.255.0.11", "lans": {"Vlan10": {"vpn": 10, "address": "172.16.10.2/24"}}}


async def test_flows_appear_after_their_delay_and_none_that_began_after_the_stop():
    traffic = {"dns": DNS, "main": {"delay": 10}, "late": DNS | {"delay": 60}}
    async with lab(traffic=traffic) as session:
        trace, counts = await session.start(), []
        for _ in range(3):
            counts.append(len(await session.finished(trace)))
            session.clock.now += 6
        await session.http.post(f"{NWPI}trace/stop/{trace['trace-id']}")
        session.clock.now += 600
        counts.append(len(await session.finished(trace)))
    assert counts == [0, 1, 4, 4]


async def test_a_flow_that_began_before_the_stop_arrives_after_it():
    async with lab(flow_delay=12) as session:
        trace = await session.start()
        await session.http.post(f"{NWPI}trace/stop/{trace['trace-id']}")
        assert await session.finished(trace) == []
        session.clock.now += 12
        assert len(await session.finished(trace)) == 3


@pytest.mark.parametrize(("body", "flows"), [({"sampling": "true"}, 1), ({"sampling": "true", "spl-intvl": "50"}, 4)])
async def test_sampling_without_an_interval_leaves_one_flow(body, flows):
    async with lab(traffic={"dns": DNS}) as session:
        assert len(await session.capture(body)) == flows


@pytest.mark.parametrize(
    ("body", "ports"),
    [
        ({"src-pfx": "", "dst-pfx": ""}, {22, 53}),
        ({"vpn-id": "20"}, set()),
        ({"src-pfx": "172.16.11.0/24"}, set()),
        ({"dst-pfx": "172.16.100.53/32"}, {53}),
        ({"dst-pfx": "2001:db8::/32"}, set()),
        ({"dst-port": "22"}, {22}),
        ({"protocol": "17"}, {53}),
        ({"source-site": "100"}, set()),
        ({"source-site": "100", "hub-wan-vis": "true"}, {22, 53}),
    ],
)
async def test_a_trace_sees_only_what_its_filters_let_through(body, ports):
    async with lab(traffic={"dns": DNS}) as session:
        assert {flow["dst_port"] for flow in await session.capture(body)} == ports


async def test_each_source_edge_numbers_its_own_flows():
    change = {"edges": {"Lisbon_10-2": SECOND_EDGE}, "traffic": {"dns": DNS | {"edge": "Lisbon_10-2"}}}
    async with lab(**change) as session:
        both = await session.capture()
        by_parent_id = await session.read("flowDetail", session.trace, flowId=1)
        one = await session.capture({"device-list": [{"local-system-ip": "10.255.0.11"}]})
    assert [(flow["device_trace_id"], flow["flow_id"]) for flow in both] == [(705, 1), (705, 2), (705, 3), (706, 1)]
    assert by_parent_id.json() == []
    assert [flow["dst_port"] for flow in one] == [53]


async def test_a_live_call_is_only_among_the_active_flows():
    async with lab(traffic={"main": {"live": True}}) as session:
        assert await session.capture() == []
        active = (await session.read("activeFlowWithQuery", session.trace)).json()["data"]
    assert [flow["flow_fin"] for flow in active] == [False] * 3


async def test_a_stopped_trace_lingers_and_another_ends_by_itself():
    async with lab() as session:
        first, _ = await session.start(), await session.start()
        await session.http.post(f"{NWPI}trace/stop/{first['trace-id']}")
        assert [row["data"]["summary"]["state"] for row in await session.history()] == ["running", "stopping"]
        session.clock.now += 400
        assert [row["data"]["summary"]["state"] for row in await session.history()] == ["stopped", "stopped"]
        assert [(t.running, t.stopped_by_request) for t in session.manager.traces] == [(False, True), (False, False)]


async def test_limits_count_the_traces_of_others_and_refuse_with_http_200():
    async with lab(traces_total=3) as session:
        session.manager.start_foreign_trace(10, 10, "theirs")
        replies = [await session.start({"source-site": site}) for site in ("10", "10", "100", "100")]
    assert ["trace-id" in reply for reply in replies] == [True, False, True, False]
    assert (session.manager.peak_running, session.manager.peak_per_site) == (3, 2)


@pytest.mark.parametrize(
    "body", [{"protocol": "1"}, {"duration": "0"}, {"vpn-id": "x"}, {"src-pfx": "10.0.0.1"}, {"device-list": "all"}]
)
async def test_an_invalid_request_starts_nothing(body):
    async with lab() as session:
        assert "error" in await session.start(body)
        assert session.manager.traces == []


async def test_an_old_edge_fails_after_a_successful_reply():
    async with lab(edges={"Lisbon_10-1": {"version": "17.06.03a.0.3"}}) as session:
        assert (await session.start())["action"] == "success"
        [device] = (await session.history())[0]["data"]["devices"]
    assert device["state"] == "start-failed"
    assert "unknown element: qos-mon" in device["message"]


async def test_release_20_18_has_policy_keys_and_a_demo_but_no_packet_detail():
    async with lab("data-policy-drop", release="20.18") as session:
        flow = (await session.capture())[0]
        for operation in ("flowDetail", "activeFlowWithQuery", "eventReadoutByTraces"):
            assert (await session.read(operation, session.trace, flowId=1)).status_code == 404
        demo = (await session.history())[-1]
        assert len(await session.finished(demo)) == 3
    assert "data_policy+_CORP_BRANCH_FILTER+11" in flow["policy_keys"]
    assert (demo["data"]["summary"]["trace-name"], demo["data"]["summary"]["state"]) == (
        "nwpi_demo_example1",
        "stopped",
    )


async def test_readouts_count_flows_by_application_and_event():
    async with lab("qos-drop") as session:
        await session.capture()
        key = {"trace_id": session.trace["trace-id"], "entry_time": session.trace["entry_time"]}
        [item] = (await session.get("stream/device/nwpi/eventReadoutByTraces", **key))["data"][0]["detail"]
    assert (item["application"], item["totalFlowNum"]) == ("ssh", "3")
    assert {"LOCAL_DROP", "QOS_CONGESTION"} <= set(item["eventList"])


async def test_a_running_trace_sees_a_change_as_new_flows():
    async with lab() as session:
        await session.capture()
        session.manager.apply({"hosts": {"172.16.100.11": {"silent": True}}})
        session.clock.now += 2
        flows = await session.finished(session.trace)
    assert [(flow["flow_id"], flow["server_no_response"]) for flow in flows] == [(n, n > 3) for n in range(1, 7)]


async def test_a_large_fabric_is_paged_and_routed():
    async with lab(spare_sites=700) as session:
        page, seen = {"pageInfo": {"moreEntries": True, "endId": "0"}}, set()
        while page["pageInfo"]["moreEntries"]:
            page = await session.get("data/device/state/CEdgeInterface", count=1000, startId=page["pageInfo"]["endId"])
            seen |= {row["vdevice-name"] for row in page["data"]}
        omp = (await session.get("device/omp/routes/received", deviceId=DC))["data"]
    assert len(seen) == len({row["originator"] for row in omp}) == 702
