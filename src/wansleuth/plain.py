"""Dataclasses as plain JSON values, which is how everything is stored. Defaults are left out of that."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


@cache
def _adapter(kind: type[Any]) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(value: object, *, with_defaults: bool = False) -> dict[str, Any]:
    adapter = _adapter(type(value))  # type: ignore[arg-type]
    plain: dict[str, Any] = adapter.dump_python(value, mode="json", exclude_defaults=not with_defaults)
    return plain


def load(kind: type[T], plain: dict[str, Any]) -> T:
    value: T = _adapter(kind).validate_python(plain)  # type: ignore[arg-type]
    return value
