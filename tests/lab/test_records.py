"""The lab's health, alarms and statistics, and the grammar of their queries."""

from tests.lab.manager_client import BRANCH, lab
from tests.lab.test_recordings import unrecorded
from tests.stage import sample
from tests.status.fabrics import MESH, STAR, episodes


def rule(field, operator, *value):
    return {"field": field, "operator": operator, "value": list(value)}


async def post(session, path, *rules, **body):
    return await session.http.post(f"/dataservice/{path}", json={"query": {"rules": list(rules)}, **body})


async def rows(session, path, *rules, **body):
    return (await post(session, path, *rules, **body)).json()["data"]


async def test_an_outage_raises_its_alarms_and_its_end_clears_them():
    async with lab(MESH, **episodes({"down": True})) as session:
        assert (await session.get("alarms"))["data"] == []
        today = rule("entry_time", "last_n_hours", "24")
        raised = await rows(session, "alarms", today)
        assert {(row["rule_name_display"], row["active"]) for row in raised} == {
            ("Control_TLOC_Down", True),
            ("BFD_TLOC_Down", True),
        }
        session.manager.apply({"episodes": None})
        assert await rows(session, "alarms", today, rule("active", "equal", "true")) == []
        assert [row["type"] for row in await rows(session, "alarms", today)] == ["tloc_up"] * 2 + ["tloc_down"] * 2


async def test_the_counts_of_health_are_those_of_each_routers_own_list():
    trouble = episodes({"down": True}, {"edge": "Lyon-1", "peer": "Munich_DC100-1", "down": True})
    for fabric in (MESH, STAR):
        async with lab(fabric, **trouble) as session:
            for device in (await session.get("health/devices"))["devices"][3:]:
                listed = (await session.get("device/bfd/sessions", deviceId=device["system_ip"]))["data"]
                counts = sum(row["state"] == "up" for row in listed), len(listed)
                assert (device["bfd_sessions_up"], device["bfd_sessions"]) == counts


async def test_statistics_lag_and_their_aggregates_agree_with_their_rows():
    async with lab(MESH, statistics_lag_minutes=25, **episodes({"loss": 10})) as session:
        rules = rule("entry_time", "last_n_hours", "3"), rule("vdevice_name", "in", BRANCH)
        plain = [row for row in await rows(session, "statistics/approute", *rules) if row["local_color"] == "mpls"]
        assert plain[0]["entry_time"] == (session.clock.now - 1800) * 1000
        metric = {"property": "loss_percentage", "type": "avg"}
        by_color = {"field": [{"property": "local_color"}], "metrics": [metric]}
        found = await rows(session, "statistics/approute/aggregation", *rules, aggregation=by_color)
        mean = sum(row["loss_percentage"] for row in plain) / len(plain)
        assert {"local_color": "mpls", "count": len(plain), "loss_percentage": round(mean, 4)} in found
        twice = by_color | {"metrics": [metric, metric | {"type": "max"}]}
        assert (await post(session, "statistics/approute/aggregation", aggregation=twice)).status_code == 500


async def test_a_query_outside_the_grammar_is_refused():
    async with lab() as session:
        for wrong in (rule("entry_time", "last_n_hours", 1), rule("entry_time", "between", "today", "now")):
            assert (await post(session, "event", wrong)).status_code == 400


async def test_alarms_and_health_have_the_recorded_keys_and_types():
    alarms, health = sample("alarms-by-type"), sample("health-devices")
    async with lab(MESH, **episodes({"color": None, "reboot": True, "minutes": 5})) as session:
        assert (
            unrecorded({"data": await rows(session, "alarms", rule("entry_time", "last_n_days", "30"))}, alarms) == {}
        )
        assert set(unrecorded(await session.get("health/devices"), health)) == {
            ".devices[].policyGroupName",
            ".devices[].uuid",
            ".devices[].uptime_date",
        }
