"""The notation of a command's forms. One form both reads a command and writes it.

word    <argument>    <argument...> for the rest    (this | that)    [optional]    (in | any | order)*
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol

Values = dict[str, str]

_TOKEN = re.compile(r"<\w+(?:\.\.\.)?>|\)\*|[()\[\]|]|[^\s()\[\]|]+")


@dataclass(frozen=True)
class Slot:
    name: str
    takes_the_rest: bool = False


@dataclass(frozen=True)
class Choice:
    options: tuple["Form", ...]
    optional: bool = False
    repeats: bool = False


Form = tuple[str | Slot | Choice, ...]


class Source(Protocol):
    """The message that a form is matched against. Positions are of characters."""

    def after_word(self, word: str, at: int) -> int | None: ...

    def slot_values(self, slot: Slot, at: int) -> Iterator[tuple[int, Values]]: ...


def parse(text: str) -> Form:
    tokens = iter(_TOKEN.findall(f"{text} )"))
    choice = _choice(tokens)
    if next(tokens, None):
        raise ValueError(f"The brackets of {text!r} do not pair up.")
    return (choice,)


def _choice(tokens: Iterator[str]) -> Choice:
    options: list[Form] = [()]
    for token in tokens:
        if token in (")", ")*", "]"):
            return Choice(tuple(options), optional=token != ")", repeats=token == ")*")
        if token == "|":
            options.append(())
        elif token in "([":
            options[-1] += (_choice(tokens),)
        elif token.startswith("<"):
            options[-1] += (Slot(token.strip("<.>"), "..." in token),)
        else:
            options[-1] += (token,)
    raise ValueError("A bracket of a form is not closed.")


def slots(form: Form) -> Iterator[str]:
    for item in form:
        if isinstance(item, Slot):
            yield item.name
        elif isinstance(item, Choice):
            yield from (name for option in item.options for name in slots(option))


def openings(form: Form) -> set[str | None]:
    """The words that it can begin with. None stands for a slot, and "" for nothing at all."""
    found: set[str | None] = {""}
    for item in form:
        found.discard("")
        if isinstance(item, Choice):
            found = found.union(*map(openings, item.options), [""] if item.optional else [])
        else:
            found.add(item if isinstance(item, str) else None)
        if "" not in found:
            break
    return found


def matches(form: Form, source: Source, at: int, values: Values) -> Iterator[tuple[int, Values]]:
    """Each way in which the form fits from `at` on: where it ends, and with which values. None is given twice."""
    if not form:
        yield at, values
        return
    item, rest = form[0], form[1:]
    if isinstance(item, str):
        if (end := source.after_word(item, at)) is not None:
            yield from matches(rest, source, end, values)
    elif isinstance(item, Slot):
        for end, found in source.slot_values(item, at):
            if values.keys().isdisjoint(found):
                yield from matches(rest, source, end, values | found)
    else:
        for option in item.options:
            for end, more in matches(option, source, at, values):
                goes_round = item.repeats and len(more) > len(values)
                yield from matches(form if goes_round else rest, source, end, more)
        if item.optional:
            yield from matches(rest, source, at, values)


def written(form: Form, values: Mapping[str, str]) -> str | None:
    """The form in its first wording, with these values. None if it lacks one that it needs."""
    words = []
    for item in form:
        if isinstance(item, Choice):
            words.append(_written_choice(item, values))
        else:
            words.append(item if isinstance(item, str) else values.get(item.name))
    return None if None in words else " ".join(filter(None, words))


def _written_choice(choice: Choice, values: Mapping[str, str]) -> str | None:
    wanted = [one for one in choice.options if not choice.optional or not values.keys().isdisjoint(slots(one))]
    texts = [text for option in wanted if (text := written(option, values)) is not None]
    if choice.repeats:
        return " ".join(texts)
    return next(iter(texts), "" if choice.optional else None)
