"""Checks each kind of value, and takes it as people type it. A ValueError's text follows the word "it"."""

import ipaddress
import json
import os
import re
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from pydantic import SecretStr

_USER = re.compile(r'[^@\s*<>\[\]"(),:]*@[\w-]+(\.[\w-]+)+')
_RECIPIENT = re.compile(r"""(?<![^\s,;\["'])(?:"[^"<>]{0,99}"\s?|[^,;<>@]{0,99})<([^<>]*)>""")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def manager_url(given: str) -> str:
    """People paste the address of whichever page of the Manager they have open."""
    try:
        url = urlsplit(given if "://" in given else f"//{given}")
        valid = url.scheme in ("", "http", "https") and url.port != 0 and re.fullmatch(r"[\w.:-]+", url.hostname or "")
    except ValueError:
        valid = False
    if not valid or url.username:
        raise ValueError("is not an address like https://manager.example.com:8443")
    if url.scheme == "http" and not is_loopback(url.hostname or ""):
        raise ValueError("must use https: plain http is accepted for loopback only")
    if not url.scheme and is_loopback(url.hostname or ""):
        return url.netloc
    return f"{url.scheme or 'https'}://{url.netloc}"


def web_url(given: str) -> str:
    if not re.fullmatch(r"https?://[^\s/]+(/\S*)?", given, re.IGNORECASE):
        raise ValueError("must be an address that starts with https://")
    return given


def database_url(given: SecretStr) -> SecretStr:
    scheme, _, rest = given.get_secret_value().partition("://")
    if scheme.partition("+")[0] not in ("postgres", "postgresql") or not rest:
        raise ValueError("must look like postgresql://user:password@host/database, or be unset for SQLite")
    return SecretStr(f"postgresql://{rest}")


def ca_bundle(path: Path) -> Path:
    path = path.expanduser()
    try:
        ssl.create_default_context(cafile=path)
    except OSError:
        raise ValueError("must be a readable file of PEM certificates") from None
    return path


def split(given: Any) -> Any:
    return tuple(filter(None, re.split(r"[,;\s]+", given.lower()))) if isinstance(given, str) else given


def pasted_list(given: Any) -> Any:
    """Also a JSON list, and recipients as a mail program writes them: Ana Silva <ana@example.com>."""
    if not isinstance(given, str):
        return given
    items = (item.strip("[]\"'“”‘’").removeprefix("mailto:") for item in split(_RECIPIENT.sub(r" \1 ", given)))
    return tuple(filter(None, items))


def account(given: str) -> str:
    if not given.isprintable():
        raise ValueError(
            "holds a tab or a line break, which a backslash in double quotes can become. Use single quotes"
        )
    return given


def api_key(given: SecretStr) -> SecretStr:
    """SD-WAN Cloud hands out a key as JSON, of which only `token` is the key."""
    text = given.get_secret_value()
    if not text.startswith("{"):
        return given
    try:
        return SecretStr(json.loads(text)["token"].strip())
    except (ValueError, KeyError, AttributeError, RecursionError):
        raise ValueError('must be the key itself, or the downloaded JSON with its "token"') from None


def proxy_url(given: SecretStr) -> SecretStr:
    text = given.get_secret_value()
    text = text if "://" in text else f"http://{text}"
    try:
        url = urlsplit(text)
        valid = url.scheme in ("http", "https") and url.hostname and url.port != 0 and url.path in ("", "/")
    except ValueError:
        valid = False
    if not valid or url.query or url.fragment:
        raise ValueError(
            "must look like http://proxy.example.com:3128, with any @, / or # in a password percent-encoded"
        )
    return SecretStr(text)


def users(listed: tuple[str, ...]) -> tuple[str, ...]:
    if wrong := [user for user in listed if not _USER.fullmatch(user)]:
        raise ValueError(f"must list addresses or @domains, and {wrong[0]} is neither")
    return listed


def site_ids(sites: tuple[str, ...]) -> tuple[str, ...]:
    if wrong := [site for site in sites if not site.isdecimal()]:
        raise ValueError(f"must list site ids, and {wrong[0]} is not one")
    return tuple(str(int(site)) for site in sites)


def zone_name(given: str) -> str:
    spelled = {name.lower(): name for name in available_timezones()}.get(given.lower().replace(" ", "_"))
    if not spelled:
        raise ValueError("must name a time zone, as in Europe/Lisbon or UTC")
    return spelled


def dns_servers(servers: tuple[str, ...]) -> tuple[str, ...]:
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


def expanded(given: Any) -> Any:
    return os.path.expanduser(given) if isinstance(given, str) else given


def unquoted(value: str) -> str:
    value = value.strip()
    return value[1:-1].strip() if len(value) > 1 and value[0] + value[-1] in ('""', "''", "“”", "‘’") else value
