"""The lock files, the declared dependencies, .env.example and docker/ agree with the source."""

import ast
import re
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from wansleuth.settings import Settings, SettingsError, load_settings

ROOT = Path(__file__).parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
EXAMPLE = (ROOT / ".env.example").read_text("utf-8")
LOCKS = {
    "requirements.lock": PYPROJECT["project"]["dependencies"],
    "requirements-dev.lock": PYPROJECT["dependency-groups"]["dev"],
}
REQUIRED = {
    "VMANAGE_URL": "https://manager.example.com",
    "VMANAGE_USER": "bot",
    "VMANAGE_PASS": "a-password",
    "WEBEX_TEAMS_ACCESS_TOKEN": "a-token",
    "WEBEX_WEBHOOK_SECRET": "a-secret",
    "WEBEX_ALLOWED_USERS": "@example.com",
}


def by_name(requirements):
    return {canonicalize_name(one.name): one for one in map(Requirement, requirements)}


def entries(lock):
    lines = (ROOT / lock).read_text("utf-8").replace("\\\n", "").splitlines()
    return [line for line in lines if line.strip() and not line.lstrip().startswith("#")]


def pins(lock):
    """A package has several where the version depends on Python's or on the platform."""
    found = [re.match(r"([\w.-]+)==(\S+)", entry) for entry in entries(lock)]
    return {(pin[1], Version(pin[2])) for pin in found}


def imported_libraries():
    names = set()
    for path in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.add(node.module)
    return {name.partition(".")[0] for name in names} - sys.stdlib_module_names - {"wansleuth"}


def filled_in(text):
    for name, value in REQUIRED.items():
        text = text.replace(f"\n{name}=\n", f"\n{name}={value}\n")
    return text


def load(folder, text):
    (folder / ".env").write_text(text, "utf-8")
    return load_settings("manager", "webex", env_file=folder / ".env")


def test_the_lock_has_a_current_pyjwt_and_a_plain_install_still_resolves():
    assert min(version for name, version in pins("requirements.lock") if name == "pyjwt") >= Version("2.12")

    # pip knows no overrides, so the SDK's pin must suit us and everything else that is installed with us.
    (pinned,) = by_name(metadata.requires("webexteamssdk"))["pyjwt"].specifier
    wanted = list(LOCKS["requirements.lock"])
    for distribution in metadata.distributions():
        if canonicalize_name(distribution.name) in dict(pins("requirements.lock")):
            wanted += distribution.requires or []
    for one in map(Requirement, wanted):
        if one.name.lower() == "pyjwt" and (not one.marker or one.marker.evaluate({"extra": ""})):
            assert pinned.version in one.specifier


@pytest.mark.parametrize("lock", LOCKS)
def test_a_lock_holds_pins_and_hashes_but_no_address_or_path(lock):
    assert not re.search(r"[/@]|\\\S", (ROOT / lock).read_text("utf-8"))
    for entry in entries(lock):
        assert re.fullmatch(r"[\w.-]+==\S+( ; .+?)?( +--hash=sha256:[0-9a-f]{64})+", entry)


@pytest.mark.parametrize("lock", LOCKS)
def test_a_lock_satisfies_what_is_declared(lock):
    locked = pins(lock)
    for name, wanted in by_name(LOCKS[lock]).items():
        versions = [version for pinned, version in locked if pinned == name]
        assert versions and all(version in wanted.specifier for version in versions), f"{wanted}: run make lock"


def test_the_tests_run_on_the_versions_that_are_shipped():
    shipped = pins("requirements.lock")
    assert {pin for pin in pins("requirements-dev.lock") if pin[0] in dict(shipped)} <= shipped


def test_the_declared_dependencies_are_the_imported_ones():
    declared, providers = by_name(LOCKS["requirements.lock"]).keys(), metadata.packages_distributions()
    used = {module: declared & set(map(canonicalize_name, providers[module])) for module in imported_libraries()}
    assert [module for module, packages in used.items() if not packages] == []
    # Starlette imports the first when the simulated Webex reads an upload, and zoneinfo the second.
    assert declared - set().union(*used.values()) == {"python-multipart", "tzdata"}


def test_the_example_names_every_setting_once_and_no_other():
    named = re.findall(r"^#?([A-Z_]+)=", EXAMPLE, re.MULTILINE)
    others = ("LANGSMITH_", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE", "BIND_ADDRESS", "POSTGRES_PASSWORD")
    ours = [name for name in named if not name.startswith(others)]
    assert sorted(ours) == sorted(name.upper() for name in Settings.model_fields)


def test_an_untouched_example_asks_for_the_required_settings(tmp_path):
    with pytest.raises(SettingsError) as raised:
        load(tmp_path, EXAMPLE)
    assert raised.value.problems.keys() == REQUIRED.keys()


def test_the_example_loads_with_the_required_settings_and_shows_the_true_defaults(tmp_path, monkeypatch):
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    # LangSmith's are left alone, because loading them would put them into this process's environment.
    spelled_out = re.sub(r"^#(?!LANGSMITH_)(?=[A-Z_]+=)", "", EXAMPLE, flags=re.MULTILINE)
    assert load(tmp_path, filled_in(spelled_out)).model_dump() == load(tmp_path, filled_in(EXAMPLE)).model_dump()


def compose(**variables):
    """What Compose sees. Any other form of variable would warn or fail when it is not set."""

    def value(use):
        given = variables.get(use[1], "")
        return given or use[3] if use[2] == "-" else given and use[3]

    text = re.sub(r"\$\{(\w+):([-+])(.*?)\}", value, (ROOT / "docker" / "compose.yaml").read_text("utf-8"))
    assert "$" not in text
    return yaml.safe_load(text)


@pytest.mark.parametrize("setting", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "VMANAGE_CA_BUNDLE"])
@pytest.mark.parametrize("name", ["wansleuth", "replica-1", "replica-2"])
def test_compose_mounts_a_bundle_where_the_setting_then_points(setting, name):
    file = compose(**{setting: "/etc/company.pem"})
    service = file["services"][name]
    mounted = {f"/run/secrets/{secret}": file["secrets"][secret]["file"] for secret in service["secrets"]}
    assert mounted[service["environment"][setting]] == "/etc/company.pem"
    assert not compose()["services"][name]["environment"][setting]


def test_compose_starts_one_service_by_default_on_loopback_and_with_no_password():
    services = compose()["services"]
    assert [name for name, service in services.items() if "profiles" not in service] == ["wansleuth"]
    for service in services.values():
        assert all(port.startswith("127.0.0.1:") for port in service.get("ports", []))
        assert not any(value for name, value in service["environment"].items() if "PASSWORD" in name)
        assert (service["restart"], service["stop_grace_period"]) == ("unless-stopped", "20s")
