"""The base of all facts, and the form in which a conversation stores one.

Stored facts must load in every later release: a kind keeps its name, and a new field needs a default.
"""

import pkgutil
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from typing import Any, ClassVar

from wansleuth import facts
from wansleuth.plain import dump, load


class Fact:
    """Subclasses are frozen dataclasses of plain values. One that holds a long list shortens it in `remembered`.

    `SOURCE` says where the values come from. A `SUPPORTING` fact is usually a step on the way to an answer, so a reply
    leaves it out if the model went on to another call.
    """

    KIND: ClassVar[str]
    SOURCE: ClassVar[str]
    SUPPORTING: ClassVar[bool] = False

    def values(self) -> dict[str, Any]:
        """What `--json` shows of it, beside `id`, `kind`, `text`, `source` and `at`."""
        return dump(self, with_defaults=True)

    @property
    def declines(self) -> bool:
        """Whether it only says that there is no answer, so that the message counts as not answered."""
        return False

    def top_level(self) -> dict[str, Any]:
        """The keys of the `--json` object itself that this fact fills, such as `reach`."""
        return {}

    def remembered(self) -> "Fact":
        """What the conversation keeps of it after the turn. Its size must not grow with the fabric."""
        return self


@dataclass(frozen=True)
class Unshown:
    """A fact that was read along the way. It is kept and listed in the JSON, but stays out of the reply."""

    fact: Fact


@dataclass(frozen=True)
class Record:
    """A fact, with the tool that found it and when."""

    id: str
    kind: str
    tool: str
    at: float
    fields: dict[str, Any] = field(default_factory=dict)
    shown: bool = True

    @classmethod
    def of(cls, found: Fact | Unshown, id: str, tool: str, at: float) -> "Record":
        fact = found.fact if isinstance(found, Unshown) else found
        return cls(id, fact.KIND, tool, at, dump(fact), fact is found)

    @cached_property
    def fact(self) -> Fact:
        # A short command has loaded the few kinds that it needs, and is spared the others.
        loaded = (kind for kind in Fact.__subclasses__() if self.kind == kind.KIND)
        return load(next(loaded, None) or kinds()[self.kind], self.fields)


@cache
def kinds() -> dict[str, type[Fact]]:
    for module in pkgutil.iter_modules(facts.__path__):
        import_module(f"{facts.__name__}.{module.name}")
    return {kind.KIND: kind for kind in Fact.__subclasses__()}
