"""`wansleuth ask`: one turn through the graph, without Webex."""

import getpass
import uuid
from contextlib import suppress

from rich.console import Console

from wansleuth.agents.assistant import Message
from wansleuth.agents.context import Asker
from wansleuth.agents.outcome import Outcome
from wansleuth.cli.assistant import open_assistant
from wansleuth.cli.parts import open_parts
from wansleuth.cli.terminal import show
from wansleuth.report.reply import Reply
from wansleuth.settings import Settings
from wansleuth.vmanage.errors import ManagerError


async def ask(settings: Settings, text: str, conversation: str | None) -> Outcome:
    async def progress(now: str, closing: str, seconds: float) -> None:
        show(Console(stderr=True), Reply(now))

    id = uuid.uuid4().hex
    asker = Asker(f"{_local_user()} (command line)", f"cli:{conversation or id}", progress)
    async with open_parts(settings) as parts, open_assistant(parts) as assistant:
        await parts.notes.put(f"conversation:{asker.conversation}", True)
        # An `ask` that was killed leaves its slot taken, and there may be no service to free it.
        with suppress(ManagerError):
            await parts.investigator.slots.sweep(recent=False)
        return await assistant.answer(Message(id, text), asker)


def _local_user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "unknown"
