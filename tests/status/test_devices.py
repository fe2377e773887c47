"""Routers, interfaces, neighbors, hosts and ranked circuits, asked of the lab."""

import csv
import io
import json

import pytest
from starlette.responses import JSONResponse

from tests.status.fabrics import MESH, episodes, rewriting, told
from wansleuth.evaluation import device_cases, status_scoring
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.lab.wire.envelope import error
from wansleuth.report.facts.wording import illustrated, tabulated
from wansleuth.report.wording import Words
from wansleuth.status.router_rows import ReleaseFilter, RouterRow
from wansleuth.tools.check_neighbors import check_neighbors
from wansleuth.tools.list_interfaces import list_interfaces
from wansleuth.tools.list_routers import list_routers
from wansleuth.tools.locate_address import locate_address
from wansleuth.tools.rank_circuits import rank_circuits

QUESTIONS = {
    "fleet": (list_routers, {}),
    "router": (list_routers, {"site": "Porto"}),
    "interfaces": (list_interfaces, {"site": "Porto"}),
    "neighbors": (check_neighbors, {"site": "Porto"}),
    "load": (rank_circuits, {"by": "load", "site": "Porto", "since": "last 6 hours"}),
    "loss": (rank_circuits, {"by": "loss", "site": "Porto", "since": "last 6 hours"}),
    "downtime": (rank_circuits, {"by": "downtime", "site": "Porto", "since": "last 6 hours"}),
}
BGP_DOWN = {"protocol": "bgp", "peer": "192.0.2.1", "state": "idle"}
# For each question, a fault that only one read shows, and that read.
FAULTS = [
    ("fleet", {"certificate_days": 9}, "certificate/data/vedge/list system/device/vedges"),
    ("fleet", {"crashes": 1}, "device/counters"),
    ("router", {"in_sync": False}, "certificate/data/vedge/list system/device/vedges"),
    ("interfaces", {"errors": {"GigabitEthernet2": 90}}, "statistics/interface"),
    ("interfaces", {"half_duplex": ["GigabitEthernet2"]}, "device/interface"),
    ("load", episodes({"load": 95, "minutes_ago": 200}), "statistics/interface"),
    ("loss", episodes({"loss": 9, "minutes_ago": 200}), "statistics/approute"),
    ("downtime", episodes({"down": True, "minutes_ago": 200, "minutes": 4}), "/alarms"),
    ("neighbors", {"neighbors": [BGP_DOWN]}, "bgp/neighbors"),
]


def at_porto(**router):
    return {"routers": {"Porto-1": router}}


async def ask(stage, question):
    tool, arguments = QUESTIONS[question]
    return await stage.call(tool, **arguments)


@pytest.mark.parametrize(("question", "fault", "paths"), FAULTS)
async def test_without_the_read_that_shows_a_fault_the_gap_is_named(stage, question, fault, paths):
    lab = await stage.lab(MESH, fault if "episodes" in fault else at_porto(**fault))
    assert (await ask(stage, question)).state == "degraded"
    failures = [error(404, "Not Found", ""), error(403, "Forbidden", "")]
    # A router with no BGP lists no neighbor, so only there an empty reply is an answer.
    failures += [] if question == "neighbors" else [JSONResponse({"data": []})]
    for failure in failures:
        lab.overrides = dict.fromkeys(paths.split(), failure)
        fact = await ask(stage, question)
        assert fact.state != "healthy" and fact.gaps
        # The tunnels' statistics are all there is to a ranking by loss.
        assert fact.rows or question == "loss"
        assert "Not known" in told(fact) and "No se sabe" in told(fact, "es")


async def test_a_slow_read_costs_only_its_own_part(stage):
    lab = await stage.lab(MESH, at_porto(certificate_days=9))
    await ask(stage, "router")
    (await stage.open()).services.shared(Surveyor).read_seconds = 0.8
    lab.hang("device/counters")
    fact = await ask(stage, "router")
    lab.recover()
    assert [(gap.read, gap.reason) for gap in fact.gaps] == [("restarts", "slow")]
    assert "certificate ends" in told(fact)


async def test_the_fleet_names_the_odd_ones_and_asks_no_router(stage):
    odd = {"edges": {"Oslo-1": {"version": "17.12.03.0.1"}}, "controller_certificate_days": 30}
    lab = await stage.lab(MESH, odd | at_porto(crashes=2))
    said = told(await ask(stage, "fleet"))
    assert "17.9.4a: 5; 17.12.3: 1 (Oslo-1)" in said and "crashed 2 times" in said and "vsmart" in said
    assert {path for _, path in lab.calls if path.startswith("/dataservice/device/")} == {
        "/dataservice/device/counters"
    }
    behind = await stage.call(list_routers, release="!17.12")
    assert (behind.count, behind.among) == (5, 6)


