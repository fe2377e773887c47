"""What an engineer on call asks next, through the commands."""

import time
from datetime import datetime

import pytest
from starlette.responses import JSONResponse

from tests.agents.scripts import PORTO
from tests.status.fabrics import DC, MESH, STAR, episodes
from wansleuth.facts.fact import Record
from wansleuth.facts.schedules import Scheduled
from wansleuth.facts.showing import Showing
from wansleuth.network.inventory import Inventory
from wansleuth.status.problem import Problem

CIRCUITS = "site,color,carrier,circuit_id,mbps\nPorto,mpls,Lumen,LM-99,50\nPorto,biz-internet,Comcast,CB/77,300\n"
TWO_OUTAGES = episodes(
    {"down": True, "minutes_ago": 600, "minutes": 120},
    {"color": "biz-internet", "down": True, "minutes_ago": 12, "minutes": 8},
)


@pytest.fixture
def circuits(tmp_path):
    path = tmp_path / "circuits.csv"
    path.write_text(CIRCUITS + "Oslo,mpls,Telia,T-1,1.5\n")
    return path


async def said(stage, text):
    return (await stage.ask(text))["reply"]


async def test_each_carrier_gets_a_text_of_its_own(stage, circuits):
    await stage.lab(MESH, TWO_OUTAGES, wansleuth_circuits_file=circuits)
    await stage.ask("history Porto")
    first, second = await said(stage, "write up for the carrier"), await said(stage, "write up for Comcast")
    assert "LM-99" in first and "CB/77" not in first and '"write up for Comcast"' in first
    assert "CB/77" in second and "LM-99" not in second
    assert "got no answer" in first and "power" not in first
    assert "no fault on a circuit of that carrier" in await said(stage, "write up for Telia")


async def test_a_history_of_one_carrier_and_a_status_just_after_an_outage(stage, circuits):
    await stage.lab(MESH, TWO_OUTAGES, wansleuth_circuits_file=circuits)
    history = await said(stage, "history Porto Comcast")
    assert history.startswith("🔴") and "biz-internet (Comcast) was down" in history and "mpls" not in history
    assert "But biz-internet lost" in (await said(stage, "status Porto")).splitlines()[0]


async def test_status_finds_half_duplex_a_wrong_rate_and_a_router_that_never_joined(stage, circuits):
    change = {"routers": {"Porto-1": {"half_duplex": ["GigabitEthernet1"]}}, "newcomers": {"RNO-1": {"site": 60}}}
    await stage.lab(MESH, change, wansleuth_circuits_file=circuits)
    assert "runs at half duplex" in await said(stage, "status Porto")
    oslo = await said(stage, "status Oslo")
    assert oslo.startswith("⚪") and "check that row" in oslo and "% full" not in oslo
    assert "never joined" in await said(stage, "status RNO-1")
    assert "Certificates and port flaps are not checked" in await said(stage, "status Lyon")


async def test_a_site_behind_a_dead_hub_is_cut_off_and_never_green(stage):
    await stage.lab(STAR, episodes({"edge": DC, "color": None, "down": True}))
    assert f"is cut off: all its tunnels to {DC} are down" in await said(stage, "status Porto")
    ranked = await said(stage, "circuits by downtime Porto last 6 hours")
    assert "🟢" not in ranked and "without tunnels for 1 h" in ranked


async def test_not_on_a_release_yet_means_below_it(stage):
    await stage.lab(MESH, {"edges": {"Oslo-1": {"version": "17.15.01a"}}})
    assert "5 of 6 routers are on a release before 17.12" in await said(stage, "which routers are not on 17.12 yet?")


async def test_a_site_whose_routing_neighbor_is_down_is_not_green(stage):
    neighbor = {"protocol": "bgp", "peer": "172.16.20.2", "vpn": 10, "state": "idle"}
    lab = await stage.lab(MESH, {"routers": {"Porto-1": {"neighbors": [neighbor]}}})
    told = await said(stage, "status Porto")
    assert told.startswith("🟠 Porto (site 20): Porto-1's BGP neighbor 172.16.20.2 is down (") and "Also" not in told
    lab.overrides["device/vrrp"] = JSONResponse({"error": {"message": "Device data error"}}, 400)
    told = await said(stage, "status Oslo")
    assert told.startswith("🟢") and "Some routing neighbors, certificates and port flaps are not checked" in told


