"""Chooses the one reader of a message: the grammar of commands, the model, or else the nearest commands."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from wansleuth.agents.context import Dependencies, TurnContext
from wansleuth.agents.coverage import sites_of
from wansleuth.commands.grammar import picked, read_command
from wansleuth.conversation.state import Plan, Thread, Turn
from wansleuth.names.entities import Spotter
from wansleuth.names.language import language_of
from wansleuth.names.time_entities import on_the_same_day
from wansleuth.toolkit.tool import tool_named
from wansleuth.vmanage.errors import ManagerError


async def choose_reader(turn: Turn, thread: Thread, dependencies: Dependencies) -> None:
    """A command with no values in it, such as "help", never waits for the Manager."""
    services = dependencies.services
    turn.text = picked(turn.text, thread) or turn.text
    match = read_command(turn.text, (), thread)
    if match is None or match.loose:
        # Whichever tool needs the Manager will say what is wrong with it.
        with suppress(ManagerError):
            await services.fabric.refresh()
        # The library that reads times takes a second to load.
        turn.entities = await asyncio.to_thread(services.spotter(turn.at).entities, turn.text, thread.time)
        match = read_command(turn.text, turn.entities, thread)
    if match and not (match.loose and dependencies.model):
        turn.reader, turn.plan = "command", Plan([match.call], typed_whole=not match.amends)
        if match.language and not (turn.unasked or language_of(turn.text)):
            thread.language = match.language
    else:
        turn.reader = "model"
        _keep_to_the_day(turn, thread, services.spotter(turn.at))


def _keep_to_the_day(turn: Turn, thread: Thread, spotter: Spotter) -> None:
    """For a message that follows a look at a past day, and names no site but that look's."""
    last = thread.last_call
    if not (thread.time and last):
        return
    was_of_a_time = any(name in last.arguments for name in tool_named(last.name).covering("since"))
    if was_of_a_time and sites_of(spotter, last).issuperset(turn.named_sites):
        turn.entities = tuple(on_the_same_day(one, thread.time, spotter.now) for one in turn.entities)


async def read_without_the_model(context: TurnContext, *, may_run: bool = True) -> None:
    """For when there is none, or it has failed. Calls that it has already made are not made again."""
    # Imported here because numpy takes a while to load, which a command need not spend.
    from wansleuth.commands.nearest import read_freely

    turn = context.turn
    reading = await asyncio.to_thread(
        read_freely, turn.text, turn.entities, context.thread, context.spotter, may_run=may_run
    )
    made = {call.name for call in turn.calls if not call.refused}
    reading.plan.calls = [
        call for call in reading.plan.calls if call.name not in made and not (made and call.name == "say")
    ]
    turn.plan = reading.plan
    if may_run:
        turn.reader, turn.entities = "nearest", reading.entities
        turn.model_failed = context.dependencies.model is not None
        turn.records = [replace(one, shown=False) if turn.plan.calls else one for one in turn.records]
        turn.not_understood = [] if made else reading.unanswered
        turn.unanswered = []
        for part in turn.not_understood:
            turn.leave_unanswered(part)
