import json
from pathlib import Path

import pytest

from wansleuth.names.sites import SiteIndex

FABRICS = json.loads(Path(__file__).with_name("places.json").read_text("utf-8"))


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
def test_a_name_means_the_sites_that_it_fits(fabric, name, sites):
    index = SiteIndex((one["site"], tuple(one["names"]), tuple(one["system_ips"])) for one in FABRICS[fabric])
    assert index.match(name) == sites
