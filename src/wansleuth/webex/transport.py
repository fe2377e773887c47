"""Runs the blocking SDK off the event loop, and turns whatever goes wrong into a WebexError."""

import asyncio
import ipaddress
import logging
import math
import re
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, stop_after_attempt, stop_before_delay
from tenacity import wait_random_exponential as jittered
from urllib3.exceptions import ConnectTimeoutError, MaxRetryError, NewConnectionError, ProxyError

from wansleuth.webex.errors import WebexError

T = TypeVar("T")

_THREADS = 16
_ATTEMPTS = 4
# A longer wait is the caller's to make: it can make it durably, and this adapter cannot.
_PATIENCE_SECONDS = 5
_LONGEST_RETRY_AFTER = 3600.0
_BACK_OFF = jittered(multiplier=0.25, min=0.1, max=1)

_ADVICE = {
    401: "Webex refused the bot's token. Check WEBEX_TEAMS_ACCESS_TOKEN.",
    403: "Webex does not let the bot do this. Check that it is still a member of the room.",
    404: "Webex cannot find this. Check that it was not deleted, that the bot is in the room, and WEBEX_BASE_URL.",
    423: "Webex has locked this for the moment. Try again shortly.",
    429: "Webex is limiting the bot's requests. Try again later.",
}


class Transport:
    """The SDK, its threads and its short retries."""

    def __init__(self, token: str, base_url: str, timeout: float, on_error: Callable[[str], None] | None) -> None:
        self.token = token.strip()
        # Checked here because requests quotes a header that it cannot send, token and all.
        if not re.fullmatch(r"[!-~]+", self.token):
            raise WebexError("The Webex token is empty or holds stray characters. Check WEBEX_TEAMS_ACCESS_TOKEN.")
        if not re.match(r"https?://[^/\s]", base_url.strip(), re.IGNORECASE):
            raise WebexError("Webex's address must look like https://webexapis.com/v1. Check WEBEX_BASE_URL.")
        self._on_error, self._timeout = on_error, timeout
        self._api = _load_sdk().WebexTeamsAPI(
            access_token=self.token,
            # Without the final slash the SDK drops "/v1".
            base_url=base_url.strip().rstrip("/") + "/",
            single_request_timeout=max(1, math.ceil(timeout)),
            wait_on_rate_limit=False,
            # Plain dictionaries: the SDK's own models raise on a missing key or an unusual timestamp.
            object_factory=lambda _model, data: data,
        )
        # The SDK is frozen and pinned, so its private session will not move.
        self._session: requests.Session = self._api._session._req_session
        self._session.hooks["response"].append(self._raise_refusal)
        self._session.trust_env = not is_plain_loopback(base_url)
        # Any callable here keeps requests from replacing the token by a login from ~/.netrc.
        self._session.auth = lambda request: request
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(pool_maxsize=_THREADS))
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="webex")

    async def call(self, action: Callable[[Any], T], *, creates: bool = False, announced: bool = False) -> T:
        """Run `action` on the SDK. `announced` is for things named by a webhook, which can be 404 at first."""

        def worth_repeating(error: BaseException) -> bool:
            if not isinstance(error, WebexError):
                return False
            if creates and error.may_have_acted:
                return False
            return error.temporary or (announced and error.status == 404)

        retrying = AsyncRetrying(
            retry=retry_if_exception(worth_repeating),
            wait=_pause,
            stop=stop_after_attempt(_ATTEMPTS) | stop_before_delay(_PATIENCE_SECONDS),
            reraise=True,
        )
        return await retrying(self._attempt, action)

    async def request(self, method: str, url: str, body: dict[str, str] | None = None) -> dict[str, Any]:
        """For the services that the SDK does not know."""

        def send(_: Any) -> dict[str, Any]:
            response = self._session.request(method, url, json=body, timeout=self._timeout)
            return dict(response.json()) if response.content else {}

        return await self.call(send, creates=method == "POST")

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._session.close()

    async def _attempt(self, action: Callable[[Any], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, action, self._api)
        except WebexError as error:
            failure, reason = error, str(error.status)
        except requests.RequestException as error:
            failure, reason = _network_failure(error)
        except (ValueError, KeyError, TypeError, AttributeError, AssertionError, _load_sdk().webexteamssdkException):
            # How the SDK, and our readers, meet a reply of the wrong shape, such as a proxy's login page.
            advice = "The reply was not one that Webex sends. Check WEBEX_BASE_URL and any proxy on the way."
            failure, reason = WebexError(advice, temporary=True, may_have_acted=True), "malformed"
        if self._on_error:
            self._on_error(reason)
        raise failure

    def _raise_refusal(self, response: requests.Response, **_: Any) -> None:
        """Sees each reply before the SDK, whose own errors crash on a Retry-After such as `rand(30),add(30)`."""
        status = response.status_code
        if status < 400:
            return
        try:
            body = dict(response.json())
        except (ValueError, TypeError):
            body = {}
        detail = self._quotable(body.get("message"))
        tracking_id = self._quotable(body.get("trackingId") or response.headers.get("trackingId")) or None
        usual = "Webex is having trouble. Try again later." if status >= 500 else "Webex refused the request."
        facts = "; ".join(filter(None, [f"HTTP {status}", detail, tracking_id and f"tracking id {tracking_id}"]))
        raise WebexError(
            f"{_ADVICE.get(status, usual)} ({facts})",
            status,
            tracking_id=tracking_id,
            temporary=status >= 500 or status in (408, 423, 429),
            retry_after=_seconds(response.headers.get("Retry-After")),
            detail=detail,
            # A 503 says that the request was not taken.
            may_have_acted=status == 408 or (status >= 500 and status != 503),
        )

    def _quotable(self, value: object) -> str:
        return " ".join(str(value or "").replace(self.token, "[token]").split())[:300]


def is_plain_loopback(address: str) -> bool:
    """Such an address is the lab's, which no proxy can reach."""
    url = urlsplit(address.strip())
    try:
        loopback = ipaddress.ip_address(url.hostname or "").is_loopback
    except ValueError:
        loopback = url.hostname == "localhost"
    return loopback and url.scheme in ("http", "ws")


def _load_sdk() -> Any:
    """Imported on first use: it is slow to load, and it and its `future` dependency warn on newer Pythons."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import webexteamssdk
    logging.getLogger("webexteamssdk").setLevel(logging.ERROR)
    return webexteamssdk


def _network_failure(error: requests.RequestException) -> tuple[WebexError, str]:
    cause = error.args[0] if error.args else None
    # A refused tunnel or certificate ends the call before the request is written.
    before_sending = NewConnectionError | ConnectTimeoutError | ProxyError
    unsent = isinstance(cause, MaxRetryError) and (
        isinstance(cause.reason, before_sending) or "CERTIFICATE_VERIFY_FAILED" in str(cause.reason)
    )
    if isinstance(error, requests.exceptions.SSLError):
        reason, advice = "tls", "TLS to Webex failed. Behind an inspecting proxy, set SSL_CERT_FILE."
    elif isinstance(error, requests.exceptions.ProxyError):
        reason, advice = "connection", "The proxy did not open a tunnel to Webex. Check HTTPS_PROXY and its login."
    elif isinstance(error, requests.Timeout):
        reason, advice = "timeout", "Webex did not answer in time. Try again later."
    else:
        reason, advice = "connection", "Could not reach Webex. Check the network, any proxy, and WEBEX_BASE_URL."
    return WebexError(advice, temporary=True, may_have_acted=not unsent), reason


def _seconds(retry_after: str | None) -> float | None:
    try:
        seconds = float(retry_after or "")
    except ValueError:
        return None
    return min(seconds, _LONGEST_RETRY_AFTER) if seconds >= 0 else None


def _pause(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    if isinstance(error, WebexError) and error.retry_after is not None:
        return error.retry_after
    return _BACK_OFF(state)
