"""Model-written inputs after the shapes of real configurations. None was run on a router."""

import pytest

from tests.policy.test_predictions import text
from tests.policy.texts import TextFabric
from wansleuth.diagnosis.finding import Attempt, Diagnosis, Finding
from wansleuth.investigation.router_reads import ReadLimits
from wansleuth.network.trace import Scope

WEB = {"destination": "203.0.113.9", "port": 443}
LAN_ADDRESS = " ip address 10.11.0.1 255.255.255.0"
EVERYDAY = """\
 description Staff LAN
 no ip redirects
 ip helper-address 10.90.0.67
 ip nbar protocol-discovery
 ip ospf 10 area 0
 ip ospf message-digest-key 1 md5 7 hunter2
 ip pim sparse-mode
 ip tcp adjust-mss 1360
 ip mtu 1500
 load-interval 30
 negotiation auto
 arp timeout 1200
 service-policy input MARKING
 standby 1 authentication hunter2
 vrrp 10 address-family ipv4
  address 10.11.0.254 primary
  track omp shutdown
 exit
policy-map MARKING
 class VOICE
  set dscp ef""".splitlines()


@pytest.mark.parametrize(
    ("case", "traffic", "outcome", "words"),
    [
        ("06", {"destination": "10.11.30.50"}, "blocked", "SHUT, default action (zone pair STAFF_CARDS)"),
        ("07", {"destination": "10.90.30.50", "port": 443}, "allowed", "north, core"),
        ("08", WEB, "unknown", "policy group ShopBreakout"),
        ("09", {}, "unknown", "policy group ShopRules"),
        ("11", {}, "allowed", ""),
        ("12", {}, "blocked", "STEER, sequence 10"),
        ("13", {}, "unknown", "service-chain SC1"),
        ("14", {}, "unknown", "VIA_FW, sequence 1"),
        ("15", {}, "blocked", "translates the client's address to 10.99.0.1-10.99.0.9"),
        ("16", {}, "blocked", "route map SINK, sequence 10"),
        ("17", {}, "blocked", "restricts it to a color"),
        ("18", WEB, "blocked", "no interface has NAT"),
        ("19", WEB, "unknown", "SIG"),
        ("20", {"port": 500, "protocol": "udp"}, "allowed", ""),
    ],
)
async def test_a_prediction_follows_what_real_fabrics_use_or_names_it(case, traffic, outcome, words):
    found = await TextFabric.load(case).predict(**traffic)
    assert found.outcome == outcome and words in text(found) and text(found, "es")


async def fixed(case, **traffic):
    fabric = TextFabric.load(case) if isinstance(case, str) else case
    return await fabric.predictor().fix(await fabric.predict(**traffic))


async def test_a_drop_between_leaked_vpns_gets_a_pair_between_their_zones():
    attempts = (Attempt("10.11.0.20", "10.11.30.50", "tcp", 22),)
    cause = Finding("firewall_drop", "10.255.0.11", "north", "upstream", "", fatal=True, attempts=attempts)
    diagnosis = Diagnosis("fault", (cause,), scope=Scope("11", "10", "10.11.0.20", "10.11.30.50", 22))
    fix = await TextFabric.load("01").predictor().fix(diagnosis)
    assert "zone-pair security ALLOW-1-zp source STAFF destination CARDS" in fix.commands
    assert fix.proposal.after.outcome == "allowed"


async def test_a_list_that_also_guards_logins_and_snmp_is_not_edited():
    found = await fixed("02")
    assert found.problem == "shared_list" and "TRUSTED: line vty 0 4, snmp-server community)" in text(found)


async def test_each_use_of_a_list_sees_the_change():
    told = text(await fixed("03"))
    assert "class-map ADMIN-cm, route-map VIA" in told and "firewall policy INSIDE, sequence ADMIN-cm" in told


async def test_a_word_that_only_looks_like_the_lists_name_is_no_use_of_it():
    fabric = TextFabric.load("20").with_lines("!", "ip dhcp pool VPN_ONLY", "zone security VPN_ONLY")
    assert (await fixed(fabric)).commands


async def test_an_old_numbered_list_is_checked_as_a_whole():
    lines = " ip access-group 101 in", "access-list 101 permit udp any any", "access-list 101 deny tcp any any"
    fabric = TextFabric.load("11").with_lines(LAN_ADDRESS, *lines)
    fix = await fixed(fabric)
    assert " 15 permit tcp host 10.11.0.20 host 10.90.0.50 eq 22" in fix.commands
    assert (await fixed(fabric.with_lines("!", "snmp-server community x RO 101"))).problem == "shared_list"


async def test_the_traffic_keeps_its_service_chain_and_its_inspection_profile():
    chained = "|".join(map(str.strip, (await fixed("04")).commands))
    assert chained.endswith("action accept|set|service-chain SC1|service-chain vpn 10|commit")
    inspected = "|".join(map(str.strip, (await fixed("05", destination="203.0.113.9", port=445)).commands))
    assert "|class type inspect ALLOW-1-cm|inspect GUARD-pmap_|" in inspected


