"""What a digest tells of a night."""

import pytest
from starlette.responses import JSONResponse

from tests.agents.scripts import PORTO
from tests.status.fabrics import DC, MESH, STAR, episodes
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.tools.digest import digest

BROKEN = JSONResponse({"error": {"message": "Server error"}}, 500)


@pytest.fixture
def names(tmp_path):
    path = tmp_path / "names.csv"
    path.write_text("name,address,port\nSAP,172.16.100.11,22\n")
    return path


async def said(stage, text):
    return (await stage.ask(text))["reply"]


async def digest_rows(stage, label):
    return [line for line in (await said(stage, "digest now")).splitlines() if line.startswith(label)]


async def test_a_site_that_is_back_is_told_apart_from_those_that_failed_with_it(stage):
    down = [{"edge": edge, "down": True} for edge in ("Porto-1", "Lisbon_10-1", "Lyon-1")]
    await stage.lab(MESH, episodes(*down, {"edge": "Oslo-1", "down": True, "minutes": 30}))
    [now], [earlier] = await digest_rows(stage, "Now"), await digest_rows(stage, "Earlier")
    assert "3 sites together" in now and "Oslo" not in now and "Oslo" in earlier
    assert "4 sites together" not in await said(stage, "history")


async def test_a_digest_tells_a_strained_router_once(stage):
    await stage.lab(MESH, {"routers": {"Porto-1": {"cpu": 96, "memory": 95}}})
    assert (len(await digest_rows(stage, "Now")), await digest_rows(stage, "Earlier")) == (2, [])


async def test_a_circuit_that_failed_before_its_site_did_has_no_end(stage):
    await stage.lab(MESH, episodes({"down": True, "minutes_ago": 300}, {"color": None, "down": True}))
    [earlier] = await digest_rows(stage, "Earlier")
    assert "mpls was down" in earlier and "no end on record" in earlier


async def test_sites_that_came_back_at_different_times_are_told_apart(stage):
    down = [
        {"edge": edge, "down": True, "minutes_ago": 300, "minutes": 30} for edge in ("Porto-1", "Lisbon_10-1", "Oslo-1")
    ]
    await stage.lab(MESH, episodes(*down, {"edge": "Lyon-1", "down": True, "minutes_ago": 300, "minutes": 150}))
    together, alone = await digest_rows(stage, "Earlier")
    assert "3 sites together" in together and "Lyon" in alone


async def test_blips_do_not_push_out_hours_of_loss_and_delay(stage):
    blips = [{"down": True, "minutes_ago": 600 + 100 * number, "minutes": 1} for number in range(6)]
    await stage.lab(
        MESH, episodes(*blips, {"edge": "Oslo-1", "loss": 3, "latency": 900, "minutes_ago": 400, "minutes": 240})
    )
    first, *_, last = await digest_rows(stage, "Earlier")
    assert "3% loss" in first and "delay of up to 900 ms" in first and '2 more: see "history"' in last


async def test_an_outage_is_told_with_its_reboot_and_the_sites_that_it_cut_off(stage):
    await stage.lab(STAR, episodes({"edge": DC, "color": None, "reboot": True, "minutes_ago": 300, "minutes": 5}))
    [earlier] = await digest_rows(stage, "Earlier")
    assert "with a reboot" in earlier and "That cuts off 4 sites" in earlier


async def test_each_site_is_told_with_what_blocks_it(stage, names):
    down = [{"edge": "Porto_20-1", "color": color, "down": True} for color in ("mpls", "biz-internet")]
    await stage.lab("reference", PORTO | episodes(*down), wansleuth_names_file=names)
    assert sorted(row.partition("SAP from ")[2] for row in await digest_rows(stage, "Blocked")) == [
        "Lisbon (Munich_DC100-1, ACL_Drop_172_16_10_0)",
        "Porto (Porto_20-1)",
    ]
    assert "That cuts off Porto." in (await digest_rows(stage, "Now"))[0]


async def test_services_that_could_not_be_checked_are_no_quiet_night_and_no_baseline(stage, names):
    lab = await stage.lab("reference", wansleuth_names_file=names)
    lab.overrides["/config"] = BROKEN
    answer = await said(stage, "digest now")
    assert answer.startswith("⚪") and "could not tell whether these can be reached: SAP" in answer
    assert (await stage.call(digest, at="now")).reachable is None


@pytest.mark.parametrize("trouble", ["errors", "silence"])
async def test_a_manager_that_answers_nothing_is_not_told_from_memory(stage, monkeypatch, trouble):
    monkeypatch.setattr(Surveyor, "read_seconds", 0.3)
    lab = await stage.lab(MESH, {"edges": {"Oslo-1": {"reachable": False}}})
    await stage.ask("routers")
    if trouble == "errors":
        lab.overrides["/dataservice"] = BROKEN
    else:
        lab.hang()
    for question in ("status", "status Porto"):
        assert [fact["kind"] for fact in (await stage.ask(question))["facts"]] == ["failure"]
    lab.recover()


async def test_a_digest_with_rows_says_where_the_statistics_end(stage):
    await stage.lab(MESH, episodes({"down": True}))
    assert "Loss and load are known only up to" in await said(stage, "digest now")
