"""Dataclasses as plain JSON values, which is how everything is stored. Defaults are left out."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


@cache
def _adapter(kind: type[Any]) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(value: object) -> dict[str, Any]:
    plain: dict[str, Any] = _adapter(type(value)).dump_python(value, mode="json", exclude_defaults=True)  # type: ignore[arg-type]
    return plain


def load(kind: type[T], plain: dict[str, Any]) -> T:
    value: T = _adapter(kind).validate_python(plain)  # type: ignore[arg-type]
    return value
