"""A length of time as a person says it."""

from wansleuth.report.wording import Words

# Each unit takes over at two of its own, so that rounding never hides much.
_UNITS = (("days", 86400), ("hours", 3600))


def length_text(seconds: float, words: Words) -> str:
    for unit, size in _UNITS:
        if seconds >= 2 * size:
            return words(f"length.{unit}", count=round(seconds / size))
    return words("length.minutes", count=max(0, round(seconds / 60)))
