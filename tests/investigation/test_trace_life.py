import asyncio

import pytest
from pydantic import SecretStr
from starlette.responses import JSONResponse, Response

from tests.rig import until
from tests.stage import tells_the_reference

# These take their query by POST, and change nothing.
QUERIES = tuple(f"/dataservice/{path}" for path in ("auditlog", "alarms", "event", "statistics/"))
DNS = {"vpn": 10, "source": "172.16.10.11", "destination": "172.16.10.53", "port": 53, "protocol": "udp", "packets": 1}


async def test_one_short_filtered_trace_is_started_announced_and_stopped(stage):
    lab = await stage.lab(wansleuth_settle_seconds=600, wansleuth_capture_seconds=120)
    assert tells_the_reference((await stage.ask())["reply"])
    [trace] = lab.traces
    assert trace.stopped_by_request and "Reproduce the problem now" in stage.progress[0]
    asked = {key: trace.body[key] for key in ("src-pfx", "dst-port", "protocol", "duration", "qos-mon")}
    assert asked == {"src-pfx": "172.16.10.0/24", "dst-port": "22", "protocol": "6", "duration": "3", "qos-mon": "true"}
    posted = {path for method, path in lab.calls if method != "GET" and not path.startswith(QUERIES)}
    assert {path.rpartition("/")[2] for path in posted} == {"j_security_check", "start", str(trace.id)}


async def test_a_clean_early_flow_does_not_end_the_wait(stage):
    dns = DNS | {"destination": "172.16.100.53"}
    await stage.lab(
        "data-policy-drop",
        {"traffic": {"dns": dns, "main": {"delay": 0.5}}},
        wansleuth_settle_seconds=10,
        wansleuth_capture_seconds=10,
    )
    assert (await stage.ask("trace site 10 vpn 10"))["verdict"] == "fault"


@pytest.mark.parametrize(
    ("scenario", "change", "settings", "said"),
    [
        ("reference", {"data_stream": False}, {}, "Data Stream is off"),
        ("reference", {"read_only": True}, {}, "Device Monitoring"),
        ("reference", {}, {"vmanage_pass": SecretStr("not-the-password")}, "VMANAGE_PASS"),
        ("reference", {"edges": {"Lisbon_10-1": {"reachable": False}}}, {}, "cannot reach Lisbon_10-1"),
        ("reference", {"edges": {"Lisbon_10-1": {"version": "17.03.05"}}}, {}, "17.4 or later"),
        ("no-traffic", {}, {"wansleuth_capture_seconds": 0.2}, "no matching traffic"),
    ],
)
async def test_what_stands_in_the_way_is_named(stage, scenario, change, settings, said):
    lab = await stage.lab(scenario, change, **settings)
    told = await stage.ask()
    assert said in told["reply"] and "healthy" not in told["reply"]
    assert told["verdict"] == ("inconclusive" if scenario == "no-traffic" else None)
    assert not any(trace.running for trace in lab.traces)
    assert await stage.parts.ledger.unneeded(float("inf")) == []


async def test_an_unreachable_manager_is_named(stage, monkeypatch):
    monkeypatch.setattr("wansleuth.vmanage.session._LONGEST_WAIT", 0)
    await stage.lab()
    server = await asyncio.start_server(lambda reader, writer: writer.close(), "127.0.0.1")
    async with server:
        stage.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        assert "cannot reach the SD-WAN Manager" in (await stage.ask())["reply"]
        assert "Hello" in (await stage.ask("hi"))["reply"]


@pytest.mark.parametrize(
    "gone",
    [
        "preloadinfo",
        "CEdgeInterface",
        "traceFinFlowCount",
        "traceHistory",
        "activeFlow",
        "flowDetail",
        "template/config",
        "auditlog",
        "vmanagedatastream",
    ],
)
async def test_any_one_optional_read_may_be_missing(stage, gone):
    lab = await stage.lab()
    lab.overrides[gone] = Response(status_code=404)
    assert tells_the_reference((await stage.ask())["reply"])


async def test_the_trace_is_stopped_when_its_flows_cannot_be_read(stage):
    lab = await stage.lab()
    lab.overrides["traceFinFlowWithQuery"] = JSONResponse({"error": {"message": "Index lost"}})
    told = await stage.ask()
    assert "Index lost" in told["reply"] and lab.traces[0].stopped_by_request


async def test_the_trace_is_stopped_when_the_turn_is_cancelled(stage):
    lab = await stage.lab("no-traffic", wansleuth_capture_seconds=60)
    turn = asyncio.create_task(stage.ask())
    await until(lambda: lab.traces)
    turn.cancel()
    await until(lambda: lab.traces[0].stopped_by_request)
    assert len(lab.traces) == 1


async def test_a_start_whose_reply_is_lost_is_found_by_name(stage):
    lab = await stage.lab()

    async def lost(request):
        body = await request.json()
        lab.start_foreign_trace(10, 10, body["trace-name"])
        return Response(status_code=504)

    lab.overrides["trace/start"] = lost
    assert tells_the_reference((await stage.ask())["reply"])
    assert [trace.stopped_by_request for trace in lab.traces] == [True]


async def test_an_option_that_an_edge_refuses_is_left_out_the_second_time(stage):
    lab = await stage.lab("reference", {"edges": {"Lisbon_10-1": {"version": "17.06.03a"}}})
    listed = {"system-ip": "10.255.0.10", "site-id": 10, "host-name": "Lisbon_10-1", "version": "17.09.01"}
    await stage.open()
    lab.overrides["/dataservice/device"] = lambda request: (
        JSONResponse({"data": [listed]}) if request.url.path.endswith("device") else None
    )
    told = await stage.ask()
    assert told["verdict"] == "fault"
    assert [("qos-mon" in trace.body, trace.running) for trace in lab.traces] == [(True, False), (False, False)]
