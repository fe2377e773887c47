import asyncio
import time
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from starlette.responses import JSONResponse

from tests.status.fabrics import DC, MESH, STAR, blamed, episodes, told
from wansleuth.facts.fact import Record
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.lab.scenario import spare_name
from wansleuth.toolkit.context import Memory, ToolContext, Unclear
from wansleuth.tools.check_tunnels import check_tunnels
from wansleuth.tools.compare_sites import compare_sites
from wansleuth.tools.network_status import network_status
from wansleuth.vmanage.errors import ManagerError


async def test_a_sound_site_is_green_and_shows_its_routers_and_circuits(stage):
    await stage.lab(MESH, {"routers": {"Porto-1": {"cpu": 33, "uptime_days": 12}}})
    fact = await stage.call(network_status, site="Porto")
    assert told(fact).startswith("🟢 No trouble at Porto (site 20): all 10 tunnels are up")
    assert "release 17.09.04a.0.6, up 12 days, CPU 33%, memory 41%, 3 of 3 control connections up" in told(fact)
    assert "5 of 5 tunnels up, loss 0%, latency 9 ms, jitter 1 ms, load 20%" in told(fact)
    assert told(await stage.assistant.services.shared(Surveyor).glance("20")) == "Porto's tunnels are up."


async def test_a_dead_circuit_is_its_own_sites_trouble_and_not_its_peers(stage):
    manager = await stage.lab(MESH, episodes({"down": True, "minutes_ago": 40}))
    fabric = await stage.call(network_status)
    assert (fabric.state, fabric.troubled, blamed(fabric)) == (
        "fault",
        1,
        [("circuit_down", "Porto-1", "mpls", "circuit")],
    )
    assert fabric.problems[0].since == pytest.approx(time.time() - 2400, abs=30)
    assert not [path for _, path in manager.calls if path.startswith("/dataservice/device/")]
    peer = await stage.call(network_status, site="Oslo")
    assert peer.state == "healthy"
    assert "mpls tunnels from Oslo-1 to Porto-1 are down. Likely the far end" in told(peer)
    assert "mpls está caído en Porto-1" in told(await stage.call(network_status, site="Porto"), "es")
    manager.apply({"episodes": None})
    assert (await stage.call(network_status, site="Porto")).state == "healthy"


async def test_a_hubs_circuit_takes_the_blame_from_its_spokes(stage):
    await stage.lab(STAR, episodes({"edge": DC, "down": True}))
    fabric, spoke = await stage.call(network_status), await stage.call(network_status, site="Porto")
    assert (blamed(fabric), fabric.problems[0].dependants) == ([("circuit_down", DC, "mpls", "circuit")], 4)
    assert (blamed(spoke), spoke.problems[0].peers) == ([("tunnels_down", "Porto-1", "mpls", "peer")], (DC,))


async def test_one_unreachable_router_of_a_pair_is_a_finding(stage):
    await stage.lab(MESH, {"edges": {"Lyon-2": {"reachable": False}}})
    status = await stage.call(network_status, site="Lyon")
    assert (status.state, blamed(status), status.gaps) == ("fault", [("router_down", "Lyon-2", None, "router")], ())
    tunnels = told(await stage.call(check_tunnels, site="Lyon-2"))
    assert tunnels.startswith("🟠 Lyon-2 is unreachable")
    assert "Lyon-1: 8 of 8 BFD sessions are up." in tunnels


async def test_loss_is_the_carriers_ours_a_peers_or_the_routers(stage):
    manager = await stage.lab(MESH)
    await stage.call(network_status)
    busy = {"loss": 6, "load": 97, "applications": {"veeam": 9, "ssl": 1}}
    for change, expected, said in [
        (episodes({"loss": 6}), ("carrier", "likely"), "the link has room (20% used of 100 Mbit/s)"),
        (episodes({"loss": 6}, {"color": "biz-internet", "load": 99}), ("carrier", "likely"), "20% used"),
        (episodes({"edge": "Oslo-1", "loss": 6}), ("peer", "likely"), "the far end (Oslo-1)"),
        (episodes({"peer": "Oslo-1", "loss": 6}), ("peer", "possible"), "Possibly the far end (Oslo-1)"),
        (episodes({"color": None, "loss": 6}), ("router", "possible"), "the router rather than a carrier"),
        (episodes(busy), ("own_load", "likely"), "97% full (100 Mbit/s).\nTop applications  veeam"),
    ]:
        manager.apply({"episodes": None})
        manager.apply(change)
        fact = await stage.assistant.services.shared(Surveyor).attribution("20", "mpls")
        assert (fact.side, fact.confidence, fact.color) == (*expected, "mpls")
        assert said in told(fact)


async def test_without_the_load_a_lossy_circuit_is_not_called_the_carriers(stage):
    manager = await stage.lab(MESH, episodes({"loss": 6}))
    manager.overrides["statistics/interface"] = JSONResponse({"data": []})
    fact = await stage.call(network_status, site="Porto")
    assert blamed(fact) == [("loss", "Porto-1", "mpls", "circuit")]
    assert "I cannot tell the carrier from our own traffic" in told(fact)


