"""When a digest is due, when a trouble counts as over, and what a digest holds."""

from datetime import UTC, datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from wansleuth.facts.digest import Digest, EndingCertificate, FullCircuit, LostService
from wansleuth.facts.status import FabricStatus
from wansleuth.network.schedule import Awaited
from wansleuth.report.facts.wording import worded
from wansleuth.report.markdown import markdown
from wansleuth.report.wording import Words
from wansleuth.status.awaited import course_of, troubles_of
from wansleuth.status.problem import Gap, Problem
from wansleuth.toolkit.schedules import clock_of, next_time
from wansleuth.webex.splitting import split


@pytest.mark.parametrize(
    "zone", list(map(ZoneInfo, ["Europe/Madrid", "America/Santiago", "Australia/Lord_Howe"])), ids=str
)
@pytest.mark.parametrize("clock", ["00:00", "02:15", "08:00", "23:30"])
@pytest.mark.parametrize("late", [0, 5400])
def test_a_digest_is_due_once_on_each_day_of_a_year_with_both_changes_of_the_clocks(zone, clock, late):
    times = [next_time(clock, datetime(2027, 1, 1, 12, tzinfo=zone).timestamp(), zone)]
    while len(times) < 365:
        times.append(next_time(clock, times[-1] + late, zone))
    local = [datetime.fromtimestamp(at, zone) for at in times]
    assert {(later.date() - earlier.date()).days for earlier, later in pairwise(local)} == {1}
    # Only a time that the clocks skip is missed.
    assert sum(f"{at:%H:%M}" != clock for at in local) <= (1 if clock < "03:00" else 0)


def circuit(kind, color="mpls", **values):
    return Problem(kind, "10", system_ip="1.1.1.1", color=color, **values)


BGP, OSPF = (circuit("neighbor_down", None, detail=protocol, peers=("10.1.1.2",)) for protocol in ("BGP", "OSPF"))


@pytest.mark.parametrize(
    ("before", "now", "gaps", "course"),
    [
        ([circuit("circuit_down")], [], [], "gone"),
        ([circuit("circuit_down")], [circuit("flaps")], [], "gone"),
        ([circuit("circuit_down")], [], [Gap("health", "failed")], "same"),
        ([circuit("circuit_down")], [], [Gap("apps", "missing")], "gone"),
        ([circuit("circuit_down")], [circuit("circuit_down"), circuit("cpu", None)], [], "same"),
        ([circuit("circuit_down")], [circuit("circuit_down"), circuit("circuit_down", "lte")], [], "worse"),
        ([circuit("circuit_down"), circuit("loss", "lte")], [circuit("loss", "lte")], [], "same"),
        ([circuit("site_down", None)], [circuit("circuit_down")], [], "gone"),
        ([circuit("loss", loss=4)], [], [Gap("quality", "slow")], "same"),
        ([circuit("loss", loss=4)], [circuit("latency")], [], "same"),
        ([circuit("loss", loss=4)], [circuit("loss", loss=8)], [], "same"),
        ([circuit("loss", loss=4)], [circuit("loss", loss=20)], [], "worse"),
        ([circuit("loss", loss=4)], [circuit("circuit_down")], [], "worse"),
        ([BGP], [BGP, OSPF], [], "worse"),
        ([BGP], [OSPF], [], "gone"),
        ([BGP], [], [Gap("bgp", "missing")], "same"),
    ],
)
def test_a_trouble_is_over_only_where_it_could_be_seen(before, now, gaps, course):
    assert course_of(Awaited(troubles_of(before)), troubles_of(now), gaps, all_listed=True) == course


@pytest.mark.parametrize(
    ("at", "clock"),
    [
        ("8", "08:00"),
        ("7:30", "07:30"),
        ("0830", "08:30"),
        ("8pm", "20:00"),
        ("12 AM", "00:00"),
        ("8h30", "08:30"),
        ("08:00:00", "08:00"),
        ("2027-01-01T07:00:00+01:00", "06:00"),
        ("25:00", None),
        ("8:5", None),
        ("13pm?", None),
    ],
)
def test_a_time_of_day_is_read_as_people_and_models_write_it(at, clock):
    assert clock_of(at, UTC) == clock


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_digest_of_the_worst_night_fits_one_message(language):
    long = "é*" * 150
    problems = tuple(circuit("alarm", site_name=long, detail=long, alarm=long, since=1, until=99) for _ in range(10))
    digest = Digest(
        since=1,
        until=86400,
        now=FabricStatus("fault", 2000, 900, problems=problems, more=890),
        past=problems[:5],
        changes=problems[:5],
        full=(FullCircuit("10", long, long, 99),) * 5,
        certificates=(EndingCertificate(long, 5),) * 5,
        lost=(LostService(long, (long,) * 5, 80, long),) * 30,
        unsure=(LostService(long, (long,) * 5, 80),) * 30,
        gaps=(Gap("health", "partial", long),) * 8,
    )
    assert len(split(markdown(worded(digest, Words(language))))) == 1
