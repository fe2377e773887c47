from dataclasses import replace

import pytest

from tests.policy import rig
from tests.policy.test_predictions import DC, HEALTHY, LAN, PARTNER, REFERENCE, SSH, text, with_acl, with_data_policy
from wansleuth.diagnosis.finding import Attempt, Diagnosis, Finding
from wansleuth.facts.fact import Record
from wansleuth.lab.paste import pasted
from wansleuth.lab.scenario import ScenarioError
from wansleuth.lab.topology import Topology
from wansleuth.report.facts.wording import worded
from wansleuth.report.markdown import markdown
from wansleuth.report.wording import Words

DROP, OTHER = {"action": "drop"}, {"destination_port": 23, "action": "drop"}
ACCEPT = "match|source-ip 172.16.10.11/32|destination-ip 172.16.100.11/32|destination-port 22|protocol 6|action accept"
ENTRY = "permit tcp host 172.16.10.11 host 172.16.100.11 eq 22"


async def fixed(scenario, scope=SSH):
    predictor = rig.predictor_of(scenario)
    return await predictor.fix(await predictor.predict(scope))


def traced(kind="acl_drop", **names):
    attempts = (Attempt("172.16.10.11", "172.16.100.11", "tcp", 22, 49152),)
    cause = Finding(kind, "10.255.0.100", DC, "upstream", "", fatal=True, attempts=attempts, **names)
    return Diagnosis("fault", (cause,), scope=replace(SSH, source="172.16.10.0/24", port=None))


@pytest.mark.parametrize(
    ("scenario", "lines"),
    [
        (with_acl({10: OTHER, 20: DROP}), f"sequence 15|{ACCEPT}"),
        (with_acl({10: OTHER}, default="drop"), f"sequence 20|{ACCEPT}"),
        (with_acl({10: OTHER, 11: DROP}), f"sequence 5|{ACCEPT}"),
        (with_acl({1: DROP, 11: OTHER}), f"no sequence 1|sequence 4|{ACCEPT}|sequence 7|action drop|count seq_1"),
        (with_acl({10: DROP}, classic=True), f"5 {ENTRY}"),
        (
            with_acl({1: DROP, 2: {}, 4: DROP}, classic=True),
            f"no 1|no 2|1 {ENTRY}|2 deny ip any any|3 permit ip any any",
        ),
        (
            with_acl({10: DROP}, "in", classic=True),
            "5 permit tcp host 172.16.100.11 eq 22 host 172.16.10.11 established",
        ),
    ],
)
async def test_the_new_rule_finds_a_place_and_the_rollback_restores_the_config(scenario, lines):
    fix = await fixed(scenario)
    assert (fix.commands[0], fix.commands[-1]) == ("config-transaction", "commit")
    assert "|".join(map(str.strip, fix.commands)).endswith(f" A|{lines}|commit")
    after = scenario.changed(pasted(scenario, DC, fix.commands))
    assert rig.fate(Topology(after), after.traffic["main"]) is None
    assert rig.policy_of(after.changed(pasted(after, DC, fix.rollback))) == rig.policy_of(scenario)
    assert "may be deliberate" in text(fix) and "intencionado" in text(fix, "es")
    assert Record.of(fix, "f1", "propose_fix", 0).fact == fix


async def test_a_second_block_on_the_path_is_reported():
    fix = await fixed(with_data_policy({1: DROP}).changed({"edges": REFERENCE.model_dump(mode="json")["edges"]}))
    assert f"{DC} would drop this: ACL ACL_Drop_172_16_10_0" in text(fix)
    twin = REFERENCE.model_dump(mode="json")["edges"][DC] | {"system_ip": PARTNER["system_ip"]}
    fix = await fixed(REFERENCE.changed({"edges": {"Munich_DC100-2": twin}}))
    assert [block.device for block in fix.proposal.after.blocks] == ["Munich_DC100-2"]


async def test_opens_leaves_out_what_passed_already_and_names_other_uses_of_the_list():
    scenario = with_acl({1: {"source": "172.16.10.128/25"}, 11: DROP})
    scenario = scenario.changed(
        {"edges": {DC: {"lans": {"Vlan7": {"vpn": 20, "address": "10.7.0.1/24", "acl_in": "A"}}}}}
    )
    fix = await fixed(scenario, replace(SSH, source="172.16.10.0/24"))
    assert fix.contract()["opens"] == "TCP 172.16.10.0/25 → 172.16.100.11:22"
    assert "also takes effect on Vlan7 in" in text(fix)


