"""Makes sure that the bot hears: one replica holds Webex's websocket, or else a webhook is registered."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Literal

from wansleuth.service.presence import Replica, SoleProcess
from wansleuth.store.notes import Notes
from wansleuth.webex.client import WebexClient
from wansleuth.webex.events import Event
from wansleuth.webex.websocket import WebexSocket

log = logging.getLogger(__name__)

State = Literal["connected", "connecting", "down", "standby"]

# The name of the lock, and of the note in which its holder tells `doctor` how it fares.
SOCKET = "webex-websocket"
REPORT_SECONDS = 15


class SocketHolder:
    """Webex gives a device one socket, so the other replicas stand by for the holder's lock."""

    def __init__(
        self,
        socket: WebexSocket,
        accept: Callable[[Event, float], Awaitable[object]],
        presence: SoleProcess | Replica,
        notes: Notes,
    ) -> None:
        self._socket, self._accept, self._presence, self._notes = socket, accept, presence, notes
        self._standby = False

    @property
    def state(self) -> State:
        if self._standby:
            return "standby"
        return "connected" if self._socket.connected else "down" if self._socket.trouble else "connecting"

    async def hold(self) -> None:
        """Returns at once if another replica has the lock. Otherwise it listens until it is cancelled."""
        async with self._presence.holding(SOCKET) as held, asyncio.TaskGroup() as tasks:
            self._standby = not held
            if held:
                tasks.create_task(self._report())
                await self._socket.listen(self._store)

    async def _store(self, event: Event) -> None:
        self._presence.check()
        await self._accept(event, time.time())

    async def _report(self) -> None:
        told, told_at = None, 0.0
        while True:
            now = {"state": self.state, "trouble": self._socket.trouble}
            if now != told or time.time() - told_at > REPORT_SECONDS:
                told, told_at = now, time.time()
                try:
                    await self._notes.put(SOCKET, now | {"at": told_at})
                except Exception as error:
                    log.warning("Could not record the websocket's state: %s", type(error).__name__)
            await asyncio.sleep(0.25)


async def warn_if_deaf(webex: WebexClient) -> None:
    """For a team that registers the webhooks itself."""
    if not any(hook.active and hook.hears("messages") for hook in await webex.webhooks()):
        log.warning(
            "No message can reach the bot: Webex has no active webhook for it."
            " Set WEBEX_WEBHOOK_URL, or WEBEX_TRANSPORT=websocket if there is no public address."
        )
