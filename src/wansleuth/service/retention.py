"""Forgets what is older than WANSLEUTH_RETENTION_DAYS, in the service and in `wansleuth ask`."""

import time

from wansleuth.agents.assistant import Assistant
from wansleuth.store.ledger import TraceLedger
from wansleuth.store.notes import Notes


async def forget_old(days: float, assistant: Assistant, notes: Notes, ledger: TraceLedger) -> None:
    """A conversation goes as a whole, once nobody has written in it for that long."""
    before = time.time() - days * 86400
    for conversation in await notes.stale("conversation:", before):
        await assistant.forget(conversation)
    await notes.prune(before)
    await ledger.prune(before)
