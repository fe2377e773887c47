"""Scores the model-labelled question sets. README.md gives their format."""

from pathlib import Path

import pytest

SETS = sorted(Path(__file__).parent.glob("questions_*.tsv"))


def labelled(path):
    lines = path.read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if line.strip() and not line.startswith("#")]


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.name)
def test_the_right_runbook_is_in_the_first_three_nine_times_in_ten(library, path):
    cases = [case for case in labelled(path) if case[1] != "-"]
    missed = [
        question
        for language, runbook, question in cases
        if f"{runbook}.md" not in [passage.file for passage in library.search(question, language)]
    ]
    print(f"\n{path.name}: right runbook in the first three for {len(cases) - len(missed)} of {len(cases)}")
    assert len(missed) <= len(cases) / 10, missed


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.name)
def test_questions_that_no_runbook_fits_get_nothing_nine_times_in_ten(library, path):
    cases = [case for case in labelled(path) if case[1] == "-"]
    answered = [question for language, _, question in cases if library.search(question, language)]
    print(f"\n{path.name}: nothing returned for {len(cases) - len(answered)} of {len(cases)} that no runbook fits")
    assert len(answered) <= len(cases) / 10, answered
