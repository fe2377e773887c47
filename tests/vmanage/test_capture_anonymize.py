import json
import re
from ipaddress import IPv4Address, ip_address, ip_network

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.policy.fabrics import random_fabric
from wansleuth.lab.topology import Topology
from wansleuth.lab.wire.running_config import running_config
from wansleuth.network.policy import is_named
from wansleuth.network.spans import addresses, only
from wansleuth.policy.matching import candidates
from wansleuth.policy.packets import Packets
from wansleuth.vmanage.anonymize import anonymized
from wansleuth.vmanage.anonymize_text import Pseudonyms
from wansleuth.vmanage.capture import Capture
from wansleuth.vmanage.config_tree import config_tree, policy_sections

CONFIG = """\
sdwan
 interface GigabitEthernet0/0/1.100
  access-list drop in
  ipv6 access-list Acme6 out
policy
 lists
  data-prefix-list Acme_Servers
   ip-prefix 10.20.0.0/16
 access-list drop
  sequence 1
   match
    destination-data-prefix-list Acme_Servers
    destination-port 22 8000-8080
   action drop
  sequence 11
   match
    source-ip 128.0.0.0/1
    class Acme_Voice
   action drop
  default-action accept
 ipv6 access-list Acme6
  sequence 5
   match
    source-ipv6 2001:db8:ac3e::/48
   action drop
  default-action accept
interface Vlan7
 ip access-group 101 in
access-list 101 deny ip 0.0.0.0 255.255.255.255 224.0.0.0 15.255.255.255
ip access-list extended Acme-Edge
 10 deny tcp host 192.168.7.9 10.20.0.0 0.0.255.255 eq www
 20 deny ip 10.0.7.0 0.255.0.255 any
 30 permit ip object-group Acme_Admins any"""


def reply_of(row, read="flows"):
    return anonymized(Capture({read: {"": {"data": [row]}}})).replies[read][""]["data"][0]


def shared_bits(one, other):
    return one.max_prefixlen - (int(one) ^ int(other)).bit_length()


@given(st.sampled_from([4, 6]).flatmap(lambda v: st.tuples(st.ip_addresses(v=v), st.ip_addresses(v=v))))
def test_two_addresses_share_as_long_a_prefix_as_before(pair):
    assert shared_bits(*map(Pseudonyms().moved, pair)) == shared_bits(*pair)


@pytest.mark.parametrize(("host", "subnet"), [("172.16.10.11", "172.16.10.0/24"), ("2001:DB8::11", "2001:db8::/32")])
def test_a_host_moves_with_its_subnet_and_differently_in_each_run(host, subnet):
    pseudonyms = Pseudonyms()
    moved = pseudonyms.prose(f"from {host}, in {subnet}.").removesuffix(".").replace(",", "").split()
    assert ip_address(moved[1]) in ip_network(moved[3])
    assert ip_address(moved[1]) not in ip_network(subnet)
    assert len({Pseudonyms().prose(host) for _ in range(3)}) > 1


@pytest.mark.parametrize("text", ["0.0.0.0", "0.0.0.0/0", "::/0", "255.255.255.0", "0.0.0.255", "N/A"])
def test_what_names_nothing_is_kept(text):
    assert Pseudonyms().name(text) == text


def test_a_routers_name_for_a_policy_still_leads_to_its_definition():
    name = Pseudonyms().name
    assert is_named(name("_Corp-VPNs_Block_SSH"), name("Block_SSH"))
    assert not is_named(name("_Corp-VPNs_Block_SSH"), name("Block"))


@pytest.mark.parametrize(
    "packet",
    [
        ("192.168.7.9", "10.20.3.4", 6, 50000, 80),
        ("192.168.7.8", "10.20.3.4", 6, 50000, 8010),
        ("10.1.1.1", "10.21.3.4", 6, 50000, 22),
        ("10.1.1.1", "239.1.1.1", 17, 50000, 5004),
        ("2001:db8:ac3e::9", "2001:db8:1::1", 6, 50000, 22),
        ("2001:db8:ac3f::9", "2001:db8:1::1", 6, 50000, 22),
    ],
)
def test_every_acl_treats_a_packet_as_before(packet):
    def judged(capture):
        evidence = capture.evidence()
        [flow], [policy] = evidence.flows, evidence.policies.values()
        moved = Packets(addresses([flow.source]), addresses([flow.destination]), *map(only, packet[2:]))
        matches = [[one.number for one in candidates(acl, moved)] for acl in policy.acls]
        return matches, [(one.interface, one.side, policy.acls.index(policy.acl(one))) for one in policy.bindings]

    flows = [{"src_ip": packet[0], "dst_ip": packet[1]}]
    capture = Capture({"flows": {"": flows}, "config": {"10.255.0.1": CONFIG}})
    assert judged(anonymized(capture)) == judged(capture)


