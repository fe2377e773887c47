import pytest

from wansleuth.names.sites import SiteIndex
from wansleuth.offline.reader import Reader


@pytest.mark.parametrize(
    ("fabric", "name", "sites"),
    [
        ("lab", "010", ("10",)),
        ("lab", "site 10", ("10",)),
        ("lab", "SITE_20", ("20",)),
        ("lab", "1.1.100.1", ("100",)),
        ("lab", "lisbon_10-1", ("10",)),
        ("lab", "the Lisbon branch", ("10",)),
        ("lab", "Lisboa", ("10",)),
        ("lab", "MÚNICH", ("100",)),
        ("lab", "the DC", ("100",)),
        ("lab", "data centre", ("100",)),
        ("lab", "hub", ("100",)),
        ("lab", "99", ()),
        ("lab", "site 99", ()),
        ("lab", "Paris", ()),
        ("lab", "DC2", ()),
        ("lab", "the Frankfurt DC", ()),
        ("lab", "", ()),
        ("iberia", "madrid", ("1", "201")),
        ("iberia", "Madrid DC", ("1",)),
        ("iberia", "sucursal de Madrid", ("201",)),
        ("iberia", "san sebastian", ("204",)),
        ("iberia", "San Fernando", ()),
        ("corp", "nyc", ("1001",)),
        ("corp", "Nueva York", ("1001",)),
        ("corp", "reading", ("1004",)),
        ("corp", "store 412", ("5412",)),
        ("corp", "sede", ("1005",)),
        ("corp", "datacenter", ("9001", "9002")),
        ("corp", "chi01-edge-a.example.net", ("1002",)),
        ("corp", "edge", ()),
    ],
)
def test_a_name_means_the_sites_that_it_fits(fabrics, fabric, name, sites):
    assert fabrics[fabric].match(name) == sites


@pytest.mark.parametrize(
    ("text", "sites"),
    [
        ("SSH from Lisbon to the DC fails", {"10", "100"}),
        ("Porto is fine, Lisbon_10-1 is not", {"10", "20"}),
        ("VPN 10, port 20, down for 100 minutes, 20% loss, host 172.16.10.20", set()),
    ],
)
def test_a_text_mentions_its_sites_and_no_others(fabrics, text, sites):
    assert set(Reader(fabrics["lab"]).read(text).sites) == sites


def test_ordinary_words_do_not_match_parts_of_host_names():
    names = ["can-tor-r1", "del-edge-1", "sin-core-1", "dns-ssh-gw", "voice-lab", "new-test-wan", "los-r1", "Nice-r1"]
    places = SiteIndex((str(number), (name,), ()) for number, name in enumerate(names, start=701))
    assert (
        set(Reader(places).read("Nice, can you test SSH and DNS on the new WAN edge? Voice is bad in the lab").sites)
        == set()
    )
    assert set(Reader(places).read("los usuarios del core siguen sin DNS").sites) == set()
    assert set(Reader(places).read("no SSH from Nice").sites) == {"708"}


def test_one_site_is_found_among_five_thousand():
    places = SiteIndex((str(9000 + n), (f"acme-store{n:04}-r1", f"acme-store{n:04}-r2"), ()) for n in range(5000))
    assert Reader(places).read("Acme store 4321 can't reach acme-store0007-r2").site == "13321"
    assert places.match("store0007") == ("9007",)
    assert set(Reader(places).read("the acme store is slow").sites) == set()


def test_an_empty_inventory_keeps_an_explicit_id():
    assert Reader().read("trace site 10 to the DC").site == "10"
