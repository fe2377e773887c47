"""Faults that look like others, traced through the lab."""

from pathlib import Path

from tests.policy.test_predictions import text
from wansleuth.lab.scenario import load_scenario
from wansleuth.report.answer import answer, side_by_side
from wansleuth.report.markdown import plain
from wansleuth.report.wording import Words
from wansleuth.toolkit.context import Memory
from wansleuth.tools.check_policy import check_policy
from wansleuth.tools.propose_fix import propose_fix

SCENARIOS = Path(__file__).with_name("scenarios")


async def traced(stage, question, conversation="thread"):
    await stage.ask(question, conversation)
    return next(record.fact.diagnosis for record in stage.outcome.records if hasattr(record.fact, "diagnosis"))


async def test_a_fix_does_not_open_a_strangers_traffic_beside_the_fault(stage):
    await stage.lab(load_scenario(SCENARIOS / "min-sig.yaml"), wansleuth_capture_seconds=0.3)
    diagnosis = await traced(stage, "trace site 12 vpn 10")
    found = await stage.call(propose_fix, Memory(subject=diagnosis))
    assert found.problem == "which_fault" and "SIG" in text(found) and "tcp/3389" in text(found)
    chosen = await stage.call(check_policy, source="10.12.10.33", destination="10.100.10.15", port=3389)
    fix = await stage.call(propose_fix, Memory(subject=diagnosis, facts=tuple(chosen), looked_up_last=True))
    assert fix.contract()["opens"] == "TCP 10.12.10.33 → 10.100.10.15:3389"


async def test_a_missing_route_to_our_own_site_is_not_blamed_on_the_internet(stage):
    manager = await stage.lab(load_scenario(SCENARIOS / "min-route.yaml"), wansleuth_capture_seconds=0.3)
    diagnosis = await traced(stage, "trace 10.12.10.50 to 10.100.10.20")
    assert [(cause.kind, cause.device) for cause in diagnosis.causes] == [("no_route", "PER1")]
    assert "PER1 lacks the route to 10.100.10.0/24, the LAN of DC1" in plain(answer(diagnosis, Words("en")))
    manager.apply({"links": {"cut": {"sender": "PER1", "receiver": "DC1", "up": False}}})
    assert (await traced(stage, "trace 10.12.10.50 to 10.100.10.20", "other")).causes[0].kind == "tunnel_down"


async def test_two_sites_under_one_centralized_rule_have_the_same_fault(stage):
    await stage.lab(load_scenario(SCENARIOS / "min-policy.yaml"), wansleuth_capture_seconds=0.3)
    perth = await traced(stage, "trace 10.12.10.51 to 10.200.10.30")
    hobart = await traced(stage, "trace 10.15.10.51 to 10.200.10.30", "other")
    assert "Both sites meet the same fault" in plain(side_by_side(perth, hobart, Words("en")))
