"""Plays a conversation against a lab of its own, and scores each turn as it ends."""

import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, replace

from wansleuth.evaluation.conversations.answer import Answer, Json, Started
from wansleuth.evaluation.conversations.cases import Conversation, Turn
from wansleuth.evaluation.conversations.picking import pick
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

        async def send(turn: Turn, words: str) -> Answer:
            earlier = len(lab.traces)
            return Answer(await say(turn, words), tuple(map(Started.of, lab.traces[earlier:])))

        for number, turn in enumerate(conversation.turns, 1):
            if turn.repair:
                lab.apply(world.repair)
            said, began = turn.words.format(**world.slots), time.monotonic()
            answer = await send(turn, said)
            seconds, score = time.monotonic() - began, scorer.score(turn, answer)
            picks = {ask: pick(world, ask, answer.json.get("suggestions") or ()) for ask in score.missed}
            if score.mark == "declined" and picks and all(picks.values()):
                # The user presses what is offered, and that answer is marked like any other.
                pressed = [Turn(str(command), (ask,)) for ask, command in picks.items()]
                marks = {scorer.score(one, await send(one, one.words)).mark for one in pressed}
                score = replace(score, mark="offered") if marks == {"right"} else score
            yield Played(conversation, number, said, answer, score, seconds)