async def test_an_ngfw_rule_is_edited_in_its_policy_group():
    fix = await fixed("10")
    assert (fix.managed_by, fix.commands) == ("policy group ShopRules", ()) and "NGFW policy NG" in text(fix)


async def test_everyday_lines_leave_an_answer_sure_and_their_secrets_behind():
    fabric = TextFabric.load("11").with_lines(LAN_ADDRESS, *EVERYDAY)
    assert (await fabric.predict()).outcome == "allowed"
    router = await fabric.predictor().reads.router((await fabric.inventory()).edges["10.255.0.11"], ReadLimits.of(0, 5))
    assert "hunter2" not in repr(router)


@pytest.mark.parametrize(
    ("case", "after", "lines", "keyword"),
    [
        ("11", LAN_ADDRESS, [" ip wccp 61 redirect in password hunter2"], "ip wccp"),
        ("12", LAN_ADDRESS, [" crypto map hunter2"], "crypto"),
        ("11", LAN_ADDRESS, [" ip nat outside"], "ip nat outside"),
        ("11", LAN_ADDRESS, [" service-policy input P", "policy-map P", " class C", "  drop"], "service-policy"),
        ("11", " tunnel mode sdwan", [" cts role-based enforcement"], "cts"),
        ("11", "!", ["ip nat inside source static 10.11.0.20 10.99.0.5 vrf 10 match-in-vrf"], "ip nat inside source"),
        ("11", "!", ["cts role-based enforcement"], "cts role-based enforcement"),
        ("11", LAN_ADDRESS, [" shutdown"], "GigabitEthernet3 shutdown"),
        ("11", " ip nat outside", [" ip access-group 101 in", "access-list 101 deny udp any any"], "ACL 101"),
        ("04", "  sequence 10", ["   scramble hunter2"], "scramble"),
        ("10", "  drop", ["  redirect hunter2"], "redirect"),
        ("10", " vpn 10", [" segment hunter2"], "segment"),
        ("20", "ip access-list extended VPN_ONLY", [" 5 dynamic hunter2 permit ip any any"], "dynamic"),
    ],
)
async def test_a_line_that_may_touch_the_packet_is_named_by_its_keyword(case, after, lines, keyword):
    found = await TextFabric.load(case).with_lines(after, *lines).predict()
    assert found.outcome == "unknown" and keyword in text(found) and "hunter2" not in text(found)


async def test_what_is_turned_on_for_a_whole_vpn_is_named():
    utd = "utd engine standard multi-tenancy", " policy IPS_10", "  vrf 10"
    fabric = TextFabric.load("11").with_lines("!", *utd, "parameter-map type umbrella global", " token hunter2")
    ssh, dns = await fabric.predict(), await fabric.predict(port=53, protocol="udp")
    assert (ssh.outcome, dns.outcome) == ("allowed", "unknown") and "IPS_10" in text(ssh) and "Umbrella" in text(dns)


async def test_a_list_against_spoofing_does_not_meet_the_replies_of_the_internet():
    acl = (
        " ip access-group 101 in",
        "access-list 101 deny ip any 10.0.0.0 0.255.255.255",
        "access-list 101 permit ip any any",
    )
    assert (await TextFabric.load("05").with_lines(" ip nat outside", *acl).predict(**WEB)).outcome == "allowed"


@pytest.mark.parametrize(
    ("case", "traffic", "advice"), [("16", {}, "deny entry"), ("17", {}, "take out"), ("18", WEB, "Turn on NAT")]
)
async def test_a_rule_that_steers_wrongly_gets_advice_and_no_permit(case, traffic, advice):
    found = await fixed(case, **traffic)
    assert advice in text(found) and text(found, "es")


async def test_an_unknown_line_off_the_path_or_in_a_sequence_that_does_not_match_changes_nothing():
    elsewhere = (
        "interface Vlan9",
        " vrf forwarding 10",
        " ip address 10.11.9.1 255.255.255.0",
        " ip wccp 61 redirect in",
    )
    fabric = TextFabric.load("11").with_lines("exit", *elsewhere)
    assert (await fabric.with_lines("     action drop", "scramble", file="policy.txt").predict()).outcome == "allowed"


@pytest.mark.parametrize(
    ("region", "outcome"), [("system\n region 1", "blocked"), ("system\n region 2", "allowed"), ("!", "unknown")]
)
async def test_a_policy_that_is_applied_by_region_holds_in_that_region(region, outcome):
    fabric = TextFabric.load("12").with_lines("!", region).with_lines("!", "system", file="core.cfg")
    fabric.texts["policy.txt"] = fabric.texts["policy.txt"].replace(
        "apply-policy\nsite-list HERE", "apply-policy\nregion 1"
    )
    assert (await fabric.predict()).outcome == outcome


async def test_a_text_with_no_interface_is_not_a_router_without_policy():
    fabric = TextFabric.load("11")
    inventory = await fabric.inventory()
    fabric.texts["north.cfg"] = "Error: the device is locked\nTry again later\n"
    router = await fabric.predictor().reads.router(inventory.edges["10.255.0.11"], ReadLimits.of(0, 5))
    assert "no interface" in router.unread["config"]
