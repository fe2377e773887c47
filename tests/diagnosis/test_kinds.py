"""Each kind of fault, and its look-alikes, through the whole graph."""

from typing import get_args

import pytest
from starlette.responses import JSONResponse

from tests.stage import headline
from wansleuth.diagnosis.finding import Kind

BRANCH, DC = "Lisbon_10-1", "Munich_DC100-1"
DEGRADING = {"qos_drop", "ipsec_drop", "wan_loss", "sla_violation", "high_latency"}


def causes(told):
    return [finding for finding in told["findings"] if finding["role"] == "cause"]


def named(told, *keys):
    return [tuple(cause[key] for key in keys) for cause in causes(told)]


@pytest.mark.parametrize("release", ["20.12", "20.18"])
@pytest.mark.parametrize("kind", [kind for kind in get_args(Kind) if kind != "path_moved"])
async def test_each_kind_is_named_with_a_command_a_fix_and_a_runbook(stage, kind, release):
    await stage.lab(kind.replace("_", "-"), {"release": release})
    told = await stage.ask()
    assert {cause["kind"] for cause in causes(told)} == {kind}
    assert told["verdict"] == ("degraded" if kind in DEGRADING else "fault")
    lines = {line.label: line.text for line in stage.outcome.reply.lines}
    assert lines["Confirm"].startswith("show ") and lines["Fix"] and lines["Runbook"].startswith(f"{kind}.md")
    assert causes(told)[0]["device"] in headline(told)


async def test_the_reference_case_is_right_under_other_names_addresses_and_sequences(stage):
    rules = {
        5: {"destination_port": 443},
        70: {"source": "10.7.0.0/16", "destination_list": "SRV", "destination": "10.9.9.0/24", "action": "drop"},
    }
    edges = {
        BRANCH: None,
        DC: None,
        "osl-r1": {"site": 7, "system_ip": "1.1.1.7", "lans": {"Vlan7": {"vpn": 3, "address": "10.7.1.1/24"}}},
        "ams-core": {
            "site": 900,
            "system_ip": "1.1.1.9",
            "lans": {"TenGigabitEthernet0/1/0.30": {"vpn": 3, "address": "10.9.9.1/24", "acl_out": "srv-protect"}},
            "acls": {"srv-protect": {"sequences": rules}, "UNBOUND": {"default": "drop"}},
        },
    }
    traffic = {"main": {"vpn": 3, "source": "10.7.1.5", "destination": "10.9.9.9"}}
    await stage.lab("reference", {"edges": edges, "traffic": traffic})
    told = await stage.ask("10.7.1.5 cannot ssh to 10.9.9.9")
    assert named(told, "device", "policy", "sequence", "interface", "confidence") == [
        ("ams-core", "srv-protect", "70", "TenGigabitEthernet0/1/0.30", "proven")
    ]


async def test_without_packet_detail_a_single_matching_acl_is_likely(stage):
    await stage.lab("reference", {"release": "20.18"})
    told = await stage.ask()
    assert named(told, "kind", "policy", "sequence", "confidence") == [
        ("acl_drop", "ACL_Drop_172_16_10_0", "1", "likely")
    ]
    assert any("packet detail" in gap for gap in told["gaps"])


async def test_without_the_config_the_acl_is_known_by_its_interface(stage):
    lab = await stage.lab()
    lab.overrides["config"] = JSONResponse({}, 403)
    told = await stage.ask()
    assert "the outbound ACL on GigabitEthernet2" in told["reply"]
    assert named(told, "policy", "sequence") == [(None, None)]
    assert any(f"config of {DC}" in gap for gap in told["gaps"])


async def test_with_neither_detail_nor_config_the_server_is_only_suspected(stage):
    lab = await stage.lab("reference", {"release": "20.18"})
    lab.overrides["config"] = JSONResponse({}, 403)
    assert named(await stage.ask(), "kind", "confidence") == [("no_reply", "likely")]


async def test_a_default_action_on_the_return_path_is_named(stage):
    edge = {
        "lans": {"GigabitEthernet2": {"acl_in": "BACK"}},
        "acls": {"BACK": {"sequences": {10: {"protocol": "udp"}}, "default": "drop"}},
    }
    await stage.lab("healthy", {"edges": {DC: edge}})
    told = await stage.ask()
    assert named(told, "device", "direction", "policy", "sequence") == [(DC, "downstream", "BACK", "default")]
    assert "drops the replies" in told["reply"]


async def test_an_acl_that_only_marks_does_not_take_the_blame_for_an_unknown_drop(stage):
    edge = {
        "lans": {"GigabitEthernet2": {"acl_in": "MARK"}},
        "acls": {"MARK": {"sequences": {1: {"set_dscp": 46}}}},
        "discards": [{"cause": "QuantumFlux", "code": 402, "percent": 100}],
    }
    await stage.lab("healthy", {"edges": {BRANCH: edge}})
    told = await stage.ask()
    assert named(told, "kind") == [("other_drop",)]
    assert "QuantumFlux" in headline(told)


