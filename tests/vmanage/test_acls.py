import pytest
from hypothesis import given
from hypothesis import strategies as st

from wansleuth.network.policy import Binding, Packet
from wansleuth.vmanage.acls import read_policy
from wansleuth.vmanage.config_tree import policy_sections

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


def first_matches(name, source="10.1.2.3", destination="10.9.9.9", protocol=6, port=22, config=CONFIG):
    policy = read_policy(policy_sections(config))
    acl = policy.acl(next(binding for binding in policy.bindings if binding.acl == name))
    return [(one.number, one.drops) for one in acl.candidates(Packet(source, destination, protocol, 50000, port, 0))]


def test_only_policy_lines_are_kept():
    assert "hunter2" not in policy_sections(CONFIG)
    assert Binding("EDGE", "GigabitEthernet2", "out") in read_policy(policy_sections(CONFIG)).bindings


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
        ("GUEST", {"port": 8443}, [("30", True), ("40", False)]),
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


@given(st.lists(st.tuples(st.sampled_from(CONFIG.splitlines()), st.integers(0, 60)), max_size=60))
def test_shuffled_and_cut_lines_never_crash_or_leak(lines):
    sections = policy_sections("\n".join(line[: 4 + length] for line, length in lines))
    for acl in read_policy(sections).acls:
        assert acl.sequences[-1].number == "default"
        acl.candidates(Packet("10.1.2.3", "10.9.9.9", 6, None, 22, None))
    assert "$9$" not in sections
