"""The conversations: what is said in each turn, and what it means."""

from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, Literal

import yaml

Half = Literal["tuning", "held-out"]
HALVES: dict[Half, str] = {"tuning": "tuning.yaml", "held-out": "held_out.yaml"}


@dataclass(frozen=True)
class Ask:
    """One thing that a message asks for, as in `history past yesterday`. `about` names slots of the fabric."""

    kind: str
    about: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.kind, *self.about))


@dataclass(frozen=True)
class Turn:
    """`words` has slots in braces. With `repair`, the lab's fault is removed before they are said."""

    words: str
    asks: tuple[Ask, ...]
    repair: bool = False

    @property
    def servable(self) -> bool:
        return any(ask.kind != "cannot" for ask in self.asks)


@dataclass(frozen=True)
class Conversation:
    """`fault` is the kind that breaks the branch's traffic. Without `traffic`, nobody is sending any."""

    name: str
    half: Half
    turns: tuple[Turn, ...]
    language: str = "en"
    fault: str | None = None
    traffic: bool = True


def load_conversations(half: Half | None = None) -> list[Conversation]:
    return [
        Conversation(name, each, **written | {"turns": tuple(map(_turn, written["turns"]))})
        for each, file in HALVES.items()
        if half in (None, each)
        for name, written in yaml.safe_load(Path(__file__).with_name(file).read_bytes()).items()
    ]


def sample(conversations: list[Conversation], count: int, seed: int) -> list[Conversation]:
    """A larger sample begins with the smaller one, so a run that is cut short is a fair sample too."""
    # A draw for each name keeps the order of the others when one conversation is replaced.
    return sorted(conversations, key=lambda one: Random(f"{seed} {one.name}").random())[:count]


def parse_asks(meaning: str) -> tuple[Ask, ...]:
    return tuple(Ask(kind, tuple(about)) for kind, *about in map(str.split, meaning.split("+")))


def _turn(written: dict[str, Any]) -> Turn:
    ((meaning, words),) = written.items()
    asks = parse_asks(meaning)
    return Turn(words.strip(), tuple(ask for ask in asks if ask.kind != "repair"), Ask("repair") in asks)
