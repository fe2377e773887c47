"""What the service does by the clock."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from wansleuth.service.durable import Durable
from wansleuth.store.errors import is_unavailable, reason
from wansleuth.store.inbox import Inbox
from wansleuth.store.posts import Posts
from wansleuth.vmanage.errors import ManagerError
from wansleuth.webex.client import WebexClient
from wansleuth.webex.errors import WebexError

log = logging.getLogger(__name__)

Chore = Callable[[], Awaitable[object]]

_RETRY_SECONDS = 15
_KEPT_WORKFLOWS = 100
# On SQLite, the time at which a workflow finished is rounded down to seconds.
_ROUNDING_SECONDS = 1


@asynccontextmanager
async def repeating(chores: dict[str, tuple[float, Chore]]) -> AsyncIterator[None]:
    """Runs each chore now, and again after so many seconds; sooner, if it failed."""
    tasks = [asyncio.create_task(_repeat(name, *chore)) for name, chore in chores.items()]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _repeat(name: str, seconds: float, chore: Chore) -> None:
    while True:
        pause = min(seconds, _RETRY_SECONDS)
        try:
            await chore()
            pause = seconds
        except (ManagerError, WebexError) as error:
            log.warning("Could not %s: %s", name, error)
            # A right that the account lacks does not come by asking more often.
            if isinstance(error, ManagerError) and error.unsupported:
                pause = seconds
        except Exception as error:
            if is_unavailable(error):
                log.warning("Could not %s: %s", name, reason(error))
            else:
                log.exception("Could not %s", name)
        await asyncio.sleep(pause)


async def keep_webhooks(webex: WebexClient, url: str, secret: str) -> None:
    for change in await webex.ensure_webhooks(url, secret):
        log.info("Webex: %s", change)


async def drop_finished(durable: Durable, inbox: Inbox) -> None:
    """The inbox knows a repeated event by its id, so a finished workflow is needed only until its event is done."""
    if durable.finished >= _KEPT_WORKFLOWS:
        await durable.prune((await inbox.oldest() or time.time()) - _ROUNDING_SECONDS, keep=_KEPT_WORKFLOWS)


async def prune(days: float, forget_old: Chore, durable: Durable, inbox: Inbox, posts: Posts) -> None:
    """`forget_old` prunes what the service shares with `wansleuth ask`."""
    before = time.time() - days * 86400
    await forget_old()
    await durable.prune(before)
    await inbox.prune(before)
    await posts.prune(before)
