"""Makes a tool of a typed function, and finds the tools. A tool's commands are in the YAML file beside it."""

import inspect
import pkgutil
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from typing import Any, Literal, get_args

from pydantic import ValidationError, create_model

from wansleuth.facts.fact import Fact, Unshown
from wansleuth.toolkit.arguments import Arguments, Covers, Subject, function_schema

Agent = Literal["Tracer", "Reviewer"]
Found = Fact | Sequence[Fact | Unshown]
Function = Callable[..., Awaitable[Found]]

TOOLS = "wansleuth.tools"


@dataclass(frozen=True)
class Tool:
    """The function takes a `ToolContext` and then the arguments, and its docstring is what a model reads.

    A command runs it as the first of its `agents`. One that is not `offered` is for commands alone. One that
    `loads_router` has its values checked by the gate. One that `changes_state`, such as a mute, is never run on a
    guess, and its result is always shown.
    """

    function: Function
    agents: tuple[Agent, ...]
    offered: bool = True
    loads_router: bool = False
    changes_state: bool = False

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def description(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @property
    def looks(self) -> bool:
        """Whether it is a look at the network, which a later message may repeat with other values."""
        return self.offered and self.agents[0] == "Tracer" and not self.changes_state

    @property
    def settles_approval(self) -> bool:
        """A yes, a no or a stop, which only a person can give."""
        return self.changes_state and not self.offered

    @cached_property
    def parameters(self) -> dict[str, inspect.Parameter]:
        return dict(list(inspect.signature(self.function).parameters.items())[1:])

    @cached_property
    def covers(self) -> dict[str, Subject]:
        """By argument, for those that stand for an entity."""
        return {name: subject for name, one in self.parameters.items() for subject in _subjects(one.annotation)}

    def covering(self, subject: Subject) -> list[str]:
        return [name for name, covered in self.covers.items() if covered == subject]

    def requires(self, argument: str) -> bool:
        return argument in self.parameters and self.parameters[argument].default is inspect.Parameter.empty

    def accepts(self, argument: str, word: str) -> bool:
        try:
            self.arguments(**{argument: word})
        except ValidationError as error:
            return all(one["loc"][:1] != (argument,) for one in error.errors())
        return True

    @cached_property
    def arguments(self) -> type[Arguments]:
        fields: dict[str, Any] = {
            name: (one.annotation, ... if one.default is one.empty else one.default)
            for name, one in self.parameters.items()
        }
        return create_model(self.name, __base__=Arguments, **fields)

    @cached_property
    def schema(self) -> dict[str, Any]:
        return function_schema(self.name, self.description, self.arguments)

    async def __call__(self, *context: Any, **arguments: Any) -> Found:
        return await self.function(*context, **arguments)


def tool(
    *agents: Agent, offered: bool = True, loads_router: bool = False, changes_state: bool = False
) -> Callable[[Function], Tool]:
    return lambda function: Tool(function, agents, offered, loads_router, changes_state)


def tool_named(name: str) -> Tool:
    """Each is in the file of its own name, so a command loads only the tools that it runs."""
    found: Tool = getattr(import_module(f"{TOOLS}.{name}"), name)
    return found


@cache
def all_tools() -> dict[str, Tool]:
    names = sorted(module.name for module in pkgutil.iter_modules(import_module(TOOLS).__path__))
    return {name: tool_named(name) for name in names}


def _subjects(annotation: Any) -> Iterator[Subject]:
    if isinstance(annotation, Covers):
        yield annotation.subject
    for part in get_args(annotation):
        yield from _subjects(part)
