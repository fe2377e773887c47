import sqlite3
from contextlib import closing

import pytest
from starlette.responses import Response

from tests.policy.test_predictions import text
from tests.policy.test_reach import BASE, DROPS_SAP, NAMES, OWN_LAN, PER2
from wansleuth.facts.fact import Record
from wansleuth.report.wording import Words
from wansleuth.toolkit.context import Memory, NeedsApproval, Unclear
from wansleuth.toolkit.open_fault import open_fault
from wansleuth.tools.compare_baseline import compare_baseline
from wansleuth.tools.find_change import find_change
from wansleuth.tools.propose_fix import propose_fix
from wansleuth.tools.save_baseline import save_baseline

NO_SMB = {"sites": [12, 15], "vpns": 10, "sequences": {15: {"action": "drop", "destination_port": 445}}}
UNTIDY = {
    "spare_sites": 2,
    "routers": {"PER1": {"cpu": 84}},
    "links": {"poor": {"sender": "HBA1", "color": "biz-internet", "loss": 4}},
    "episodes": {"off": {"edge": "Spare_10000-1", "down": True, "minutes_ago": 500}},
    "alarms": {"disk": {"name": "Disk_Usage", "edge": "DC1"}},
    "data_policies": {"OLD": {"sites": 15, "vpns": 10, "sequences": {1: {"action": "drop", "destination_port": 443}}}},
}


async def compared(stage, change, start=None):
    manager = await stage.lab(BASE, start, **NAMES)
    await stage.call(save_baseline, name="CHG42")
    manager.apply(change)
    return await stage.call(compare_baseline, name="chg42")


async def test_an_unchanged_untidy_lab_differs_in_nothing_and_small_moves_are_noise(stage):
    found = await compared(stage, {"links": {"slower": {"sender": "PER1", "color": "mpls", "latency": 20}}}, UNTIDY)
    assert (found.differences, found.configs) == ((), ())
    assert all(row["was"] == row["outcome"] for row in found.top_level()["reach"])
    assert "Nothing that I could compare differs" in text(found) and "The state of Spare_10000-1" in text(found)


async def test_a_lost_router_is_told_once_for_all_its_services_and_without_its_alarms(stage):
    told = text(await compared(stage, {"edges": {"HBA1": {"reachable": False}}}))
    assert "Hobart is down. That is for SAP, " in told and "alarm" not in told


async def test_a_lost_lan_and_a_block_that_spreads_to_both_routers_are_worse(stage):
    first = {
        "acls": DROPS_SAP["acls"],
        "lans": {"GigabitEthernet3": {"acl_in": "X"}, "GigabitEthernet7": {"up": False}},
    }
    told = text(
        await compared(stage, {"edges": {"PER1": first}}, {"edges": {"PER1": OWN_LAN, "PER2": PER2 | DROPS_SAP}})
    )
    assert "1 site has lost SAP" in told and "PER1 no longer has the LAN 10.12.20.0/24 (VPN 10)" in told


async def test_a_neighbor_that_went_down_is_worse(stage):
    def with_peer(state):
        return {"routers": {"DC1": {"neighbors": [{"protocol": "bgp", "peer": "10.100.10.9", "state": state}]}}}

    told = text(await compared(stage, with_peer("idle"), with_peer("")))
    assert "Worse than baseline CHG42: DC1: neighbor BGP 10.100.10.9 (VPN 0) is down" in told


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"edges": {"HBA1": {"reachable": False}}}, "The Manager can no longer reach HBA1"),
        ({"edges": {"HBA1": {"version": "17.12.04"}}}, "→ 17.12.04"),
        ({"links": {"x": {"sender": "HBA1", "color": "mpls", "up": False}}}, "control connections fell from 3 to 2"),
        (
            {"links": {"x": {"sender": "HBA1", "receiver": "PER1", "color": "mpls", "up": False}}},
            "tunnels to PER1 are down",
        ),
        ({"links": {"x": {"sender": "HBA1", "color": "mpls", "loss": 5}}}, "loss on mpls"),
        ({"links": {"x": {"sender": "HBA1", "color": "mpls", "latency": 90}}}, "from 9 to 90 ms"),
        ({"alarms": {"x": {"name": "Disk_Usage", "edge": "DC1", "minutes_ago": 0}}}, "New alarm on DC1: Disk_Usage"),
        (
            {"edges": {"HBA1": {"filtered_routes": "10.100.10.0/24"}}},
            "Hobart: blocked on HBA1: it has no route",
        ),
    ],
)
async def test_each_kind_of_fault_that_a_baseline_covers_is_reported(stage, change, words):
    found = await compared(stage, change)
    assert words in text(found) and text(found, "es")


async def test_what_got_worse_leads_then_what_was_opened_then_the_lines_and_the_change_can_be_found(stage):
    found = await compared(stage, {"data_policies": {"OLD": None, "DP": NO_SMB}}, UNTIDY)
    told = text(found)
    assert told.startswith("🔴 Worse than baseline CHG42: 2 sites have lost file server.")
    assert told.index("Worse  ") < told.index("Hobart: allowed. That is for") < told.index("+ data-policy DP")
    assert Record.of(found, "f1", "compare_baseline", 0).fact == found
    memory = Memory(facts=(found.remembered(),))
    assert open_fault(memory).scope.name == "file server"
    search = await stage.call(find_change, memory)
    assert search.change.user == "netops"
    fix, undo = await stage.call(propose_fix, Memory(facts=(search, *memory.facts)))
    assert fix.managed_by == "centralized policy DP" and "no data-policy DP" in text(undo)


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("bfd/sessions", "The tunnels of"),
        ("/alarms", "open alarms could not"),
        ("policy/vsmart", "centralized policy of"),
    ],
)
@pytest.mark.parametrize("side", ["before", "after"])
async def test_what_could_not_be_read_on_either_side_is_a_gap(stage, path, words, side):
    manager = await stage.lab(BASE, **NAMES)
    manager.overrides = {path: Response(status_code=403)} if side == "before" else {}
    await stage.call(save_baseline, name="CHG42")
    manager.overrides = {path: Response(status_code=403)} if side == "after" else {}
    told = text(await stage.call(compare_baseline))
    assert told.startswith("⚪ Nothing that I could compare differs") and words in told


async def test_a_baseline_is_stored_without_secrets_and_not_overwritten_in_silence(stage):
    await stage.lab(BASE, **NAMES)
    with pytest.raises(Unclear, match="baseline_none"):
        await stage.call(compare_baseline)
    saved = await stage.call(save_baseline, name="CHG42")
    assert "Routers (3)" in text(saved) and text(saved, "es")
    with pytest.raises(NeedsApproval) as asked:
        await stage.call(save_baseline, name="chg42")
    assert "CHG42 was saved 0 min ago" in Words("en")(asked.value.phrase, **asked.value.values)
    with pytest.raises(Unclear, match="baseline_unknown") as unknown:
        await stage.call(compare_baseline, name="CHG43")
    assert "CHG42" in text(unknown.value.question)
    with closing(sqlite3.connect(stage.folder / "wansleuth.sqlite")) as database:
        stored = "".join(database.iterdump())
    assert "baseline:chg42" in stored and "planted" not in stored
