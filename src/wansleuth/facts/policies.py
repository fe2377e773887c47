"""The policies that apply at a site, or the one at fault."""

from dataclasses import dataclass

from wansleuth.facts.fact import Fact
from wansleuth.policy.fates import Doubt
from wansleuth.policy.listing import ShownPolicy


@dataclass(frozen=True)
class Policies(Fact):
    """`at_fault` is the policy's name when only it is shown, and `sequence` its sequence that drops the traffic."""

    KIND = "policies"
    SOURCE = "running configs and centralized policy"

    site: str
    devices: tuple[str, ...]
    policies: tuple[ShownPolicy, ...]
    left_out: int = 0
    unread: tuple[Doubt, ...] = ()
    at_fault: str | None = None
    sequence: str | None = None
