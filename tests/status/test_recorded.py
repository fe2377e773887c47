"""Status and history from replies that real Managers gave."""

from hypothesis import given, settings
from hypothesis import strategies as st
from starlette.responses import JSONResponse

from tests.stage import sample
from tests.status.fabrics import told
from wansleuth.network.alarm import still_open
from wansleuth.network.health import Health
from wansleuth.network.history import Drop, Window
from wansleuth.network.inventory import Edge, Inventory
from wansleuth.status.fabric import controller_problems
from wansleuth.status.now import current_problems
from wansleuth.status.routers import Routers
from wansleuth.status.timeline import alarm_entries, faults_in
from wansleuth.tools.check_tunnels import check_tunnels
from wansleuth.tools.network_status import network_status
from wansleuth.vmanage.alarms import read_alarms
from wansleuth.vmanage.devices import read_changes
from wansleuth.vmanage.health import read_health
from wansleuth.vmanage.logs import read_events

EDGES = Inventory(Edge(f"Edge{number}", f"10.0.0.{number}", str(number)) for number in range(1, 6))


def test_health_is_read_and_controllers_are_no_sites():
    devices = read_health(sample("health-devices")["devices"])
    counts = {"control_up": 3, "control": 3, "vsmarts_up": 2, "vsmarts": 2, "sessions_up": 8, "sessions": 8}
    figures = {"release": "17.18.02.0.4112", "cpu": 49.51, "memory": 64, "circuits_up": 2, "circuits": 2}
    assert devices[3] == Health("10.0.0.1", "hub1", "100", "SITE_100", **counts, **figures)
    routers, alarms = Routers(Inventory(), devices), still_open(read_alarms(sample("alarms")))
    assert (routers.edges(), current_problems(routers, [], alarms)) == (["10.0.0.1"], [])
    assert [(one.device, one.alarm, one.trouble) for one in controller_problems(routers, alarms)] == [
        ("manager", "Memory_Usage", False)
    ]


def test_of_real_alarms_only_the_open_faults_are_trouble():
    problems = current_problems(Routers(EDGES), [], still_open(read_alarms(sample("alarms-by-type"))))
    assert {(one.device, one.alarm or one.kind, one.color or one.interface) for one in problems} >= {
        ("Edge2", "circuit_down", "private1"),
        ("Edge5", "Interface_State_Change", "Tunnel1"),
    }
    assert not [
        one for one in problems if one.device == "Edge1" or one.alarm in ("Site-ID_Change", "New_CSR_Generated")
    ]


def test_the_many_alarms_of_one_real_outage_are_not_told_one_by_one():
    faults = faults_in(read_alarms(sample("alarms-by-type")), Window(1737727000, 1737728000))
    entries = alarm_entries(faults, {}, Routers(EDGES), "1")
    assert len(faults) > len(entries)
    assert [round(one.until) for one in entries if one.kind == "site_down"] == [1737727606]


async def test_a_tunnel_that_no_probe_has_crossed_is_not_loss_0(stage):
    manager = await stage.lab("healthy")
    manager.overrides["bfd/sessions"] = JSONResponse(sample("device-bfd-sessions"))
    manager.overrides["app-route/statistics"] = JSONResponse(sample("device-app-route-statistics"))
    manager.overrides["statistics/approute"] = JSONResponse({"data": []})
    tunnels, status = told(await stage.call(check_tunnels, site="10")), await stage.call(network_status, site="10")
    assert "8 of 8 BFD sessions are up" in tunnels
    assert "10.0.0.3 mpls → biz-internet: up, not measured" in " ".join(tunnels.split())
    assert status.state == "inconclusive"
    assert "loss 0" not in tunnels + told(status)


def test_an_events_details_are_read_however_long():
    details = f"host-name={'x' * 400}; local-color=biz-internet; remote-system-ip=10.0.0.2; new-state=down"
    row = {"entry_time": 5000, "system_ip": "10.0.0.1", "eventname": "bfd-state-change", "details": details}
    [drop] = read_events([row])
    assert isinstance(drop, Drop)
    assert (drop.at, drop.tunnel.color, drop.tunnel.peer) == (5, "biz-internet", "10.0.0.2")


KEYS = ("system_ip", "site_id", "cpu_load", "uptime_date", "bfd_sessions", "bfd_sessions_up", "up_tloc_num", "health")
ANYTHING = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just([]) | st.just("red")


@settings(max_examples=60)
@given(st.lists(st.dictionaries(st.sampled_from(KEYS), ANYTHING), max_size=4))
def test_damaged_health_rows_give_problems_only_of_devices_that_they_name(rows):
    devices = read_health(rows)
    problems = current_problems(Routers(Inventory(), devices), [], [])
    assert {one.system_ip for one in problems} <= {device.system_ip for device in devices}


def test_the_alarms_of_removed_routers_are_no_trouble_of_the_controllers():
    routers = Routers(Inventory(), [Health("1.1.1.1", "manager", "1", controller=True)])
    found = list(controller_problems(routers, still_open(read_alarms(sample("alarms-by-type")))))
    assert {(one.unlisted, one.trouble) for one in found if one.device == "Edge2"} == {(True, False)}


def test_a_change_counts_whatever_its_object_is_called():
    rows = [
        {"entry_time": 1e12, "logmodule": "template", "logmessage": "Template AAA-authentication updated"},
        {"entry_time": 1e12, "logmodule": "user", "logmessage": "Authentication succeeded for policy-admin"},
    ]
    assert [one.message for one in read_changes(rows)] == ["Template AAA-authentication updated"]
