"""Reads `.env`, and says which of its lines do not do what their writer meant."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from io import StringIO
from itertools import islice

from dotenv.parser import Binding, parse_stream

_MOST_WARNINGS = 30
_OUR_PREFIXES = ("VMANAGE_", "WEBEX_", "WANSLEUTH_")
_DOUBLE_QUOTED = re.compile(r'[^=]*=\s*"((?:\\.|[^"\\])*)"', re.DOTALL)
_FIRST_NAME = re.compile(r"\s*(?:export\s+|setx?\s+|\$env:|-\s*)?[\"']?([\w.-]{1,60})", re.IGNORECASE)


@dataclass(frozen=True)
class EnvFile:
    """`values` are by name in upper case. A warning never quotes a value, which may be a secret."""

    values: dict[str, str]
    warnings: list[str]


def parse_env(text: str, known: Collection[str]) -> EnvFile:
    """Nothing is interpolated, because a password may hold a dollar sign."""
    values: dict[str, str] = {}
    warnings: list[str] = []
    # No variable can hold a NUL. PowerShell's ">>" puts one after each letter of the line that it adds.
    for binding in parse_stream(StringIO(text.replace("\0", ""), newline=None)):
        faults = islice(_faults(binding, known, values), _MOST_WARNINGS - len(warnings))
        warnings += [f".env, line {number}: {fault}" for number, fault in faults]
        if binding.key and binding.value is not None:
            values[binding.key.upper()] = _value(binding)
    return EnvFile(values, warnings)


def misspelled(environment: Mapping[str, str], known: Collection[str]) -> list[str]:
    """Only names that are very near a setting's, since Kubernetes adds its own, such as WANSLEUTH_SERVICE_HOST."""
    strangers = [name for name in environment if name.upper() not in known and not name.endswith(("_PORT", "_HOST"))]
    return [
        f"{name}, in the environment, is not a setting and is ignored. Did you mean {nearest}?"
        for name in strangers
        if (nearest := _nearest(name, known, 0.9)) and nearest.startswith((*_OUR_PREFIXES, "OPENAI_", "DATABASE_"))
    ]


def _value(binding: Binding) -> str:
    """The library would read the \\t of "CORP\\tom" as a tab. No setting has a use for one."""
    quoted = _DOUBLE_QUOTED.match(binding.original.string)
    return re.sub(r"""\\([\\"'])""", r"\1", quoted[1]) if quoted else binding.value or ""


def _faults(binding: Binding, known: Collection[str], earlier: Mapping[str, str]) -> Iterator[tuple[int, str]]:
    numbered = enumerate(binding.original.string.split("\n"), binding.original.line)
    lines = [(number, line) for number, line in numbered if line.strip() and not line.lstrip().startswith("#")]
    if not lines:
        return
    name, number = (binding.key or "").upper(), lines[0][0]
    if binding.error or binding.value is None:
        for number, line in lines:
            nearest = _nearest(line, known)
            subject = f"the line for {nearest}" if nearest else "it"
            yield number, f"{subject} cannot be read and is ignored. Write NAME=value, and close any quote."
        return
    for number_inside, line in lines[1:]:
        if "=" in line and (nearest := _nearest(line, known)):
            yield number_inside, f"{nearest} is ignored, because a quote on line {number} is not closed."
    if name in known:
        if earlier.get(name) and earlier[name] != _value(binding):
            yield number, f"{name} is set again, and its earlier value is ignored."
    elif nearest := _nearest(name, known, 0.6 if name.startswith(_OUR_PREFIXES) else 0.85):
        yield number, f"{binding.key} is not a setting and is ignored. Did you mean {nearest}?"
    elif name.startswith(_OUR_PREFIXES):
        yield number, f"{binding.key} is not a setting and is ignored. See .env.example."


def _nearest(line: str, known: Collection[str], likeness: float = 0.8) -> str | None:
    """The setting whose name is most like the one that the line begins with."""
    name = _FIRST_NAME.match(line)
    word = name[1].upper() if name else ""
    unprefixed = [prefix + word for prefix in _OUR_PREFIXES if prefix + word in known and "_" in word]
    return next(iter(unprefixed or get_close_matches(word, known, 1, likeness)), None)
