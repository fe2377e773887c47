"""Webex ids: which are safe in a URL, and which name the same thing."""

import base64
import re
from typing import TypeGuard

from wansleuth.webex.errors import WebexError

_SAFE = re.compile(r"[A-Za-z0-9_=+:-][A-Za-z0-9_=+:.-]{0,511}")


def is_safe(value: object) -> TypeGuard[str]:
    """The SDK puts ids in the path unescaped, where `../people/me` would reach another resource."""
    return isinstance(value, str) and _SAFE.fullmatch(value) is not None


def check_ids(*ids: str) -> None:
    if not all(map(is_safe, ids)):
        raise WebexError("That is not a Webex id. Use the id exactly as Webex gave it.")


def is_same(first: str, second: str) -> bool:
    """Some clients write an id as base64 of `ciscospark://<cluster>/<TYPE>/<uuid>`, and others as the bare UUID."""
    return _uuid(first) == _uuid(second)


def rest_id(type: str, uuid: str) -> str:
    """The id that the REST API has for a UUID, if that is a person's or is kept in the US."""
    return base64.urlsafe_b64encode(f"ciscospark://us/{type}/{uuid}".encode(errors="replace")).decode().rstrip("=")


def _uuid(value: str) -> str:
    try:
        decoded = base64.urlsafe_b64decode(value + "==").decode()
    except ValueError:
        decoded = ""
    return (decoded.rpartition("/")[2] if decoded.startswith("ciscospark://") else value).lower()
