import pytest

from tests.lab.manager_client import BRANCH, DC, causes, lab

UP, DOWN = "upstream", "downstream"


async def test_the_reference_drop_shows_in_packet_detail_alone_and_names_no_acl():
    async with lab("reference") as session:
        flows = await session.capture()
        device, features = (await session.features(flows[0]))[-1]
        config = (await session.http.get("/dataservice/device/config", params={"deviceId": DC})).text
    assert len(flows) == 3
    assert [event["event"] for event in flows[0]["flow_readout"][UP]] == [
        "SERVER_NO_RESPONSE",
        "FIF_DPI_NOT_CLASSIFIED",
    ]
    assert (causes(flows[0]), flows[0]["downstream_hop_list"], flows[0]["app_name"]) == (set(), [], "unknown")
    assert device == "Munich_DC100-1"
    assert list(features) == ["SDWAN Forwarding", "CEF Forwarding", "SDWAN ACL OUT", "DROP_REPORT"]
    assert "ACL_Drop" not in str(features)
    assert " interface GigabitEthernet2\n  access-list ACL_Drop_172_16_10_0 out" in config


@pytest.mark.parametrize(
    ("scenario", "drop"),
    [
        ("acl-drop", (DOWN, DC, "SdwanAclDrop")),
        ("data-policy-drop", (UP, BRANCH, "SdwanDataPolicyDrop")),
        ("sla-strict-drop", (UP, BRANCH, "SdwanDataPolicyDrop")),
        ("hub-transit", (UP, DC, "SdwanDataPolicyDrop")),
        ("firewall-drop", (UP, DC, "FirewallPolicy")),
        ("firewall-state-drop", (DOWN, "10.255.0.101", "FirewallNotInitiator")),
        ("security-block", (UP, BRANCH, "Utd")),
        ("no-route", (UP, BRANCH, "Ipv4NoRoute")),
        ("tunnel-down", (UP, BRANCH, "Ipv4NoRoute")),
        ("routing-loop", (UP, DC, "IpTtlExceeded")),
        ("next-hop-unresolved", (UP, DC, "Ipv4NoAdj")),
        ("nat-failure", (UP, BRANCH, "NatIn2out")),
        ("mtu-drop", (UP, BRANCH, "MplsFragReq")),
        ("qos-drop", (UP, BRANCH, "TailDrop")),
        ("ipsec-drop", (UP, DC, "IpsecInput")),
        ("other-drop", (UP, DC, "Ipv4Martian")),
    ],
)
async def test_a_drop_is_counted_on_the_edge_that_makes_it(scenario, drop):
    async with lab(scenario) as session:
        flow = (await session.capture())[0]
    assert causes(flow) == {drop}
    assert flow["big_drop"]


@pytest.mark.parametrize(
    ("scenario", "flags"),
    [
        ("healthy", set()),
        ("wan-loss", {"big_wan_drop"}),
        ("sla-violation", {"sla_violated", "sla_violated_bfd"}),
        ("path-moved", {"path_changed"}),
        ("connection-reset", {"tcp_flow_reset"}),
        ("no-reply", {"server_no_response"}),
    ],
)
async def test_trouble_outside_the_edges_raises_flags_and_no_drop(scenario, flags):
    async with lab(scenario) as session:
        flow = (await session.capture())[0]
    assert {key for key, value in flow.items() if value is True} == {"flow_fin", "fif_dpi_not_classified", *flags}
    assert not causes(flow)


async def test_one_drop_appears_on_the_row_entering_and_the_row_leaving():
    async with lab("firewall-drop") as session:
        entering, leaving = (await session.capture())[0]["upstream_hop_list"]
    assert entering["remote_drop_causes"] == leaving["local_drop_causes"]
    assert "local_drop_causes" not in entering


async def test_latency_is_in_microseconds_and_unmeasured_on_the_lan():
    async with lab("high-latency") as session:
        hops = (await session.capture())[0]["upstream_hop_list"]
    assert [hop["latency"] for hop in hops] == ["240000", "2147483647"]


@pytest.mark.parametrize(
    ("rule", "lines"),
    [
        ({"otherwise": "strict"}, ["MATCHED_NONE_SLA_STRICT", "Undetermined (0)", "_CORP_AAR-CORP (CG:2)"]),
        ({"otherwise": "fallback"}, ["Act SLA      : Interactive (1)", "Fallback to best Path : yes"]),
        ({"backup_color": "biz-internet"}, ["__all_tunnels__", "Preferred Color : biz-internet  (0x10)"]),
    ],
)
async def test_app_route_text_tells_what_was_done_when_no_tunnel_meets_the_sla(rule, lines):
    async with lab("sla-violation", app_route_policies={"AAR": {"sequences": {1: rule}}}) as session:
        _, features = (await session.features((await session.capture())[0]))[0]
    assert all(line in features["SDWAN App Route Policy"] for line in lines)


async def test_an_acl_that_marks_changes_what_later_policies_match():
    edge = {"lans": {"GigabitEthernet2": {"acl_in": "MARK"}}, "acls": {"MARK": {"sequences": {5: {"set_dscp": 46}}}}}
    policy = {"sites": 10, "vpns": 10, "sequences": {1: {"dscp": 46, "action": "drop"}}}
    async with lab(edges={"Lisbon_10-1": edge}, data_policies={"DP": policy}) as session:
        flow = (await session.capture())[0]
        _, features = (await session.features(flow))[0]
    assert "SDWAN ACL IN" in features
    assert causes(flow) == {(UP, BRANCH, "SdwanDataPolicyDrop")}


async def test_a_stray_drop_stays_below_the_threshold_and_leaves_no_drop_report():
    async with lab(edges={"Lisbon_10-1": {"discards": [{"cause": "FirewallL4", "packets": 1}]}}) as session:
        flow = (await session.capture())[0]
        assert "DROP_REPORT" not in str(await session.features(flow))
    assert (flow["big_drop"], flow["max_local_drop_rate"]) == (False, 0.83)


async def test_internet_flows_need_the_option_that_shows_them():
    async with lab("nat-failure", edges={"Lisbon_10-1": {"nat_exhausted": False}}) as session:
        assert await session.capture({"dia-vis": "false"}) == []
        flow = (await session.capture())[0]
    assert (flow["nat_translated"], flow["server_no_response"]) == (True, False)


@pytest.mark.parametrize(
    ("scenario", "state", "status"), [("tunnel-down", "down", ["Inv U"] * 2), ("no-route", "up", [])]
)
async def test_bfd_and_omp_tell_a_dead_tunnel_from_a_missing_route(scenario, state, status):
    async with lab(scenario) as session:
        bfd = (await session.get("device/bfd/sessions", deviceId=BRANCH))["data"]
        omp = (await session.get("device/omp/routes/received", deviceId=BRANCH))["data"]
    assert {row["state"] for row in bfd} == {state}
    assert [row["status"] for row in omp if row["prefix"] == "172.16.100.0/24"] == status


async def test_the_incident_follow_up_fixes_the_fault_and_is_audited():
    async with lab("incident") as session:
        before = await session.capture()
        session.manager.apply(session.manager.scenario.follow_ups[0].change)
        after = await session.capture()
        audit = (await session.http.post("/dataservice/auditlog", json={})).json()["data"]
    assert (before[0]["server_no_response"], after[0]["server_no_response"]) == (True, False)
    assert [row["logdeviceid"] for row in audit] == [DC, DC]
