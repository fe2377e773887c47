"""Spellings that compare equal whatever the case, accents and separators."""

import re
import unicodedata

_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_PART = re.compile(r"[0-9]+|[^\W0-9_]+")


def fold(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).translate(_PLAIN)


def fold_in_place(text: str) -> str:
    """Likewise, with every character where it was, and one kind of apostrophe."""
    if text.isascii():
        return text.lower()
    return "".join(fold(letter)[:1] or letter if letter < "\u3000" else letter for letter in text).replace("’", "'")


def parts(name: str) -> list[str]:
    """The words and numbers in a name: NewYork_DC01 has new, york, dc and 1."""
    found = _PART.findall(fold(_HUMP.sub(" ", name)))
    return [part.lstrip("0") or "0" for part in found]


def key(name_parts: list[str]) -> str:
    """Parts joined so that new-york equals newyork, while dc1-1 stays apart from dc11."""
    return "".join(f"{part}." if part.isdigit() else part for part in name_parts)


def words(table: str) -> frozenset[str]:
    """The entries of a table written as text."""
    return frozenset(table.split())
