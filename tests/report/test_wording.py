import re
from typing import get_args

import pytest

from wansleuth.diagnosis.finding import Kind
from wansleuth.network.evidence import Missing
from wansleuth.report.wording import fill, table
from wansleuth.vmanage.errors import Trouble


def test_both_languages_say_the_same_things_with_the_same_facts():
    def facts(language):
        return {key: set(re.findall(r"\{(\w+)\}", template)) for key, template in table(language).items()}

    assert facts("es") == facts("en")


def test_every_kind_gap_and_trouble_has_its_words():
    wanted = [key for kind in get_args(Kind) for key in (f"{kind}.says", f"{kind}.fix", f"short.{kind}")]
    wanted += [f"gap.{gap}" for gap in get_args(Missing)] + [f"trouble.{trouble}" for trouble in get_args(Trouble)]
    assert [key for key in wanted if key not in table("en")] == []


@pytest.mark.parametrize(
    ("facts", "expected"),
    [({}, "x none"), ({"a": 0}, "x 0"), ({"a": "A", "b": "[{a}|]"}, "x A, [{a}|]"), ({"c": True}, "x flagged")],
)
def test_the_first_complete_alternative_is_used_and_facts_stay_text(facts, expected):
    assert fill("x [{a}[, {b}]|{?c}flagged|none]", facts) == expected
