"""A value that a message names. It is evidence of what the message is about, and never of what its writer wants."""

from dataclasses import dataclass
from typing import Literal

# A `place` is offered as a site but fits none. An `application` has no address that we know of.
Kind = Literal[
    "address", "name", "application", "site", "place", "port", "protocol", "vpn", "color", "time", "length", "number",
    "ticket",
]  # fmt: skip


@dataclass(frozen=True)
class Entity:
    """`text` stands at `start:end` of the message, and `value` is what a tool takes for it.

    `sites` are those that it names, or at which it lies. A time or a length has a `window`, in epoch seconds, if it
    could be read. A time is an `onset` if it says since when something has been so.
    """

    kind: Kind
    start: int
    end: int
    text: str
    value: str
    sites: tuple[str, ...] = ()
    protocol: str | None = None
    window: tuple[float, float] | None = None
    onset: bool = False

    def overlaps(self, other: "Entity") -> bool:
        return self.start < other.end and other.start < self.end
