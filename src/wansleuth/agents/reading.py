"""What code can tell of a message by itself. A value that the message does not give is left empty, never guessed.

The rules plan from it. With a model it settles only the language, approvals, the gate, and what went unanswered.
"""

from dataclasses import dataclass
from typing import Literal

Intent = Literal[
    "trace", "recheck", "watch", "compare", "stop", "yes", "no", "greeting", "thanks", "help", "change_request",
    "show_flow", "more_detail", "shorter", "why", "news", "about_the_fault", "write_up", "explain", "fix", "question",
    "list_traces", "read_trace", "list_sites", "locate", "tunnels", "routes", "changes", "status", "spread",
    "whose_fault", "history", "top", "policy", "show_policy", "unknown",
]  # fmt: skip
Language = Literal["en", "es"]
Protocol = Literal["tcp", "udp"]
Expecting = Literal["site", "vpn"]

# These ask for traffic to be traced.
REQUESTS: tuple[Intent, ...] = ("trace", "recheck", "watch", "compare")
# These ask about state, configuration or the past.
LOOK_UPS: tuple[Intent, ...] = (
    *("list_traces", "list_sites", "locate", "tunnels", "routes", "changes", "status", "spread", "whose_fault"),
    *("history", "top", "policy", "show_policy"),
)
# These ask about the last answer.
FOLLOW_UPS: tuple[Intent, ...] = ("shorter", "why", "news", "about_the_fault", "explain")
# Of a message, where it is quoted as unanswered.
LONGEST_QUOTE = 120


@dataclass(frozen=True)
class Problem:
    """A value that was offered but is malformed, as it was typed."""

    field: Literal["address", "port", "vpn", "minutes", "time"]
    text: str


@dataclass(frozen=True)
class Period:
    """A time as typed, and in ISO 8601 if it could be read. It is `past` if the message is about then, and not now."""

    text: str
    since: str | None = None
    until: str | None = None
    past: bool = False


@dataclass(frozen=True)
class Reading:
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
    """Canonical CIDR or a name, like `destination`."""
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
    sites: tuple[str, ...] = ()
    """Every site that it names, in order."""
    names: tuple[str, ...] = ()
    """Every host name, URL and team name, as typed."""
    application: str | None = None
    period: Period | None = None
    color: str | None = None
    of_one_site: bool = False
    """It asks for a figure that only one site can have."""
    defines: bool = False
    """It asks what something is or how it is done, and not about this network."""
    terms: tuple[str, ...] = ()
    """The words that such a question is about."""
    audience: str | None = None
    ticket: str | None = None
    complains: bool = False
    """It reports a fault, or corrects the report of one."""
    corrects: bool = False
    """It takes back a value, and reports no fault of its own."""
    doubtful: bool = False
    """It neither orders a trace nor gives traffic, and several of its words are unknown to the rules."""
    nods: bool = False
    """Its yes is a mere "ok"."""
    forbids_trace: bool = False
    foreign: bool = False
    """It is in neither English nor Spanish."""
    also: tuple["Reading", ...] = ()
    """Its further questions."""
    skipped: tuple[str, ...] = ()
    """The parts that ask for something which the rules do not understand, as typed."""
