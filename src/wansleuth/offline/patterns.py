"""Tables of wordings as regular expressions."""

import re


def either(table: str) -> str:
    """A regular expression for any entry of a table.

    A line end, or a comma and a space, separates entries. A line that starts with a bar continues the one before.
    """
    entries = (entry.strip() for entry in re.split(r", |\n", re.sub(r"\n *\|", "|", table)))
    return "(?:" + "|".join(entry for entry in entries if entry) + ")"


def anywhere(table: str) -> re.Pattern[str]:
    """Finds an entry as whole words in a line of tokens."""
    return re.compile(rf"(?<!\S){either(table)}(?!\S)")


def ending(table: str) -> re.Pattern[str]:
    """Finds an entry at the end of a line of tokens."""
    return re.compile(rf"(?<!\S){either(table)}$")


def starting(table: str) -> re.Pattern[str]:
    """Finds an entry at the start of a line of tokens."""
    return re.compile(rf"^{either(table)}(?!\S)")
