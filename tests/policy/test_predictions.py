import asyncio
from dataclasses import replace

import pytest

from tests.policy.rig import DirectSession, predictor_of
from wansleuth.diagnosis.finding import Diagnosis, Finding
from wansleuth.facts.fact import Record
from wansleuth.lab.scenario import load_scenario
from wansleuth.network.trace import Scope
from wansleuth.report.facts.prediction import early_sentence
from wansleuth.report.facts.wording import worded
from wansleuth.report.markdown import plain
from wansleuth.report.wording import Words

DC, LAN = "Munich_DC100-1", "GigabitEthernet2"
SSH = Scope("10", "10", "172.16.10.11", "172.16.100.11", 22)
HEALTHY, REFERENCE = load_scenario("healthy"), load_scenario("reference")
PARTNER = {"site": 100, "system_ip": "10.255.0.101", "lans": {LAN: {"vpn": 10, "address": "172.16.100.2/24"}}}


def with_acl(sequences, side="out", **acl):
    return HEALTHY.changed(
        {"edges": {DC: {"lans": {LAN: {f"acl_{side}": "A"}}, "acls": {"A": {"sequences": sequences, **acl}}}}}
    )


def with_data_policy(sequences, **policy):
    return HEALTHY.changed({"data_policies": {"DP": {"sites": 10, "vpns": 10, "sequences": sequences, **policy}}})


async def predicted(scenario, scope=SSH, broken=()):
    session = DirectSession(scenario)
    session.broken = broken
    return await predictor_of(scenario, session).predict(scope)


def text(fact, language="en"):
    return plain(worded(fact, Words(language)))


async def test_a_block_names_router_interface_policy_and_sequence():
    found = await predicted(REFERENCE)
    assert found.contract() == {
        "outcome": "blocked",
        "kind": "acl_drop",
        "device": DC,
        "interface": LAN,
        "direction": "upstream",
        "policy": "ACL_Drop_172_16_10_0",
        "sequence": "1",
        "unchecked": [],
    }
    assert early_sentence(found, Words("en")).startswith(
        f"By its configuration, {DC} would drop this: ACL ACL_Drop_172_16_10_0, sequence 1"
    )
    assert "descartaría" in text(found, "es")
    assert Record.of(found, "f1", "check_policy", 0).fact == found


async def test_a_site_stands_for_its_lans():
    found = await predicted(REFERENCE, Scope("10", "10", port=22, toward="100"))
    assert (found.outcome, found.verdict.partly) == ("blocked", False)
    assert (await predicted(REFERENCE, Scope("100", "10", port=22, toward="10"))).blocks[0].direction == "downstream"


async def test_a_prefix_that_is_partly_blocked_says_which_part():
    scenario = with_acl({1: {"source": "172.16.10.64/27"}, 11: {"source": "172.16.10.0/25", "action": "drop"}})
    found = await predicted(scenario, replace(SSH, source="172.16.10.0/24"))
    assert (found.outcome, found.verdict.partly) == ("blocked", True)
    assert "part of this (TCP 172.16.10.0/26, 172.16.10.96/27 → 172.16.100.11:22)" in text(found)
    assert "The rest would pass" in text(found)


async def test_blocks_that_are_not_listed_are_counted():
    scenario = with_acl({host: {"source": f"172.16.10.{host}", "action": "drop"} for host in range(11, 19)})
    assert "3 more rules drop other parts" in text(await predicted(scenario, replace(SSH, source="172.16.10.0/24")))


async def test_a_block_of_one_port_does_not_condemn_traffic_whose_port_was_not_named():
    found = await predicted(with_acl({1: {"destination_port": 23, "action": "drop"}}), replace(SSH, port=None))
    assert found.outcome == "unknown" and "172.16.100.11:23" in text(found)
    assert early_sentence(found, Words("en")) == ""
    assert (await predictor_of(HEALTHY).fix(found)).problem == "needs_port"


@pytest.mark.parametrize(
    ("scope", "words"),
    [
        (replace(SSH, destination="172.16.100.1"), "Munich_DC100-1's own"),
        (Scope("100", "10", "172.16.100.5", "172.16.100.11", 22), "on one LAN"),
        (replace(SSH, destination="2001:db8::1"), "only for IPv4"),
        (replace(SSH, destination=None), "No destination"),
    ],
)
async def test_traffic_that_an_outbound_acl_never_sees_is_not_called_blocked(scope, words):
    found = await predicted(with_acl({}, default="drop"), scope)
    assert found.outcome == "unknown" and words in text(found)


