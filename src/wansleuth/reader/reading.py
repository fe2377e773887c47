"""What a message says, as types. A value that the message does not give is left empty, never guessed."""

from dataclasses import dataclass
from typing import Literal

Intent = Literal[
    "trace",
    "recheck",
    "watch",
    "stop",
    "yes",
    "no",
    "greeting",
    "thanks",
    "help",
    "show_flow",
    "more_detail",
    "shorter",
    "why",
    "news",
    "write_up",
    "explain",
    "list_traces",
    "read_trace",
    "list_sites",
    "locate",
    "tunnels",
    "routes",
    "changes",
    "question",
    "change_request",
    "unknown",
]
Language = Literal["en", "es"]
Protocol = Literal["tcp", "udp"]
Expecting = Literal["site", "vpn"]

# These ask for traffic to be traced.
REQUESTS: tuple[Intent, ...] = ("trace", "recheck", "watch")


@dataclass(frozen=True)
class Problem:
    """A value that was offered but is malformed, as it was typed."""

    field: Literal["address", "port", "vpn", "minutes"]
    text: str


@dataclass(frozen=True)
class Reading:
    """One message, read."""

    intent: Intent
    language: Language | None = None
    site: str | None = None
    """The id of the site where the client sits. An explicit id is kept even if the inventory lacks it."""
    site_choices: tuple[str, ...] = ()
    """The candidates, when the client's place fits several sites."""
    unknown_site: str | None = None
    """A name offered as the client's place that fits no site, as typed."""
    destination_site: str | None = None
    vpn: str | None = None
    source: str | None = None
    """Canonical CIDR, like `destination`."""
    destination: str | None = None
    port: int | None = None
    protocol: Protocol | None = None
    minutes: int | None = None
    """How long to trace or watch, never how long the fault has lasted."""
    flow_id: int | None = None
    trace_id: int | None = None
    ping: bool = False
    """The only traffic named is ICMP."""
    refines: bool = False
    """The message leans on the previous request."""
    problems: tuple[Problem, ...] = ()
    reverse: bool = False
    """The message asks for the previous request with its two ends swapped."""
    widens: Literal["ports", "traffic"] | None = None
    """The message asks for every port, or for all traffic, where the previous request had a filter."""