STRAY = {
    "discards": [{"cause": "Ipv4NoAdj", "code": 94, "packets": 1}],
    "firewall": {"name": "FW", "vpns": 10, "default": "inspect"},
}


async def test_a_forwarding_firewall_a_stray_drop_and_a_closing_reset_are_innocent(stage):
    await stage.lab("healthy", {"edges": {BRANCH: STRAY}, "traffic": {"main": {"closing_reset": "server"}}})
    told = await stage.ask()
    assert (told["verdict"], told["findings"]) == ("healthy", [])


async def test_a_stray_drop_is_no_second_cause_of_a_blocked_flow(stage):
    await stage.lab(
        "acl-drop",
        {
            "edges": {BRANCH: STRAY},
            "traffic": {"main": {"protocol": "udp", "port": 20000, "packets": 900}},
            "links": {"cut": {"sender": BRANCH, "up": False}},
        },
    )
    assert named(await stage.ask("trace site 10 vpn 10"), "kind") == [("tunnel_down",)]


async def test_a_second_fault_is_not_hidden_and_one_blocked_flow_is_found_among_hundreds(stage):
    web = {"vpn": 10, "source": "172.16.10.20", "destination": "172.16.100.20", "port": 443, "flows": 400}
    closed = web | {"port": 8080, "flows": 1}
    change = {
        "traffic": {"main": {"flows": 1}, "web": web, "closed": closed},
        "hosts": {"172.16.100.20": {"closed_ports": 8080}},
    }
    lab = await stage.lab("data-policy-drop", change)
    told = await stage.ask("trace site 10 vpn 10")
    assert named(told, "kind", "flow_count") == [("data_policy_drop", 1), ("connection_reset", 1)]
    assert "1 of 402 flows; 400 worked" in told["reply"]
    assert sum("flowDetail" in path for _, path in lab.calls) <= 4


async def test_a_live_call_is_found_among_the_active_flows(stage):
    call = {"protocol": "udp", "port": 20000, "packets": 2000, "live": True, "flows": 1}
    await stage.lab("wan-loss", {"traffic": {"main": call}})
    assert named(await stage.ask(), "kind", "color") == [("wan_loss", "mpls")]


async def test_a_hub_that_drops_in_transit_is_named(stage):
    await stage.lab("hub-transit")
    assert named(await stage.ask(), "kind", "device", "sequence") == [("data_policy_drop", DC, "21")]


@pytest.mark.parametrize(("port", "verdict"), [(514, "healthy"), (7777, "inconclusive"), (53, "fault")])
async def test_unanswered_udp_is_judged_by_whether_an_answer_is_due(stage, port, verdict):
    await stage.lab("healthy", {"traffic": {"main": {"protocol": "udp", "port": port, "one_way": True, "packets": 3}}})
    assert (await stage.ask("trace site 10 vpn 10"))["verdict"] == verdict


async def test_a_fault_on_traffic_to_another_site_is_only_a_note(stage):
    to_dc = {"vpn": 10, "source": "172.16.10.11", "destination": "172.16.100.11", "port": 443}
    await stage.lab("hub-transit", {"traffic": {"dc": to_dc}})
    told = await stage.ask("trace from site 10 to site 100")
    assert told["verdict"] == "healthy"
    assert [(finding["kind"], finding["role"]) for finding in told["findings"]] == [("data_policy_drop", "note")]


async def test_a_recent_change_to_the_policy_is_shown_but_its_time_alone_blames_nobody(stage):
    await stage.lab("data-policy-drop")
    await stage.ask()
    told = await stage.ask("which change")
    assert "Policy definition BRANCH_FILTER" in told["reply"] and "alex" not in told["reply"] and not told["change"]


async def test_an_event_that_no_flow_accounts_for_forbids_healthy(stage):
    lab = await stage.lab("healthy")
    lab.overrides["eventReadout"] = JSONResponse({"data": [{"detail": [{"eventList": ["LOCAL_DROP"]}]}]})
    assert (await stage.ask())["verdict"] == "inconclusive"


async def test_a_missed_sla_is_a_symptom_of_loss_even_for_flows_that_lost_nothing(stage):
    tiny = {"vpn": 10, "source": "172.16.10.11", "destination": "172.16.100.11", "port": 22, "packets": 4, "flows": 5}
    links, traffic = {"slow": {"latency": None, "loss": 4, "both_ways": False}}, {"main": {"port": 443}, "tiny": tiny}
    await stage.lab("sla-violation", {"links": links, "traffic": traffic})
    told = await stage.ask()
    assert [(one["kind"], one["role"]) for one in told["findings"]] == [
        ("wan_loss", "cause"),
        ("sla_violation", "symptom"),
    ]
