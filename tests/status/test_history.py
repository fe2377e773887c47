import time
from datetime import UTC, datetime

import pytest

from tests.status.fabrics import DC, MESH, STAR, blamed, episodes, told
from wansleuth.report.facts.wording import digest, illustrated
from wansleuth.report.wording import Words
from wansleuth.toolkit.context import Unclear
from wansleuth.tools.list_changes import list_changes
from wansleuth.tools.network_history import network_history
from wansleuth.tools.top_applications import top_applications

AUDIT = [
    {"message": "Template pushed", "minutes_ago": 610, "edge": "Porto-1", "user": "maria"},
    {"message": "Template pushed to Oslo-1", "minutes_ago": 500, "edge": "Oslo-1"},
    {"message": "Policy CORP activated", "minutes_ago": 400},
]


def ago(minutes):
    return datetime.fromtimestamp(time.time() - minutes * 60, UTC).isoformat()


async def test_a_timeline_tells_each_thing_once_and_in_order(stage):
    past = episodes(
        {"loss": 8, "minutes_ago": 600, "minutes": 60},
        {"color": None, "reboot": True, "minutes_ago": 300, "minutes": 12},
        {"color": "biz-internet", "flaps": 9, "minutes_ago": 200, "minutes": 30},
        {"down": True, "minutes_ago": 100, "minutes": 30},
    )
    await stage.lab(MESH, past | {"audit": AUDIT})
    fact = await stage.call(network_history, site="Porto", since="last 12 hours")
    kinds = ["change", "loss", "change", "site_down", "reboot", "flaps", "circuit_down"]
    assert [one.kind for one in fact.problems] == kinds
    loss, flaps, outage = fact.problems[1], *fact.problems[-2:]
    assert (loss.loss, loss.side, loss.until - loss.since, flaps.count) == (8, "carrier", 3600, 9)
    assert outage.until - outage.since == pytest.approx(1800, abs=1)
    assert "(by maria)" in told(fact)
    assert "maria" not in digest(fact, Words("en"))
    assert max(filter(None, illustrated(fact, Words("en")).series[0].loss)) == 8
    fabric = await stage.call(network_history, since="last 12 hours")
    assert {one.site for one in fabric.problems if one.trouble} == {"20"}


async def test_only_the_window_counts_and_an_outage_that_began_before_it_is_in_it(stage):
    await stage.lab(MESH, episodes({"down": True, "minutes_ago": 900, "minutes": 200}, {"loss": 9, "minutes_ago": 100}))
    assert (await stage.call(network_history, site="Porto", since=ago(600), until=ago(300))).state == "healthy"
    fact = await stage.call(network_history, site="Porto", since=ago(800), until=ago(600))
    assert blamed(fact) == [("circuit_down", "Porto-1", "mpls", "circuit")]


async def test_no_rows_is_no_data_and_never_no_loss(stage):
    await stage.lab(MESH, {"statistics_lag_minutes": 200})
    blind = await stage.call(network_history, site="Porto", since=ago(150), until=ago(60))
    assert told(blind).startswith("⚪")
    assert "there is no data on loss and latency" in told(blind)
    partly = await stage.call(network_history, site="Porto", since=ago(400))
    assert (partly.state, partly.gaps[0].reason) == ("inconclusive", "partial")
    assert illustrated(partly, Words("en")).series[0].loss[-1] is None


async def test_loss_that_is_younger_than_the_statistics_is_found_live(stage):
    await stage.lab(MESH, episodes({"loss": 7, "minutes_ago": 5}) | {"statistics_lag_minutes": 30})
    fact = await stage.call(network_history, site="Porto", since="last 3 hours")
    assert blamed(fact) == [("loss", "Porto-1", "mpls", "circuit")]


async def test_the_costliest_history_takes_twelve_calls(stage):
    busy = {"edge": "Lyon-1", "loss": 5, "load": 99, "minutes_ago": 200, "applications": {"veeam": 1}}
    manager = await stage.lab(STAR, episodes(busy))
    await stage.call(list_changes)
    manager.calls.clear()
    fact = await stage.call(network_history, site="Lyon", since="last 6 hours")
    assert (blamed(fact), fact.applications[0].name) == ([("loss", "Lyon-1", "mpls", "own_load")], "veeam")
    assert len(manager.calls) <= 12
    manager.apply({"routers": {"Lyon-1": {"app_visibility": False}}})
    manager.calls.clear()
    assert (await stage.call(network_history, site="Lyon", since="last 6 hours")).gaps[0].read == "apps"
    assert len(manager.calls) <= 12


async def test_a_hub_whose_statistics_come_coarser_still_takes_the_blame_once(stage, monkeypatch):
    monkeypatch.setattr("wansleuth.vmanage.statistics._STEPS", (1800,))
    monkeypatch.setattr("wansleuth.investigation.records._MANY_TUNNELS", 4)
    await stage.lab(STAR, episodes({"edge": DC, "loss": 30, "minutes_ago": 200, "minutes": 120}))
    fact = await stage.call(network_history, site="Porto", since="last 6 hours")
    assert blamed(fact) == [("loss", "Porto-1", "mpls", "peer")]


async def test_a_long_window_is_aggregated_and_still_shows_a_short_fault(stage):
    manager = await stage.lab(STAR, episodes({"edge": DC, "loss": 12, "minutes_ago": 5000, "minutes": 20}))
    fact = await stage.call(network_history, site="Munich", since="last 5 days")
    assert (blamed(fact), fact.problems[0].loss) == ([("loss", DC, "mpls", "carrier")], 12)
    assert ("POST", "/dataservice/statistics/approute/aggregation") in manager.calls
    assert len(fact.circuits[0].loss_series) <= 72


async def test_a_time_that_cannot_be_used_gets_a_question(stage):
    await stage.lab(MESH)
    for since, said in [("2020-01-01T00:00", "31 days at most"), ("2999-01-01T00:00", "still to come")]:
        with pytest.raises(Unclear) as raised:
            await stage.call(network_history, site="Porto", since=since)
        assert said in told(raised.value.question)


async def test_top_applications_and_talkers_or_why_there_are_none(stage):
    busy = {"applications": {"veeam": 3, "ssl": 1}, "talkers": {"172.16.20.9": 1}}
    await stage.lab(MESH, {"routers": {"Porto-1": busy, "Oslo-1": {"app_visibility": False}}})
    fact = await stage.call(top_applications, site="Porto")
    assert [(one.name, one.percent) for one in fact.applications] == [("veeam", 75), ("ssl", 25)]
    assert "172.16.20.9 100%" in told(fact)
    assert "Application visibility is probably off" in told(await stage.call(top_applications, site="Oslo"))


async def test_a_sites_changes_are_its_own_and_the_central_ones(stage):
    await stage.lab(MESH, {"audit": AUDIT})
    own = await stage.call(list_changes, site="Porto")
    assert [one.detail for one in own.changes] == ["Policy CORP activated", "Template pushed"]
    assert len((await stage.call(list_changes)).changes) == 3
