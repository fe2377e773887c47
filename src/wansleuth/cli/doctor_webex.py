"""`wansleuth doctor`'s checks of Webex: the token, and whether events can reach the service."""

import hmac
import ipaddress
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

import httpx

from wansleuth.cli.doctor_check import Check
from wansleuth.cli.serve import webhook_url
from wansleuth.service.listening import REPORT_SECONDS, SOCKET
from wansleuth.settings import Settings
from wansleuth.store.notes import Notes
from wansleuth.webex.client import WebexClient
from wansleuth.webex.devices import Devices
from wansleuth.webex.errors import WebexError
from wansleuth.webex.events import RESOURCES
from wansleuth.webex.transport import is_plain_loopback
from wansleuth.webex.webhooks import Webhook

_PROBE = b'{"resource": "doctor", "event": "probed"}'


async def check_webex(settings: Settings, notes: Notes | None) -> AsyncIterator[Check]:
    token = settings.webex_teams_access_token.get_secret_value()
    if not token:
        yield Check("skipped", "Webex", 'WEBEX_TEAMS_ACCESS_TOKEN is not set. Only "wansleuth serve" needs it.')
        return
    async with AsyncExitStack() as stack:
        try:
            webex = WebexClient(token, settings.webex_base_url, timeout=settings.wansleuth_webex_timeout)
            stack.push_async_callback(webex.close)
            bot = await webex.me()
        except WebexError as error:
            yield Check("FAILED", "Webex token", str(error))
            return
        yield Check("ok", "Webex token", f"It belongs to {' '.join([bot.name, *bot.emails[:1]])}.")
        if settings.webex_alert_room_id:
            yield await _alert_room(webex, settings.webex_alert_room_id)
        if settings.webex_transport == "websocket":
            yield await _websocket(webex, settings, notes)
            return
        try:
            hooks = await webex.webhooks()
        except WebexError as error:
            yield Check("FAILED", "Webex webhooks", str(error))
            return
    url = webhook_url(settings) if settings.webex_webhook_url else ""
    for check in list(_faults(hooks, url)) or [await _delivery(hooks, url, settings)]:
        yield check


async def _alert_room(webex: WebexClient, id: str) -> Check:
    subject = "Alert room"
    try:
        if await webex.is_in_room(id):
            return Check("ok", subject, "The bot is in it.")
    except WebexError as error:
        return Check("FAILED", subject, f"WEBEX_ALERT_ROOM_ID could not be looked up. {error}")
    return Check("FAILED", subject, "No alarm can be posted. Check WEBEX_ALERT_ROOM_ID, and add the bot to that room.")


async def _websocket(webex: WebexClient, settings: Settings, notes: Notes | None) -> Check:
    """Opening the socket here would take it from a running service, so that service's own report is read."""
    subject = "Webex websocket"
    try:
        await Devices(webex.transport, settings.webex_catalog_url).find()
    except WebexError as error:
        return Check("FAILED", subject, f"The catalogue at WEBEX_CATALOG_URL does not lead to the devices. {error}")
    report = await notes.get(SOCKET) if notes else None
    if not report or time.time() - report["at"] > 2 * REPORT_SECONDS:
        said = "Webex offers one, but no service on this database holds it."
        return Check("warning", subject, f'{said} Start "wansleuth serve".')
    if report["state"] == "connected":
        return Check("ok", subject, f"The service reported it connected {time.time() - report['at']:.0f} s ago.")
    if report["state"] == "down":
        return Check("FAILED", subject, f"The service is not connected. {report['trouble']}")
    return Check("warning", subject, "The service is connecting. Try again in a moment.")


async def _delivery(hooks: list[Webhook], url: str, settings: Settings) -> Check:
    """Sends an event that the service ignores. Only an address of the user's own choosing gets it signed."""
    subject, registered = "Webex webhooks", f"Registered for {', '.join(RESOURCES)}"
    secret = settings.webex_webhook_secret.get_secret_value() if url else ""
    headers = {"X-Spark-Signature": hmac.digest(secret.encode(), _PROBE, "sha1").hex()} if secret else {}
    url = url or next(hook.url for hook in hooks if hook.active and hook.hears("messages"))
    advice = 'Check that "wansleuth serve" runs and that the address is public, or set WEBEX_TRANSPORT=websocket.'
    try:
        if _is_internal(url) and not _is_internal(settings.webex_base_url):
            return Check("FAILED", subject, f"{registered}, at a private address that Webex cannot reach. {advice}")
        async with httpx.AsyncClient(timeout=5, trust_env=not is_plain_loopback(url)) as http:
            reply = await http.post(url, content=_PROBE, headers=headers)
    except (httpx.HTTPError, httpx.InvalidURL, ValueError):
        # Not a failure: many networks cannot reach their own public address from inside.
        return Check("warning", subject, f"{registered}, but their address cannot be reached from here. {advice}")
    refused = reply.status_code == 401 and "WEBEX_WEBHOOK_SECRET" in reply.text
    if refused and secret:
        said = "Restart the service with this WEBEX_WEBHOOK_SECRET, and check that no proxy changes the body."
        return Check("FAILED", subject, f"{registered}, but the service refuses a signed event. {said}")
    if refused or (reply.is_success and '"ignored"' in reply.text):
        return Check("ok", subject, f"Active for {', '.join(RESOURCES)}, and the service answers at their address.")
    said = f"what answers at their address, with HTTP {reply.status_code}, is not wansleuth's /webhooks/webex"
    return Check("warning", subject, f"{registered}, but {said}. {advice}")


def _is_internal(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".internal"))


def _faults(hooks: list[Webhook], url: str) -> Iterator[Check]:
    """A webhook's address is never printed, because it may hold another application's secret."""
    missing, elsewhere, disabled = [], [], []
    for resource in RESOURCES:
        listening = [hook for hook in hooks if hook.hears(resource)]
        ours = [hook for hook in listening if url in ("", hook.url)]
        if not listening:
            missing.append(resource)
        elif not ours:
            elsewhere.append(resource)
        elif not any(hook.active for hook in ours):
            disabled.append(resource)
    fix = ("Start" if url else "Set WEBEX_WEBHOOK_URL and start") + ' "wansleuth serve", which registers them.'
    fix += "" if url else " With no public address, set WEBEX_TRANSPORT=websocket."
    if missing:
        yield Check("warning", "Webex webhooks", f"There is none yet for {', '.join(missing)}. {fix}")
    if elsewhere:
        said = f"Events for {', '.join(elsewhere)} go to another address than WEBEX_WEBHOOK_URL."
        yield Check("FAILED", "Webex webhooks", f"{said} {fix}")
    if disabled:
        said = f"Webex has disabled the webhook for {', '.join(disabled)}. Check that it can reach the service."
        yield Check("FAILED", "Webex webhooks", f"{said} {fix}")
