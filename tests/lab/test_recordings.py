"""Holds the lab's replies to the keys and types of replies recorded from real Managers."""

import json
from collections import defaultdict
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.lab.manager_client import BRANCH, lab
from wansleuth.lab.scenario import scenario_names

SAMPLES = Path(__file__).parents[2].parent / "shared" / "samples"
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the recorded replies in ../shared/samples are absent")


def recorded(name):
    return json.loads((SAMPLES / f"{name}.recorded.json").read_text())


def shape(value, path="", found=None):
    """Every path in a reply with the types found there. Both directions, and both ends of a hop, count as one."""
    found = defaultdict(set) if found is None else found
    found[path].add(type(value).__name__)
    if isinstance(value, dict):
        for key, inner in value.items():
            key = key.replace("downstream", "upstream").replace("remote_drop_causes", "local_drop_causes")
            shape(inner, f"{path}.{key}", found)
    elif isinstance(value, list):
        for inner in value:
            shape(inner, f"{path}[]", found)
    return found


def unrecorded(reply, recording):
    known = shape(recording) | {".header": {"dict"}, ".header.generatedOn": {"int"}}
    return {path: types for path, types in shape(reply).items() if not types <= known.get(path, set())}


@pytest.mark.parametrize("release", ["20.12", "20.18"])
@pytest.mark.parametrize("scenario", scenario_names())
async def test_finished_flows_hold_only_recorded_keys_and_types(scenario, release):
    async with lab(scenario, release=release) as session:
        await session.capture()
        reply = (await session.read("traceFinFlowWithQuery", session.trace)).json()
    assert unrecorded(reply, recorded("nwpi-traceFinFlowWithQuery")) == {}


async def test_a_congested_flow_has_every_key_of_the_recorded_one():
    async with lab("qos-drop", release="20.18") as session:
        flow = (await session.capture())[0]
    real = recorded("nwpi-traceFinFlowWithQuery")["data"][0]["data"]
    assert flow.keys() == real.keys()
    for name in ("upstream_hop_list", "downstream_hop_list", "upstream_device_list", "downstream_device_list"):
        assert [row.keys() for row in flow[name]] == [row.keys() for row in real[name]]
    for name in ("upstream_hop_list", "downstream_hop_list"):
        for ours, theirs in zip(flow[name], real[name], strict=True):
            markers = {key: value for key, value in theirs.items() if str(value).startswith(("2147483647", "0.0.0.0"))}
            markers |= {key: value for key, value in theirs.items() if value in ("N/A", "LAN Side", "Service LAN")}
            assert markers.items() <= ours.items()


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("device/interface", "device-interface"),
        ("device/ip/ipRoutes", "device-ip-ipRoutes"),
        ("stream/device/nwpi/preloadinfo", "nwpi-preloadinfo"),
        ("stream/device/nwpi/traceHistory", "nwpi-traceHistory"),
        ("stream/device/nwpi/traceFinFlowCount", "nwpi-traceFinFlowCount"),
    ],
)
async def test_other_reads_hold_only_recorded_keys_and_types(path, name):
    async with lab("data-policy-drop", release="20.18") as session:
        await session.capture()
        key = {"traceId": session.trace["trace-id"], "timestamp": session.trace["entry_time"]}
        reply = await session.get(path, deviceId=BRANCH, **key)
    assert unrecorded(reply, recorded(name)) == {}
    assert recorded(name).keys() <= reply.keys()


async def test_data_stream_off_is_refused_as_recorded():
    async with lab(data_stream=False) as session:
        assert await session.start() == recorded("nwpi-trace-start.datastream-off")


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("certificate/data/vedge/list", "certificate-data-vedge-list"),
        ("certificate/stats/detail", "certificate-stats-detail"),
        ("certificate/stats/summary", "certificate-stats-summary"),
        ("device/counters", "device-counters"),
        ("device/reboothistory", "device-reboothistory"),
        ("device/arp", "device-arp"),
        ("troubleshooting/control/{uuid}", "troubleshooting-control"),
        ("troubleshooting/devicebringup", "troubleshooting-devicebringup"),
    ],
)
async def test_device_reads_hold_only_recorded_keys_and_types(path, name):
    async with lab("healthy", release="20.18") as session:
        uuid = next(row["uuid"] for row in (await session.get("device"))["data"] if row["system-ip"] == BRANCH)
        reply = await session.get(path.format(uuid=quote(uuid, safe="")), deviceId=BRANCH, uuid=uuid)
    assert reply["data"]
    # The lab adds the token, so that a leak of it would show, and gives every live row a key.
    expected = {".data[].serialNumber", ".data[].vdevice-dataKey"}
    assert unrecorded({"data": reply["data"]}, recorded(name)).keys() <= expected
