"""HTTP to the Manager: pacing, retries, and a new login when the session is over."""

import asyncio
import hashlib
import itertools
import re
import ssl
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any, Protocol

import httpx
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, stop_before_delay, wait_exponential, wait_random

from wansleuth.redaction import Redactor
from wansleuth.vmanage import wire
from wansleuth.vmanage.breaker import Breaker
from wansleuth.vmanage.clock import ManagerClock
from wansleuth.vmanage.errors import ManagerError, before
from wansleuth.vmanage.limits import Limits
from wansleuth.vmanage.lockout import Lockout, Notes
from wansleuth.vmanage.login import Login
from wansleuth.vmanage.reply import Reply

_ATTEMPTS = 4
_LONGEST_WAIT = 10
# For all attempts together, so that a failure is told within a minute.
_RETRY_SECONDS = 50
_NOT_TLS = re.compile("WRONG_VERSION_NUMBER|RECORD_LAYER_FAILURE")

Params = Mapping[str, str | int]


@dataclass(frozen=True)
class Access:
    """`verify` is on, off, or the path of a CA bundle. A loopback `url` with no scheme may have either.

    The environment's proxy is for the internet, so the Manager is reached directly unless `proxy` is set. A provider's
    account acts for the `tenant`. The bot's other `secrets` are blanked in whatever the Manager says.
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
    tenant: str = ""
    secrets: tuple[str, ...] = field(default=(), repr=False)

    @property
    def account(self) -> str:
        """Changes with the password, so that a corrected one is tried at once; too short to check guesses against."""
        secret, salt = self.api_key or self.password, f"{self.url} {self.user}"
        return hashlib.pbkdf2_hmac("sha256", secret.encode(), salt.encode(), 1000).hex()[:4]


class Calls(Protocol):
    """A Session, or something that stands before one. Paths are under /dataservice."""

    @property
    def answering(self) -> bool: ...
    async def get(self, path: str, params: Params | None = None) -> Any: ...
    async def post(self, path: str, body: wire.Json | None = None, *, repeatable: bool = True) -> Any: ...


class Session:
    """Every failure is a ManagerError. `on_error` hears the trouble of each failed attempt.

    Without `notes`, failed logins are remembered by this session alone.
    """

    def __init__(self, access: Access, notes: Notes | None, on_error: Callable[[str], None] | None = None) -> None:
        self._access, self._on_error = access, on_error or (lambda trouble: None)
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
        self._limits = Limits(access.calls_per_second)
        lockout = Lockout(access.account, notes)
        self._login = Login(self._send, lockout, access.user, access.password, access.api_key, access.tenant)
        self._redact = Redactor([access.password, access.api_key, *access.secrets])
        self.clock = ManagerClock()
        self._breaker = Breaker(self._probe, access.timeout)

    @property
    def answering(self) -> bool:
        """While this is false, every call fails at once."""
        return not self._breaker.open

    async def close(self) -> None:
        """Log out, because the Manager caps sessions and keeps idle ones for half an hour."""
        answering = self.answering
        try:
            await self._breaker.close()
            await self._login.close()
            if answering and self._login.current and not self._access.api_key:
                with suppress(httpx.HTTPError):
                    await self._http.post("/logout", headers=self._login.current, timeout=2)
        finally:
            await self._http.aclose()

    async def get(self, path: str, params: Params | None = None) -> Any:
        return await self._retried("GET", path, repeatable=True, params=params)

    async def post(self, path: str, body: wire.Json | None = None, *, repeatable: bool = True) -> Any:
        """A call that is not `repeatable` is sent again only when the Manager surely ignored it."""
        return await self._retried("POST", path, repeatable=repeatable, json=body)

    async def _retried(self, method: str, path: str, *, repeatable: bool, **request: Any) -> Any:
        deadline, attempts = time.monotonic() + _RETRY_SECONDS, itertools.count()

        async def attempt() -> Any:
            call = self._call(method, f"/dataservice{path}", request)
            return await (before(deadline - time.monotonic(), call) if next(attempts) else call)

        def worth_retrying(error: BaseException) -> bool:
            if not isinstance(error, ManagerError) or error.trouble not in ("unreachable", "busy"):
                return False
            return repeatable or error.status == 429

        backoff, too_late = wait_exponential(0.2) + wait_random(0, 0.1), stop_before_delay(_RETRY_SECONDS)
        retrying = AsyncRetrying(
            retry=retry_if_exception(worth_retrying),
            # A 500 is often how a release says that it has no such read.
            stop=lambda state: (
                state.attempt_number >= (2 if _error(state).status == 500 else _ATTEMPTS) or too_late(state)
            ),
            wait=lambda state: min(max(backoff(state), _error(state).wait), _LONGEST_WAIT),
            reraise=True,
        )
        if not self.answering:
            self._on_error("unreachable")
        async with self._breaker.guard():
            return await retrying(attempt)

    async def _call(self, method: str, path: str, request: dict[str, Any]) -> Any:
        headers = None
        try:
            for _ in range(2):
                headers = await self._login.headers(stale=headers)
                reply = await self._send(method, path, headers=headers, **request)
                if not reply.session_over and (not reply.doubtful or await self._login.is_valid(headers)):
                    content = await reply.content(self._redact)
                    self.clock.observe(content, reply.head.headers.get("date", ""))
                    return content
            if reply.status in (401, 403):
                raise ManagerError("forbidden", f"HTTP {reply.status}")
            raise ManagerError("malformed", "it answered with its login page")
        except ManagerError as error:
            # An error page may quote the request.
            access = self._access
            sent = [access.password, access.api_key, *re.split(r"[=; ]", " ".join((headers or {}).values()))]
            for secret in (secret for secret in sent if len(secret) > 5):
                error.detail = error.detail.replace(secret, "***")
            self._on_error(error.trouble)
            raise

    async def _probe(self) -> None:
        with suppress(ManagerError):
            await self._exchange("GET", "/dataservice/client/server", headers=self._login.current)

    async def _send(self, method: str, path: str, **request: Any) -> Reply:
        async with self._limits.admitted(path):
            self._breaker.sent()
            reply = await self._exchange(method, path, **request)
        if "passwordReset" in reply.head.headers.get("location", ""):
            raise ManagerError("password_expired")
        return reply

    async def _exchange(self, method: str, path: str, **request: Any) -> Reply:
        body = bytearray()
        try:
            async with self._http.stream(method, path, **request) as head, asyncio.timeout(self._access.timeout * 4):
                async for chunk in head.aiter_bytes():
                    body += chunk
                    if len(body) > self._access.largest_reply:
                        raise ManagerError("too_large", f"over {self._access.largest_reply >> 20} MB")
        except (httpx.TimeoutException, TimeoutError):
            raise ManagerError("unreachable", "no answer in time") from None
        except httpx.HTTPError as error:
            # A quick failure holds nobody up, and says more than the breaker could.
            self._breaker.heard()
            if isinstance(error, httpx.LocalProtocolError):
                # Its text would quote the header.
                raise ManagerError("login_refused", "the credentials hold characters that HTTP cannot carry") from None
            said = wire.text(str(error)) or type(error).__name__
            if "://" not in self._access.url and self._http.base_url.scheme == "https" and _NOT_TLS.search(said):
                self._http.base_url = httpx.URL(f"http://{self._access.url}")
                return await self._exchange(method, path, **request)
            raise ManagerError("tls" if "[SSL" in said and "EOF" not in said else "unreachable", said) from None
        # This is the web server in front saying that the Manager did not answer it.
        if head.status_code != 504:
            self._breaker.heard()
        return Reply(head, bytes(body))


def _error(state: RetryCallState) -> ManagerError:
    error = state.outcome.exception() if state.outcome else None
    assert isinstance(error, ManagerError)
    return error
