import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from wansleuth.report.picture import picture
from wansleuth.report.picture_type import Face
from wansleuth.report.route_map import Lane, Link, RouteMap, Stop
from wansleuth.report.wording import table

HOST, EDGE, LINK = Stop("172.16.10.11", "host"), Stop("Lisbon_10-1", "router"), Link("mpls", "0% loss · 12 ms")
LANE = Lane("Client → server", (HOST, EDGE), (LINK,))
MAP = RouteMap("Title", "Subtitle", "fault", LANE, LANE)
FACE = Face(40)


def drawn(**changes):
    return Image.open(io.BytesIO(picture(replace(MAP, **changes))))


def lane(stop=EDGE, link=LINK):
    return replace(LANE, stops=(HOST, stop), links=(link,))


def in_black_and_white(image):
    return image.convert("L").point(lambda level: 255 * (level > 200)).tobytes()


def test_the_picture_is_an_opaque_png_for_a_phone():
    image = drawn()
    assert (image.format, image.mode, image.width) == ("PNG", "RGB", 720)


@pytest.mark.parametrize("direction", ["upstream", "downstream"])
@pytest.mark.parametrize(
    "changed",
    [
        lane(stop=replace(EDGE, name="Lisbon_10-2")),
        lane(link=replace(LINK, color="lte")),
        lane(link=replace(LINK, figures="9% loss · 12 ms")),
        lane(link=replace(LINK, crossed=False)),
        Lane(LANE.title, (), (), "No reply was seen."),
    ],
)
def test_each_fact_shows_in_its_own_directions_half(direction, changed):
    left, _, right, _ = ImageChops.difference(drawn(), drawn(**{direction: changed})).getbbox()
    assert right <= 360 if direction == "upstream" else left >= 360


@pytest.mark.parametrize("failing", [lane(stop=replace(EDGE, failure=" ")), lane(link=replace(LINK, failure=" "))])
def test_the_failing_point_shows_without_colour_or_words(failing):
    assert in_black_and_white(drawn(upstream=failing)) != in_black_and_white(drawn())


def test_each_tone_has_its_own_shape():
    tones = ("fault", "degraded", "healthy", "inconclusive")
    assert len({in_black_and_white(drawn(tone=tone)) for tone in tones}) == 4


def test_a_long_loop_of_long_names_still_gets_a_preview_and_keeps_its_failure():
    def loop(failure):
        stops = [Stop(f"{'Very_long_name_' * 50}{number}", "router") for number in range(255)]
        stops[100] = replace(stops[100], failure=failure)
        return picture(replace(MAP, upstream=Lane("Out", tuple(stops), (LINK,) * 254)))

    png = loop("TTL expired")
    assert len(png) < 1_000_000 and png != loop("No route")


def test_the_font_has_accents_arrows_and_every_letter_of_the_wordings():
    wordings = "".join(
        text
        for language in ("en", "es")
        for key, text in table(language).items()
        if key.startswith(("flow.", "label.", "short.", "chart."))
    )
    missing = bytes(FACE.font.getmask("東"))
    assert [
        char for char in set(wordings + "çčßłøжΩ¿¡→←·…–") - {"\n"} if bytes(FACE.font.getmask(char)) == missing
    ] == []


def test_text_is_set_as_one_line_of_whole_letters():
    assert FACE.wrap("Straße Mu\u0301nich\u202e\n!", 9999, 1) == ["Straße Múnich !"]


def test_a_name_that_is_too_long_keeps_both_ends():
    first, last = FACE.wrap("Munich-" + "x" * 5000 + "-edge2", 300, 2)
    assert first.startswith("Munich-") and last.startswith("…") and last.endswith("-edge2")


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.text(max_size=60) | st.text("Wi _-,·í→", max_size=200), st.integers(1, 4))
def test_any_text_stays_inside_its_space(text, most):
    lines = FACE.wrap(text, 300, most)
    assert len(lines) <= most and all(FACE.width(line) <= 300 + FACE.size // 2 for line in lines)