@pytest.mark.parametrize(
    ("scenario", "managed_by"),
    [
        (REFERENCE.changed({"edges": {DC: {"template": "DC_EDGE"}}}), "template DC_EDGE"),
        (REFERENCE.changed({"edges": {DC: {"config_group": "DCs"}}}), "configuration group DCs"),
        (with_data_policy({1: DROP}, sites=[10, 20]), "centralized policy DP"),
        (
            HEALTHY.changed({"policy_groups": {"G": {"edges": "Lisbon_10-1", "vpns": 10, "sequences": {1: DROP}}}}),
            "policy group G",
        ),
    ],
)
async def test_what_the_manager_writes_gets_values_and_no_commands(scenario, managed_by):
    fix = await fixed(scenario)
    assert (fix.contract()["managed_by"], fix.commands, fix.rollback) == (managed_by, (), ())
    assert managed_by.split()[-1] in text(fix) and "config-transaction" not in text(fix) + str(fix.values())
    assert "Ahead of sequence 1, with action accept: TCP 172.16.10.11 → 172.16.100.11:22" in text(fix)


async def test_one_policy_that_drops_both_ways_is_mended_both_ways():
    fix = await fixed(with_data_policy({}, default="drop", direction="all"))
    assert len(fix.proposal.rules) == 2 and fix.proposal.after.outcome == "allowed"


async def test_traffic_that_is_let_through_still_goes_to_sig():
    fix = await fixed(with_data_policy({11: DROP, 21: {"action": "sig"}}), replace(SSH, destination="203.0.113.9"))
    assert "Ahead of sequence 11, as sequence 5, with the actions of sequence 21 (action accept, sig)" in text(fix)


async def test_a_trace_settles_a_match_that_the_config_cannot():
    predictor = rig.predictor_of(with_acl({10: {"dscp": 0, **DROP}}))
    fix = await predictor.fix(traced(policy="A", sequence="10"))
    assert fix.proven and fix.proposal.after.outcome == "allowed"
    assert (await predictor.fix(traced(policy="A", sequence="10", proven=False))).problem == "not_found"


async def test_two_zones_with_no_pair_get_a_pair_for_that_traffic_alone():
    firewall = {"name": "F", "vpns": 10, "zone_pair": False}
    before = HEALTHY.changed({"edges": {DC: {"firewall": firewall, "lans": {LAN: {"zone": "SERVERS"}}}}})
    fix = await rig.predictor_of(before).fix(traced("firewall_drop", variant="zone"))
    after, ssh = before.changed(pasted(before, DC, fix.commands)), before.traffic["main"]
    assert rig.fate(Topology(after), ssh) is None
    assert rig.fate(Topology(after), ssh.model_copy(update={"port": 23})) is not None
    assert after.changed(pasted(after, DC, fix.rollback)) == before


async def test_a_zone_never_gets_a_pair_to_itself_even_for_a_proven_drop():
    scenario = HEALTHY.changed({"edges": {DC: {"firewall": {"name": "F", "vpns": 10, "zone_pair": False}}}})
    found = await rig.predictor_of(scenario).fix(traced("firewall_drop", variant="zone"))
    assert found.problem == "same_zone" and "zone INSIDE" in text(found)


async def test_a_fix_names_the_other_drops_and_marks_that_it_goes_ahead_of():
    later = {20: {"source": "172.16.10.11/32", **DROP}, 30: {"dscp": 46, "set_dscp": 34}, 40: {"set_dscp": 10}}
    told = text(await fixed(with_acl({10: DROP, **later})))
    assert "own reason: sequence 20" in told and "marks of sequence 30" in told and "actions of sequence 40" in told


async def test_replies_to_passed_requests_are_admitted_by_a_session_and_not_by_a_pair_from_outside():
    firewall = {"name": "F", "vpns": 10, "sequences": {15: {"destination_port": 22, "action": "pass"}}}
    routes = [{"vpn": 10, "prefix": "0.0.0.0/0", "via": "internet"}]
    scenario = HEALTHY.changed({"edges": {"Lisbon_10-1": {"firewall": firewall, "routes": routes}}})
    fix = await fixed(scenario, replace(SSH, destination="203.0.113.9"))
    lines = "|".join(map(str.strip, fix.commands))
    assert "class type inspect ALLOW-1-cm|inspect|" in lines and "zone-pair" not in lines
    assert fix.proposal.after.outcome == "allowed" and "F now inspects the requests" in text(fix)


