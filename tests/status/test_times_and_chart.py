import time

import pytest

from tests.status.fabrics import DC, MESH, STAR, blamed, episodes, told
from tests.status.test_history import ago
from wansleuth.report.facts.wording import illustrated
from wansleuth.report.picture_chart import caption
from wansleuth.report.wording import Words
from wansleuth.tools.list_changes import list_changes
from wansleuth.tools.network_history import network_history


@pytest.mark.parametrize("minutes", [5, -40])
async def test_a_managers_clock_that_is_off_hides_nothing_and_shifts_no_time(stage, minutes):
    outages = episodes(
        {"down": True, "minutes_ago": 2}, {"color": "biz-internet", "down": True, "minutes_ago": 200, "minutes": 3}
    )
    await stage.lab(MESH, outages | {"clock_minutes_ahead": minutes})
    fact = await stage.call(network_history, site="Porto", since="last 30 minutes")
    assert blamed(fact) == [("circuit_down", "Porto-1", "mpls", "circuit")]
    assert fact.problems[0].since == pytest.approx(time.time() - 120, abs=30)
    assert f"The Manager's clock is {abs(minutes)} min {'fast' if minutes > 0 else 'slow'}" in told(fact)
    earlier = await stage.call(network_history, site="Porto", since=ago(201), until=ago(196))
    assert ("circuit_down", "Porto-1", "biz-internet", "circuit") in blamed(earlier)


@pytest.mark.parametrize(("fabric", "site"), [(MESH, "Porto"), (MESH, None), (STAR, "Porto")])
async def test_an_incident_has_the_same_times_in_a_days_history_as_in_a_months(stage, fabric, site):
    incidents = episodes(
        {"loss": 8, "minutes_ago": 615, "minutes": 45},
        {"loss": 4, "minutes_ago": 525, "minutes": 20},
        {"color": "biz-internet", "load": 97, "minutes_ago": 315, "minutes": 25},
        {"edge": "Oslo-1", "color": "biz-internet", "latency": 400, "minutes_ago": 95},
    )
    await stage.lab(fabric, incidents | {"routers": {name: {"uptime_days": 90} for name in fabric.edges}})
    day = await stage.call(network_history, site=site, since="last 24 hours")
    month = await stage.call(network_history, site=site, since="last 30 days")
    times = [
        [(one.kind, one.since, one.until, one.loss, one.approximate) for one in fact.problems] for fact in (day, month)
    ]
    assert times[0] == times[1]
    assert [one.loss for one in month.problems if one.kind == "loss"] == [8, 4]


async def test_times_that_could_not_be_read_closely_are_called_rough(stage, monkeypatch):
    monkeypatch.setattr("wansleuth.investigation.zoom._MOST_READS", 0)
    await stage.lab(STAR, episodes({"edge": DC, "loss": 8, "minutes_ago": 615, "minutes": 45}))
    assert "These times are rough" in told(await stage.call(network_history, site="Munich", since="last 20 days"))


async def test_a_months_chart_shows_its_outage_and_its_load(stage):
    await stage.lab(MESH, episodes({"down": True, "minutes_ago": 20000, "minutes": 360}, {"load": 95, "minutes": 30}))
    fact = await stage.call(network_history, site="Porto", since="last 29 days")
    chart = illustrated(fact, Words("en"))
    mpls, internet = chart.series
    assert [caption(one, chart.step_seconds, Words("en")) for one in chart.series] == ["down 6 h", "up to 0% · 17 ms"]
    assert (max(filter(None, mpls.load)), max(filter(None, internet.load))) == (95, 20)
    assert "down for 6 h; usually 0% loss" in told(fact)


async def test_usually_is_the_figure_outside_the_incident(stage):
    await stage.lab(MESH, episodes({"loss": 8, "minutes_ago": 150}))
    assert "usually 0% loss, 9 ms, jitter 1 ms; at worst 8%" in told(
        await stage.call(network_history, site="Porto", since="last 3 hours")
    )
    assert "poor whenever it was up" in told(await stage.call(network_history, site="Porto", since="last 2 hours"))


async def test_what_changed_in_a_week_reads_no_statistics(stage):
    lab = await stage.lab(MESH, {"audit": [{"message": "Template pushed", "minutes_ago": 6000, "edge": "Porto-1"}]})
    fact = await stage.call(list_changes, site="Porto", since="last 7 days")
    assert [one.detail for one in fact.changes] == ["Template pushed"]
    assert not [path for _, path in lab.calls if "statistics" in path]
