"""A trace's place among the few that a router and a Manager can bear."""

import math
from dataclasses import dataclass

from wansleuth.network.inventory import within
from wansleuth.network.trace import Scope

_MOST_MINUTES = 1440


@dataclass(frozen=True, slots=True)
class SlotLimits:
    per_edge: int = 2
    total: int = 10


@dataclass(frozen=True, slots=True)
class Claim:
    """One request for a trace. `name` comes from the message, so that a retry makes the same claim.

    `seconds` is the longest that it will listen, and `patience` the longest that it will wait for a slot. A `fresh`
    claim shares no trace that is older than it, and a `background` one never takes the last slot. The investigator
    fills in the rest: a `patient` claim listens for all its seconds, and a `sampled` one needs only some flows.
    """

    name: str
    scope: Scope
    seconds: float
    requested_by: str
    conversation: str
    fresh: bool = False
    background: bool = False
    patience: float = 900
    patient: bool = False
    sampled: bool = False
    asked_at: float = math.inf


@dataclass(frozen=True, slots=True)
class Slot:
    """The trace that serves a claim. It may be another claim's, and `scope`, `seconds` and `sampled` are that one's.

    `starts` says that it falls to this claim to start it, and `new` that nobody can have tried yet.
    """

    name: str
    scope: Scope
    seconds: float
    sampled: bool
    created_at: float
    claimed_at: float
    starts: bool = False
    new: bool = False
    trace_id: int | None = None
    entry_time: int | None = None
    over: bool = False

    @property
    def minutes(self) -> int:
        """A trace is asked to last a minute longer than its first claim listens, so that it ends even if we die."""
        return min(math.ceil(self.seconds / 60) + 1, _MOST_MINUTES)

    @property
    def expires_at(self) -> float:
        return self.created_at + self.minutes * 60

    def serves(self, claim: Claim, now: float) -> bool:
        """Whether the trace will see the claim's traffic, and for long enough."""
        return (
            includes(self.scope, claim.scope)
            and (claim.sampled or not self.sampled)
            and (self.created_at >= claim.asked_at or not claim.fresh)
            and self.expires_at - now >= (claim.seconds if claim.patient else claim.seconds / 2)
        )


def includes(traced: Scope, asked: Scope) -> bool:
    """Whether a trace's filter lets through all the traffic asked about. It holds no names or `toward`."""
    prefixes = (traced.source, asked.source), (traced.destination, asked.destination)
    return (
        (traced.site, traced.vpn) == (asked.site, asked.vpn)
        and all(outer is None or within(inner or "", outer) for outer, inner in prefixes)
        and traced.port in (None, asked.port)
        and traced.protocol in (None, asked.protocol)
    )
