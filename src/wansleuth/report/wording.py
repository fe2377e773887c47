"""Looks up what to say in the user's language, and fills it in.

In a template, `{name}` is a fact, and `[a|b]` is the first of its alternatives whose facts are all known, or nothing.
`{?name}` requires a fact without printing it. Facts are put in after the template is read, so they stay text.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime, tzinfo
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

_TOKEN = re.compile(r"\{\??\w+\}|[\[\]|]|[^\[\]|{]+")
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Words:
    """`zone` is the team's. Words `for_model` withhold who made a change, which is for the room alone to know.

    `site_name` gives the name of a site's id, or nothing.
    """

    def __init__(
        self,
        language: str,
        zone: tzinfo = UTC,
        *,
        for_model: bool = False,
        site_name: Callable[[str], str] = lambda site: "",
    ) -> None:
        self.language, self.zone, self.for_model, self.site_name = language, zone, for_model, site_name
        self._table = table(language)

    def __call__(self, key: str, /, **facts: object) -> str:
        return fill(self._table[key], facts)

    def first(self, *keys: str, facts: Mapping[str, object]) -> str:
        """The first of the keys that the table has, or nothing."""
        return next((fill(self._table[key], facts) for key in keys if key in self._table), "")

    def columns(self, table: str) -> tuple[str, ...]:
        """The header of a CSV file."""
        return tuple(self(f"{table}.columns").split(","))

    def time(self, at: float | None, form: str = "%Y-%m-%d %H:%M %Z") -> str:
        """In the team's zone. Nothing for a time that is unknown or absurd."""
        try:
            return datetime.fromtimestamp(at, self.zone).strftime(form) if at else ""
        except (ValueError, OverflowError, OSError):
            return ""


@cache
def table(language: str) -> dict[str, str]:
    """Every template of a language, by its dotted key. A file has the language in its name, or holds both."""
    found: dict[str, str] = {}
    for file in (files(__package__) / "words").iterdir():
        _, *own, _ = file.name.split(".")
        if own in ([], [language]):
            tree = yaml.load(file.read_text("utf-8"), _LOADER)
            templates = dict(_flat(tree if own else tree[language], ""))
            if twice := templates.keys() & found.keys():
                raise ValueError(f"{file.name} has templates that another file has too: {', '.join(sorted(twice))}")
            found |= templates
    return found


def fill(template: str, facts: Mapping[str, object]) -> str:
    return _alternatives(iter(_TOKEN.findall(template)), facts, required=False)


def _alternatives(tokens: Iterator[str], facts: Mapping[str, object], *, required: bool) -> str:
    options, complete = [""], [True]
    for token in tokens:
        if token == "]":
            break
        if token == "|":
            options.append("")
            complete.append(True)
        elif token == "[":
            options[-1] += _alternatives(tokens, facts, required=True)
        elif token.startswith("{"):
            value = facts.get(token.strip("{?}"))
            known = value is not None and value != "" and value is not False
            complete[-1] &= known or not required
            options[-1] += str(value) if known and "?" not in token else ""
        else:
            options[-1] += token
    return next((option for option, whole in zip(options, complete, strict=True) if whole), "")


def _flat(tree: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in tree.items():
        yield from _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else [(f"{prefix}{key}", value)]
