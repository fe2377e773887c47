"""Settings from the environment and `.env`, read once. Every missing or wrong one is named in a single message."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BeforeValidator,
    DirectoryPath,
    Field,
    FilePath,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from wansleuth.files import UnreadableError, decode
from wansleuth.settings import environment, values
from wansleuth.settings.env_file import EnvFile, misspelled, parse_env

Need = Literal["manager", "webex"]

_LARGEST_FILE = 1_000_000


class SettingsError(Exception):
    """`problems` says, by setting, what is wrong. `usable` holds the rest."""

    def __init__(self, problems: dict[str, str], usable: "Settings") -> None:
        lines = "".join(f"\n  {name} {problem}" for name, problem in problems.items())
        super().__init__(f"Correct these in the environment or in .env (see .env.example):{lines}")
        self.problems, self.usable = problems, usable


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "wansleuth"


Listed = Annotated[tuple[str, ...], NoDecode, BeforeValidator(values.pasted_list)]
WebUrl = Annotated[str, AfterValidator(values.web_url)]
Folder = Annotated[DirectoryPath, BeforeValidator(values.expanded)]
_NO_SECRET = SecretStr("")


class Settings(BaseSettings):
    """docs/configuration.md describes each."""

    model_config = SettingsConfigDict(extra="ignore", frozen=True, validate_default=False, allow_inf_nan=False)

    vmanage_url: Annotated[str, AfterValidator(values.manager_url)] = ""
    vmanage_user: Annotated[str, AfterValidator(values.account)] = ""
    vmanage_pass: SecretStr = _NO_SECRET
    vmanage_api_key: Annotated[SecretStr, AfterValidator(values.api_key)] = _NO_SECRET
    vmanage_tenant: str = ""
    vmanage_ca_bundle: Annotated[Path, AfterValidator(values.ca_bundle)] | None = None
    vmanage_verify_tls: bool = True
    vmanage_proxy: Annotated[SecretStr, AfterValidator(values.proxy_url)] = _NO_SECRET
    vmanage_webhook_user: str = ""
    vmanage_webhook_pass: SecretStr = _NO_SECRET
    webex_teams_access_token: SecretStr = _NO_SECRET
    webex_webhook_secret: SecretStr = _NO_SECRET
    webex_allowed_users: Annotated[Listed, AfterValidator(values.users)] = ()
    webex_webhook_url: WebUrl = ""
    webex_base_url: WebUrl = "https://webexapis.com/v1/"
    webex_alert_room_id: str = ""
    webex_transport: Annotated[Literal["webhook", "websocket"], BeforeValidator(str.lower)] = "webhook"
    webex_catalog_url: WebUrl = "https://u2c.wbx2.com/u2c/api/v1/"
    openai_api_key: SecretStr = _NO_SECRET
    openai_base_url: WebUrl = ""
    openai_model: str = ""
    database_url: Annotated[SecretStr, AfterValidator(values.database_url)] = _NO_SECRET
    wansleuth_data_dir: Annotated[Path, AfterValidator(Path.expanduser)] = Field(default_factory=_default_data_dir)
    wansleuth_prompts_dir: Folder | None = None
    wansleuth_runbooks_dir: Folder | None = None
    wansleuth_names_file: Annotated[FilePath, BeforeValidator(values.expanded)] | None = None
    wansleuth_circuits_file: Annotated[FilePath, BeforeValidator(values.expanded)] | None = None
    wansleuth_dns_servers: Annotated[
        tuple[str, ...], NoDecode, BeforeValidator(values.split), AfterValidator(values.dns_servers)
    ] = ()
    wansleuth_timezone: Annotated[str, AfterValidator(values.zone_name)] = "UTC"
    wansleuth_confirm_sites: Annotated[Listed, AfterValidator(values.site_ids)] = ()
    wansleuth_hub_sites: Annotated[Listed, AfterValidator(values.site_ids)] = ()
    wansleuth_capture_seconds: Annotated[float, Field(gt=0, le=900)] = 120
    wansleuth_settle_seconds: Annotated[float, Field(ge=0)] = 15
    wansleuth_poll_seconds: PositiveFloat = 1
    wansleuth_traces_per_edge: PositiveInt = 2
    wansleuth_traces_total: PositiveInt = 10
    wansleuth_manager_calls_per_second: Annotated[float, Field(ge=1)] = 40
    wansleuth_manager_timeout: PositiveFloat = 30
    wansleuth_model_timeout: PositiveFloat = 20
    wansleuth_webex_timeout: PositiveFloat = 15
    wansleuth_requests_per_minute: PositiveInt = 60
    wansleuth_approval_minutes: PositiveFloat = 15
    wansleuth_alarm_traces_per_hour: Annotated[int, Field(ge=0)] = 6
    wansleuth_retention_days: Annotated[float, Field(ge=1)] = 30

    @model_validator(mode="before")
    @classmethod
    def _as_meant(cls, given: dict[str, Any]) -> dict[str, Any]:
        """Docker's --env-file and Windows shells leave quotes, spaces and carriage returns in a value."""
        cleaned = {name: values.unquoted(value) if isinstance(value, str) else value for name, value in given.items()}
        if "//api-usgov.webex.com" in str(cleaned.get("webex_base_url")) and not cleaned.get("webex_catalog_url"):
            # A FedRAMP token must not go to the commercial cloud.
            cleaned["webex_catalog_url"] = "https://u2c.gov.ciscospark.com/u2c/api/v1/"
        return {name: value for name, value in cleaned.items() if value != ""}

    @property
    def takes_alarms(self) -> bool:
        return bool(self.webex_alert_room_id and self.vmanage_webhook_user and self.vmanage_webhook_pass)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.wansleuth_timezone)

    def secrets(self) -> list[str]:
        own = [value.get_secret_value() for _, value in self if isinstance(value, SecretStr)]
        proxies = [value for name, value in os.environ.items() if name.upper() in environment.PROXIES]
        addresses = [self.database_url.get_secret_value(), self.vmanage_proxy.get_secret_value(), *proxies]
        passwords = [found[1] for address in addresses if (found := re.match(r"(?:\w+://)?[^:/@]*:(.*)@", address))]
        keys = [name for name in os.environ if name.startswith(environment.LANGSMITH) and name.endswith("_KEY")]
        every = [*own, *map(os.environ.get, keys), *passwords, *map(unquote, passwords)]
        return list(dict.fromkeys(filter(None, every)))

    def missing(self, *needs: Need) -> dict[str, str]:
        wanted = {"VMANAGE_URL": "the address of your SD-WAN Manager"} if "manager" in needs else {}
        if "manager" in needs and not self.vmanage_api_key:
            wanted["VMANAGE_USER"] = "the bot's account on the Manager (or set VMANAGE_API_KEY)"
            wanted["VMANAGE_PASS"] = "that account's password (or set VMANAGE_API_KEY)"
        if "webex" in needs:
            wanted["WEBEX_TEAMS_ACCESS_TOKEN"] = "the bot's access token"
            if self.webex_transport == "webhook":
                wanted["WEBEX_WEBHOOK_SECRET"] = "a long random text, with which Webex signs its events"
            wanted["WEBEX_ALLOWED_USERS"] = "who may use the bot, as addresses or @domains"
        return {name: f"is not set: {what}." for name, what in wanted.items() if not getattr(self, name.lower())}


