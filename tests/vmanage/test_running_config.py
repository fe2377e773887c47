import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.stage import sample
from wansleuth.network.edge_policy import Binding, Interface
from wansleuth.network.spans import addresses, only
from wansleuth.policy.matching import candidates
from wansleuth.policy.notation import condition_text
from wansleuth.policy.packets import Packets
from wansleuth.vmanage.config_tree import config_tree, policy_sections
from wansleuth.vmanage.running_config import read_config

CONFIG = """\
username admin privilege 15 secret 9 $9$hunter2
snmp-server community hunter2 RO
banner login ^C never closed
interface GigabitEthernet3
 description password hunter2
 ip access-group GUEST in
interface GigabitEthernet4
 ip access-group 7 out
ip access-list extended GUEST
 5 remark hunter2
 10 permit udp any any eq domain
 20 deny   tcp 10.1.0.0 0.0.255.255 host 10.9.9.9 range 20 23 log
 30 deny tcp any any established
 40 permit tcp any any gt 1023
object-group network SHOPS
 description hunter2
 10.7.0.0 255.255.0.0
 group-object TILLS
object-group network TILLS
 range 10.6.0.5 10.6.0.9
 group-object SHOPS
object-group service WEB
 tcp 80
 tcp-udp source gt 1023 range 5000 5010
ip access-list extended GROUPS
 10 permit object-group WEB object-group SHOPS any
 20 deny ip 10.0.5.0 0.255.0.255 any
 30 permit tcp any any neq 22 www time-range NIGHTS
 40 permit ip any fqdn-group UPDATES
access-list 7 permit 10.1.1.0 0.0.0.255
sdwan
 interface GigabitEthernet2
  tunnel-interface
   color mpls
  access-list EDGE out
  ipv6 access-list SIX out
 exit
policy
 lists
  data-prefix-list SERVERS
   ip-prefix 10.9.0.0/16
   ip-prefix 10.8.0.0/16
  !
 !
 access-list EDGE
  sequence 100
   match
    destination-data-prefix-list SERVERS
    destination-port             22 8000-8080
    protocol                     6
   !
   action drop
    count hunter2
   !
  !
  sequence 20
   match
    source-ip 10.1.1.0/24
   !
   action accept
  !
  sequence 200
   match
    packet-length 1400-1500
    protocol 17
   !
   action drop
  !
  default-action accept
 !
 ipv6 access-list SIX
  default-action drop
"""
MORE = """\
ip route vrf 10 10.5.0.0 255.255.0.0 10.1.1.9
ip nat route vrf 10 0.0.0.0 0.0.0.0 global
interface Vlan7
 vrf forwarding 10
 ip address 10.1.1.1 255.255.255.0
ip access-list extended FW-seq-1-acl_
 11 deny ip host 10.1.2.3 any
 12 permit ip 10.1.0.0 0.0.255.255 any
class-map type inspect match-all FW-seq-1-cm_
 match access-group name FW-seq-1-acl_
 match protocol ssh
class-map type inspect match-any REST
 match protocol sip
 match protocol tcp
policy-map type inspect FW
 class type inspect FW-seq-1-cm_
  inspect
 class type inspect REST
  drop log
 class class-default
  pass
zone security LAN
 vpn 10
 vpn 20
zone-pair security ZP source LAN destination LAN
 service-policy type inspect FW
"""


def parsed(config):
    return read_config(config_tree(config))


def packet(source="10.1.2.3", destination="10.9.9.9", protocol=6, port=22, source_port=50000, reply=False):
    return Packets(
        addresses([source]), addresses([destination]), only(protocol), only(source_port), only(port), 0, reply
    )


def first_matches(name, config=CONFIG, **fields):
    """By the whole config, and alike by what a capture keeps of it."""
    whole, kept = (
        [
            (one.number, one.drops)
            for acl in parsed(text).acls
            if acl.name == name
            for one in candidates(acl, packet(**fields))
        ]
        for text in (config, policy_sections(config_tree(config)))
    )
    assert whole == kept
    return whole


def test_only_policy_lines_are_kept():
    sections = policy_sections(config_tree(CONFIG))
    assert "hunter2" not in sections
    assert Binding("EDGE", "GigabitEthernet2", "out") in parsed(sections).bindings


