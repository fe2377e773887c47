"""Lets a person talk to a running bot through the simulated Webex, by whichever way the bot listens."""

import httpx
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from wansleuth.lab.webex import SimulatedWebex

USER = "you@example.com"
PATH = "/lab/say"


class Chat:
    """One direct chat. `POST /lab/say`, with a message as its body, writes in it too."""

    def __init__(self, webex: SimulatedWebex) -> None:
        self._webex = webex
        webex.app.router.routes.insert(0, Route(PATH, self._posted, methods=["POST"]))

    async def say(self, text: str) -> str | None:
        """Returns why the bot did not hear it, if it did not."""
        hooks = [hook for hook in self._webex.webhooks if (hook["resource"], hook["status"]) == ("messages", "active")]
        if not (hooks or self._webex.socket.connected):
            return 'No bot is listening. Start "wansleuth serve" with the settings that the lab printed.'
        delivery = self._webex.say(text, email=USER, direct=True)
        if self._webex.socket.connected:
            await self._webex.socket.push(delivery)
            return None
        try:
            reply = await delivery.send(hooks[-1]["targetUrl"], hooks[-1].get("secret") or "")
        except httpx.HTTPError:
            return "The bot's webhook cannot be reached. Check WEBEX_WEBHOOK_URL."
        return None if reply.is_success else f"The bot's webhook answered {reply.status_code}."

    async def _posted(self, request: Request) -> Response:
        unheard = await self.say((await request.body()).decode(errors="replace"))
        return PlainTextResponse(f"{unheard or 'Sent. The lab prints the answer.'}\n", 503 if unheard else 200)
