from hypothesis import given, settings
from hypothesis import strategies as st

from wansleuth.webex.splitting import split

QUICK = settings(derandomize=True, max_examples=100, deadline=None, database=None)
ROWS = st.builds(str.__mul__, st.sampled_from(["a", "é ", "🔴", "東京 x", ""]), st.integers(0, 300))


def test_a_short_text_is_left_alone():
    assert split("one  \ntwo\n") == ["one  \ntwo\n"]


def test_a_long_line_is_not_cut_inside_a_code_span():
    parts = split("word `show ip route` " * 100, 400)
    assert sum(part.count("`show ip route`") for part in parts) == 100


@QUICK
@given(st.lists(ROWS | st.just("```"), max_size=20).map("\n".join))
def test_parts_fit_and_lose_nothing(text):
    parts = split(text, 500)
    assert all(len(part.encode()) <= 500 for part in parts)
    assert "".join("".join(parts).replace("`", "").split()) == "".join(text.replace("`", "").split())
    assert len(parts) == 1 or all(part.count("```") % 2 == 0 for part in parts)
