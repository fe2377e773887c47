import random

import pytest

from wansleuth.files import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_password_of_any_shape_comes_back_unchanged(encoding):
    dice = random.Random(1)
    for _ in range(300):
        password = " ".join(dice.choices("abXZ03!$%&/(=?*#äöñçé£§€ß¿¡“", k=dice.randint(1, 24)))
        for text in (password, f"# ---\nVMANAGE_PASS={password}"):
            assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["", "東京の担当は田中", "Москва", "┌──┐\n│→ │ ✅", "🔥 é", "# coding: latin-1\né"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_script_is_read_in_unicode(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_file_that_was_edited_in_two_encodings_is_read_in_the_older():
    assert decode("A=1\n".encode("utf-8-sig") + "# José".encode("cp1252")) == "A=1\n# José"
