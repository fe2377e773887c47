from dataclasses import replace

import pytest

from tests.policy.test_predictions import HEALTHY, REFERENCE, SSH, predicted, text
from wansleuth.lab.paste import pasted
from wansleuth.toolkit.context import Memory, Unclear
from wansleuth.toolkit.open_fault import open_fault
from wansleuth.tools.check_policy import check_policy
from wansleuth.tools.read_policy import read_policy

SHOP = {"sites": 10, "vpns": 10, "vpn_list": "SHOP_FLOOR_VPNS"}


async def test_the_reference_is_proven_fixed_and_confirmed(stage):
    manager = await stage.lab(wansleuth_capture_seconds=0.3)
    assert (await stage.ask())["verdict"] == "fault"
    fix = (await stage.ask("fix"))["fix"]
    assert (fix["opens"], fix["managed_by"]) == ("TCP 172.16.10.11 → 172.16.100.11:22", None)
    assert {path.rpartition("nwpi/")[2].split("/")[0] for method, path in manager.calls if method != "GET"} <= {
        "",
        "trace",
    }
    manager.apply(pasted(manager.scenario, fix["device"], fix["commands"]))
    assert (await stage.ask("check again"))["verdict"] == "healthy"
    assert (await stage.ask("fix"))["fix"] is None


async def test_a_question_starts_no_trace_and_its_block_can_be_fixed(stage):
    manager = await stage.lab()
    told = await stage.ask("policy 172.16.10.11 to 172.16.100.11 tcp/22")
    assert (told["prediction"]["outcome"], told["verdict"], manager.traces) == ("blocked", None, [])
    assert [button.action for button in stage.outcome.reply.buttons] == ["fix", "write_up"]
    assert "     sequence 11" in (await stage.ask("fix"))["reply"]


async def test_a_predicted_fault_stays_open_until_the_same_traffic_is_allowed():
    blocked, allowed = await predicted(REFERENCE), await predicted(HEALTHY)
    aside = await predicted(HEALTHY, replace(SSH, port=443))
    assert open_fault(Memory(facts=(aside, blocked))) is blocked
    assert open_fault(Memory(facts=(allowed, aside, blocked))) is None


async def test_an_end_may_be_a_site_and_an_unknown_one_is_asked_about(stage):
    await stage.lab()
    [found] = await stage.call(check_policy, source="Lisbon", destination="Munich", port=22)
    assert (found.outcome, found.scope.protocol) == ("blocked", "tcp")
    [found] = await stage.call(check_policy, source="Lisbon", destination="172.16.100.11", protocol="icmp")
    assert found.outcome == "blocked"
    [found] = await stage.call(check_policy, source="172.16.10.11", destination="172.16.100.11", port=22, site="Munich")
    assert (found.outcome, found.scope.site) == ("blocked", "10")
    with pytest.raises(Unclear, match="unknown_address"):
        await stage.call(check_policy, source="10.99.0.1", destination="Munich")


async def test_a_sites_policies_are_listed_with_their_places_and_matches(stage):
    steering = {"sites": 100, "vpns": 10, "sequences": {1: {"dscp": 46, "sla": "Voice", "otherwise": "strict"}}}
    data = {"sites": 100, "vpns": 10, "direction": "all", "sequences": {1: {"app": "zoom", "source": "10.0.0.0/8"}}}
    change = {"sla_classes": {"Voice": {}}, "app_route_policies": {"AAR": steering}, "data_policies": {"DP": data}}
    await stage.lab("firewall-drop", change)
    listed = " ".join(text(await stage.call(read_policy, site="Munich")).split())
    assert "DC_FW, zone pair ZP_INSIDE_INSIDE_DC_FW (INSIDE → INSIDE), on Munich_DC100-1" in listed
    assert "11 drop TCP any → any:22" in listed
    assert "DP, VPN 10, both ways 1 accept 10.0.0.0/8 → any app-list zoom" in listed
    assert "strict any → any dscp 46, SLA Voice" in listed
    assert text(await stage.call(read_policy, site="Lisbon"), "es").startswith("En el sitio 10 (Lisbon_10-1) no se")


@pytest.mark.parametrize("release", ["20.12", "20.18"])
async def test_a_firewall_fault_names_its_zone_pair_and_rule(stage, release):
    await stage.lab("firewall-drop", {"release": release})
    assert "policy DC_FW, sequence 11 (zone pair ZP_INSIDE_INSIDE_DC_FW)" in (await stage.ask())["reply"]
    assert "drop TCP any → any:22 ← at fault" in (await stage.ask("show me the policy"))["reply"]


@pytest.mark.parametrize("others", [(), ("Block_Guests_To_Tills",)])
async def test_a_shortened_name_finds_its_definitions_and_its_change(stage, others):
    policies = {name: {**SHOP, "sites": 99} for name in others}
    policies["Block_Shop_To_Office"] = {**SHOP, "sequences": {1: {"action": "drop"}}}
    audit = [{"minutes_ago": 20, "message": "Policy definition Block_Shop_To_Office updated"}]
    await stage.lab("healthy", {"data_policies": policies, "audit": audit})
    told = await stage.ask()
    assert told["findings"][0]["policy"].startswith("_SHOP_FLOOR_VPNS_Blo_-")
    assert all(name in told["findings"][0]["summary"] for name in policies)
    assert "Block_Shop_To_Office updated" in (await stage.ask("which change"))["reply"]
    assert (await stage.ask("fix"))["fix"]["managed_by"] == "centralized policy Block_Shop_To_Office"


async def test_a_route_into_the_local_lan_does_not_allow_traffic_for_another_site(stage):
    firewall = {"vpn": 10, "prefix": "0.0.0.0/0", "via": "172.16.10.254", "advertised": False}
    await stage.lab("healthy", {"edges": {"Lisbon_10-1": {"filtered_routes": "172.16.100.0/24", "routes": [firewall]}}})
    told = await stage.ask("policy 172.16.10.11 to 172.16.100.11 tcp/22")
    assert told["prediction"]["outcome"] == "unknown"
    assert "next hop 172.16.10.254" in told["reply"]


@pytest.mark.parametrize("router", ["Lisbon_10-1", "Munich_DC100-1"])
async def test_a_route_that_is_missing_because_a_site_is_down_is_not_blamed_on_a_setting(stage, router):
    third = {"site": 20, "system_ip": "10.255.0.20"}
    await stage.lab("healthy", {"edges": {router: {"reachable": False}, "Porto_20-1": third}})
    assert f"cannot reach {router}" in (await stage.ask("policy 172.16.10.11 to 172.16.100.11 tcp/22"))["reply"]
    assert "a loss of power, or of all lines" in (await stage.ask("write up for the manager"))["reply"]


async def test_a_fix_for_a_dead_circuit_says_that_no_rule_is_at_fault(stage):
    await stage.lab(
        "healthy", {"episodes": {"cut": {"edge": "Lisbon_10-1", "color": "mpls", "down": True, "minutes_ago": 30}}}
    )
    await stage.ask("status Lisbon")
    assert "the fault on Lisbon_10-1 is not a drop rule" in (await stage.ask("fix"))["reply"]
