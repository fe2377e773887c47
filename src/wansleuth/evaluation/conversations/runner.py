"""Plays a conversation against a lab of its own, and scores each turn as it ends."""

import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from wansleuth.evaluation.conversations.answer import Answer, Json, Started
from wansleuth.evaluation.conversations.cases import Conversation, Turn
from wansleuth.evaluation.conversations.scoring import Score, Scorer
from wansleuth.evaluation.conversations.world import World, draw_world
from wansleuth.lab.manager import SimulatedManager
from wansleuth.lab.server import serving

Say = Callable[[Turn, str], Awaitable[Json]]
"""Sends a turn's words, and returns the object that `ask --json` prints."""
Opener = Callable[[str, World], AbstractAsyncContextManager[Say]]
"""Given the lab's address, begins a conversation with whatever is being scored."""


@dataclass(frozen=True)
class Played:
    conversation: Conversation
    number: int
    said: str
    answer: Answer
    score: Score
    seconds: float

    @property
    def turn(self) -> Turn:
        return self.conversation.turns[self.number - 1]

    @property
    def name(self) -> str:
        return f"{self.conversation.name}/{self.number}"

    @property
    def meaning(self) -> str:
        return " + ".join(map(str, self.turn.asks))


async def play(conversation: Conversation, seed: int, open_chat: Opener) -> AsyncGenerator[Played, None]:
    world = draw_world(conversation, seed, time.time())
    lab, scorer = SimulatedManager(world.scenario), Scorer(world)
    async with serving(lab.app) as url, open_chat(url, world) as say:
        for number, turn in enumerate(conversation.turns, 1):
            if turn.repair:
                lab.apply(world.repair)
            said, earlier, began = turn.words.format(**world.slots), len(lab.traces), time.monotonic()
            answer = Answer(await say(turn, said), tuple(map(Started.of, lab.traces[earlier:])))
            seconds = time.monotonic() - began
            yield Played(conversation, number, said, answer, scorer.score(turn, answer), seconds)
