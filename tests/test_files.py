import random

import pytest

from wansleuth.files import decode
from wansleuth.settings.env_file import parse_env


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_password_of_any_shape_comes_back_unchanged(encoding):
    dice = random.Random(1)
    for _ in range(300):
        password = " ".join(dice.choices("abXZ03!$%&/(=?*#äöñçé£§€ß¿¡“\xa0\xad", k=dice.randint(1, 24)))
        for text in (password, f"# ---\nVMANAGE_PASS={password}"):
            assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["", "東京の担当は田中", "Москва", "┌──┐\n│→ │ ✅", "🔥 é", "# coding: latin-1\né"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_script_is_read_in_unicode(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_password_in_the_settings_keeps_its_no_break_space():
    saved = 'VMANAGE_PASS=a\xa0b\r\nVMANAGE_USER="c\u2028d"\r\n'.encode("utf-16")
    assert parse_env(decode(saved), ()).values == {"VMANAGE_PASS": "a\xa0b", "VMANAGE_USER": "c\u2028d"}


def test_a_line_that_powershell_added_to_the_settings_is_read():
    saved = b"VMANAGE_USER=bot\r\n" + "VMANAGE_PASS=x\r\n".encode("utf-16-le")
    assert parse_env(decode(saved), ()).values == {"VMANAGE_USER": "bot", "VMANAGE_PASS": "x"}
