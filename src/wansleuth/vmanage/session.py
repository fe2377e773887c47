"""HTTP to the Manager: one login shared by all callers, pacing, and retries."""

import asyncio
import hashlib
import re
import ssl
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any, Protocol

import httpx
from aiolimiter import AsyncLimiter
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, wait_exponential, wait_random

from wansleuth.vmanage import wire
from wansleuth.vmanage.errors import ManagerError, Trouble

# The Manager counts failed logins over 15 minutes, and locks the account at the fifth.
LOCKOUT_SECONDS = 15 * 60
_ATTEMPTS = 4
_LONGEST_WAIT = 10
_CONNECTIONS = 8
_NOT_TLS = re.compile("WRONG_VERSION_NUMBER|RECORD_LAYER_FAILURE")
_TROUBLE: dict[int, Trouble] = {403: "forbidden", 404: "missing", 405: "missing", 410: "missing", 429: "busy"}


@dataclass(frozen=True)
class Access:
    """`verify` is on, off, or the path of a CA bundle. A loopback `url` with no scheme may have either.

    The environment's proxy is for the internet, so the Manager is reached directly unless `proxy` is set.
    """

    url: str
    user: str = ""
    password: str = field(default="", repr=False)
    api_key: str = field(default="", repr=False)
    verify: bool | str = True
    timeout: float = 30
    calls_per_second: float = 40
    largest_reply: int = 128 << 20
    proxy: str = field(default="", repr=False)


class Lockout(Protocol):
    """Remembers refused credentials for every process that uses them."""

    async def refused_at(self, account: str) -> float | None: ...

    async def refuse(self, account: str) -> None: ...


class _OwnLockout:
    _at: float | None = None

    async def refused_at(self, account: str) -> float | None:
        return self._at

    async def refuse(self, account: str) -> None:
        self._at = time.time()


@dataclass(frozen=True)
class _Reply:
    head: httpx.Response
    body: bytes

    @property
    def page(self) -> bool:
        start = self.body[:2000].lstrip().lower()
        return start.startswith(b"<") and (b"<html" in start or b"<!doctype html" in start or b"<form" in start)

    @property
    def session_over(self) -> bool:
        status = self.head.status_code
        # A cookie that is set, yet absent from the parsed jar, has expired.
        revoked = "JSESSIONID=" in self.head.headers.get("set-cookie", "") and not self.head.cookies.get("JSESSIONID")
        return (
            status == 401
            or 300 <= status < 400
            or (status in (200, 403) and self.page)
            or (status == 403 and b"SessionTokenFilter" in self.body)
            or (revoked and b'"trace-id"' not in self.body[:2000])
        )


