"""Records as real Managers keep them. The files in cases/ are model-written after real ones."""

import json
import time
from pathlib import Path

import pytest
from starlette.responses import JSONResponse

from tests.status.fabrics import DC, MESH, STAR, blamed, episodes, rewriting, told
from wansleuth.lab.query import Query
from wansleuth.lab.scenario import Scenario
from wansleuth.network.history import Window
from wansleuth.tools.check_tunnels import check_tunnels
from wansleuth.tools.network_history import network_history
from wansleuth.tools.network_status import network_status
from wansleuth.vmanage import logs
from wansleuth.vmanage.devices import read_quality
from wansleuth.vmanage.errors import ManagerError

CASES = Path(__file__).with_name("cases")
SHOPS = Scenario.model_validate(
    {
        "edges": {
            name: {"site": 10 + number, "system_ip": f"10.254.0.{number}", "colors": ["gold"]}
            for number, name in enumerate(("core-1", "shop-2", "shop-3"), 1)
        }
    }
)


def rows_of(case):
    """With their times moved to 40 minutes ago."""
    shift = (time.time() // 600 * 600 - 2400) * 1000 - 1800000000000
    rows = json.loads((CASES / f"{case}.json").read_text())["data"]
    return [row | {"entry_time": int(row["entry_time"] + shift)} for row in rows]


def serving(case):
    async def override(request):
        query = Query.model_validate(await request.json())
        since, _ = query.window(time.time(), 1800)
        return JSONResponse(
            {"data": [r for r in rows_of(case) if query.matches(r) and r["entry_time"] >= since * 1000]}
        )

    return override


async def history_with(stage, path, case, site):
    lab = await stage.lab(SHOPS)
    lab.overrides[path] = serving(case)
    return await stage.call(network_history, site=site, since="last 2 hours")


async def test_a_plain_row_counts_although_its_count_is_0(stage):
    fact = await history_with(stage, "statistics/approute", "statistics-count-zero", "12")
    assert "gold on shop-2 had up to 8% loss to core-1, shop-3" in told(fact)


async def test_loss_that_only_the_peers_measured_is_the_sites(stage):
    fact = await history_with(stage, "statistics/approute", "loss-seen-only-by-peers", "13")
    assert [(one.kind, one.device, one.loss, one.peer_count) for one in fact.problems] == [("loss", "shop-3", 6, 2)]


async def test_a_tunnel_may_be_slow_for_one_end_and_lossy_for_the_other(stage):
    fact = await history_with(stage, "statistics/approute", "slow-to-two-peers", "12")
    found = {one.kind: (one.peers, one.side, one.trouble) for one in fact.problems}
    assert found == {"latency": (("core-1", "shop-3"), "circuit", True), "loss": (("shop-3",), "peer", False)}


async def test_a_new_session_is_no_flap(stage):
    assert (await history_with(stage, "/event", "events-session-created", "12")).state == "healthy"


async def test_a_fault_that_stays_active_after_its_recovery_is_over(stage):
    [blip] = (await history_with(stage, "/alarms", "alarms-recovered-but-active", "12")).problems
    assert blip.until - blip.since == pytest.approx(0.3, abs=0.01)
    status = await stage.call(network_status, site="12")
    assert (status.state, status.alarms, status.old_alarms) == ("healthy", (), ())


@pytest.mark.parametrize(
    ("case", "said"),
    [
        ("interface-sig-down", "SIG tunnel Tunnel100007 is down on shop-2"),
        ("interface-errors", "GigabitEthernet1 (gold) on shop-2 counted 913 receive errors"),
    ],
)
async def test_a_sites_status_takes_in_its_ports(stage, case, said):
    lab = await stage.lab(SHOPS)
    lab.overrides["statistics/interface"] = rewriting(lab, lambda rows: rows + rows_of(case))
    assert told(await stage.call(network_status, site="12")).startswith(f"🟠 Site 12: {said}")


@pytest.mark.parametrize("failure", ["no_path", "certificate"])
async def test_a_router_without_controllers_still_forwards_if_its_peers_say_so(stage, failure, monkeypatch):
    await stage.lab(SHOPS, {"routers": {"shop-2": {"control_failure": failure}}})
    status = await stage.call(network_status, site="12")
    assert (status.state, blamed(status)) == ("degraded", [("control_lost", "shop-2", None, "router")])
    assert "its tunnels to core-1, shop-3 are up, so it probably still carries traffic" in told(status)
    assert ("(auth-failed)" in told(status)) == (failure == "certificate")
    assert blamed(await stage.call(network_status)) == blamed(status)
    monkeypatch.setattr("wansleuth.investigation.fabric_survey.FULL_PAGE", 1)
    assert blamed(await stage.call(network_status)) == blamed(status)


@pytest.mark.parametrize(
    ("lost_probes", "now"), [((30, 0, 0), 5), ((0, 30, 30), 0), ((7, 0, 0), 0.6), ((7, 7, 0), 1.2), ((None, 30), 5)]
)
def test_loss_now_is_that_of_the_newest_filled_interval(lost_probes, now):
    rows = [
        {"index": str(index), "total-packets": "0" if lost is None else "600", "loss": str(lost or 0), "mean-loss": "2"}
        for index, lost in enumerate(lost_probes)
    ]
    [quality] = read_quality(rows[::-1])
    assert (quality.latest[0], quality.loss) == (now, 2)


async def test_a_new_loss_shows_at_once_and_a_repaired_one_is_only_remarked(stage):
    lab = await stage.lab(MESH, episodes({"loss": 5, "minutes_ago": 3}))
    assert (await stage.call(network_status, site="Porto")).problems[0].loss == 5
    lab.apply(episodes({"loss": 6, "minutes_ago": 100, "minutes": 95}))
    repaired = await stage.call(network_status, site="Porto")
    assert (repaired.state, "5% loss over the last hour" in told(repaired)) == ("healthy", True)


async def test_a_status_has_the_loss_that_only_the_peers_see_until_they_no_longer_do(stage):
    lab = await stage.lab(MESH, episodes({"loss": 5, "seen_by": "peers"}))
    for site in ("Porto", None):
        assert [one[:3] for one in blamed(await stage.call(network_status, site=site))] == [("loss", "Porto-1", "mpls")]
    assert (await stage.call(check_tunnels, site="Porto")).state == "degraded"
    lab.apply({"episodes": None})
    assert (await stage.call(network_status, site="Porto")).state == "healthy"


async def test_an_old_alarm_is_trouble_only_where_the_live_data_agrees(stage):
    def old(name, edge, **values):
        return {"name": name, "edge": edge, "minutes_ago": 30000, "values": values}

    alarms = {
        "refuted": old("Interface_State_Change", "Porto-1", **{"if-name": "GigabitEthernet2", "new-state": "down"}),
        "unknown": old("Tracker_State_Change", "Oslo-1"),
    }
    lan_down = {"Lyon-1": {"lans": {"GigabitEthernet2": {"up": False}}}}
    await stage.lab(MESH, {"alarms": alarms, "edges": lan_down, "trouble_minutes_ago": 30000})
    porto, oslo, lyon = [await stage.call(network_status, site=site) for site in ("Porto", "Oslo", "Lyon")]
    assert (porto.state, "Interface_State_Change" in {one.alarm for one in porto.old_alarms}) == ("healthy", True)
    assert (oslo.state, [gap.detail for gap in oslo.gaps]) == ("inconclusive", ["Tracker_State_Change"])
    assert blamed(lyon) == blamed(await stage.call(network_status)) == [("port_down", "Lyon-1", None, None)]
    assert lyon.problems[0].since == pytest.approx(time.time() - 30000 * 60, abs=60)
    assert (await stage.call(network_history, site="Porto")).state == "healthy"


@pytest.mark.parametrize("router", [{"bandwidth_configured": False}, {"bandwidth_configured": False, "pppoe": "mpls"}])
async def test_a_default_bandwidth_shows_neither_room_nor_a_full_link(stage, router):
    lab = await stage.lab(MESH, {"routers": {"Porto-1": router}})
    for site in ("Porto", None):
        assert (await stage.call(network_status, site=site)).state == "healthy"
    lab.apply(episodes({"loss": 6, "load": 98}))
    fact = await stage.call(network_status, site="Porto")
    assert blamed(fact) == [("loss", "Porto-1", "mpls", "circuit")]
    assert "It carries 98 Mbit/s, but no bandwidth is configured" in told(fact)


async def test_the_fabrics_status_takes_in_full_links_errors_and_sig_tunnels(stage):
    change = {"routers": {"Oslo-1": {"errors": {"GigabitEthernet1": 50}}}, "edges": {"Lyon-1": {"sig_up": False}}}
    over = {"edge": DC, "load": 99, "minutes_ago": 100, "minutes": 30}
    await stage.lab(MESH, episodes({"load": 97}, over) | change)
    assert set(blamed(await stage.call(network_status))) == {
        ("link_full", "Porto-1", "mpls", "own_load"),
        ("port_errors", "Oslo-1", "mpls", None),
        ("sig_down", "Lyon-1", None, None),
    }


@pytest.mark.parametrize("fabric", [MESH, STAR])
async def test_a_multi_tenant_managers_routers_are_known_by_their_configured_addresses(stage, fabric):
    trouble = episodes({"loss": 6}, {"edge": "Oslo-1", "down": True})
    await stage.lab(fabric, trouble | {"multi_tenant": True, "provider_for": "acme"}, vmanage_tenant="ACME")
    status, history = await stage.call(network_status, site="Porto"), await stage.call(network_history, site="Porto")
    assert blamed(status) == blamed(history) == [("loss", "Porto-1", "mpls", "carrier")]
    whole = await stage.call(network_status)
    assert ([one[:2] for one in blamed(whole)], whole.gaps) == ([("circuit_down", "Oslo-1"), ("loss", "Porto-1")], ())
    assert "169.254" not in told(status) + told(history) + told(whole)


async def test_an_unknown_tenant_is_named_as_the_cause_and_no_other_tenant_is(stage):
    lab = await stage.lab(MESH, {"provider_for": "acme"}, vmanage_tenant="acne")
    await stage.open()
    with pytest.raises(ManagerError, match=r"^it has no such tenant$"):
        await stage.parts.investigator.manager.release()
    assert ("POST", "/logout") in lab.calls


async def test_a_log_longer_than_one_reply_is_paged_and_what_is_left_is_said(stage, monkeypatch):
    await stage.lab(MESH, episodes({"flaps": 5}))
    await stage.open()
    manager, day = stage.parts.investigator.manager, Window(time.time() - 86400, time.time())
    whole = await logs.events(manager, day, ["10.255.1.20"])
    monkeypatch.setattr("wansleuth.vmanage.query.FULL_PAGE", 20)
    assert (len(whole.rows), await logs.events(manager, day, ["10.255.1.20"])) == (25, whole)
    monkeypatch.setattr("wansleuth.vmanage.query.FULL_PAGE", 10)
    assert not (await logs.events(manager, day, ["10.255.1.20"])).complete


async def test_errors_of_a_port_that_is_shut_and_the_old_alarm_of_one_that_is_gone_are_no_trouble(stage):
    gone = {"name": "Interface_State_Change", "edge": "shop-2", "minutes_ago": 9000}
    lab = await stage.lab(SHOPS, {"alarms": {"gone": gone | {"values": {"if-name": "Tunnel4", "new-state": "down"}}}})
    shut = [row | {"interface": "GigabitEthernet3", "admin_status": "Down"} for row in rows_of("interface-errors")]
    lab.overrides["statistics/interface"] = rewriting(lab, lambda rows: rows + shut)
    assert (await stage.call(network_status, site="12")).state == "healthy"