async def test_a_side_with_no_zone_is_told_so():
    firewall = {"name": "F", "vpns": 20}
    scenario = HEALTHY.changed({"edges": {DC: {"firewall": firewall, "lans": {LAN: {"zone": "SERVERS"}}}}})
    assert "in no firewall zone (default → SERVERS)" in text(await fixed(scenario))


async def test_an_unknown_gets_no_lines():
    drifted = {**PARTNER, "acls": {"A": {"default": "drop"}}, "lans": {LAN: {**PARTNER["lans"][LAN], "acl_out": "A"}}}
    assert (await fixed(HEALTHY.changed({"edges": {"Munich_DC100-2": drifted}}))).problem == "unsure"


async def test_one_rule_is_not_written_for_traffic_that_later_rules_send_different_ways():
    found = await fixed(with_acl({10: DROP, 20: {"dscp": 46, "service_chain": "SC1"}}))
    assert found.problem == "mixed_treatment" and "(20, default)" in text(found)


async def test_a_new_class_is_not_the_only_one_without_the_inspection_profile():
    rules = {10: {"destination_port": 443, "profile": "IPS"}}
    fix = await fixed(HEALTHY.changed({"edges": {DC: {"firewall": {"name": "F", "vpns": 10, "sequences": rules}}}}))
    assert "  inspect IPS-pmap_" in fix.commands


async def test_a_drop_of_translated_traffic_is_not_opened_for_the_whole_pool():
    pool = {"edges": {"Lisbon_10-1": {"nat_pools": {1: {"vpn": 10, "prefix": "10.99.0.0/24"}}}}}
    scenario = with_acl({10: DROP}).changed(pool)
    scenario = scenario.changed({"data_policies": {"DP": {"sites": 10, "vpns": 10, "sequences": {1: {"nat_pool": 1}}}}})
    assert (await fixed(scenario)).problem == "translated"


async def test_the_replies_of_ike_are_let_through_to_its_own_port():
    fix = await fixed(with_acl({10: DROP}, "in", classic=True), replace(SSH, port=500))
    assert " 5 permit udp host 172.16.100.11 eq 500 host 172.16.10.11 eq 500" in fix.commands


@pytest.mark.parametrize(
    ("scenario", "fault", "problem"),
    [
        (HEALTHY, traced(policy="A", sequence="1"), "not_found"),
        (HEALTHY, traced(), "rule_unknown"),
        (HEALTHY, traced("wan_loss"), "not_a_policy"),
        (HEALTHY, Diagnosis("healthy"), "no_fault"),
        (with_acl(dict.fromkeys(range(1, 30), DROP)), traced(), "no_room"),
        (REFERENCE.changed({"edges": {DC: {"reachable": False}}}), traced(), "unread"),
    ],
)
async def test_there_are_no_commands_without_a_known_rule(scenario, fault, problem):
    found = await rig.predictor_of(scenario).fix(fault)
    assert found.problem == problem and text(found) and text(found, "es")


async def test_every_port_between_subnets_is_never_opened():
    assert (await fixed(REFERENCE, replace(SSH, source="172.16.10.0/24", port=None))).problem == "needs_port"


@pytest.mark.parametrize(
    ("name", "pasteable"), [("*A*<@all>", True), ("A;reload", False), ("A`B", False), ("A B", False)]
)
async def test_a_name_from_a_device_stays_text(name, pasteable):
    scenario = HEALTHY.changed({"edges": {DC: {"lans": {LAN: {"acl_out": name}}, "acls": {name: {"default": "drop"}}}}})
    fix = await fixed(scenario)
    assert (f" access-list {name}" in fix.commands) if pasteable else fix.problem == "odd_name"
    assert "<@" not in markdown(worded(fix, Words("en")))


@pytest.mark.parametrize("line", ["reload", "access-list NONE", "no sequence 99", "destination-prot 22"])
def test_the_lab_refuses_a_line_that_a_router_would(line):
    with pytest.raises(ScenarioError, match="refuses the line"):
        pasted(REFERENCE, DC, ["policy", "access-list ACL_Drop_172_16_10_0", "sequence 5", line])
