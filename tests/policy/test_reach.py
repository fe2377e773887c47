import asyncio
import csv
import io
from collections import Counter

import pytest
from PIL import Image

from tests.policy import rig, trials
from tests.policy.test_complaints import SCENARIOS, traced
from tests.policy.test_predictions import text
from tests.rig import until
from wansleuth.facts.fact import Record
from wansleuth.investigation import sweep
from wansleuth.lab.scenario import load_scenario
from wansleuth.policy.reach import Service
from wansleuth.report.facts.reach import grid, table
from wansleuth.report.picture import picture
from wansleuth.report.wording import Words
from wansleuth.toolkit.context import Memory, NeedsApproval, ToolContext, Unclear
from wansleuth.toolkit.open_fault import open_fault
from wansleuth.toolkit.sweeps import named_reach, reach_of_the_open_fault
from wansleuth.tools.check_reach import check_reach
from wansleuth.vmanage import right_of_way
from wansleuth.vmanage.limits import Limits, in_background

BASE, POLICY = (load_scenario(SCENARIOS / f"min-{name}.yaml") for name in ("base", "policy"))
NAMES = {"wansleuth_names_file": SCENARIOS / "names.csv"}
SAP = Service("SAP", "10", ("10.100.10.20/32",), 3200, "tcp")
DC2 = {"site": 100, "system_ip": "10.255.100.2", "lans": {"GigabitEthernet3": {"vpn": 10, "address": "10.100.10.2/24"}}}
PER2 = {"site": 12, "system_ip": "10.255.12.2", "lans": {"GigabitEthernet3": {"vpn": 10, "address": "10.12.10.2/24"}}}
OWN_LAN = {"lans": {"GigabitEthernet7": {"vpn": 10, "address": "10.12.20.1/24"}}}
DROPS_SAP = {
    "acls": {"X": {"default": "accept", "sequences": {10: {"action": "drop", "destination_port": 3200}}}},
    "lans": {"GigabitEthernet3": PER2["lans"]["GigabitEthernet3"] | {"acl_in": "X"}},
}


def outcomes(reach):
    return {row["site"]: row["outcome"] for row in reach.rows()}


async def test_every_row_equals_the_prediction_for_its_pair_and_none_contradicts_the_lab():
    counts = sum([await trials.reach_trial(seed) for seed in range(12)], Counter())
    assert counts["rows"] > 75 and counts["lost without"] > 0
    assert not any(counts[key] for key in ("differ from policy", "contradicted", "contradicted without")), counts


async def test_sites_are_grouped_by_what_happens_to_them(stage):
    guests = {"site": 7, "system_ip": "10.255.7.1", "lans": {"GigabitEthernet3": {"vpn": 40, "address": "10.7.0.1/24"}}}
    change = {"spare_sites": 9, "data_policies": {"DP": {"sites": [12, 15, *range(10000, 10005)]}}}
    change |= {
        "edges": {"CAFE1": guests},
        "episodes": {"off": {"edge": "Spare_10008-1", "down": True, "minutes_ago": 5}},
    }
    manager = await stage.lab(POLICY, change, **NAMES)
    found = await stage.call(check_reach, destination="file server")
    told = text(found)
    assert "file server is blocked for 8 of 12 sites" in told and "Spare_10008-1 is down" in told
    assert "7 sites (" in told and "data policy DP, sequence 15" in told and "CAFE1 has no LAN in VPN 10" in told
    assert "not traced" in told and "bloqueado" in text(found, "es") and not manager.traces
    row = {"site": "15", "destination": "file server", "outcome": "blocked", "device": "HBA1", "policy": "DP"}
    assert any((row | {"sequence": "15"}).items() <= one.items() for one in found.top_level()["reach"])
    assert len(list(csv.reader(io.StringIO(table(found, Words("en")).csv().decode("utf-8-sig"))))) == 13
    assert Image.open(io.BytesIO(picture(grid(found, Words("en"))))).width == 720
    assert Record.of(found, "f1", "check_reach", 0).fact == found
    assert open_fault(Memory(facts=(found.remembered(),))).blocks[0].policy == "DP"


