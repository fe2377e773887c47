import io
import math
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from PIL import Image, ImageChops

from wansleuth.report.chart import Chart, Series
from wansleuth.report.picture import picture
from wansleuth.report.picture_chart import ticks
from wansleuth.report.wording import Words

MADRID = ZoneInfo("Europe/Madrid")
SINCE = datetime(2026, 3, 28, 22, 10, tzinfo=MADRID).timestamp()
CLEAN = Series("mpls", (0.0,) * 12, (20.0,) * 12)
CHART = Chart("Lisbon", SINCE, 600, (CLEAN,), "Europe/Madrid")


def drawn(**changes):
    return Image.open(io.BytesIO(picture(replace(CHART, **changes))))


def changed_columns(series):
    left, _, right, _ = ImageChops.difference(drawn(), drawn(series=(series,))).getbbox()
    return left, right


@pytest.mark.parametrize("values", ["loss", "latency_ms"])
def test_missing_data_shows_as_a_gap_where_it_lies(values):
    whole = getattr(CLEAN, values)
    left, right = changed_columns(replace(CLEAN, **{values: (*whole[:8], None, None, *whole[10:])}))
    assert 400 < left < right < 600


def test_the_axis_has_round_times_of_the_teams_clock_even_when_it_changes():
    found = list(ticks(SINCE, 5 * 3600, Words("en", MADRID)))
    assert [label for _, label in found] == ["23:00", "03-29", "01:00", "03:00", "04:00"]
    assert found[0][0] == pytest.approx(50 / 300)


@pytest.mark.parametrize(
    "changes",
    [
        {"series": ()},
        {"series": (Series("x" * 900, (), (math.nan, -1, 1e9)), Series("", (250, math.inf), ()))},
        {"series": (CLEAN,) * 40, "step_seconds": 30 * 86400},
    ],
)
def test_odd_data_still_gives_a_picture_of_bounded_size(changes):
    image = drawn(**changes)
    assert image.width == 720 and image.height < 2400
