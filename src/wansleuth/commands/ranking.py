"""Ranks the commands for a free message, by logistic regression over the words and letters of their examples.

It is trained when first needed, so that a new tool's examples count without any other step.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from random import Random
from threading import Lock

import numpy as np

from wansleuth.commands.catalog import Command, all_commands
from wansleuth.names.entity import Entity
from wansleuth.names.spelling import fold

_PLACEHOLDERS = {"place": "SITE", "application": "NAME", "protocol": "PORT"}
_KINDS = "SITE|ADDRESS|NAME|PORT|VPN|COLOR|TIME|ONSET|LENGTH|NUMBER|TICKET"
_TOKEN = re.compile(rf"\b({_KINDS})\b|([^\W_]+|[?👍])")
_GRAM_LENGTHS = (3, 4, 5)
_WEIGHT_OF_A_GRAM = 0.45
_ROUNDS = 6
_STEP = 5.0
_TRAINING = Lock()


def masked(text: str, entities: Sequence[Entity]) -> str:
    """In lower case, with each entity replaced by its kind, as the examples are written."""
    pieces, at = [], 0
    for entity in sorted(entities, key=lambda one: (one.start, one.kind == "length")):
        if entity.start >= at:
            kind = "ONSET" if entity.onset else _PLACEHOLDERS.get(entity.kind, entity.kind.upper())
            pieces += [text[at : entity.start].lower(), f" {kind} "]
            at = entity.end
    return " ".join("".join([*pieces, text[at:].lower()]).split())


def _tokens(wording: str) -> tuple[str, ...]:
    return tuple(kind or fold(word) for kind, word in _TOKEN.findall(re.sub("['’]", "", wording)))


def _features(tokens: Sequence[str]) -> dict[str, float]:
    features = dict.fromkeys((f"{one} {other}" for one, other in pairwise(("^", *tokens, "$"))), 1.0)
    for token in tokens:
        features[f"={token}"] = 1.0
        if not token.isupper():
            padded = f"<{token}>"
            lengths = _GRAM_LENGTHS if token.isascii() else (2, 3)
            grams = (padded[at : at + length] for length in lengths for at in range(len(padded) - length + 1))
            features |= dict.fromkeys(grams, _WEIGHT_OF_A_GRAM)
    return features


class Ranker:
    def __init__(self, commands: Sequence[Command]) -> None:
        self._commands = [command for command in commands if command.examples]
        examples = [
            (_tokens(line), label) for label, one in enumerate(self._commands) for line in one.examples.splitlines()
        ]
        self._known = {tuple(token for token in tokens if token != "?"): label for tokens, label in examples}
        described = [(_features(tokens), label) for tokens, label in examples]
        self._rows = {name: row for row, name in enumerate(dict.fromkeys(f for found, _ in described for f in found))}
        self._weights = np.zeros((len(self._rows), len(self._commands)), np.float32)
        self._train([(*self._vector(features), label) for features, label in described])

    def example_of(self, wording: str) -> Command | None:
        """The command that has this very wording among its examples."""
        label = self._known.get(tuple(token for token in _tokens(wording) if token != "?"))
        return None if label is None else self._commands[label]

    def ranked(self, wording: str) -> list[tuple[Command, float]]:
        """The likeliest first, each with its probability."""
        if known := self.example_of(wording):
            return [(known, 1.0)]
        chances = self._chances(*self._vector(_features(_tokens(wording))))
        return [(self._commands[label], float(chances[label])) for label in np.argsort(-chances)]

    def _vector(self, features: dict[str, float]) -> tuple[np.ndarray, np.ndarray]:
        """Unknown features count towards its length, so that a message of unknown words is sure of nothing."""
        length = sum(weight * weight for weight in features.values()) ** 0.5
        known = [name for name in features if name in self._rows]
        rows = np.array([self._rows[name] for name in known], np.intp)
        return rows, np.array([features[name] / length for name in known], np.float32)

    def _chances(self, rows: np.ndarray, values: np.ndarray) -> np.ndarray:
        scores = values @ self._weights[rows]
        odds: np.ndarray = np.exp(scores - scores.max())
        return odds / odds.sum()  # type: ignore[no-any-return]

    def _train(self, examples: list[tuple[np.ndarray, np.ndarray, int]]) -> None:
        dice = Random(0)
        for _ in range(_ROUNDS):
            dice.shuffle(examples)
            for rows, values, label in examples:
                error = self._chances(rows, values)
                error[label] -= 1
                self._weights[rows] -= np.outer(_STEP * values, error)


def ranker() -> Ranker:
    """Many messages fall back at once when a model fails, and they must not each train one."""
    with _TRAINING:
        return _trained()


@cache
def _trained() -> Ranker:
    return Ranker(all_commands())
