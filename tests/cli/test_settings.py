import os
from pathlib import Path

import pytest

from wansleuth.settings import SettingsError, load_settings

CLEAN = """\
VMANAGE_URL=https://manager.example.com:8443
VMANAGE_USER=bot
VMANAGE_PASS='pa$$ wörd#${X}'
WEBEX_ALLOWED_USERS=a@b.com,@c.org
"""
WINDOWS = (
    ' VMANAGE_URL = "manager.example.com:8443/"  \r\n\r\n'
    "export VMANAGE_USER=“bot” \r\n"
    'VMANAGE_PASS="pa$$ wörd#${X}"\r\n'
    "WEBEX_ALLOWED_USERS= A@b.com , @C.org,\r\n"
    "OPENAI_MODEL=\r\n"
)


def loaded(tmp_path, content, *needs):
    (tmp_path / ".env").write_bytes(content)
    return load_settings(*needs, env_file=tmp_path / ".env")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_a_windows_editor_works_like_a_clean_one(tmp_path, encoding):
    settings = loaded(tmp_path, WINDOWS.encode(encoding), "manager")
    assert settings == loaded(tmp_path, CLEAN.encode(), "manager")
    assert settings.vmanage_pass.get_secret_value() == "pa$$ wörd#${X}"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("manager.example.com", "https://manager.example.com"),
        ("10.1.1.1:8443/", "https://10.1.1.1:8443"),
        ("HTTPS://manager:443/dataservice/", "https://manager:443"),
        ("https://manager/#/app/monitor", "https://manager"),
        ('"https://[2001:db8::1]:8443"\r', "https://[2001:db8::1]:8443"),
        ("http://localhost:9/", "http://localhost:9"),
    ],
)
def test_the_managers_address_may_be_typed_in_any_usual_way(tmp_path, monkeypatch, typed, meant):
    monkeypatch.setenv("VMANAGE_URL", typed)
    assert loaded(tmp_path, CLEAN.encode()).vmanage_url == meant


def test_every_missing_and_wrong_setting_is_named_at_once_without_its_value(tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "mysql://me:hunter2@db/x")
    wrong = "VMANAGE_URL=http://manager.example.com\nVMANAGE_VERIFY_TLS=maybe\nWEBEX_ALLOWED_USERS=*\nVMANAGE_CA_BUNDLE=none.pem\nWANSLEUTH_CAPTURE_SECONDS=nan"
    with pytest.raises(SettingsError) as refused:
        loaded(tmp_path, wrong.encode(), "manager", "webex")
    expected = {line.partition("=")[0] for line in wrong.splitlines()}
    expected |= {"DATABASE_URL", "VMANAGE_USER", "VMANAGE_PASS", "WEBEX_TEAMS_ACCESS_TOKEN", "WEBEX_WEBHOOK_SECRET"}
    assert set(refused.value.problems) == expected
    assert "hunter2" not in str(refused.value) and "loopback only" in str(refused.value)


def test_langsmiths_settings_in_the_file_reach_the_environment(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    settings = loaded(tmp_path, b"LANGSMITH_API_KEY=lsv2-key\nPATH=/nowhere\nWANSLEUTH_DATA_DIR=~/bot")
    assert (os.environ["LANGSMITH_API_KEY"], settings.secrets()) == ("lsv2-key", ["lsv2-key"])
    assert settings.wansleuth_data_dir == Path.home() / "bot"