async def test_with_no_destination_all_named_services_are_checked_each_in_its_own_vpn(stage):
    await stage.lab(POLICY, **NAMES)
    found = await stage.call(check_reach)
    assert {(row["site"], row["vpn"]) for row in found.rows() if row["destination"] == "payment gateway"} == {
        ("12", "30")
    }
    assert "From every site: SAP" in text(found)
    assert list((await named_reach((await stage.open()).services)).rows()) == list(found.rows())


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ({}, "reach_destination"),
        ({"destination": "2001:db8::1"}, "reach_ipv6"),
        ({"destination": "10.100.10.20", "without": "Perth", "color": "lte"}, "reach_without"),
        ({"destination": "10.100.10.20", "color": "mpls"}, "reach_without"),
    ],
)
async def test_what_is_missing_or_wrong_is_asked_about(stage, arguments, problem):
    await stage.lab(BASE)
    with pytest.raises(Unclear, match=problem) as asked:
        await stage.call(check_reach, **arguments)
    assert text(asked.value.question) and text(asked.value.question, "es")


async def test_is_it_only_here_is_answered_by_the_rule_and_not_by_alarms(stage):
    await stage.lab(POLICY, wansleuth_capture_seconds=0.3)
    memory = Memory(subject=await traced(stage, "trace 10.12.10.51 to 10.200.10.30"))
    found = await reach_of_the_open_fault(ToolContext((await stage.open()).services, 0, memory), "12")
    assert "No, it is not only Perth." in text(found) and "Perth, Hobart: blocked" in text(found)


@pytest.mark.parametrize(
    ("change", "without", "words"),
    [
        ({}, ("DC1", None), "Without DC1, 3 sites would lose SAP"),
        ({"edges": {"DC2": DC2}}, ("dc1", None), "Perth, Hobart: left on one path"),
        ({}, ("Perth", "mpls"), "Without PER1 mpls, no site would lose a service that I checked, but 1 site"),
        ({"edges": {"HBA1": {"colors": "mpls"}}}, ("Sydney", "mpls"), "Without DC1 mpls, 1 site would lose SAP"),
        ({"edges": {"PER2": PER2 | DROPS_SAP}}, ("PER1", None), "Without PER1, 1 site would lose SAP"),
        ({"edges": {"PER2": PER2 | DROPS_SAP}}, ("Hobart", "mpls"), "no site would lose a service"),
        (
            {"edges": {"PER2": PER2, "PER1": OWN_LAN}},
            ("PER1", None),
            "Perth would have no router left for 10.12.20.0/24",
        ),
        ({"edges": {"PER2": PER2, "PER1": OWN_LAN}}, ("PER2", None), "no site would lose a service"),
    ],
)
async def test_without_a_router_or_a_circuit(stage, change, without, words):
    await stage.lab(BASE, change, **NAMES)
    told = text(await stage.call(check_reach, destination="SAP", without=without[0], color=without[1]))
    assert words in told and "capacity" in told


async def test_the_commands_tell_who_is_affected_and_never_call_a_reload_safe_by_what_is_blocked_anyway(stage):
    await stage.lab("reference", {"spare_sites": 2})
    await stage.ask("policy 172.16.10.11 to 172.16.100.11 tcp/22")
    told = await stage.ask("who is affected?")
    assert Counter(row["outcome"] for row in told["reach"]) == {"blocked": 1, "allowed": 2}
    assert "2 sites would lose Munich" in (await stage.ask("is it safe to reload Munich_DC100-1?"))["reply"]
    assert "tells nothing" in (await stage.ask("reach 172.16.99.1 without Lisbon mpls"))["reply"]


async def test_a_site_that_is_down_does_not_share_a_rules_fault(stage):
    await stage.lab(POLICY, {"edges": {"HBA1": {"reachable": False}}, "data_policies": {"DP": {"sites": 12}}}, **NAMES)
    await stage.ask("policy Perth to file server")
    assert "No, it is not only" not in (await stage.ask("is it only Perth?"))["reply"]