async def test_an_open_alarm_is_trouble_and_housekeeping_is_not(stage):
    alarms = {
        "old": {"name": "Tracker_State_Change", "edge": "Porto-1", "minutes_ago": 200},
        "routine": {"name": "Site-ID_Change", "edge": "Oslo-1", "severity": "Critical"},
        "managers": {"name": "Memory_Usage"},
    }
    await stage.lab(MESH, {"alarms": alarms})
    fabric = await stage.call(network_status)
    assert (fabric.state, blamed(fabric)) == ("degraded", [("alarm", "Porto-1", None, None)])
    assert "Major alarm Tracker_State_Change on Porto-1" in told(await stage.call(network_status, site="Porto"))
    assert (await stage.call(network_status, site="Oslo")).state == "healthy"


async def test_a_color_asked_for_is_the_one_shown_and_never_hides_another_that_is_down(stage):
    await stage.lab(MESH, episodes({"down": True}))
    fact = await stage.call(network_status, site="Porto", color="Internet")
    assert ([circuit.color for circuit in fact.circuits], fact.state) == (["biz-internet"], "fault")
    assert "Nothing shows on Internet itself" in told(fact)
    absent = await stage.call(network_status, site="Oslo", color="lte")
    assert told(absent).startswith("⚪ I see no lte circuit at Oslo")
    tunnels = told(await stage.call(check_tunnels, site="Oslo", color="mpls"))
    assert tunnels.startswith("🟠 Oslo-1: 4 of 5 mpls BFD sessions are up.\nPorto-1         mpls: DOWN")
    assert "biz-internet" not in tunnels


async def test_many_sites_that_lose_a_color_together_are_one_finding_in_one_message(stage):
    outage = episodes(*({"edge": spare_name(number), "down": True} for number in range(40)), {"loss": 9})
    manager = await stage.lab(STAR, {"spare_sites": 1100, "spare_hub": DC, **outage})
    await stage.call(check_tunnels, site="Oslo")
    manager.calls.clear()
    first, *others = await asyncio.gather(*(stage.call(network_status) for _ in range(50)))
    assert blamed(first) == [("circuit_down", None, "mpls", "carrier"), ("loss", "Porto-1", "mpls", "circuit")]
    assert (first.troubled, first.problems[0].site_count, first.gaps, set(others)) == (41, 40, (), {first})
    assert len(manager.calls) <= 11
    assert len(told(first)) < 1000


async def test_sites_side_by_side_say_what_differs(stage):
    manager = await stage.lab(MESH, episodes({"loss": 8}))
    porto = await stage.call(network_status, site="Porto")
    beside = told(await stage.call(compare_sites, Memory(facts=(porto,)), other="Oslo"))
    assert beside.startswith("🟠 Only Porto (site 20) has trouble, not Oslo (site 40).")
    assert "loss in %: 8 at Porto, 0 at Oslo" in beside
    assert "Only Porto (site 20) has trouble of this kind, among 5 sites" in told(
        await stage.call(compare_sites, site="Porto")
    )
    manager.apply(episodes({"down": True}, {"edge": "Oslo-1", "down": True}))
    assert "It is not only Porto" in told(await stage.call(compare_sites, site="Porto", other="the rest"))


async def test_an_unknown_site_is_asked_about_and_never_taken_for_the_fabric(stage):
    await stage.lab(MESH)
    with pytest.raises(Unclear, match="unknown_site"):
        await stage.call(network_status, site="Atlantis")
    assert (await stage.call(network_status, site="all sites")).sites == 5


async def test_a_manager_that_answers_nothing_is_a_failure_and_no_status(stage):
    manager = await stage.lab(MESH)
    await stage.call(network_status)
    manager.maintenance()
    with pytest.raises(ManagerError):
        await stage.call(network_status)


async def test_a_status_is_stored_whole_and_its_json_is_plain(stage):
    await stage.lab(MESH, episodes({"loss": 8}))
    fact = await stage.call(network_status, site="Porto")
    assert Record.of(fact, "f1", "network_status", 0).fact == fact
    problem = fact.values()["problems"][0]
    assert (
        problem.items() >= {"site": "20", "color": "mpls", "side": "carrier", "confidence": "likely", "loss": 8}.items()
    )
    assert problem["since"].endswith("+00:00")


async def test_a_large_fabrics_hub_is_blamed_for_its_loss_and_for_its_outage(stage, monkeypatch):
    monkeypatch.setattr("wansleuth.vmanage.statistics.MOST_TUNNELS", 60)
    monkeypatch.setattr("wansleuth.investigation.fabric_survey.FULL_PAGE", 60)
    manager = await stage.lab(STAR, {"spare_sites": 30, "spare_hub": DC, **episodes({"edge": DC, "loss": 5})})
    lossy = await stage.call(network_status)
    assert blamed(lossy) == [("loss", DC, "mpls", "circuit")]
    assert (lossy.problems[0].loss, lossy.problems[0].dependants) == (5, 34)
    manager.apply({"episodes": None, "edges": {DC: {"reachable": False}}})
    dead = await stage.call(network_status)
    assert (blamed(dead), dead.problems[0].dependants) == ([("site_down", DC, None, "router")], 34)
    assert (await stage.call(network_status, site="Porto")).state == "fault"


async def test_a_muted_sites_trouble_is_shown_as_usual_and_marked(stage):
    await stage.lab(MESH, episodes({"down": True}))
    services = (await stage.open()).services
    schedules = SimpleNamespace(muted_sites=AsyncMock(return_value={"20": time.time() + 3600}))
    context = ToolContext(replace(services, schedules=schedules), time.time(), typed=lambda name: True)
    for site in ("Porto", None):
        fact = await network_status(context, site=site)
        assert (fact.state, "muted until" in told(fact)) == ("fault", True)
