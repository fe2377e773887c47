from datetime import UTC, datetime

import pytest

from wansleuth.names.entities import Spotter
from wansleuth.names.resolver import NameResolver
from wansleuth.names.sites import SiteIndex
from wansleuth.names.team_file import Entry
from wansleuth.network.inventory import Inventory

SITES = [
    ("10", ("Lisbon", "Lisbon_10-1"), ("1.1.10.1",)),
    ("20", ("Porto", "Porto_20-1"), ()),
    ("100", ("Munich", "Munich_DC100-1"), ()),
    ("30", ("San Sebastián", "br-sansebastian-r1"), ()),
    ("40", ("Reading", "voice-lab-wan"), ()),
]


@pytest.fixture(scope="session")
def spotter():
    team = NameResolver([Entry("SAP", ("10.1.1.9",), 3200, "tcp"), Entry("Payroll portal", ("10.1.1.8",))])
    return Spotter(datetime(2026, 3, 11, 12, tzinfo=UTC), SiteIndex(SITES), Inventory(), team)