_KNOWN = frozenset(map(str.upper, Settings.model_fields)) | {*environment.PROXIES, *environment.BUNDLES, "NO_PROXY"}


def load_settings(*needs: Need, env_file: Path = Path(".env")) -> Settings:
    """The environment wins over the file. What libraries read only from the environment is put there."""
    problems: dict[str, str] = {}
    saved: dict[str, str] = {}
    try:
        saved = {name: values.unquoted(value) for name, value in _read(env_file).values.items()}
    except (UnreadableError, OSError) as error:
        problems[env_file.name] = f"cannot be read: {error}."
    in_environment = {name.lower() for name, value in os.environ.items() if value.strip()}
    wanted = Settings.model_fields.keys() - in_environment
    given: dict[str, Any] = {name.lower(): value for name, value in saved.items() if name.lower() in wanted}
    try:
        settings = Settings(**given)
    except ValidationError as error:
        # The message never repeats a value, which may be a secret.
        wrong = {str(one["loc"][0]): re.sub(r"^(Value error, |Input )", "", one["msg"]) for one in error.errors()}
        problems |= {
            name.upper(): f"is wrong: it {problem.replace('Path does', 'does')}." for name, problem in wrong.items()
        }
        given |= dict.fromkeys(wrong, "")
        settings = Settings(**given)
    problems |= environment.export(saved, settings.wansleuth_data_dir)
    environment.bypass_proxy_for(settings.openai_base_url)
    if problems := settings.missing(*needs) | problems:
        raise SettingsError(problems, settings)
    return settings


def settings_warnings(env_file: Path = Path(".env")) -> list[str]:
    """What was meant as a setting and has no effect. A file that cannot be read is `load_settings`'s to report."""
    try:
        in_file = _read(env_file).warnings
    except (UnreadableError, OSError):
        in_file = []
    return [*in_file, *misspelled(os.environ, _KNOWN), *environment.absent_bundles()]


def _read(path: Path) -> EnvFile:
    if path.is_file() and path.stat().st_size > _LARGEST_FILE:
        raise UnreadableError(f"it is larger than {_LARGEST_FILE // 10**6} MB")
    return parse_env(decode(path.read_bytes()) if path.is_file() else "", _KNOWN)
