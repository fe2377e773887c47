import pytest

from wansleuth.report.lengths import length_text
from wansleuth.report.wording import Words


@pytest.mark.parametrize(("minutes", "said"), [(-1, "0 min"), (95, "95 min"), (600, "10 hours"), (4400, "3 days")])
def test_a_length_is_said_in_the_unit_that_a_person_would_use(minutes, said):
    assert length_text(minutes * 60, Words("en")) == said
