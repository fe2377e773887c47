"""The rows of a read, with whatever in them was not understood. What was not understood is never taken for absent."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from wansleuth.vmanage import wire
from wansleuth.vmanage.wire import Json

T = TypeVar("T")

_DEVICE_KEYS = ("local_system_ip", "vdevice_name", "vdevice-name", "system_ip")
_LONGEST_WORD = 40
_PLAIN = frozenset({str, int, float, type(None)})


@dataclass(frozen=True, slots=True)
class Doubt:
    """A row of `device` lacks the field, or holds a `word` in it that we do not know. An answer can do without a field
    that is not `needed`."""

    field: str
    word: str = ""
    device: str = ""
    needed: bool = True


@dataclass(frozen=True)
class Listing(Generic[T]):
    """It is `complete` unless the Manager has more rows than were read."""

    rows: list[T]
    complete: bool = True
    doubts: tuple[Doubt, ...] = ()


@dataclass(frozen=True)
class Shape:
    """What we take from each row of a read. `a|b` is one field with two names.

    `words` has the values that we know of each field, in lower case. Those in `optional` may be absent.
    """

    texts: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()
    words: Mapping[str, Collection[str]] = field(default_factory=dict)
    optional: tuple[str, ...] = ()

    def doubts(self, rows: Iterable[Json]) -> tuple[Doubt, ...]:
        listed = list(rows)
        found: dict[Doubt, None] = {}
        for name in (*self.texts, *self.numbers, *self.words):
            keys = name.split("|")
            values = _column(listed, keys)
            # A reply may have tens of thousands of rows, which repeat few values.
            unclear = {value for value in set(values) if not self._understood(name, value)}
            devices = [_column(listed, [key]) for key in _DEVICE_KEYS] if unclear else []
            for value, *names in dict.fromkeys(zip(values, *devices, strict=True)) if unclear else ():
                if value in unclear:
                    word, device = wire.text(value)[:_LONGEST_WORD], next(filter(None, map(wire.text, names)), "")
                    found[Doubt(keys[0], word, device, bool(word) or name not in self.optional)] = None
        return tuple(found)

    def _understood(self, name: str, value: object) -> bool:
        if name in self.numbers:
            return wire.number(value) is not None
        if name in self.words:
            return wire.text(value).lower() in self.words[name]
        return bool(wire.text(value))


def _column(rows: list[Json], keys: list[str]) -> list[object]:
    """Each row's value by the first key that it has. Whatever is neither text nor a number counts as none."""
    values = [row.get(keys[0]) for row in rows]
    for key in keys[1:]:
        if None in values:
            values = [row.get(key) if value is None else value for row, value in zip(rows, values, strict=True)]
    if _PLAIN.issuperset(map(type, values)):
        return values
    return [value if type(value) in _PLAIN else None for value in values]


def cut_short(reply: object) -> bool:
    """Whether a reply says that the Manager has more rows."""
    page = wire.record(wire.record(reply).get("pageInfo"))
    return any(wire.flag(page.get(key)) for key in ("hasMoreData", "moreEntries"))
