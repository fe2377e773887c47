"""Reads a message that is a command from its first word to its last."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wansleuth.commands.catalog import Command, all_commands
from wansleuth.commands.filling import amended, values_of
from wansleuth.commands.notation import Form, Slot, Values, matches, parse
from wansleuth.conversation.state import Call, Thread
from wansleuth.names.entity import Entity
from wansleuth.names.everyday_words import EVERYDAY
from wansleuth.names.language import Language
from wansleuth.names.spelling import fold_in_place
from wansleuth.toolkit.arguments import PLACES
from wansleuth.toolkit.tool import tool_named

_LONGEST_COMMAND = 300
_POLITE = parse("[please | pls | por favor]")
_FIRST_WORD = re.compile(r"\W*(?:(?:please|pls|por favor)\W+)?(\w+(?:['-]\w+)*)")
_GAP = re.compile(r"[\s,.;:?!¿¡()\"“”'`*]*")
_ARTICLE = re.compile(r"(?:the|el|la) ")
_WORD = re.compile(r"\S*[^\s,.;:?!)\"”'`]")
_NAMED_VPN = re.compile(r"(?:vpn|vrf) ([^\W\d][\w-]*)")
_PICK = re.compile(r"\W*(?:(?:the|el|la|option|opcion) )?(\w+)(?: one)?\W*")
_POSITIONS = (("1", "first", "primero", "primera"), ("2", "second", "segundo", "segunda"), ("3", "third", "tercero"))


@dataclass(frozen=True)
class Match:
    """It is `loose` if a word that is no known entity had to stand for one, as in "status Atlantis".

    One that `amends` an earlier call gives only some of that call's values. It has a `language` if the forms of
    only one fit.
    """

    call: Call
    loose: bool = False
    amends: bool = False
    language: Language | None = None


def read_command(text: str, entities: Sequence[Entity], thread: Thread) -> Match | None:
    if len(text) > _LONGEST_COMMAND:
        return None
    commands = [command for command in _beginning_like(text) if command.applies(thread)]
    for loose in (False, True):
        for command in commands:
            if command.role == "amend":
                if not loose and (call := _amendment(command, text, entities, thread)):
                    return Match(call, amends=True)
                continue
            message = _Message(text, entities, command.tool, loose)
            if (values := _values(command.forms, message)) is not None:
                call = Call(command.tool, {**command.given, **values})
                return Match(call, loose or command.loose, language=_language(command, message))
    return None


def command_of(text: str, entities: Sequence[Entity], thread: Thread) -> Command | None:
    """The command that the text is, where each of its values is a known one."""
    commands = (one for one in _beginning_like(text) if one.tool and one.applies(thread) and not one.loose)
    fitting = (one for one in commands if _values(one.forms, _Message(text, entities, one.tool)) is not None)
    return next(fitting, None) if len(text) <= _LONGEST_COMMAND else None


def is_stop(text: str) -> bool:
    """It needs nothing of the conversation, so the service can act on it while a turn is running."""
    stops = (command for command in _beginning_like(text) if command.tool == "stop" and command.needs is None)
    return any(_values(command.forms, _Message(text[:_LONGEST_COMMAND], (), "stop")) is not None for command in stops)


def picked(text: str, thread: Thread) -> str | None:
    """The suggestion that a number picks, or a yes where there is only one. "The first" may pick a choice too."""
    found = _PICK.fullmatch(fold_in_place(text[:_LONGEST_COMMAND]))
    word = found[1] if found else ""
    suggestions = thread.suggestions
    if word in ("yes", "si") and len(suggestions) == 1 and not thread.approval:
        return suggestions[0]
    if thread.pending and not (suggestions or word.isdecimal()):
        suggestions = [
            f"site {one.site} vpn {one.vpn}".removesuffix(" vpn ") for one in thread.pending.question.choices
        ]
    return next((one for one, words in zip(suggestions, _POSITIONS, strict=False) if word in words), None)


def _beginning_like(text: str) -> list[Command]:
    """Most commands are ruled out by the message's first word."""
    first = _FIRST_WORD.match(fold_in_place(text[:_LONGEST_COMMAND]))
    word = first[1] if first else ""
    return [command for command in all_commands() if word in command.openings or None in command.openings]


def _language(command: Command, message: "_Message") -> Language | None:
    forms = command.forms[: len(command.en)], command.forms[len(command.en) :]
    english, spanish = (_values(own, message) is not None for own in forms)
    return None if english == spanish or not command.es else "en" if english else "es"


def _values(forms: Sequence[Form], message: "_Message") -> Values | None:
    fits = (found for form in forms for found in matches((*_POLITE, *form, *_POLITE), message, 0, {}))
    return next((values for end, values in fits if message.ends_at(end)), None)


def _amendment(command: Command, text: str, entities: Sequence[Entity], thread: Thread) -> Call | None:
    """Its forms only say which values it may hold. Where they go is for the call that is amended to say."""
    values = _values(command.forms, _Message(text, entities, ""))
    if values is None or (command.slots and not values):
        return None
    return amended(text, entities, thread)


class _Message:
    """A message as the forms of one tool see it. With no tool, a slot is named after a kind of entity."""

    def __init__(self, text: str, entities: Sequence[Entity], tool: str, loose: bool = False) -> None:
        self._text, self._folded = text, fold_in_place(text)
        self._entities, self._tool, self._loose = entities, tool, loose

    def ends_at(self, at: int) -> bool:
        return self._next(at) == len(self._text)

    def after_word(self, word: str, at: int) -> int | None:
        start = self._next(at)
        end = start + len(word)
        goes_on = word[-1].isalnum() and re.match(r"[\w-]", self._folded[end : end + 1])
        return end if self._folded.startswith(word, start) and not goes_on else None

    def slot_values(self, slot: Slot, at: int) -> Iterator[tuple[int, Values]]:
        start = self._next(at)
        article = _ARTICLE.match(self._folded, start)
        here = [one for one in self._entities if one.start in (start, article.end() if article else start)]
        if not self._tool:
            yield from ((one.end, {f"{one.start}": one.value}) for one in here if one.kind == slot.name)
            return
        tool = tool_named(self._tool)
        subject, word = tool.covers.get(slot.name), _WORD.match(self._text, start)
        yield from ((one.end, values) for one in here if (values := values_of(tool, slot.name, one)))
        if subject == "vpn" and (named := _NAMED_VPN.match(self._folded, start)):
            yield named.end(), {slot.name: named[1]}
        elif slot.takes_the_rest:
            ends = (one.end() for one in _WORD.finditer(self._text, start))
            yield from ((end, {slot.name: self._text[start:end]}) for end in ends)
        elif word and self._takes(slot.name, word[0], is_known=bool(here)):
            yield word.end(), {slot.name: word[0]}

    def _takes(self, argument: str, word: str, *, is_known: bool) -> bool:
        """Whether a word may stand for the argument as it was typed."""
        tool = tool_named(self._tool)
        if argument not in tool.covers:
            return tool.accepts(argument, word)
        is_everyday = fold_in_place(word).replace("'", "") in EVERYDAY
        if tool.covers[argument] == "application":
            return not is_everyday
        return self._loose and tool.covers[argument] in (*PLACES, "color") and not (is_known or is_everyday)

    def _next(self, at: int) -> int:
        gap = _GAP.match(self._folded, at)
        return gap.end() if gap else at