class Session:
    """Every failure is a ManagerError. `on_error` hears the trouble of each failed attempt."""

    def __init__(self, access: Access, lockout: Lockout | None, on_error: Callable[[str], None] | None = None) -> None:
        self._access, self._lockout, self._on_error = access, lockout or _OwnLockout(), on_error
        verify = access.verify
        self._http = httpx.AsyncClient(
            base_url=access.url if "://" in access.url else f"https://{access.url}",
            verify=ssl.create_default_context(cafile=verify)
            if isinstance(verify, str)
            else httpx.create_ssl_context(verify),
            timeout=httpx.Timeout(access.timeout, connect=min(5, access.timeout)),
            # No jar: a late reply to an expired session must not replace the new session's cookie.
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
            proxy=access.proxy or None,
            trust_env=False,
        )
        self._pace = AsyncLimiter(access.calls_per_second, 1)
        self._connections = asyncio.Semaphore(_CONNECTIONS)
        self._logging_in = asyncio.Lock()
        self._credentials: dict[str, str] | None = None
        self._failed_login: tuple[float, ManagerError] | None = None

    async def close(self) -> None:
        """Log out, because the Manager caps sessions and keeps idle ones for half an hour."""
        try:
            if self._credentials and not self._access.api_key:
                await self._http.post("/logout", headers=self._credentials, timeout=2)
        except httpx.HTTPError:
            pass
        finally:
            await self._http.aclose()

    async def get(self, path: str, params: Mapping[str, str | int] | None = None) -> Any:
        return await self._retried("GET", path, repeatable=True, params=params)

    async def post(self, path: str, body: wire.Json | None = None, *, repeatable: bool = True) -> Any:
        """A call that is not `repeatable` is sent again only when the Manager surely ignored it."""
        return await self._retried("POST", path, repeatable=repeatable, json=body)

    async def _retried(self, method: str, path: str, *, repeatable: bool, **request: Any) -> Any:
        def worth_retrying(error: BaseException) -> bool:
            return isinstance(error, ManagerError) and error.temporary and (repeatable or error.status == 429)

        backoff = wait_exponential(0.2, _LONGEST_WAIT) + wait_random(0, 0.1)
        retrying = AsyncRetrying(
            retry=retry_if_exception(worth_retrying),
            # A 500 is often how a release says that it has no such read.
            stop=lambda state: state.attempt_number >= (2 if _error(state).status == 500 else _ATTEMPTS),
            wait=lambda state: min(max(backoff(state), _error(state).wait), _LONGEST_WAIT),
            reraise=True,
        )
        return await retrying(self._call, method, f"/dataservice{path}", request)

    async def _call(self, method: str, path: str, request: dict[str, Any]) -> Any:
        stale = None
        try:
            for _ in range(2):
                stale = await self._login(stale)
                reply = await self._send(method, path, headers=stale, **request)
                if not reply.session_over:
                    return await _content(reply)
            if reply.head.status_code in (401, 403):
                raise ManagerError("forbidden", f"HTTP {reply.head.status_code}")
            raise ManagerError("malformed", "it answered with its login page")
        except ManagerError as error:
            # An error page may quote the request.
            sent = [self._access.password, self._access.api_key, *re.split(r"[=; ]", " ".join((stale or {}).values()))]
            for secret in (secret for secret in sent if len(secret) > 5):
                error.detail = error.detail.replace(secret, "***")
            if self._on_error:
                self._on_error(error.trouble)
            raise

    async def _login(self, stale: dict[str, str] | None) -> dict[str, str]:
        asked = time.monotonic()
        async with self._logging_in:
            if self._credentials is not None and self._credentials is not stale:
                return self._credentials
            # Those who queued behind a login that timed out do not each wait for one of their own.
            if self._failed_login and self._failed_login[0] > asked:
                raise self._failed_login[1]
            self._credentials = None
            account = self._account()
            refused_at = await self._lockout.refused_at(account)
            if refused_at and (left := refused_at + LOCKOUT_SECONDS - time.time()) > 0:
                raise ManagerError("login_refused", wait=left)
            try:
                self._credentials = await self._open()
            except ManagerError as error:
                self._failed_login = time.monotonic(), error
                if error.trouble == "login_refused":
                    await self._lockout.refuse(account)
                raise
            return self._credentials

    async def _open(self) -> dict[str, str]:
        accepted = False
        if self._access.api_key:
            headers = {"Authorization": f"Bearer {self._access.api_key}"}
        else:
            form = {"j_username": self._access.user, "j_password": self._access.password}
            reply = await self._send("POST", "/j_security_check", data=form)
            # A refusal is a 200 with the login page, and sets a cookie all the same.
            _check_login(reply, refused=reply.page and not reply.head.is_redirect)
            headers = {"Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in reply.head.cookies.jar)}
            accepted = reply.head.status_code == 200 and not reply.body.strip()
        reply = await self._send("GET", "/dataservice/client/token", headers=headers)
        if accepted and reply.session_over:
            # The password was right, so this must not start a lock-out. Status 429 says that nothing was done.
            raise ManagerError("busy", "it ended a new session at once", status=429)
        _check_login(reply, refused=reply.page or reply.head.is_redirect)
        token = reply.body.decode("latin-1").strip()
        if not (token.isascii() and token.isprintable()):
            raise ManagerError("malformed", "it gave no XSRF token")
        return {**headers, "X-XSRF-TOKEN": token}

    def _account(self) -> str:
        """Changes with the password, so that a corrected one is tried at once; too short to check guesses against."""
        access = self._access
        secret, salt = access.api_key or access.password, f"{access.url} {access.user}"
        return hashlib.pbkdf2_hmac("sha256", secret.encode(), salt.encode(), 1000).hex()[:4]

    async def _send(self, method: str, path: str, **request: Any) -> _Reply:
        body = bytearray()
        try:
            async with self._connections, self._pace, self._http.stream(method, path, **request) as head:
                async with asyncio.timeout(self._access.timeout * 4):
                    async for chunk in head.aiter_bytes():
                        body += chunk
                        if len(body) > self._access.largest_reply:
                            raise ManagerError("too_large", f"over {self._access.largest_reply >> 20} MB")
        except (httpx.TimeoutException, TimeoutError):
            raise ManagerError("unreachable", "no answer in time") from None
        except httpx.LocalProtocolError:
            # Its text would quote the header.
            raise ManagerError("login_refused", "the credentials hold characters that HTTP cannot carry") from None
        except httpx.HTTPError as error:
            said = wire.text(str(error)) or type(error).__name__
            if "://" not in self._access.url and self._http.base_url.scheme == "https" and _NOT_TLS.search(said):
                self._http.base_url = httpx.URL(f"http://{self._access.url}")
                return await self._send(method, path, **request)
            raise ManagerError("tls" if "[SSL" in said and "EOF" not in said else "unreachable", said) from None
        if "passwordReset" in head.headers.get("location", ""):
            raise ManagerError("password_expired")
        return _Reply(head, bytes(body))


def _error(state: RetryCallState) -> ManagerError:
    error = state.outcome.exception() if state.outcome else None
    assert isinstance(error, ManagerError)
    return error


def _check_login(reply: _Reply, *, refused: bool) -> None:
    status = reply.head.status_code
    if status in (401, 403) or (status < 400 and refused):
        raise ManagerError("login_refused", wait=LOCKOUT_SECONDS)
    if status == 429 or status >= 500:
        raise ManagerError("busy", f"HTTP {status} at login", status=429 if status == 429 else 503)
    if status >= 400:
        raise ManagerError("unreachable", f"HTTP {status} at login, so this may not be a Manager")


async def _content(reply: _Reply) -> Any:
    status = reply.head.status_code
    try:
        large = len(reply.body) > 1 << 20
        content = await asyncio.to_thread(wire.loads, reply.body) if large else wire.loads(reply.body)
    except ValueError:
        content = reply.body.decode(errors="replace")
    if status >= 400:
        trouble = _TROUBLE.get(status, "busy" if status >= 500 else "refused")
        detail = ": ".join(filter(None, [f"HTTP {status}", wire.complaint(content)]))
        raise ManagerError(trouble, detail, status=status, wait=wire.number(reply.head.headers.get("retry-after")) or 0)
    if isinstance(content, dict) and content.get("error"):
        raise ManagerError("refused", wire.complaint(content))
    return content
