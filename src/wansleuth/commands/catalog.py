"""The commands, as the YAML file beside each tool declares them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Literal

import yaml

from wansleuth.commands.notation import Form, openings, parse, slots
from wansleuth.conversation.state import Thread
from wansleuth.facts.prediction import Prediction
from wansleuth.toolkit.tool import TOOLS
from wansleuth.toolkit.traffic import is_open

# What the conversation must hold for a command to apply.
Need = Literal["approval", "question", "traffic", "call"]
# Wordings of these kinds belong to no tool: the last call with other values, a part of a message that asks for
# nothing, and one that says what does work.
Role = Literal["amend", "filler", "works"]

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(frozen=True, eq=False)
class Command:
    """`en` and `es` are its forms, of which the first is how it is shown. `given` are its fixed arguments.

    `examples` are free wordings, a line each, with entities replaced by their kinds. `instead` is the command to run
    first when a free message gives this one nothing but a site. With no site, a command that can do without one is
    about the whole fabric, unless it `follows_the_site` of the conversation. It may then still `offer_the_fabric`.
    A `loose` one takes words that it may not understand, so a model reads the message if there is one.
    """

    tool: str = ""
    role: Role | None = None
    en: list[str] = field(default_factory=list)
    es: list[str] = field(default_factory=list)
    given: Mapping[str, Any] = field(default_factory=dict)
    needs: Need | None = None
    instead: str = ""
    follows_the_site: bool = False
    offer_the_fabric: bool = False
    loose: bool = False
    examples: str = ""

    @cached_property
    def forms(self) -> list[Form]:
        return [parse(text) for text in (*self.en, *self.es)]

    @cached_property
    def slots(self) -> list[str]:
        return list(dict.fromkeys(name for form in self.forms for name in slots(form)))

    @cached_property
    def openings(self) -> set[str | None]:
        return set().union(*map(openings, self.forms))

    def shown_form(self, language: str) -> Form | None:
        first = len(self.en) if language == "es" and self.es else 0
        return self.forms[first] if self.forms else None

    def applies(self, thread: Thread) -> bool:
        if self.needs == "traffic":
            is_the_subject = not thread.looked_up or "destination" in getattr(thread.last_call, "arguments", ())
            is_blocked = any(isinstance(one.fact, Prediction) and one.fact.blocks for one in thread.records)
            return bool(thread.request) and (is_the_subject or is_blocked or is_open(thread.case, thread.earlier))
        held = {"approval": thread.approval, "question": thread.pending, "call": thread.pending or thread.calls}
        return self.needs is None or bool(held[self.needs])


@cache
def all_commands() -> list[Command]:
    """Those that need something of the conversation come first, so that they win a form which others share."""
    declared = sorted((file for file in files(TOOLS).iterdir() if file.name.endswith(".yaml")), key=str)
    commands = [
        Command(file.name.removesuffix(".yaml"), **entry) for file in declared for entry in _entries(file.read_bytes())
    ]
    commands += [Command(**entry) for entry in _entries((files(__package__) / "roles.yaml").read_bytes())]
    return sorted(commands, key=lambda command: command.needs is None)


def _entries(text: bytes) -> list[dict[str, Any]]:
    entries: list[dict[str, Any]] = yaml.load(text, _LOADER)
    return entries
