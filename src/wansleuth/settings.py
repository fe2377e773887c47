"""Settings from the environment and `.env`, read once. Every missing or wrong one is named in a single message."""

import ipaddress
import os
import re
import ssl
from collections.abc import Mapping
from io import StringIO
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from dotenv import dotenv_values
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

Need = Literal["manager", "webex"]

_USER = re.compile(r"[^@\s]*@[^@\s*]+\.[^@\s*]+")
_LANGSMITH = ("LANGSMITH_", "LANGCHAIN_")


class SettingsError(Exception):
    """`problems` says, by setting, what is wrong. `usable` holds the rest."""

    def __init__(self, problems: dict[str, str], usable: "Settings") -> None:
        lines = "".join(f"\n  {name} {problem}" for name, problem in problems.items())
        super().__init__(f"Correct these in the environment or in .env (see .env.example):{lines}")
        self.problems, self.usable = problems, usable


def _loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _manager_url(given: str) -> str:
    """People paste the address of whichever page of the Manager they have open."""
    try:
        url = urlsplit(given if "://" in given else f"//{given}")
        valid = url.scheme in ("", "http", "https") and url.port != 0 and re.fullmatch(r"[\w.:-]+", url.hostname or "")
    except ValueError:
        valid = False
    if not valid or url.username:
        raise ValueError("is not an address like https://manager.example.com:8443")
    if url.scheme == "http" and not _loopback(url.hostname or ""):
        raise ValueError("must use https: plain http is accepted for loopback only")
    if not url.scheme and _loopback(url.hostname or ""):
        return url.netloc
    return f"{url.scheme or 'https'}://{url.netloc}"


def _web_url(given: str) -> str:
    if not re.fullmatch(r"https?://[^\s/]+(/\S*)?", given, re.IGNORECASE):
        raise ValueError("must be an address that starts with https://")
    return given


def _database_url(given: SecretStr) -> SecretStr:
    scheme, _, rest = given.get_secret_value().partition("://")
    if scheme.partition("+")[0] not in ("postgres", "postgresql") or not rest:
        raise ValueError("must look like postgresql://user:password@host/database, or be unset for SQLite")
    return SecretStr(f"postgresql://{rest}")


def _ca_bundle(path: Path) -> Path:
    try:
        ssl.create_default_context(cafile=path)
    except OSError:
        raise ValueError("must be a readable file of PEM certificates") from None
    return path


def _split(given: Any) -> Any:
    return tuple(filter(None, re.split(r"[,;\s]+", given.lower()))) if isinstance(given, str) else given


def _users(users: tuple[str, ...]) -> tuple[str, ...]:
    if wrong := [user for user in users if not _USER.fullmatch(user) or "*" in user]:
        raise ValueError(f"must list addresses or @domains, and {wrong[0]} is neither")
    return users


def _site_ids(sites: tuple[str, ...]) -> tuple[str, ...]:
    if wrong := [site for site in sites if not site.isdecimal()]:
        raise ValueError(f"must list site ids, and {wrong[0]} is not one")
    return tuple(str(int(site)) for site in sites)


def _zone_name(given: str) -> str:
    spelled = {name.lower(): name for name in available_timezones()}.get(given.lower().replace(" ", "_"))
    if not spelled:
        raise ValueError("must name a time zone, as in Europe/Lisbon or UTC")
    return spelled


def _dns_servers(servers: tuple[str, ...]) -> tuple[str, ...]:
    if "off" in servers and len(servers) > 1:
        raise ValueError("must be either off or a list of servers")
    for server in servers:
        try:
            url = urlsplit(f"//[{server}]" if server.count(":") > 1 and "[" not in server else f"//{server}")
            valid = (
                url.port != 0 and not url.path and not url.username and re.fullmatch(r"[\w.:-]+", url.hostname or "")
            )
        except ValueError:
            valid = False
        if not valid:
            raise ValueError(f"must be off or list servers as host[:port], and {server} is not one")
    return servers


def _expanded(given: Any) -> Any:
    return os.path.expanduser(given) if isinstance(given, str) else given


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "wansleuth"


Listed = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)]
WebUrl = Annotated[str, AfterValidator(_web_url)]
_NO_SECRET = SecretStr("")


