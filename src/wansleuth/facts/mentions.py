"""Which sites, routers and other values a fact is about, read from its fields and not from its wording."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from wansleuth.facts.fact import Record

_SITE_FIELDS = ("site", "other", "toward")
# These name what a fact was only measured against, or what it quotes.
_BYSTANDERS = ("peer", "peers", "choices", "runbooks", "excerpts", "background")


@dataclass(frozen=True)
class Mentions:
    """`own_site` is the one that the whole fact is about. `values` has every text in it, in lower case."""

    own_site: str | None
    sites: frozenset[str]
    values: frozenset[str]

    @classmethod
    def of(cls, record: Record) -> "Mentions":
        leaves = list(_leaves("", record.fields))
        scope = record.fields.get("scope") or (record.fields.get("diagnosis") or {}).get("scope") or {}
        return cls(
            record.fields.get("site") or scope.get("site"),
            frozenset(str(value) for key, value in leaves if key in _SITE_FIELDS),
            frozenset(value.lower().removesuffix("/32") for _, value in leaves if isinstance(value, str)),
        )


def _leaves(key: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        yield from (leaf for name, inner in value.items() if name not in _BYSTANDERS for leaf in _leaves(name, inner))
    elif isinstance(value, list):
        yield from (leaf for inner in value for leaf in _leaves(key, inner))
    elif value is not None:
        yield key, value