async def test_a_green_fabric_or_digest_says_where_the_statistics_end(stage):
    await stage.lab(MESH, episodes({"loss": 25, "minutes_ago": 8}))
    told = await stage.ask("status")
    until = datetime.fromisoformat(told["facts"][0]["data_until"])
    assert until.timestamp() < time.time() - 8 * 60
    for reply in (told["reply"], await said(stage, "digest now")):
        assert f"known only up to {until:%Y-%m-%d %H:%M}" in reply.splitlines()[0]


async def test_a_write_up_finds_the_circuit_however_many_questions_came_between(stage):
    await stage.lab(MESH, episodes({"down": True}))
    between = (
        "status Oslo",
        "routers",
        "interfaces Oslo",
        "neighbors Oslo",
        "top Oslo",
        "tunnels Oslo",
        "history Oslo",
    )
    for text in ("status Porto", *between):
        await stage.ask(text)
    assert "Porto" in (await stage.ask("write it up for the carrier"))["reply"]


async def test_a_site_that_was_down_is_no_gap_in_the_statistics(stage):
    await stage.lab(MESH, episodes({"color": None, "down": True, "minutes_ago": 700, "minutes": 50}))
    for question in ("history", "history Porto"):
        answer = await said(stage, question)
        assert "cut off" in answer and "Not known" not in answer


@pytest.mark.parametrize(("state", "mark"), [("fsm-idle", "⚪"), ("fsm-established", "🟢")])
async def test_the_fabric_is_not_green_over_a_bgp_neighbor_that_the_manager_lists_as_down(stage, state, mark):
    neighbor = {"protocol": "bgp", "peer": "172.16.20.254", "vpn": 10, "state": state}
    await stage.lab(MESH, {"routers": {"Porto-1": {"neighbors": [neighbor]}}})
    answer = await said(stage, "status")
    assert answer.startswith(mark) and ("BGP neighbors of Porto-1: one is down" in answer) == (mark == "⚪")


async def test_asking_who_else_is_hit_does_not_widen_the_fix_for_one_host(stage):
    await stage.lab("reference")
    for text in ("policy 172.16.10.11 to 172.16.100.11 tcp/443", "reach 172.16.100.11 tcp/443"):
        await stage.ask(text)
    assert "TCP 172.16.10.11 → 172.16.100.11:443, and nothing else" in await said(stage, "fix")


def test_the_trouble_that_a_notification_waits_on_bears_out_a_text_about_it():
    down = Problem("site_down", site="40", device="Oslo-1")
    record = Record.of(Scheduled("notify", 0, "40", "Oslo", troubles=(down,)), "F1", "notify", 0)
    showing = Showing.of(record, None, Inventory())
    assert showing.shows_trouble_at({"40"}) and not showing.shows_trouble_at({"20"})


@pytest.mark.parametrize(("minutes", "told"), [(60, {"loss": 60}), (180, {"loss": 60, "latency": 180})])
async def test_a_delay_that_outlasts_a_loss_is_told_from_its_own_start(stage, minutes, told):
    overlapping = (
        {"loss": 6, "minutes_ago": 400, "minutes": 60},
        {"latency": 400, "minutes_ago": 400, "minutes": minutes},
    )
    await stage.lab(MESH, episodes(*overlapping))
    [history] = (await stage.ask("history Porto"))["facts"]
    lasted = {
        one["kind"]: (datetime.fromisoformat(one["until"]) - datetime.fromisoformat(one["since"])).seconds / 60
        for one in history["problems"]
    }
    assert lasted == pytest.approx(told, abs=10)


async def test_the_fabrics_history_tells_full_links_and_whose_loss_they_cause(stage):
    full = {"edge": "Oslo-1", "load": 97, "minutes_ago": 600, "minutes": 120}
    await stage.lab(MESH, episodes(full, {"load": 99, "loss": 5, "minutes_ago": 300, "minutes": 60}))
    answer = await said(stage, "history")
    assert "mpls on Oslo-1 was up to 97% full" in answer and "our own load" in answer
    assert (await said(stage, "digest now")).count("Oslo") == 1


async def test_a_ticket_stays_with_the_site_that_it_was_named_for(stage):
    await stage.lab(MESH, episodes({"down": True}, {"edge": "Oslo-1", "loss": 5}))
    for text in ("is Porto ok? ticket INC7781", "status Oslo"):
        await stage.ask(text)
    assert "INC7781" in await said(stage, "write it up for Porto")
    assert "INC7781" not in await said(stage, "write it up for Oslo")


async def test_a_handover_names_the_troubles_that_the_fabrics_status_counted(stage):
    await stage.lab("reference", PORTO | episodes({"edge": "Porto_20-1", "down": True}))
    for text in (None, "status"):
        await stage.ask(text)
    assert "mpls is down on Porto_20-1" in await said(stage, "write it up")
