import os
import re
from pathlib import Path
from urllib.request import getproxies

import pytest

from wansleuth.settings import SettingsError, load_settings, settings_warnings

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


@pytest.mark.parametrize(
    "typed",
    [
        "<ana@example.com>, @noc.example.com",
        '["ana@example.com", "@noc.example.com"]',
        "['Ana@example.com','@noc.example.com']",
        "Ana Silva <ana@example.com>; @noc.example.com",
        """'"Silva, Ana" <ana@example.com> <@noc.example.com>'""",
        "mailto:ana@example.com @noc.example.com",
    ],
)
def test_users_may_be_pasted_from_a_mail_program_or_from_json(tmp_path, typed):
    settings = loaded(tmp_path, f"WEBEX_ALLOWED_USERS={typed}\nWANSLEUTH_CONFIRM_SITES=[300, 040]".encode())
    assert settings.webex_allowed_users == ("ana@example.com", "@noc.example.com")
    assert settings.wansleuth_confirm_sites == ("300", "40")


@pytest.mark.parametrize("typed", ["<ana@example.com", "ana@example.com.", "(ana@example.com)", "ana", "*@example.com"])
def test_a_user_who_could_match_nobody_is_refused(tmp_path, typed):
    with pytest.raises(SettingsError, match="WEBEX_ALLOWED_USERS is wrong"):
        loaded(tmp_path, f"WEBEX_ALLOWED_USERS={typed}".encode())


@pytest.mark.parametrize("typed", [r'"CORP\tom"', r"'CORP\tom'", r"CORP\tom", r'"CORP\\tom" # the bot'])
def test_a_backslash_stays_a_backslash(tmp_path, typed):
    assert loaded(tmp_path, f"VMANAGE_USER={typed}".encode()).vmanage_user == "CORP\\tom"


def test_a_tab_that_compose_made_of_a_backslash_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("VMANAGE_USER", "CORP\tom")
    with pytest.raises(SettingsError, match="single quotes"):
        loaded(tmp_path, b"")


@pytest.mark.parametrize(
    "lines",
    [
        "WANSLEUTH_CONFIRM_SITE=300",
        "WANSLUETH_CONFIRM_SITES=300",
        "CONFIRM_SITES=300",
        "WANSLEUTH_CONFIRM_SITES 300",
        "WANSLEUTH_CONFIRM_SITES: 300",
        "WANSLEUTH_CONFIRM_SITES",
        'WANSLEUTH_CONFIRM_SITES="300',
        'WANSLEUTH_CONFIRM_SITES="300","400"',
        "set WANSLEUTH_CONFIRM_SITES=300",
        "$env:WANSLEUTH_CONFIRM_SITES=300",
        'VMANAGE_PASS="hunter2\nWANSLEUTH_CONFIRM_SITES=300\nVMANAGE_USER="bot"',
        'VMANAGE_PASS="hunter2\nWANSLEUTH_CONFIRM_SITES=300\nVMANAGE_USER=bot"',
        "WANSLEUTH_CONFIRM_SITES=300\nWANSLEUTH_CONFIRM_SITES=",
    ],
)
def test_a_line_that_leaves_approval_off_is_warned_of_by_name(tmp_path, lines):
    assert loaded(tmp_path, f"# Ours\n\nOPENAI_MODEL=m\n\n{lines}\n".encode()).wansleuth_confirm_sites == ()
    warnings = settings_warnings(tmp_path / ".env")
    line = 6 if "\n" in lines else 5
    assert any(one.startswith(f".env, line {line}: ") and "WANSLEUTH_CONFIRM_SITES" in one for one in warnings)
    assert "hunter2" not in "".join(warnings) and "300" not in "".join(warnings)


def test_the_environments_typos_are_warned_of_and_other_programs_names_are_not(tmp_path, monkeypatch):
    others = ("WANSLEUTH_SERVICE_HOST", "WANSLEUTH_PORT", "YARN_HTTPS_PROXY", "OPENAI_ORG_ID", "SSL_CERT_DIR")
    monkeypatch.setattr(os, "environ", dict.fromkeys(("WANSLEUTH_CONFIRM_SITE", *others), "1"))
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    (tmp_path / ".env").write_text(re.sub(r"(?m)^#(?=[A-Z_]+=)", "", example) + "TZ=UTC\nSSL_CERT_DIR=/x\n")
    (warning,) = settings_warnings(tmp_path / ".env")
    assert "WANSLEUTH_CONFIRM_SITE," in warning and "mean WANSLEUTH_CONFIRM_SITES?" in warning


def test_the_new_settings_are_taken_as_people_type_them(tmp_path):
    typed = (
        "WANSLEUTH_TIMEZONE=america/new york\nWEBEX_TRANSPORT=WebSocket\nWANSLEUTH_DNS_SERVERS=10.0.0.1:53, [::1]:53"
    )
    settings = loaded(tmp_path, typed.encode())
    assert (settings.zone.key, settings.wansleuth_dns_servers) == ("America/New_York", ("10.0.0.1:53", "[::1]:53"))
    assert "WEBEX_WEBHOOK_SECRET" not in settings.missing("webex")


@pytest.mark.parametrize(
    "line",
    [
        "WANSLEUTH_TIMEZONE=Lisbon",
        "WANSLEUTH_DNS_SERVERS=10.0.0.1:dns",
        "WANSLEUTH_DNS_SERVERS=off,10.0.0.1",
        "WANSLEUTH_NAMES_FILE=absent.csv",
        "WEBEX_TRANSPORT=poll",
        "HTTPS_PROXY=http://me:hunter2#1@proxy:3128",
        "SSL_CERT_FILE=absent.pem",
    ],
)
def test_a_wrong_value_is_refused_by_name(tmp_path, line):
    with pytest.raises(SettingsError) as refused:
        loaded(tmp_path, line.encode())
    assert list(refused.value.problems) == [line.partition("=")[0]] and "hunter2" not in str(refused.value)


def test_a_proxy_in_the_file_reaches_the_environment_and_its_password_is_a_secret(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"http_proxy": "http://set-outside:1", "https_proxy": ""})
    saved = "https_proxy=me:p%40ss@proxy:3128\nHTTP_PROXY=http://in-file:1\nOPENAI_BASE_URL=http://localhost:11434/v1"
    assert loaded(tmp_path, saved.encode()).secrets() == ["p%40ss", "p@ss"]
    assert getproxies() == {
        "https": "http://me:p%40ss@proxy:3128",
        "http": "http://set-outside:1",
        "no": "localhost:11434",
    }


def test_fedramps_api_brings_fedramps_catalogue(tmp_path):
    assert (
        "u2c.gov.ciscospark.com" in loaded(tmp_path, b"WEBEX_BASE_URL=https://api-usgov.webex.com/v1").webex_catalog_url
    )
