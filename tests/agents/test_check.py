"""What the check of a model's text catches, and what it lets through."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wansleuth.agents.check import made_up
from wansleuth.agents.known_values import KnownValues
from wansleuth.names.sites import SiteIndex

FACTS = """SSH from Lisbon to the DC fails
Munich_DC100-1 drops this traffic: ACL ACL_Drop_172_16_10_0, sequence 1, outbound on GigabitEthernet2.
Path 172.16.10.11 → Lisbon_10-1 → mpls → br1-edge (3 of 3 flows), loss 7.5%, 1200 packets, at 2026-03-04 09:30 UTC
Evidence SdwanAclDrop (trace 704, flow 1). Sequence 1 drops 172.16.10.0/24 → 2001:db8::1/128 on every port.
Confirm show sdwan policy access-list-counters
Trace 704 · site 10, VPN 10"""
SITES = SiteIndex([("10", ("Lisbon", "Lisbon_10-1"), ()), ("20", ("Porto", "Porto_20-1"), ())])


def check(text):
    return made_up(text, KnownValues(FACTS), SITES)


@pytest.mark.parametrize(
    "text",
    [
        "The ACLs on Munich_DC100-1's Gi2 stop SSH (port 22), and so would HTTPS be. I'm sorry.",
        "1. Open the Manager.\n2. Run `show sdwan policy access-list-counters`.",
        "Use show sdwan policy access-list-counters on that router, and say `check again`.",
        "It lost 7.5% (about 8%) of 1,200 packets at 09:30 on 2026-03-04, e.g. from 172.16.10.0 to 2001:DB8::1.",
        "All 3 flows (100%) from the /24 are dropped, and 0 arrive. So would HTTPS (443) be, at Layer 3.",
        "PostgreSQL has been fine since January. Run `show interfaces` or show ip route vrf 10 on the Catalyst 8300.",
        "The SYN-ACK never comes, as with 802.1Q tags, AES-256 or a pre-17.6 IOS-XE. Ask ServiceNow or the TAC.",
        "Keine Störung in Lissabon.",
        "O roteador de Munique descarta o tráfego.",
        "Which site are you at: Lisbon or Porto?",
        "Perde 7,5 % dos pacotes de Lisboa, na sequência 1.",
        "Der Munich_DC100-1-Router verwirft die Pakete mit der Regel 1, auf dem Weg zum Rechenzentrum.",
        "Маршрутизатор Munich_DC100-1 отбрасывает трафик. 路由器Lisbon_10-1正常。",
        "The SD-WAN's DC100 router and/or br1-edge show that end-to-end TCP/22 in VPN 10 is blocked.",
    ],
)
def test_a_text_made_of_the_facts_passes_in_any_language(text):
    assert check(text) == []


@pytest.mark.parametrize(
    ("text", "invented"),
    [
        ("Munich_DC100-2 drops it.", "Munich_DC100-2"),
        ("It is br1-core.", "br1-core"),
        ("The list BLOCKALL does it.", "BLOCKALL"),
        ("The policy GUEST-BLOCK does it.", "GUEST-BLOCK"),
        ("It is ACL_Drop_172_16_1.", "ACL_Drop_172_16_1"),
        ("It hit 37 flows.", "37 flows"),
        ("Use port 8099.", "port 8099"),
        ("Porto has it too.", "Porto"),
        ("It leaves on GigabitEthernet3.", "GigabitEthernet3"),
        ("The server is 172.16.10.12.", "172.16.10.12"),
        ("All of 172.16.10.0/23 is cut off.", "172.16.10.0/23"),
        ("It loses 16% of them.", "16 %"),
        ("It takes 100ms.", "100 ms"),
        ("It loses 22% of them.", "22 %"),
        ("Latency is 704 ms.", "704 ms"),
        ("It changed at 03:10.", "03:10"),
        ("It loses ３７%.", "37 %"),
        ("Rule 10 drops it.", "rule 10"),
        ("Type no sequence 1.", "no sequence 1"),
        ("Run clear sdwan omp all.", "clear sdwan omp all"),
        ("丢包率为45%。", "45 %"),
        ("It is sequence 10.", "sequence 10"),
        ("Open https://help.example.com now.", "help.example.com"),
        ("Type `reload`.", "reload"),
        ("Then enter no access-list outbound.", "no access-list outbound"),
    ],
)
def test_what_nobody_gave_is_named(text, invented):
    assert check(text) == [invented]


@given(st.text() | st.text("0123456789.:/-_,`aZ \n"))
def test_a_text_is_always_grounded_in_itself(text):
    assert made_up(text, KnownValues(text), SiteIndex()) == []
