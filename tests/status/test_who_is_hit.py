from pathlib import Path

import pytest

from tests.status.fabrics import DC, MESH, STAR, blamed, episodes, rewriting, told
from wansleuth.facts.fact import Record
from wansleuth.lab.scenario import FIRST_SPARE_SITE, load_scenario, spare_name
from wansleuth.toolkit.context import Memory
from wansleuth.tools.network_history import network_history
from wansleuth.tools.network_status import network_status
from wansleuth.tools.write_up import write_up

DEAD_HUB = load_scenario(Path(__file__).with_name("cases") / "min-hub.yaml")


async def for_the_manager(stage, fact, language="en"):
    memory = Memory(facts=(fact,), records=(Record.of(fact, "f1", "network_status", 1e9),))
    return told(await stage.call(write_up, memory, audience="manager"), language)


@pytest.mark.parametrize("tool", [network_status, network_history])
@pytest.mark.parametrize("site", [None, "Sydney", "Hobart"])
async def test_the_site_that_a_dead_hub_cuts_off_is_named_and_the_fault_is_at_the_hub(stage, tool, site):
    await stage.lab(DEAD_HUB)
    fact = await stage.call(tool, site=site)
    assert (fact.state, "That cuts off Hobart." in told(fact)) == ("fault", True)
    text = await for_the_manager(stage, fact)
    assert "People at Hobart are cut off from our other sites." in text
    assert "Someone at Sydney should check" in text
    assert "La gente de Hobart" in await for_the_manager(stage, fact, "es")


async def test_cut_off_sites_count_as_in_trouble_also_where_no_tunnel_list_is_read(stage, monkeypatch):
    await stage.lab(STAR, {"spare_sites": 30, "spare_hub": DC, "edges": {DC: {"reachable": False}}})
    for page in (10000, 10):
        monkeypatch.setattr("wansleuth.investigation.fabric_survey.FULL_PAGE", page)
        fact = await stage.call(network_status)
        assert (fact.troubled, fact.sites, fact.problems[0].cut_off) == (35, 35, 34)
        assert "That cuts off 34 sites: " in told(fact) and "and 29 more." in told(fact)


async def test_a_dead_branch_cuts_off_nobody(stage):
    await stage.lab("healthy", {"edges": {"Lisbon_10-1": {"reachable": False}}})
    fact = await stage.call(network_status)
    assert (fact.troubled, fact.problems[0].cut_off) == (1, 0)


@pytest.mark.parametrize("tool", [network_status, network_history])
@pytest.mark.parametrize(("fabric", "peer"), [(MESH, "Oslo"), (MESH, "Munich"), (STAR, "Munich")])
async def test_one_lossy_branch_leaves_its_peers_green_with_a_note(stage, tool, fabric, peer):
    await stage.lab(fabric, episodes({"loss": 6}))
    fact = await stage.call(tool, site=peer)
    assert (fact.state, "the far end (Porto-1), not this site" in told(fact)) == ("healthy", True)


@pytest.mark.parametrize("fabric", [MESH, STAR])
async def test_a_lossy_hub_is_its_branches_trouble_too_and_the_write_up_points_to_it(stage, fabric):
    await stage.lab(fabric, episodes({"edge": DC, "loss": 6}))
    fact = await stage.call(network_status, site="Porto")
    assert blamed(fact) == [("loss", "Porto-1", "mpls", "peer")]
    assert f"The fault is at {fact.problems[0].peer_site or 'nowhere'}" in (await for_the_manager(stage, fact)).replace(
        "site ", ""
    )


async def test_in_a_mesh_a_dead_circuit_strands_nobody_and_only_its_own_color_points_at_the_carrier(stage):
    dead = [(spare_name(number), "mpls") for number in range(3)] + [(spare_name(0), "biz-internet")]
    each = ({"edge": edge, "color": color, "down": True} for edge, color in dead)
    await stage.lab(MESH, {"spare_sites": 6} | episodes(*each))
    one_circuit = await stage.call(network_status, site=str(FIRST_SPARE_SITE + 1))
    assert [(one.color, one.dependants) for one in one_circuit.problems if one.trouble] == [("mpls", 0)]
    # The site that has lost both circuits says nothing about either carrier.
    assert one_circuit.others_alike == 1
    assert (await stage.call(network_status, site=str(FIRST_SPARE_SITE), color="biz-internet")).others_alike == 0


async def test_a_site_is_not_called_cut_off_while_its_other_router_is_unread(stage):
    dead = ({"edge": "Lyon-1", "color": color, "down": True} for color in ("mpls", "biz-internet"))
    lab = await stage.lab(MESH, episodes(*dead))
    only_the_first = rewriting(lab, lambda rows: [row for row in rows if row["vdevice-host-name"] != "Lyon-2"])
    lab.overrides |= dict.fromkeys(("bfd/sessions", "app-route/statistics"), only_the_first)
    lab.overrides["statistics/approute"] = rewriting(lab, lambda rows: [])
    status = await stage.call(network_status, site="Lyon")
    assert not any(one.up for one in status.circuits) and "cut off" not in told(status).splitlines()[0]
