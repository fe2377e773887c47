import json
from pathlib import Path

import pytest

from wansleuth.names.sites import SiteIndex


@pytest.fixture(scope="session")
def fabrics():
    listed = json.loads(Path(__file__).with_name("places.json").read_text(encoding="utf-8"))
    return {
        name: SiteIndex((one["site"], tuple(one["names"]), tuple(one.get("system_ips", ()))) for one in sites)
        for name, sites in listed.items()
    }
