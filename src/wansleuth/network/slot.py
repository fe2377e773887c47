"""A trace's place among the few that a router and a Manager can bear."""

from dataclasses import dataclass

from wansleuth.network.trace import Scope


@dataclass(frozen=True, slots=True)
class SlotLimits:
    per_edge: int = 2
    total: int = 10


@dataclass(frozen=True, slots=True)
class Claim:
    """One request for a trace. `name` comes from the message, so that a retry makes the same claim.

    `seconds` is the longest that it will listen, and `patience` the longest that it will wait for a slot. A `fresh`
    claim shares no older trace, and a `background` one never takes the last slot.
    """

    name: str
    scope: Scope
    seconds: float
    requested_by: str
    conversation: str
    fresh: bool = False
    background: bool = False
    patience: float = 900


@dataclass(frozen=True, slots=True)
class Slot:
    """The trace that serves a claim, which may be another claim's.

    `starts` says that it falls to this claim to start it, and `new` that nobody can have tried yet.
    """

    name: str
    starts: bool = False
    new: bool = False
    trace_id: int | None = None
    entry_time: int | None = None
    claimed_at: float = 0
    over: bool = False
