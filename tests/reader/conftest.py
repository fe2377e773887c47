import json
from pathlib import Path

import pytest

from wansleuth.reader.places import Place, Places


@pytest.fixture(scope="session")
def fabrics():
    listed = json.loads(Path(__file__).with_name("places.json").read_text(encoding="utf-8"))
    return {
        name: Places(Place(site["site"], tuple(site["names"]), tuple(site["system_ips"])) for site in sites)
        for name, sites in listed.items()
    }
