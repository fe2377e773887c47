import ipaddress
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wansleuth.agents.reading import Problem
from wansleuth.names.spelling import words
from wansleuth.offline.reader import Reader

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)
WORDS = words("""
    trace watch site vpn vrf port flow from to in at for and but not can't reach works fails tcp udp minutes the DC
    Lisbon Porto Paris branch desde al de no puerto sitio mask stop again -> <- : / - , . ( ) ? ` ** |
""")
pieces = st.one_of(
    st.sampled_from(sorted(WORDS)),
    st.sampled_from(sorted(WORDS)),
    st.integers(0, 99999).map(str),
    st.ip_addresses().map(str),
)
messages = st.lists(pieces, max_size=14).map(" ".join)
expectations = st.sampled_from([None, "site", "vpn"])


@seeded
@given(text=st.text() | st.text("0123456789.:/-[]x*abf_'|\n ²٣") | st.lists(pieces).map("".join), asked=expectations)
def test_any_text_is_read_without_an_error(fabrics, text, asked):
    assert Reader(fabrics["lab"]).read(text, asked).intent
    assert set(fabrics["lab"].match(text)) <= {"10", "20", "100"}


@seeded
@given(text=messages, asked=expectations)
def test_every_value_comes_from_the_text(fabrics, text, asked):
    reading = Reader(fabrics["lab"]).read(text, asked)
    numbers = {int(number) for number in re.findall(r"\d+", text)}
    values = (reading.vpn, reading.port, reading.minutes, reading.flow_id, reading.trace_id)
    assert {int(value) for value in values if value is not None} <= numbers
    addresses = [ipaddress.ip_address(word) for word in text.split() if re.search(r"\d\.\d|:.*:", word)]
    for network in filter(None, (reading.source, reading.destination)):
        assert any(address in ipaddress.ip_network(network) for address in addresses)
    for site in filter(None, (reading.site, reading.destination_site)):
        assert site in set(Reader(fabrics["lab"]).read(text).sites) or (asked == "site" and int(site) in numbers)


@pytest.mark.parametrize("unit", ["a", "1", "1.", "a-", "a:", ":", " ", "[", "hi ", "no ", "from Porto to ", "1 min "])
def test_a_long_repetitive_message_is_read(fabrics, unit):
    assert Reader(fabrics["lab"]).read((unit * 8000)[:8000]).source is None


@pytest.mark.parametrize(
    ("typed", "network"),
    [
        ("10.1.2.3/24", "10.1.2.0/24"),
        ("10.1.2.0 /24", "10.1.2.0/24"),
        ("10.1.2.0/255.255.254.0", "10.1.2.0/23"),
        ("10.1.2.0 wildcard 0.0.0.127", "10.1.2.0/25"),
        ("10.1.2.3 0.0.0.0", "10.1.2.3/32"),
        ("10.1.2.x", "10.1.2.0/24"),
        ("[10.1.2.3](http://10.1.2.3)", "10.1.2.3/32"),
        ("\u00a0_10.1.2.3_\u200b", "10.1.2.3/32"),
        ("2001:DB8:0::1", "2001:db8::1/128"),
        ("2001:db8::/32", "2001:db8::/32"),
    ],
)
def test_addresses_become_canonical(fabrics, typed, network):
    reading = Reader(fabrics["lab"]).read(f"trace from {typed}.")
    assert (reading.source, reading.destination, reading.port, reading.problems) == (network, None, None, ())


@pytest.mark.parametrize(
    ("field", "before", "typed"),
    [
        ("address", "from", "10.1.2.256"),
        ("address", "from", "10.1.2"),
        ("address", "from", "10.1.2/24"),
        ("address", "from", "10.1.2.0 255.0.255.0"),
        ("address", "from", "10.1.2.5-20"),
        ("address", "from", "2001:db8::1::2"),
        ("port", "port", "0"),
        ("vpn", "vpn", "-1"),
        ("minutes", "for", "0 minutes"),
    ],
)
def test_a_malformed_value_is_reported_as_typed_and_not_used(fabrics, field, before, typed):
    reading = Reader(fabrics["lab"]).read(f"trace site 10 {before} {typed}")
    assert reading.problems == (Problem(field, typed),)
    assert (reading.source, reading.port, reading.vpn, reading.minutes) == (None, None, None, None)


@pytest.mark.parametrize("text", ["nvm stop", "never mind, stop", "no wait stop", "ok stop it", "déjalo, para"])
def test_a_stop_may_come_after_a_change_of_mind(text):
    assert Reader().read(text).intent == "stop"


@pytest.mark.parametrize(
    ("text", "vpn"),
    [
        ("Lisbon can't reach the DC. Log: %Cisco-SDWAN-vdaemon-5-NTCE: vpn 0 color mpls state changed to down", None),
        ("no SSH from Lisbon in vpn 10, the router says: interface-state-change vpn-id:0 if-name:Gi1", "10"),
        ("trace site 10 vpn 0", "0"),
    ],
)
def test_a_pasted_logs_vpn_0_is_not_the_requests(fabrics, text, vpn):
    assert Reader(fabrics["lab"]).read(text).vpn == vpn
