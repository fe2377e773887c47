"""Makes a tool of a typed function, and finds the tools of this package."""

import inspect
import pkgutil
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, create_model, model_validator
from pydantic.json_schema import SkipJsonSchema

from wansleuth import tools
from wansleuth.facts.fact import Fact, Unshown

Agent = Literal["Tracer", "Reviewer"]
Found = Fact | Sequence[Fact | Unshown]
Function = Callable[..., Awaitable[Found]]

T = TypeVar("T")
Port = Annotated[int, Field(ge=1, le=65535)]
# An argument that only the rules give, and that a model is not told of.
Unlisted = Annotated[T, SkipJsonSchema()]

# Models write these where they mean to leave an argument out.
_BLANKS = ("", "null", "none", "n/a", "any", "all", "unknown")
_LONGEST_ARGUMENT = 500


class Arguments(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True, str_max_length=_LONGEST_ARGUMENT)

    @model_validator(mode="before")
    @classmethod
    def _as_meant(cls, given: dict[str, Any]) -> dict[str, Any]:
        stated = {name: value for name, value in given.items() if str(value).strip().lower() not in _BLANKS}
        stated = {name: value for name, value in stated.items() if value != 0 or name not in ("port", "minutes")}
        if "protocol" in stated:
            protocol = str(stated["protocol"]).strip().lower()
            stated["protocol"] = {"6": "tcp", "17": "udp", "1": "icmp"}.get(protocol, protocol)
        return stated


@dataclass(frozen=True)
class Tool:
    """The function takes a `ToolContext` and then the arguments, and its docstring is what a model reads.

    The rules run it as the first of its `agents`. One that is not `offered` is for the rules alone.
    """

    function: Function
    agents: tuple[Agent, ...]
    offered: bool

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def description(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @cached_property
    def arguments(self) -> type[Arguments]:
        _, *parameters = inspect.signature(self.function).parameters.values()
        fields: dict[str, Any] = {
            one.name: (one.annotation, ... if one.default is one.empty else one.default) for one in parameters
        }
        return create_model(self.name, __base__=Arguments, **fields)

    @cached_property
    def schema(self) -> dict[str, Any]:
        return function_schema(self.name, self.description, self.arguments)

    async def __call__(self, *context: Any, **arguments: Any) -> Found:
        return await self.function(*context, **arguments)


def tool(*agents: Agent, offered: bool = True) -> Callable[[Function], Tool]:
    return lambda function: Tool(function, agents, offered)


@cache
def all_tools() -> dict[str, Tool]:
    """Each is in the file of its own name."""
    names = sorted(module.name for module in pkgutil.iter_modules(tools.__path__))
    found = (getattr(import_module(f"{tools.__name__}.{name}"), name, None) for name in names)
    return {one.name: one for one in found if isinstance(one, Tool)}


def function_schema(name: str, description: str, arguments: type[BaseModel]) -> dict[str, Any]:
    """Without Pydantic's titles, defaults and nulls, which would double what every call to a model costs."""
    whole = arguments.model_json_schema()
    properties = {}
    for argument, schema in whole["properties"].items():
        merged = schema.get("anyOf", [{}])[0] | schema
        properties[argument] = {key: merged[key] for key in ("type", "enum", "description") if key in merged}
        properties[argument] |= {"items": {"type": merged["items"]["type"]}} if "items" in merged else {}
    required = {"required": whole["required"]} if "required" in whole else {}
    parameters = {"type": "object", "properties": properties, **required}
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}