@pytest.mark.parametrize(("broken", "healthy"), [((), "allowed"), (("omp",), "unknown")])
async def test_a_table_that_names_no_next_router_still_leads_to_the_block(broken, healthy):
    class Terse(DirectSession):
        async def get(self, path, params=None):
            reply = await super().get(path, params)
            for row in reply["data"] if "ipRoutes" in path else ():
                row["next-hop-next-hop-address"] = row["next-hop-next-hop-address-list"] = ""
            return reply

    for scenario, outcome in ((HEALTHY, healthy), (REFERENCE, "blocked")):
        session = Terse(scenario)
        session.broken = broken
        assert (await predictor_of(scenario, session).predict(SSH)).outcome == outcome


async def test_the_routers_of_a_pair_are_both_covered_and_a_difference_is_told():
    found = await predicted(REFERENCE.changed({"edges": {"Munich_DC100-2": PARTNER}}))
    assert found.outcome == "blocked" and "through Munich_DC100-2 it would pass" in text(found)
    blocking = {**PARTNER, "acls": {"A": {"default": "drop"}}, "lans": {LAN: {**PARTNER["lans"][LAN], "acl_out": "A"}}}
    found = await predicted(HEALTHY.changed({"edges": {"Munich_DC100-2": blocking}}))
    assert (found.outcome, found.blocks[0].device, found.verdict.passes_via) == ("unknown", "Munich_DC100-2", (DC,))


@pytest.mark.parametrize("scope", [SSH, Scope("100", "10", "172.16.100.11", "172.16.10.11", 22)], ids=["to", "from"])
async def test_with_one_router_of_a_pair_unreachable_the_other_is_told(scope):
    lost = {"edges": {"Munich_DC100-2": PARTNER | {"reachable": False}}}
    found = await predicted(HEALTHY.changed(lost), scope)
    assert found.outcome == "unknown" and "Munich_DC100-2 could not be read" in text(found)
    assert f"Through {DC} this is allowed" in early_sentence(found, Words("en")) and f"Por {DC}" in text(found, "es")
    dropping, doubtful = {1: {"action": "drop"}}, {1: {"dscp": 46, "action": "drop"}}
    assert f"{DC} would drop" in text(await predicted(with_acl(dropping).changed(lost), scope))
    found = await predicted(with_acl(doubtful, default="accept").changed(lost), scope)
    assert found.outcome == "unknown" and "Through" not in text(found)


async def test_a_router_does_not_vouch_for_a_lan_that_only_its_unreachable_partner_has():
    lans = {**PARTNER["lans"], "GigabitEthernet4": {"vpn": 10, "address": "172.16.101.1/24"}}
    scenario = HEALTHY.changed({"edges": {"Munich_DC100-2": PARTNER | {"reachable": False, "lans": lans}}})
    found = await predicted(scenario, Scope("100", "10", "172.16.100.0/23", "172.16.10.11", 22))
    assert found.outcome == "unknown" and "Through" not in text(found)


@pytest.mark.parametrize(
    ("scenario", "outcome", "words"),
    [
        (
            with_data_policy({1: {"app": "ssh", "action": "drop"}}),
            "unknown",
            "DP, sequence 1, which matches on app-list",
        ),
        (with_data_policy({1: {"app": "ssh"}}), "allowed", "is allowed"),
        (with_data_policy({1: {"app": "ssh", "action": "drop"}}, default="drop"), "blocked", "DP, default action"),
        (with_data_policy({}, default="drop", sites=20), "allowed", "is allowed"),
        (with_data_policy({}, default="drop", vpns=20), "allowed", "is allowed"),
        (with_data_policy({}, default="drop", direction="tunnel"), "blocked", "the replies"),
        (with_data_policy({1: {"action": "sig"}}), "unknown", "to SIG"),
        (with_acl({1: {"dscp": 46, "action": "drop"}}), "unknown", "dscp 46"),
        (with_acl({10: {"protocol": "tcp", "established": True}}, classic=True, default="drop"), "blocked", "default"),
        (with_acl({10: {"protocol": "tcp", "established": True}}, "in", classic=True, default="drop"), "allowed", ""),
        (
            HEALTHY.changed({"edges": {DC: {"firewall": {"name": "F", "vpns": 10, "zone_pair": False}}}}),
            "allowed",
            "no pair to itself. That is taken to pass",
        ),
        (
            HEALTHY.changed(
                {
                    "edges": {
                        DC: {
                            "firewall": {
                                "name": "F",
                                "vpns": 10,
                                "sequences": {1: {"destination_port": 22, "action": "pass"}},
                            }
                        }
                    }
                }
            ),
            "blocked",
            "the replies to this: firewall policy F",
        ),
        (load_scenario("sla-strict-drop"), "unknown", "is strict"),
        (load_scenario("no-route"), "blocked", "no route"),
    ],
)
async def test_only_what_can_be_known_is_claimed(scenario, outcome, words):
    found = await predicted(scenario)
    assert found.outcome == outcome and words in text(found)
    assert bool(found.contract()["unchecked"]) == (outcome == "unknown")