async def test_a_reply_may_cross_to_the_partner_that_is_its_clients_hub(stage):
    await stage.lab(BASE, {"edges": {"DC2": DC2, "HBA1": {"hub": "DC1"}}}, **NAMES)
    assert outcomes(await stage.call(check_reach, destination="SAP"))["15"] == "allowed"


async def test_asking_more_than_a_hundred_routers_needs_approval(stage):
    manager = await stage.lab(BASE, {"spare_sites": 98})
    with pytest.raises(NeedsApproval) as asked:
        await stage.call(check_reach, destination="10.100.10.20")
    assert "101 routers" in Words("en")(asked.value.phrase, **asked.value.values)
    assert not any("ipRoutes" in path for _, path in manager.calls)


async def test_a_config_is_read_again_only_when_it_has_a_new_version_and_is_kept_without_secrets():
    session, notes = rig.DirectSession(BASE), rig.MemoryNotes()

    async def texts_read():
        session.calls.clear()
        found = await trials.swept(rig.investigator_of(session, notes), [SAP])
        return outcomes(found)["15"], sum("history/config/" in path or "running" in path for path in session.calls)

    assert [await texts_read(), await texts_read()] == [("allowed", 3), ("allowed", 0)]
    session.use(
        {"edges": {"HBA1": {"acls": {"A": {"default": "drop"}}, "lans": {"GigabitEthernet3": {"acl_in": "A"}}}}}
    )
    assert await texts_read() == ("blocked", 1)
    assert "planted" not in str(notes.values)


async def test_without_a_config_history_the_routers_are_asked():
    session = rig.DirectSession(POLICY)
    session.broken = ["history"]
    assert set(outcomes(await trials.swept(rig.investigator_of(session), [SAP])).values()) == {"allowed"}


async def test_a_run_that_was_cut_short_has_shown_its_progress_and_goes_on_where_it_was(monkeypatch):
    monkeypatch.setattr(sweep, "_SAVE_SECONDS", -1)
    session, notes = rig.DirectSession(BASE.changed({"spare_sites": 20})), rig.MemoryNotes()

    async def stop_half_way(progress):
        if progress.done >= 12:
            assert f"Checked {progress.done} of 23 sites" in text(progress)
            raise asyncio.CancelledError

    with pytest.raises(asyncio.CancelledError):
        await trials.swept(rig.investigator_of(session, notes), [SAP], progress=stop_half_way, key="message")
    session.calls.clear()
    found = await trials.swept(rig.investigator_of(session, notes), [SAP], key="message")
    assert Counter(outcomes(found).values()) == {"allowed": 23}
    assert sum("ipRoutes" in path for path in session.calls) <= 12
    assert not [key for key in notes.values if key.startswith("sweep")]


async def test_a_run_in_the_background_leaves_connections_for_other_questions():
    limits, never, admitted = Limits(1000), asyncio.Event(), []

    async def call(name):
        async with limits.admitted("/dataservice/device/ip/ipRoutes"):
            admitted.append(name)
            await never.wait()

    with in_background():
        calls = [asyncio.create_task(call("run")) for _ in range(50)]
    await until(lambda: len(admitted) >= 4)
    calls.append(asyncio.create_task(call("person")))
    await until(lambda: "person" in admitted)
    for one in calls:
        one.cancel()
    assert sorted(admitted) == ["person", *["run"] * 4]


async def test_a_run_pauses_for_another_question_but_not_for_one_that_never_ends(monkeypatch):
    monkeypatch.setattr(right_of_way, "_LONGEST_PAUSE", 0.2)
    shared = right_of_way.RightOfWay()
    with shared.taken():
        waiting = asyncio.create_task(shared.give_way())
        for _ in range(5):
            await asyncio.sleep(0)
        assert not waiting.done()
        await waiting


async def test_a_site_that_stands_for_the_server_goes_by_its_name(stage):
    await stage.lab("reference")
    await stage.ask("policy Lisbon to Munich tcp/22")
    assert (await stage.ask("who else is affected?"))["reply"].startswith("🔴 Munich is blocked")
