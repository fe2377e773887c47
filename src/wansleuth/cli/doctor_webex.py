"""`wansleuth doctor`'s checks of Webex: the token, and the webhooks as they stand."""

from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack

from wansleuth.cli.doctor_check import Check
from wansleuth.cli.serve import webhook_url
from wansleuth.settings import Settings
from wansleuth.webex.client import WebexClient, Webhook
from wansleuth.webex.errors import WebexError
from wansleuth.webex.events import RESOURCES


async def check_webex(settings: Settings) -> AsyncIterator[Check]:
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
        try:
            hooks = await webex.webhooks()
        except WebexError as error:
            yield Check("FAILED", "Webex webhooks", str(error))
            return
    url = webhook_url(settings) if settings.webex_webhook_url else ""
    for check in list(_faults(hooks, url)) or [Check("ok", "Webex webhooks", f"Active for {', '.join(RESOURCES)}.")]:
        yield check


def _faults(hooks: list[Webhook], url: str) -> Iterator[Check]:
    """A webhook's address is never printed, because it may hold another application's secret."""
    missing, elsewhere, disabled = [], [], []
    for resource in RESOURCES:
        listening = [hook for hook in hooks if hook.resource in (resource, "all") and hook.event in ("created", "all")]
        ours = [hook for hook in listening if url in ("", hook.url)]
        if not listening:
            missing.append(resource)
        elif not ours:
            elsewhere.append(resource)
        elif not any(hook.active for hook in ours):
            disabled.append(resource)
    fix = ("Start" if url else "Set WEBEX_WEBHOOK_URL and start") + ' "wansleuth serve", which registers them.'
    if missing:
        yield Check("warning", "Webex webhooks", f"There is none yet for {', '.join(missing)}. {fix}")
    if elsewhere:
        said = f"Events for {', '.join(elsewhere)} go to another address than WEBEX_WEBHOOK_URL."
        yield Check("FAILED", "Webex webhooks", f"{said} {fix}")
    if disabled:
        said = f"Webex has disabled the webhook for {', '.join(disabled)}. Check that it can reach the service."
        yield Check("FAILED", "Webex webhooks", f"{said} {fix}")
