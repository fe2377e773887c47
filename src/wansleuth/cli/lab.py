"""`wansleuth lab`: the simulated Manager, Webex and DNS, served until interrupted, and a chat with the bot."""

import asyncio
import contextlib
import os
import shlex
import signal
import sys
import threading
from collections.abc import AsyncIterator

from wansleuth.lab.dns import serving_dns
from wansleuth.lab.manager import SimulatedManager
from wansleuth.lab.scenario import Scenario
from wansleuth.lab.server import serving
from wansleuth.lab.webex import Post, SimulatedWebex
from wansleuth.lab.webex_chat import PATH, USER, Chat
from wansleuth.lab.webex_rooms import webex_id

_ALERTS = "alerts"


async def serve_lab(scenario: Scenario, host: str, port: int) -> None:
    webex = SimulatedWebex()
    chat, webex.on_change = Chat(webex), _show
    async with (
        serving(SimulatedManager(scenario).app, host, port) as manager_url,
        serving(webex.app, host) as webex_url,
        serving_dns(scenario.names, host) as dns_server,
    ):
        settings = {
            "VMANAGE_URL": manager_url,
            "VMANAGE_USER": scenario.user,
            "VMANAGE_PASS": scenario.password,
            "WEBEX_BASE_URL": f"{webex_url}/v1",
            "WEBEX_CATALOG_URL": f"{webex_url}/u2c/api/v1",
            "WEBEX_TEAMS_ACCESS_TOKEN": webex.token,
            "WANSLEUTH_DNS_SERVERS": dns_server,
        }
        print(f"# A simulated network. {scenario.description}\n# In another terminal:")
        print("\n".join(f"export {name}={shlex.quote(value)}" for name, value in settings.items()))
        print(f"wansleuth ask {shlex.quote(scenario.question)}")
        print(f"# Or start the bot there:  WEBEX_TRANSPORT=websocket WEBEX_ALLOWED_USERS={USER} wansleuth serve")
        print(f"# For alarms too, first:  export WEBEX_ALERT_ROOM_ID={webex.room_id(_ALERTS)}")
        print(f"# Then type your messages here, or send one:  curl -d help {webex_url}{PATH}", flush=True)
        async for line in _typed_lines():
            if line.strip() and (unheard := await chat.say(line.strip())):
                print(f"# {unheard}", flush=True)


def _show(post: Post) -> None:
    label = "bot, edited" if post.edits else "bot, with a picture" if post.file else "bot"
    label += ", in the alert room" if post.room_id == webex_id("ROOM", _ALERTS) else ""
    # Whoever read only the settings may have closed the pipe.
    with contextlib.suppress(OSError):
        print(f"\n{label}> {post.markdown}", flush=True)


async def _typed_lines() -> AsyncIterator[str]:
    """Never ends, so that a lab without a terminal goes on serving."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str]()
    if hasattr(signal, "SIGTTIN") and threading.current_thread() is threading.main_thread():
        # Reading a terminal from the background then fails, where it would otherwise suspend the whole lab.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)

    def read() -> None:
        # Unbuffered, because Python cannot exit while a thread holds the lock of sys.stdin.
        with contextlib.suppress(OSError, RuntimeError), open(os.dup(sys.stdin.fileno()), "rb", 0) as typed:
            for line in typed:
                loop.call_soon_threadsafe(lines.put_nowait, line.decode(errors="replace"))

    if sys.stdin:
        threading.Thread(target=read, daemon=True).start()
    while True:
        yield await lines.get()