class Settings(BaseSettings):
    """docs/configuration.md describes each."""

    model_config = SettingsConfigDict(extra="ignore", frozen=True, validate_default=False, allow_inf_nan=False)

    vmanage_url: Annotated[str, AfterValidator(_manager_url)] = ""
    vmanage_user: str = ""
    vmanage_pass: SecretStr = _NO_SECRET
    vmanage_api_key: SecretStr = _NO_SECRET
    vmanage_ca_bundle: Annotated[Path, AfterValidator(_ca_bundle)] | None = None
    vmanage_verify_tls: bool = True
    vmanage_webhook_user: str = ""
    vmanage_webhook_pass: SecretStr = _NO_SECRET
    webex_teams_access_token: SecretStr = _NO_SECRET
    webex_webhook_secret: SecretStr = _NO_SECRET
    webex_allowed_users: Annotated[Listed, AfterValidator(_users)] = ()
    webex_webhook_url: WebUrl = ""
    webex_base_url: WebUrl = "https://webexapis.com/v1/"
    webex_alert_room_id: str = ""
    webex_transport: Annotated[Literal["webhook", "websocket"], BeforeValidator(str.lower)] = "webhook"
    webex_catalog_url: WebUrl = "https://u2c.wbx2.com/u2c/api/v1/"
    openai_api_key: SecretStr = _NO_SECRET
    openai_base_url: WebUrl = ""
    openai_model: str = ""
    database_url: Annotated[SecretStr, AfterValidator(_database_url)] = _NO_SECRET
    wansleuth_data_dir: Annotated[Path, AfterValidator(Path.expanduser)] = Field(default_factory=_default_data_dir)
    wansleuth_prompts_dir: DirectoryPath | None = None
    wansleuth_runbooks_dir: DirectoryPath | None = None
    wansleuth_names_file: Annotated[FilePath, BeforeValidator(_expanded)] | None = None
    wansleuth_dns_servers: Annotated[Listed, AfterValidator(_dns_servers)] = ()
    wansleuth_timezone: Annotated[str, AfterValidator(_zone_name)] = "UTC"
    wansleuth_confirm_sites: Annotated[Listed, AfterValidator(_site_ids)] = ()
    wansleuth_hub_sites: Annotated[Listed, AfterValidator(_site_ids)] = ()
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
        cleaned = {name: _unquoted(value) if isinstance(value, str) else value for name, value in given.items()}
        return {name: value for name, value in cleaned.items() if value != ""}

    @property
    def takes_alarms(self) -> bool:
        return bool(self.webex_alert_room_id and self.vmanage_webhook_user and self.vmanage_webhook_pass)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.wansleuth_timezone)

    def secrets(self) -> list[str]:
        own = [value.get_secret_value() for _, value in self if isinstance(value, SecretStr)]
        database = re.search(r"://[^:/@]*:(.*)@", self.database_url.get_secret_value())
        tracing = [value for name, value in os.environ.items() if name.startswith(_LANGSMITH) and name.endswith("_KEY")]
        return list(filter(None, [*own, *tracing, database[1] if database else ""]))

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


def load_settings(*needs: Need, env_file: Path = Path(".env")) -> Settings:
    """The environment wins over the file."""
    problems: dict[str, str] = {}
    saved: Mapping[str, str] = {}
    try:
        saved = _saved(env_file)
    except (UnreadableError, OSError) as error:
        problems[env_file.name] = f"cannot be read: {error}."
    in_environment = {name.lower() for name, value in os.environ.items() if value.strip()}
    values: dict[str, Any] = {
        name.lower(): value for name, value in saved.items() if name.lower() not in in_environment
    }
    values = {name: value for name, value in values.items() if name in Settings.model_fields}
    try:
        settings = Settings(**values)
    except ValidationError as error:
        # The message never repeats a value, which may be a secret.
        wrong = {str(one["loc"][0]): re.sub(r"^(Value error, |Input )", "", one["msg"]) for one in error.errors()}
        problems |= {
            name.upper(): f"is wrong: it {problem.replace('Path does', 'does')}." for name, problem in wrong.items()
        }
        values |= dict.fromkeys(wrong, "")
        settings = Settings(**values)
    if problems := settings.missing(*needs) | problems:
        raise SettingsError(problems, settings)
    # LangSmith reads its own settings, and only from the environment.
    for name, value in saved.items():
        if name.startswith(_LANGSMITH) and value:
            os.environ.setdefault(name, value)
    return settings


def _saved(env_file: Path) -> dict[str, str]:
    content = env_file.read_bytes() if env_file.is_file() else b""
    text = decode(content)
    # No interpolation, because a password may hold a dollar sign.
    return {name: value or "" for name, value in dotenv_values(stream=StringIO(text), interpolate=False).items()}


def _unquoted(value: str) -> str:
    value = value.strip()
    return value[1:-1].strip() if len(value) > 1 and value[0] + value[-1] in ('""', "''", "“”", "‘’") else value