@pytest.mark.parametrize(
    ("typed", "release", "taken"),
    [
        ("17.9", "17.09.04a.0.6", True),
        ("17.9.4", "17.09.04a", True),
        ("17.1", "17.12.1", False),
        ("!17.12", "17.12.03", False),
        ("not on 17.12.x", "17.9.4", True),
        ("<17.12", "17.9.4", True),
        (">=17.12.3", "17.12.03.0.1", True),
    ],
)
def test_releases_are_compared_by_their_numbers(typed, release, taken):
    assert ReleaseFilter.of(typed).takes(RouterRow("edge", release=release)) is taken


async def test_the_token_of_an_unused_serial_is_never_shown(stage):
    lab = await stage.lab(MESH, {"newcomers": {"Bergen-1": {"site": 77}}, "spare_sites": 10})
    with_token = rewriting(lab, lambda rows: [row | {"serialNumber": "t0ken"} for row in rows])
    lab.overrides = dict.fromkeys(("vedge/list", "system/device/vedges"), with_token)
    fleet, newcomer = await ask(stage, "fleet"), await stage.call(check_neighbors, site="Bergen-1")
    assert (fleet.unused_serials, "never joined" in told(newcomer)) == (1, True)
    assert "t0ken" not in repr((fleet, newcomer))


async def test_a_long_list_is_whole_in_its_file_and_its_json_and_holds_no_formula(stage):
    lans = {f"GigabitEthernet2.{n}": {"vpn": 10, "address": f"10.20.{n}.1/24"} for n in range(1, 13)}
    lab = await stage.lab(MESH, {"edges": {"Porto-1": {"lans": lans}}})
    lab.overrides["device/interface"] = rewriting(lab, lambda rows: [row | {"description": "=1+1"} for row in rows])
    fact = await ask(stage, "interfaces")
    _, *rows = csv.reader(io.StringIO(tabulated(fact, Words("en")).csv().decode("utf-8-sig")))
    assert len(rows) == fact.count == len(json.loads(json.dumps(fact.values()))["rows"]) > 12
    assert f"And {fact.count - 10} more" in told(fact)
    assert {row[3] for row in rows} == {"'=1+1"}


async def test_a_router_that_lost_control_is_explained_without_being_asked(stage):
    lab = await stage.lab(MESH, at_porto(control_failure="organization"))
    fact = await ask(stage, "neighbors")
    assert (fact.state, "organization name is not the fabric's" in told(fact)) == ("fault", True)
    assert not [path for _, path in lab.calls if "bgp" in path]


async def test_a_host_is_seen_or_silent_and_only_its_own_site_is_asked(stage):
    lab = await stage.lab(MESH, {"hosts": {"172.16.20.9": {}}})
    assert "with the MAC address 02:00:ac:10:14:09" in told(await stage.call(locate_address, address="172.16.20.9"))
    assert [path for _, path in lab.calls].count("/dataservice/device/arp") == 1
    assert "does not show that it is down" in told(await stage.call(locate_address, address="172.16.20.10"))
    lab.overrides["device/arp"] = JSONResponse({"data": []})
    assert (await stage.call(locate_address, address="172.16.20.9")).sightings[0].presence == "unknown"


async def test_availability_counts_each_outage_and_has_a_chart(stage):
    outages = ({"down": True, "minutes_ago": ago, "minutes": 36} for ago in (200, 700))
    await stage.lab(MESH, episodes(*outages))
    fact = await stage.call(rank_circuits, by="downtime", since="last 24 hours")
    worst = fact.rows[0]
    assert (worst.device, worst.color, worst.outages, fact.troubled) == ("Porto-1", "mpls", 2, 1)
    assert worst.availability == pytest.approx(95, abs=0.01)
    assert [one.label for one in illustrated(fact, Words("en")).series] == ["Porto-1 mpls"]


def test_an_answer_that_says_nothing_is_never_scored_right():
    for case in device_cases.generate(3, len(device_cases.PLANS)):
        assert not status_scoring.score(case, {"facts": [], "reply": ""}, 0).right, case.name


@pytest.mark.parametrize(("scenario", "said"), [("no-reply", "is in the ARP table"), ("next-hop-unresolved", "no ARP")])
async def test_after_a_trace_with_no_answer_the_servers_lan_is_asked(stage, scenario, said):
    await stage.lab(scenario)
    assert said in (await stage.ask())["reply"]


async def test_an_outage_that_is_cleared_with_no_time_ends_with_its_recovery(stage):
    lab = await stage.lab(MESH, episodes({"down": True, "minutes_ago": 200, "minutes": 30}))
    lab.overrides["/alarms"] = rewriting(lab, lambda rows: [row | {"cleared_time": None} for row in rows])
    assert (await ask(stage, "downtime")).rows[0].down_seconds == 1800
