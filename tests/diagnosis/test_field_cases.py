"""Twelve problems that operators reported in public, rebuilt in the lab."""

from starlette.responses import JSONResponse

from tests.stage import tells_the_reference

BRANCH, DC = "Lisbon_10-1", "Munich_DC100-1"


def kinds(told, role="cause"):
    return [finding["kind"] for finding in told["findings"] if finding["role"] == role]


async def test_01_ssh_times_out_because_of_an_acl_and_not_the_server(stage):
    await stage.lab("reference")
    told = await stage.ask()
    assert tells_the_reference(told["reply"]) and "on every port" in told["reply"]
    assert [finding["kind"] for finding in told["findings"]] == ["acl_drop"]


async def test_02_a_strict_sla_is_not_blamed_on_a_data_policy(stage):
    await stage.lab("sla-strict-drop")
    told = await stage.ask()
    assert kinds(told) == ["sla_strict_drop"]
    assert "_CORP_AAR, sequence 1, is strict" in told["reply"] and "show sdwan tunnel sla" in told["reply"]
    assert "data policy" not in told["reply"]


async def test_02_the_loss_is_not_quoted_when_only_the_trace_was_read(stage):
    lab = await stage.lab("sla-strict-drop")
    lab.overrides["app-route/statistics"] = JSONResponse({}, 403)
    assert "3%" not in (await stage.ask())["reply"]


async def test_03_leaving_the_preferred_color_is_no_fault(stage):
    await stage.lab("path-moved")
    told = await stage.ask()
    assert (told["verdict"], kinds(told, "note")[:1]) == ("healthy", ["path_moved"])
    assert "from mpls to biz-internet" in told["reply"]


async def test_03_fallback_to_the_best_path_hides_a_missed_sla(stage):
    await stage.lab("sla-violation", {"app_route_policies": {"AAR": {"sequences": {1: {"otherwise": "fallback"}}}}})
    told = await stage.ask()
    assert (told["verdict"], kinds(told)) == ("degraded", ["sla_violation"])
    assert f"No tunnel from {BRANCH} meets the SLA" in told["reply"]


async def test_04_silence_beside_an_unreachable_peer_is_not_healthy(stage):
    peer = {"site": 10, "system_ip": "10.255.0.11", "reachable": False}
    await stage.lab("no-traffic", {"edges": {"Lisbon_10-2": peer}}, wansleuth_capture_seconds=0.2)
    told = await stage.ask()
    assert told["verdict"] == "inconclusive"
    assert "Lisbon_10-2 is unreachable. Check whether the LAN gateway still points at it" in told["reply"]


async def test_05_dhcp_sent_to_nat_needs_an_earlier_sequence_and_not_a_route(stage):
    dhcp = {"protocol": "udp", "port": 67, "flows": 1}
    discard = {"cause": "Ipv4RoutingErr", "code": 72, "percent": 100}
    lab = await stage.lab("healthy", {"traffic": {"main": dhcp}, "edges": {BRANCH: {"discards": [discard]}}})
    features = [
        {
            "feature_name": "SDWAN Data Policy IN",
            "feature_detail": "Policy Name : LAN_DIA-CORP (CG:1)\nSeq : 11\nAction : REDIRECT_NAT",
        },
        {"feature_name": "DROP_REPORT", "feature_detail": "Drop Cause : Ipv4RoutingErr"},
    ]
    packet = {"packet_id": 1, "packet": {"ingress_fia": features}}
    lab.overrides["flowDetail"] = JSONResponse([{"data": {"device_name": BRANCH, "packet": packet}}])
    told = await stage.ask("DHCP fails at site 10")
    assert kinds(told) == ["nat_failure"]
    assert "data policy LAN_DIA, sequence 11, sends it to NAT" in told["reply"] and "earlier sequence" in told["reply"]


async def test_06_a_withdrawn_default_route_points_at_arp(stage):
    await stage.lab("healthy", {"traffic": {"main": {"destination": "203.0.113.80"}}})
    told = await stage.ask("site 10 cannot reach 203.0.113.80")
    assert kinds(told) == ["no_route"] and "next hop answers ARP" in told["reply"]


async def test_07_a_trace_cannot_show_why_one_tunnel_stays_down(stage):
    await stage.lab("healthy", {"links": {"cut": {"sender": BRANCH, "color": "biz-internet", "up": False}}})
    told = await stage.ask()
    assert (kinds(told), kinds(told, "note")) == ([], ["tunnel_down"])
    assert f"biz-internet tunnel from {BRANCH} to {DC} is down. A trace cannot show why" in told["reply"]


async def test_08_loss_on_every_transport_points_at_the_router_and_is_not_proven(stage):
    other = {"vpn": 10, "source": "172.16.10.11", "destination": "172.16.100.11", "port": 443, "color": "biz-internet"}
    await stage.lab("wan-loss", {"links": {"lossy": {"color": None}}, "traffic": {"other": other}})
    told = await stage.ask()
    assert [finding["confidence"] for finding in told["findings"]] == ["likely", "likely"]
    assert "before you call a carrier" in told["reply"] and "datapath utilization" in told["reply"]


async def test_09_dead_sig_tunnels_leave_the_fallback_to_security(stage):
    change = {
        "edges": {BRANCH: {"sig_up": False}},
        "data_policies": {"BRANCH_FILTER": {"sequences": {11: {"action": "sig"}}}},
    }
    await stage.lab("data-policy-drop", change)
    told = await stage.ask()
    assert "sends it to SIG, and no SIG tunnel took it" in told["reply"] and "security should decide" in told["reply"]


async def test_10_two_sites_without_a_tunnel_are_told_to_compare_nat_types(stage):
    await stage.lab("tunnel-down")
    told = await stage.ask()
    assert (kinds(told), kinds(told, "symptom")) == (["tunnel_down"], ["no_route"])
    assert "cannot show why" in told["reply"] and "NAT types" in told["reply"]


async def test_11_a_loop_names_both_routers(stage):
    await stage.lab("routing-loop")
    assert f"Packets circle between {DC}, Vienna_DC200-1" in (await stage.ask())["reply"]


async def test_12_no_route_a_reset_and_an_empty_reply_are_never_healthy(stage):
    lab = await stage.lab("no-route", wansleuth_capture_seconds=0.3)
    unrouted = await stage.ask(conversation="a")
    assert f"{BRANCH} has no route to 172.16.100.11 in VPN 10" in unrouted["reply"]
    lab.apply(
        {
            "edges": {DC: {"lans": {"GigabitEthernet2": {"advertised": True}}}},
            "hosts": {"172.16.100.11": {"closed_ports": 22}},
        }
    )
    refused = await stage.ask(conversation="b")
    lab.apply({"traffic": {"main": None}})
    empty = await stage.ask(conversation="c")
    assert [told["verdict"] for told in (unrouted, refused, empty)] == ["fault", "fault", "inconclusive"]
    assert not any("healthy" in told["reply"] or "🟢" in told["reply"] for told in (unrouted, refused, empty))