@pytest.mark.parametrize(
    ("name", "packet", "expected"),
    [
        ("EDGE", {}, [("100", True)]),
        ("EDGE", {"port": 8080, "destination": "10.8.0.1"}, [("100", True)]),
        ("EDGE", {"source": "10.1.1.3"}, [("20", False)]),
        ("EDGE", {"port": 443}, [("default", False)]),
        ("EDGE", {"protocol": 17}, [("200", True), ("default", False)]),
        ("SIX", {}, []),
        ("SIX", {"source": "2001:db8::1", "destination": "2001:db8::2"}, [("default", True)]),
        ("GUEST", {}, [("20", True)]),
        ("GUEST", {"protocol": 17, "port": 53}, [("10", False)]),
        ("GUEST", {"port": 8443}, [("40", False)]),
        ("GUEST", {"port": 8443, "reply": True}, [("30", True)]),
        ("GUEST", {"port": 8443, "reply": None}, [("30", True), ("40", False)]),
        ("GROUPS", {"source": "10.7.1.1", "port": 80}, [("10", False)]),
        ("GROUPS", {"source": "10.6.0.9", "protocol": 17, "port": 5001}, [("10", False)]),
        ("GROUPS", {"source": "10.7.1.1", "protocol": 17, "port": 80}, [("40", False), ("default", True)]),
        ("GROUPS", {"source": "10.200.5.77"}, [("20", True)]),
        ("GROUPS", {"source": "10.200.6.77", "port": 23}, [("30", False), ("40", False), ("default", True)]),
        ("7", {}, [("default", True)]),
        ("7", {"source": "10.1.1.200"}, [("10", False)]),
    ],
)
def test_the_first_matching_sequence_wins_and_an_unknown_line_leaves_doubt(name, packet, expected):
    assert first_matches(name, **packet) == expected


@pytest.mark.parametrize(
    "saved", [CONFIG.replace("\n", "\r\n"), CONFIG.replace("\n ", "\n   "), CONFIG.replace("\n", "<br>\n")]
)
def test_line_ends_and_indentation_do_not_matter(saved):
    assert first_matches("EDGE", config=saved) == [("100", True)]


@given(st.lists(st.tuples(st.sampled_from((CONFIG + MORE).splitlines()), st.integers(0, 60)), max_size=60))
def test_shuffled_and_cut_lines_never_crash_or_leak(lines):
    config = "\n".join(line[: 4 + length] for line, length in lines)
    policy = parsed(config)
    for one in (*policy.acls, *(pair.policy for pair in policy.zone_pairs if pair.policy)):
        assert one.sequences[-1].number == "default"
        assert all(condition_text(sequence.condition) for sequence in candidates(one, packet()))
    assert "$9$" not in policy_sections(config_tree(config))


def test_an_entry_is_shown_no_wider_than_it_is():
    [acl] = parsed("ip access-list extended SHOP\n 10 permit udp any eq 5060 any\n 20 deny ip any any").acls
    assert [condition_text(one.condition) for one in acl.sequences[:2]] == ["UDP any:5060 → any", "any → any"]
    groups = next(acl for acl in parsed(CONFIG).acls if acl.name == "GROUPS")
    assert [condition_text(one.condition) for one in groups.sequences[1:4]] == [
        "10.0.5.0 0.255.0.255 → any",
        "TCP any → any:0-21,23-79,81-65535 time-range NIGHTS",
        "any → any fqdn-group UPDATES",
    ]


@pytest.mark.parametrize(
    ("body", "drops"),
    [("", False), ("\n  sequence 1\n   match\n    protocol 17\n   action accept", True), ("\n  sequence 1", True)],
)
def test_a_list_without_a_default_action_drops_once_it_has_sequences(body, drops):
    assert first_matches("A", config=f"policy\n access-list A{body}")[-1][1] is drops


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"source": "10.1.0.1"}, [("1", "inspect")]),
        ({"source": "10.1.2.3"}, [("REST", "drop")]),
        ({"source": "10.1.0.1", "protocol": 17}, [("REST", "drop"), ("default", "pass")]),
    ],
)
def test_an_acl_in_a_class_only_selects(fields, expected):
    policy = parsed(MORE)
    [pair] = policy.zone_pairs
    assert [(one.number, one.action) for one in candidates(pair.policy, packet(**fields))] == expected
    assert policy.zones == {"10": "LAN", "20": "LAN"}


def test_a_banner_is_not_configuration():
    assert parsed("banner motd ^C\naccess-list 1 deny any\n^C\nhostname x").acls == ()


def test_the_recorded_config_parses():
    policy = parsed(sample("template-config-running")["config"])
    assert policy.interfaces == (
        Interface("GigabitEthernet1", transport=True, color="mpls"),
        Interface("GigabitEthernet3", "10"),
    )
    assert [(one.interface, (one.extent,)) for one in policy.routes if one.vpn == "10"] == [
        ("GigabitEthernet3", addresses(["10.61.201.0/24"]))
    ]
    assert policy.acls == policy.bindings == policy.zone_pairs == ()
