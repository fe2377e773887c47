"""`wansleuth ask`: one turn through the graph, without Webex."""

import getpass
import uuid
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from rich.console import Console

from wansleuth.agents.assistant import Message
from wansleuth.agents.context import Asker
from wansleuth.cli.assistant import library_of, open_assistant
from wansleuth.cli.parts import open_parts
from wansleuth.cli.terminal import show
from wansleuth.conversation.outcome import Outcome
from wansleuth.report.reply import Reply
from wansleuth.service.retention import forget_old
from wansleuth.settings import Settings
from wansleuth.vmanage.errors import ManagerError


async def ask(settings: Settings, text: str, conversation: str | None) -> AsyncIterator[Outcome]:
    """The answer, and then what follows it unasked."""

    async def progress(now: str, closing: str, seconds: float) -> None:
        show(Console(stderr=True), Reply(now))

    id = uuid.uuid4().hex
    asker = Asker(f"{_local_user()} (command line)", f"cli:{conversation or id}", progress)
    async with open_parts(settings) as parts, open_assistant(parts, library_of(settings)) as assistant:
        await forget_old(settings.wansleuth_retention_days, assistant, parts.notes, parts.ledger)
        await parts.notes.put(f"conversation:{asker.conversation}", True)
        # An `ask` that was killed leaves its slot taken, and there may be no service to free it.
        with suppress(ManagerError):
            await parts.investigator.slots.sweep(recent=False)
        outcome = await assistant.answer(Message(id, text), asker)
        yield outcome
        if outcome.then:
            yield await assistant.answer(Message(f"{id} then", outcome.then, unasked=True), asker)


def with_what_followed(first: dict[str, Any], later: dict[str, Any]) -> dict[str, Any]:
    """One object for `--json`. The later answer adds its text and facts, and fills the keys that are empty."""
    facts = [fact | {"id": f"{fact['id']}b"} for fact in later["facts"]]
    filled = {key: first[key] or later[key] for key in ("change", "reach")}
    return first | filled | {"reply": f"{first['reply']}\n{later['reply']}", "facts": [*first["facts"], *facts]}


def _local_user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "unknown"
