"""Receives events over the websocket that Webex's own apps use, which needs no public address."""

import asyncio
import json
import logging
import random
import ssl
import time
import uuid
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any, NoReturn

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidProxy, InvalidStatus, ProxyError, WebSocketException

from wansleuth.webex.activities import parse_activity
from wansleuth.webex.client import WebexClient
from wansleuth.webex.devices import Device, Devices
from wansleuth.webex.errors import WebexError
from wansleuth.webex.events import Event
from wansleuth.webex.transport import is_plain_loopback

log = logging.getLogger(__name__)
# At the debug level the library logs each frame and header, and so the token.
_library_log = logging.getLogger(f"{__name__}.frames")
_library_log.setLevel(logging.WARNING)

_QUERY = "outboundWireFormat=text&bufferStates=true&aliasHttpStatus=true"
# Handshake statuses, and the close codes that stand for them.
_TOKEN_REFUSED = (401, 1008, 4401)
_STALE = (404, 410, 4404)
_REPLACED, _UNWELCOME, _NO_REASON, _SERVER_ERROR = 4000, 1003, 1005, 1011
# No new device and no further attempt helps against these.
_FINAL = {
    4400: "Webex gives this kind of account no websocket. Use a bot's token, or WEBEX_TRANSPORT=webhook.",
    4403: "This account is not entitled to Webex's websocket. Have that changed, or use WEBEX_TRANSPORT=webhook.",
}
_SERVER_ERRORS_UNTIL_STALE = 3
_LARGEST_FRAME = 16 << 20


@dataclass(frozen=True)
class Timing:
    """In seconds. `yielded` is the pause after Webex asked us to stay away."""

    ping: float = 15
    pong: float = 14
    first_pause: float = 1
    longest_pause: float = 32
    yielded: float = 300

    def pause(self, failures: int) -> float:
        doubled = self.first_pause * 2.0 ** min(failures - 1, 20)
        return min(doubled * random.uniform(1, 1.2), self.longest_pause)


class WebexSocket:
    """`connected` is true once Webex has accepted the token. `trouble` says why the last connection ended."""

    def __init__(self, webex: WebexClient, catalog_url: str, timing: Timing | None = None) -> None:
        self._webex, self._timing = webex, timing or Timing()
        self._devices = Devices(webex.transport, catalog_url)
        self.connected, self.trouble = False, ""
        self._failures = 0

    async def listen(self, store: Callable[[Event], Awaitable[object]]) -> NoReturn:
        """An event is acknowledged once `store` returns. Webex sends the others again on the next connection."""
        server_errors, stale = 0, False
        while True:
            code = None
            try:
                device = await (self._devices.renew() if stale else self._devices.ensure())
                stale = False
                await self._converse(device, store)
            except (WebexError, WebSocketException, OSError, ImportError) as error:
                code = _code(error)
                self.trouble = _explained(error, code)
            except Exception as error:
                log.warning("An event from the websocket could not be stored", exc_info=True)
                self.trouble = f"An event could not be stored ({type(error).__name__}). Check the database."
            finally:
                authorized, self.connected = self.connected, False
            if code in _FINAL:
                log.error("Webex's websocket is closed until the service is restarted. %s", self.trouble)
                await asyncio.Event().wait()
            server_errors = (server_errors if self._failures else 0) + 1 if code == _SERVER_ERROR else 0
            if code in _STALE or (code == _NO_REASON and not authorized) or server_errors == _SERVER_ERRORS_UNTIL_STALE:
                server_errors, stale = 0, True
            self._failures += 1
            # Coming straight back would start a tug of war, and staying away would leave the bot deaf for good.
            pause = self._timing.yielded if code in (_REPLACED, _UNWELCOME) else self._timing.pause(self._failures)
            log.warning("Webex's websocket is down, and is tried again in %.0f s. %s", pause, self.trouble)
            await asyncio.sleep(pause)

    async def _converse(self, device: Device, store: Callable[[Event], Awaitable[object]]) -> NoReturn:
        bot, bearer, url = await self._webex.me(), f"Bearer {self._webex.transport.token}", device.socket_url
        async with connect(
            f"{url}{'&' if '?' in url else '?'}{_QUERY}",
            additional_headers={"Authorization": bearer},
            proxy=None if is_plain_loopback(url) else True,
            ping_interval=None,
            close_timeout=1,
            max_size=_LARGEST_FRAME,
            logger=_library_log,
        ) as socket:
            await _send(socket, id=str(uuid.uuid4()), type="authorization", data={"token": bearer})
            opened = time.monotonic()
            pulse = _Pulse(socket, self._timing)
            while True:
                frame = await pulse.next_frame()
                if not self.connected:
                    self.connected, self.trouble = True, ""
                    log.info("Connected to Webex's websocket")
                if event := parse_activity(frame, bot.id):
                    await store(event if self._devices.may_get_token(event.url) else replace(event, url=""))
                if frame.get("id"):
                    await _send(socket, type="ack", messageId=frame["id"])
                # Merely connecting proves nothing: a server that drops us at once must be asked ever more rarely.
                if event or time.monotonic() - opened >= self._timing.ping:
                    self._failures = 0


class _Pulse:
    """Reads frames and sends pings. A firewall drops an idle connection without telling either end."""

    def __init__(self, socket: ClientConnection, timing: Timing) -> None:
        self._socket, self._timing = socket, timing
        # An early one, so that we learn that the token was accepted even if Webex does not say so.
        self._ping_at = time.monotonic() + timing.first_pause

    async def next_frame(self) -> dict[str, Any]:
        try:
            async with asyncio.timeout(self._ping_at - time.monotonic()):
                raw = await self._socket.recv()
        except TimeoutError:
            await _send(self._socket, id=str(uuid.uuid4()), type="ping")
            self._ping_at = time.monotonic() + self._timing.ping
            async with asyncio.timeout(self._timing.pong):
                raw = await self._socket.recv()
        try:
            return dict(json.loads(raw))
        except (ValueError, TypeError, RecursionError):
            log.warning("Skipped a frame from Webex that is not a JSON object")
            return {}


async def _send(socket: ClientConnection, **frame: Any) -> None:
    await socket.send(json.dumps(frame))


def _code(error: Exception) -> int | None:
    if isinstance(error, ConnectionClosed):
        return error.rcvd.code if error.rcvd else None
    return error.response.status_code if isinstance(error, InvalidStatus) else None


def _explained(error: Exception, code: int | None) -> str:
    """In our own words, because the library's may quote the proxy's password."""
    if isinstance(error, WebexError):
        return str(error)
    if code in _FINAL:
        return _FINAL[code]
    if code in _TOKEN_REFUSED:
        return "Webex refused the bot's token. Check WEBEX_TEAMS_ACCESS_TOKEN."
    if code == _REPLACED:
        return "Another process has taken the bot's websocket. Stop it, or give each installation its own bot."
    if isinstance(error, ssl.SSLError):
        return "TLS to Webex failed. Behind an inspecting proxy, set SSL_CERT_FILE."
    if isinstance(error, ProxyError | InvalidProxy | ImportError):
        return "The proxy did not open a tunnel to Webex. Check HTTPS_PROXY."
    if isinstance(error, ConnectionClosed):
        return f"Webex closed the connection with code {code}." if code else "The connection was lost."
    what = f"The connection was refused with HTTP {code}" if code else "Webex does not answer"
    return f"{what}. Check that the firewall and any proxy let websockets through."
