"""The types of a tool's arguments. A type says which of a message's entities the argument covers."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

T = TypeVar("T")
Subject = Literal[
    "site", "client", "server", "host", "application", "port", "protocol", "vpn", "color", "since", "until", "minutes",
    "deadline",
]  # fmt: skip
PLACES: tuple[Subject, ...] = ("site", "client", "server", "host")


@dataclass(frozen=True)
class Covers:
    subject: Subject


Site = Annotated[str, Covers("site")]
# The two ends of some traffic, and a host by itself. Each is an address, a prefix, a name or a site.
Client = Annotated[str, Covers("client")]
Server = Annotated[str, Covers("server")]
Host = Annotated[str, Covers("host")]
Application = Annotated[str, Covers("application")]
Port = Annotated[int, Field(ge=1, le=65535), Covers("port")]
Protocol = Annotated[Literal["tcp", "udp", "icmp"], Covers("protocol")]
Vpn = Annotated[str, Covers("vpn")]
Color = Annotated[str, Covers("color")]
# A window in the past, in ISO 8601 or as typed.
Since = Annotated[str, Covers("since")]
Until = Annotated[str, Covers("until")]
# How long something is to last from now: as a length, or as its end in ISO 8601.
Minutes = Annotated[int, Field(ge=1), Covers("minutes")]
Deadline = Annotated[str, Covers("deadline")]
# An argument that only commands give, and that a model is not told of.
Unlisted = Annotated[T, SkipJsonSchema()]

# Models write these where they mean to leave an argument out.
_BLANKS = ("", "null", "none", "n/a", "any", "all", "unknown")
_PROTOCOL_NUMBERS = {"6": "tcp", "17": "udp", "1": "icmp"}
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
            stated["protocol"] = _PROTOCOL_NUMBERS.get(protocol, protocol)
        return stated


def function_schema(name: str, description: str, arguments: type[BaseModel]) -> dict[str, Any]:
    """Without Pydantic's titles, defaults and nulls, which would double what every call to a model costs."""
    whole = arguments.model_json_schema()
    parameters = _bare(whole, whole.get("$defs", {}))
    parameters.pop("description", None)
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


def _bare(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    if "$ref" in schema:
        return _bare(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    merged = schema.get("anyOf", [{}])[0] | schema
    bare = {key: merged[key] for key in ("type", "enum", "description", "required") if key in merged}
    if "items" in merged:
        bare["items"] = _bare(merged["items"], definitions)
    if "properties" in merged:
        bare["properties"] = {name: _bare(each, definitions) for name, each in merged["properties"].items()}
    return bare