@pytest.mark.parametrize("seed", range(12))
def test_firewalls_and_object_groups_treat_a_packet_as_before_and_lose_their_names(seed):
    def judged(capture):
        evidence = capture.evidence()
        [flow], [policy] = evidence.flows, evidence.policies.values()
        packet = Packets(addresses([flow.source]), addresses([flow.destination]), only(6), only(50000), only(443))
        policies = [*policy.acls, *(pair.policy for pair in policy.zone_pairs)]
        return len(policy.zones), [[(one.number, one.action) for one in candidates(each, packet)] for each in policies]

    config = running_config(Topology(random_fabric(seed)), "R2-1")
    # A wildcard with holes spans addresses that no longer lie together.
    config = re.sub(r".* 0\.(255\.0\.255|3\.255\.254|0\.0\.192).*", "", config)
    replies = {"flows": {"": [{"src_ip": "10.1.4.10", "dst_ip": "10.2.4.65"}]}}
    capture = Capture(replies | {"config": {"10.255.0.1": policy_sections(config_tree(config))}})
    assert judged(anonymized(capture)) == judged(capture)
    assert not re.search(r"INSIDE|USERS|FW|OG-|10\.[12]\.4", str(anonymized(capture).replies))


def test_a_config_keeps_its_wildcards_and_none_of_its_names():
    [(router, config)] = anonymized(Capture({"config": {"10.255.0.1": CONFIG}})).replies["config"].items()
    assert [part for part in ("Acme", "list drop", "10.20.", "192.168", "ac3e", "10.0.7.") if part in config] == []
    assert all(part in config for part in ("0.0.255.255 eq www", "0.255.0.255 any", "0.0.0.0 255.255.255.255"))
    assert router != "10.255.0.1"


@pytest.mark.parametrize(
    ("row", "private"),
    [
        ({"site_contact": "Jane Doe <jane@acme.example>"}, "Jane Doe jane acme"),
        ({"owner": {"display_name": "Jane Doe", "flow_id": 5550123}}, "Jane Doe 5550123"),
        ({"by_host": {"Zürich-1": 1, "172.16.10.11": 2, "2001:db8::7": 3}}, "rich 172.16 db8"),
        ({"packed": int(IPv4Address("172.16.10.11")), "octets": [172, 16]}, "2886732299 172 16"),
        ({"nested": json.dumps([{"host": "東京-1", "mac": "52:54:87:76:65:43"}])}, "東京 6771 52 87 65"),
        ({"url": "https://test.app.local/~jane?id=5550123"}, "test.app jane 5550123"),
        ({"display_name": "Blocked acme.example for 172.16.10.11"}, "acme 172.16"),
        ({"latency": "ask jane", "protocol": "acme", "policy_keys": ["acme", "zbfw+acme+jane"]}, "jane acme"),
        (
            {"feature_detail": "Peer 2001:db8::7<br>Jane's : acme\nAddr:2001:db8::7\\nACL : A_172_16"},
            "2001 db8 Jane acme 172",
        ),
    ],
)
def test_fields_that_we_never_saw_give_nothing_away(row, private):
    text = json.dumps(reply_of(row), ensure_ascii=False)
    words = text.replace('"', " ").replace(":", " ").replace(",", " ").replace("]", " ").replace("[", " ").split()
    assert [part for part in private.split() if (part in words if part.isdecimal() else part in text)] == []


def test_a_renamed_field_can_still_be_recognised():
    row = reply_of({"sourceAddress": "172.16.10.11", "src_ip": "172.16.10.11", "hop_list": [{"drop_rate": "2.86"}]})
    assert row == {"sourceAddress": row["src_ip"], "src_ip": row["src_ip"], "hop_list": [{"drop_rate": "2.86"}]}


def test_a_drop_cause_that_we_never_saw_keeps_its_name():
    row = {"feature_name": "QFP Widget", "feature_detail": "Drop Cause  : UidbNotCfgd\nOutput      : <unknown>"}
    assert reply_of(row, "packet_detail") == row
