"""Packet detail was never recorded, so these layouts are assumed. The parser must take any of them."""

import pytest

from wansleuth.vmanage.detail import read_detail


def record(detail, name="DROP_REPORT", **data):
    lists = {"ingress_fia": [], "egress_fia": [{"feature_name": name, "feature_detail": detail}]}
    return {
        "type": "feature-of-packet",
        "data": {"device_name": "r1", "packet": {"packet_id": 7, "packet": lists}, **data},
    }


@pytest.mark.parametrize("separator", ["\n", "\r\n", "\\n", "<br>", "<br />"])
def test_lines_are_split_however_they_are_separated(separator):
    [snapshot] = read_detail(
        [record(separator.join(["Drop  Cause  : A", "VRF ID:Name : 4:20", "Output: &lt;unknown&gt;"]))]
    )
    assert snapshot.drop_report.fields == {"drop cause": "A", "vrf id:name": "4:20"}


def test_direction_comes_from_the_same_routers_event_or_else_from_the_text():
    events = [
        {"data": {"device_name": name, "packet_id": "7", "event_direction": way}}
        for name, way in (("r1", "downstream"), ("r2", "upstream"))
    ]
    assert read_detail([*events, record("")])[0].direction == "downstream"
    assert read_detail({"data": [record("NWPI dir      : Upstream", "SDWAN Forwarding")]})[0].direction == "upstream"
    assert read_detail([record(None)])[0].direction is None
