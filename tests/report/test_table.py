import csv
import io

import pytest

from wansleuth.report.table import Table


def read(table, separator=","):
    return list(csv.reader(io.StringIO(table.csv().decode("utf-8-sig")), delimiter=separator))


def test_a_table_reads_back_with_its_numbers_and_accents():
    assert read(Table("t", ("site", "loss"), (('A Coruña, "norte"', -1.5), ("Porto", None)))) == [
        ["site", "loss"],
        ['A Coruña, "norte"', "-1.5"],
        ["Porto", ""],
    ]


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("text", ["=1+1", " +1", "\t@SUM(A1)", "-2+3", "a\n=1", "uplink;=1+1", 'x;"=1', "＝1"])
def test_no_text_becomes_a_formula(text, separator):
    cells = [cell for row in read(Table("t", ("a", "b"), (("x", text),)), separator) for cell in row]
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@＝"))]