@pytest.mark.parametrize(
    ("broken", "healthy", "faulty"),
    [
        (("config",), "unknown", "unknown"),
        (("template/policy",), "unknown", "blocked"),
        (("ipRoutes",), "unknown", "blocked"),
        (("ipRoutes", "omp"), "unknown", "blocked"),
        (("system/device", "health"), "allowed", "blocked"),
        (("system/device", "health", "policy-group"), "unknown", "blocked"),
        (("/",), "unknown", "unknown"),
    ],
)
async def test_a_failed_read_is_a_gap_and_never_a_pass(broken, healthy, faulty):
    found = [await predicted(scenario, broken=broken) for scenario in (HEALTHY, REFERENCE)]
    assert [one.outcome for one in found] == [healthy, faulty]
    assert ("could not be read" in text(found[0])) == (healthy == "unknown")


async def test_a_rule_that_may_drop_first_is_named_beside_a_sure_block():
    edges = REFERENCE.model_dump(mode="json")["edges"]
    found = await predicted(with_data_policy({1: {"app": "ssh", "action": "drop"}}).changed({"edges": edges}))
    assert (found.outcome, found.blocks[0].device) == ("blocked", DC)
    assert found.contract()["unchecked"] == ["Lisbon_10-1 DP 1: depends on match: app-list"]


async def test_a_router_that_does_not_answer_costs_only_the_time_limit():
    class Hanging(DirectSession):
        async def get(self, path, params=None):
            if "ipRoutes" in path or "omp" in path:
                await release.wait()
            return await super().get(path, params)

    release = asyncio.Event()
    found = await predictor_of(REFERENCE, Hanging(REFERENCE)).predict(SSH, seconds=0.5)
    release.set()
    assert found.outcome == "blocked" and "no answer in time" in text(found)


async def test_askers_share_reads_and_a_fresh_one_sees_the_change():
    session = DirectSession(REFERENCE)
    predictor = predictor_of(REFERENCE, session)
    await asyncio.gather(*(predictor.predict(SSH) for _ in range(20)))
    assert len([path for path in session.calls if "config" in path]) == 2
    session.use({"edges": {DC: {"lans": {LAN: {"acl_out": None}}}}})
    assert (await predictor.predict(SSH, fresh=True)).outcome == "allowed"


async def test_traffic_with_too_many_fates_is_refused_and_one_host_is_not():
    drops = {number: {"destination_port": 2 * number, "action": "drop"} for number in range(1, 600)}
    assert "too many different fates" in text(await predicted(with_acl(drops), replace(SSH, port=None)))
    assert (await predicted(with_acl(drops))).blocks[0].sequence == "11"


async def test_a_prefix_that_spans_many_sites_is_refused_after_a_few_reads():
    session = DirectSession(HEALTHY.changed({"spare_sites": 60}))
    found = await predictor_of(None, session).predict(replace(SSH, destination="10.128.0.0/19"))
    assert "too many different fates" in text(found)
    assert len([path for path in session.calls if "config" in path]) == 12


async def test_a_named_server_is_shown_with_the_addresses_that_were_checked():
    servers = ("172.16.100.11", "172.16.100.13")
    found = await predicted(
        with_acl({1: {"destination": servers[1], "action": "drop"}}),
        replace(SSH, destination=None, name="sap.example.com", servers=servers),
    )
    assert "to sap.example.com (172.16.100.11, 172.16.100.13)" in text(found)
    assert found.blocks[0].part == "TCP 172.16.10.11 → 172.16.100.13:22"


async def test_a_trace_disagrees_only_where_it_shows_what_the_prediction_rules_out():
    blocked, allowed = await predicted(REFERENCE), await predicted(HEALTHY)
    drop = Finding("acl_drop", "10.255.0.100", DC, "upstream", "", fatal=True, policy="ACL_Drop_172_16_10_0")
    diagnoses = (
        Diagnosis("fault", (drop,)),
        Diagnosis("healthy", worked=3),
        Diagnosis("inconclusive"),
        Diagnosis("fault", (replace(drop, kind="firewall_drop", policy="FW"),)),
        Diagnosis("fault", (replace(drop, kind="no_reply", policy=None),)),
    )
    assert list(map(blocked.disagrees, diagnoses)) == [False, True, False, True, True]
    assert list(map(allowed.disagrees, diagnoses)) == [True, False, False, True, False]
