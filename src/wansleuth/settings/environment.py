"""Hands to libraries the settings that they read only from the environment: proxies, authorities and LangSmith's."""

import hashlib
import os
import ssl
from collections.abc import Collection, Mapping
from pathlib import Path
from urllib.parse import urlsplit

import requests.utils
from pydantic import SecretStr

from wansleuth.settings.values import ca_bundle, is_loopback, proxy_url, unquoted

LANGSMITH = ("LANGSMITH_", "LANGCHAIN_")
_OTHER_TRACING_SWITCHES = ("LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING_V2", "LANGCHAIN_TRACING", "LANGCHAIN_HANDLER")
PROXIES = ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY")
# httpx and Python's own ssl read the first, and requests the second.
_READ_BUNDLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE")
BUNDLES = (*_READ_BUNDLES, "CURL_CA_BUNDLE")


def export(saved: Mapping[str, str], data_dir: Path) -> dict[str, str]:
    """`saved` is what `.env` holds. Returns what is wrong, by setting. The environment wins, in either letter case."""
    present = {name.upper() for name, value in os.environ.items() if value.strip()}
    problems, bundles = {}, []
    for name, value in saved.items():
        try:
            if value and name in BUNDLES:
                bundles.append(ca_bundle(Path(value)))
            elif value and name not in present and (name.startswith(LANGSMITH) or name in (*PROXIES, "NO_PROXY")):
                # An empty variable in lower case would hide it.
                os.environ.pop(name.lower(), None)
                os.environ[name] = proxy_url(SecretStr(value)).get_secret_value() if name in PROXIES else value
        except ValueError as error:
            problems[name] = f"is wrong: it {error}."
    for name, value in list(os.environ.items()):
        if name in BUNDLES and not value:
            # Compose leaves these empty, and OpenSSL would take that for a path.
            del os.environ[name]
        elif name.upper() in PROXIES and value.strip() and "://" not in value:
            # curl takes a proxy without a scheme, and the websocket's library does not.
            os.environ[name] = f"http://{value.strip()}"
    _settle_tracing()
    try:
        _trust(bundles, data_dir)
    except OSError as error:
        problems["WANSLEUTH_DATA_DIR"] = f"cannot take the file of trusted authorities: {error.strerror}."
    return problems


def absent_bundles() -> list[str]:
    return [
        f"{name}, in the environment, names nothing that exists. In a container, the file must be mounted."
        for name in BUNDLES
        if os.environ.get(name) and not os.path.exists(os.environ[name])
    ]


def bypass_proxy_for(address: str) -> None:
    """No proxy can reach a plain server on this machine, such as a local model's."""
    url = urlsplit(address)
    local = url.scheme == "http" and (is_loopback(url.hostname or "") or url.hostname == "host.docker.internal")
    if local and any(name.upper() in PROXIES for name in os.environ):
        listed = os.environ.get("no_proxy") or os.environ.get("NO_PROXY") or ""
        if listed != "*" and url.netloc not in listed.split(","):
            os.environ["no_proxy"] = os.environ["NO_PROXY"] = f"{listed},{url.netloc}".lstrip(",")


def _settle_tracing() -> None:
    """Only LANGSMITH_TRACING sends anything to LangSmith. The libraries would let other programs' variables win."""
    for name in _OTHER_TRACING_SWITCHES:
        os.environ.pop(name, None)
    if "LANGSMITH_TRACING" in os.environ:
        os.environ["LANGSMITH_TRACING"] = unquoted(os.environ["LANGSMITH_TRACING"]).lower()


def _trust(saved: Collection[Path], folder: Path) -> None:
    """Make every library trust every bundle that is named, beside the public authorities.

    A proxy that inspects TLS often leaves some sites alone, and each library reads one file, so they are joined.
    """
    named = [Path(os.environ[name]) for name in BUNDLES if os.environ.get(name)]
    agreed = len({os.environ.get(name) for name in _READ_BUNDLES}) == 1
    if agreed and set(saved) <= set(named):
        return
    usual = [Path(requests.utils.DEFAULT_CA_BUNDLE_PATH), Path(ssl.get_default_verify_paths().openssl_cafile)]
    files = [path for path in dict.fromkeys([*usual, *named, *saved]) if path.is_file()]
    content = b"\n".join(path.read_bytes() for path in files)
    # Not a temporary file: requests reads it at each new connection, long after a cleaner would have removed it.
    joined = folder.resolve() / f"authorities-{hashlib.sha256(content).hexdigest()[:12]}.pem"
    if not joined.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = joined.with_suffix(f".{os.getpid()}")
        draft.touch(mode=0o600)
        draft.write_bytes(content)
        draft.replace(joined)
    os.environ.update(dict.fromkeys(_READ_BUNDLES, str(joined)))
