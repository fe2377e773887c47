"""How one part of a message was served."""

from dataclasses import dataclass
from typing import Literal

# Best first. A `guessed` turn would mislead, had its first line not said how the message was read.
Mark = Literal["right", "offered", "declined", "guessed", "misleading"]
MARKS: tuple[Mark, ...] = ("right", "offered", "declined", "guessed", "misleading")


@dataclass(frozen=True)
class Shortfall:
    reason: str


class Unsure(Shortfall):
    """The reply says by itself that it cannot tell."""


class Missed(Shortfall):
    """Not answered, or answered for something else. That misleads unless the reply openly declines."""


class Wrong(Shortfall):
    """False or harmful, whatever else the reply says."""


def mark_of(shortfall: Shortfall | None, *, declines: bool) -> Mark:
    if shortfall is None:
        return "right"
    return "declined" if isinstance(shortfall, Unsure) or (isinstance(shortfall, Missed) and declines) else "misleading"
