"""`wansleuth demo`: the real service, with the lab for its Manager and its Webex."""

import asyncio
import csv
import re
import secrets
import sys
import tempfile
import threading
from contextlib import AsyncExitStack
from pathlib import Path

import httpx
from pydantic import SecretStr
from rich.console import Console
from rich.markdown import Markdown
from rich.text import Text

from wansleuth.cli.serve import open_service
from wansleuth.cli.simulated import lab_settings
from wansleuth.lab.manager import SimulatedManager
from wansleuth.lab.paste import pasted
from wansleuth.lab.scenario import Scenario
from wansleuth.lab.server import serving
from wansleuth.lab.webex import Post, SimulatedWebex
from wansleuth.settings import Settings

_USER = "you@example.com"
_LIVE = "🔎"
_PROGRESS = (_LIVE, "⏳")


class _Chat:
    def __init__(self, webex: SimulatedWebex, url: str, secret: str, picture: Path | None) -> None:
        self._webex, self._url, self._secret, self._picture = webex, url, secret, picture
        self._console = Console()
        self._root: str | None = None
        self._last, self._live = "", set[str]()
        webex.on_change = self._show

    async def say(self, text: str, *, echo: bool = True) -> None:
        if echo:
            self._console.print(Text.assemble(("\nyou> ", "bold"), text), soft_wrap=True)
        earlier = {post.id for post in self._webex.posts}
        delivery = self._webex.say(text, email=_USER, parent_id=self._root)
        self._root = self._root or delivery.id
        async with httpx.AsyncClient(trust_env=False) as client:
            await delivery.send(f"{self._url}/webhooks/webex", self._secret, client)
        answer = await self._webex.wait_for(lambda post: post.id not in earlier and _is_answer(post), timeout=3600)
        self._last = answer.markdown

    def lines_to_paste(self, number: int) -> list[str]:
        """One of the last answer's blocks of code, as a person would copy it."""
        blocks = re.findall(r"(?m)(?:^`.*` *\n)+", self._last)
        return [line for block in blocks[number - 1 : number] for line in re.findall(r"`(.*)`", block)]

    def _show(self, post: Post) -> None:
        if post.file and self._picture:
            self._picture.write_bytes(post.file)
            self._console.print(Text(f"The picture of the path is in {self._picture}.", "dim"), soft_wrap=True)
            self._picture = None
        elif not post.file and (not post.edits or self._goes_live(post)):
            self._live |= {post.id} if _LIVE in post.markdown else set()
            show_markdown(self._console, post.markdown, dim=not _is_answer(post))

    def _goes_live(self, post: Post) -> bool:
        """A terminal cannot edit a message, so of the edits it shows the one that matters."""
        return _LIVE in post.markdown and post.id not in self._live


def _is_answer(post: Post) -> bool:
    return not post.file and not post.markdown.startswith(_PROGRESS)


def show_markdown(console: Console, markdown: str, *, dim: bool) -> None:
    """To a pipe or a file it goes unwrapped, so that it can be searched."""
    if console.is_terminal:
        console.print(Markdown(markdown, style="dim" if dim else "none", hyperlinks=False))
        return
    wide = Console(width=10_000, color_system=None)
    with wide.capture() as captured:
        wide.print(Markdown(markdown, hyperlinks=False))
    console.print(Text("\n".join(row.rstrip() for row in captured.get().splitlines() if row.strip())), soft_wrap=True)


async def demo(own: Settings, scenario: Scenario, picture: Path | None) -> None:
    manager, webex, secret = SimulatedManager(scenario), SimulatedWebex(), secrets.token_hex(16)
    # The demo delivers the events itself, but the service warns unless Webex lists a webhook.
    webex.webhooks.append({"id": "demo", "resource": "messages", "event": "created", "status": "active"})
    print(f"This network and this Webex are simulated. {scenario.description}", flush=True)
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="wansleuth-")))
        manager_url, webex_url = [await stack.enter_async_context(serving(app)) for app in (manager.app, webex.app)]
        settings = lab_settings(
            own, manager_url, scenario, folder,
            webex_base_url=f"{webex_url}/v1", webex_teams_access_token=SecretStr(webex.token),
            webex_webhook_secret=SecretStr(secret), webex_allowed_users=(_USER,),
            # The lab's traffic is always running, so the demo need not wait as long as a real network needs.
            wansleuth_capture_seconds=15, wansleuth_settle_seconds=4,
            wansleuth_names_file=_names_file(scenario, folder),
        )  # fmt: skip
        app = await stack.enter_async_context(open_service(settings))
        chat = _Chat(webex, await stack.enter_async_context(serving(app)), secret, picture)
        await chat.say(scenario.question)
        for follow_up in scenario.follow_ups:
            if follow_up.change:
                manager.apply(follow_up.change)
                print("\n(The lab's configuration is changed.)", flush=True)
            if follow_up.paste:
                manager.apply(pasted(manager.scenario, follow_up.paste, chat.lines_to_paste(follow_up.block)))
                print(f"\n(Those lines are pasted into {follow_up.paste}.)", flush=True)
            await chat.say(follow_up.say)
        if sys.stdin.isatty() and sys.stdout.isatty():
            print('\nGo on: try "more detail", "why?", "write it up" or "help". Ctrl-D ends the demo.')
            while (text := await _typed()) is not None:
                if text.strip():
                    await chat.say(text, echo=False)


def _names_file(scenario: Scenario, folder: Path) -> Path | None:
    if not scenario.services:
        return None
    rows = ((name, one.address, one.port, one.protocol) for name, one in scenario.services.items())
    with (folder / "names.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("name", "address", "port", "protocol"), *rows])
    return folder / "names.csv"


async def _typed() -> str | None:
    """On a daemon thread, because a pool's thread that waits for input would keep the process alive."""
    loop = asyncio.get_running_loop()
    line: asyncio.Future[str | None] = loop.create_future()

    def read() -> None:
        try:
            text: str | None = input("\nyou> ")
        except EOFError:
            text = None
        loop.call_soon_threadsafe(line.set_result, text)

    await asyncio.sleep(0.3)
    threading.Thread(target=read, daemon=True).start()
    return await line
