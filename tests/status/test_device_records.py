"""The recorded replies about devices, through the readers that a real Manager's replies take."""

import pytest
from starlette.responses import JSONResponse

from tests.stage import sample
from tests.status.fabrics import MESH
from wansleuth.vmanage import control, registry
from wansleuth.vmanage.neighbors import read_arp, read_neighbors

RECORDED = {
    "certificate/data/vedge/list": "certificate-data-vedge-list",
    "certificate/stats/detail": "certificate-stats-detail",
    "certificate/stats/summary": "certificate-stats-summary",
    "device/counters": "device-counters",
    "device/reboothistory": "device-reboothistory",
    "troubleshooting/control": "troubleshooting-control",
    "devicebringup": "troubleshooting-devicebringup.never-joined",
}


@pytest.fixture
async def manager(stage):
    lab = await stage.lab(MESH)
    lab.overrides |= {path: JSONResponse(sample(name)) for path, name in RECORDED.items()}
    await stage.open()
    return stage.parts.investigator.manager


async def test_certificates_counters_and_reboots(manager):
    spare, hub, *_ = (await registry.edge_registrations(manager)).rows
    assert (spare.name, spare.certificate_until) == ("", None)
    assert (hub.name, hub.system_ip, hub.site, hub.model) == ("hub1", "10.0.0.1", "100", "C8000V")
    assert (hub.certificate_until, hub.certificate_state, hub.config_state) == (2108102747, "", "")
    controllers = (await registry.controller_registrations(manager)).rows
    assert [(one.name, one.system_ip, one.certificate_until) for one in controllers] == [
        ("validator", "1.1.1.2", 1855813958),
        ("manager", "1.1.1.1", 1855813946),
        ("controller", "1.1.1.3", 1855813959),
    ]
    assert (await registry.certificate_warnings(manager)).rows == [0]
    counters = await registry.restarts(manager)
    assert [(one.system_ip, one.reboots, one.crashes) for one in counters.rows] == [
        ("1.1.1.2", 0, 0),
        ("10.0.0.2", 1, 0),
    ]
    reboots = await registry.reboots(manager, "10.0.0.3")
    assert [(one.at, one.reason) for one in reboots.rows] == [(1792747741, "reload"), (1792738750, "factory-reset")]
    assert counters.doubts == reboots.doubts == ()


async def test_the_managers_own_checks(manager, stage):
    connections = (await control.checked_connections(manager, "chassis")).rows
    assert [(one.peer, one.interface, one.up) for one in connections] == [
        ("manager", "mpls", True),
        ("controller", "mpls", True),
        ("controller", "biz-internet", True),
    ]
    assert (await control.failed_steps(manager, "chassis")).rows[-2:] == [
        "Control connection is not up",
        "No BFD sessions found",
    ]
    stage.manager.overrides["devicebringup"] = JSONResponse(sample("troubleshooting-devicebringup"))
    assert (await control.failed_steps(manager, "chassis")).rows == []


def test_arp_and_an_unused_protocol():
    table = read_arp(sample("device-arp"))
    assert [(one.address, one.mac, one.interface, one.own) for one in table.rows[:2]] == [
        ("10.60.2.254", "52:54:00:0d:24:f4", "GigabitEthernet2", False),
        ("10.61.201.1", "52:54:00:f1:f6:51", "GigabitEthernet3", True),
    ]
    unused = read_neighbors(sample("device-bgp-neighbors.empty"), "bgp")
    assert (table.doubts, unused.rows, unused.doubts) == ((), [], ())


@pytest.mark.parametrize(
    ("protocol", "row", "up"),
    [
        ("bgp", {"peer-addr": "192.0.2.1", "state": "established"}, True),
        ("bgp", {"neighbor-id": "192.0.2.1", "state": "fsm-established"}, True),
        ("bgp", {"peer-addr": "192.0.2.1", "state": "active"}, False),
        ("bgp", {"peer-addr": "192.0.2.1", "state": "not-established"}, None),
        ("ospf", {"router-id": "192.0.2.1", "neighbor-state": "FULL/DR"}, True),
        ("ospf", {"neighbor-id": "192.0.2.1", "state": "ospf-nbr-exchange-start"}, False),
        ("vrrp", {"group-id": 1, "vrrp-state": "proto-state-backup"}, True),
        ("vrrp", {"group-id": 1, "vrrp-state": "resigning"}, None),
    ],
)
def test_a_state_that_we_do_not_know_is_kept_as_it_is(protocol, row, up):
    found = read_neighbors({"data": [row]}, protocol)
    assert (found.rows[0].up, bool(found.doubts)) == (up, up is None)
    assert found.rows[0].state in row.values()
