"""What the controllers apply on one router, as lines. The Manager keeps no earlier policy, so we keep this text."""

from collections.abc import Iterable, Iterator

from wansleuth.network.edge_policy import Applied
from wansleuth.network.policy import Match, Policy
from wansleuth.network.spans import Spans, numbers, prefixes
from wansleuth.vmanage.config_tree import HIDDEN, Node, config_tree
from wansleuth.vmanage.policy_text import ORIGINS
from wansleuth.vmanage.sdwan_sequences import prefix_lists, read_policy

_TITLES = {"data_policy": "data-policy", "app_route": "app-route-policy"}
_PLACE = ("policy-group", "lists")


def applied_text(applied: Iterable[Applied]) -> str:
    """Sites are left out, so routers under the same policies have the same text."""
    return "\n".join(line for one in applied for line in _block(one))


def _block(applied: Applied) -> Iterator[str]:
    policy = applied.policy
    vpns = " ".join(str(low) if low == high else f"{low}-{high}" for low, high in applied.vpns)
    # One policy may stand several times, with other VPNs or for the other direction.
    yield f"{_TITLES[policy.kind]} {policy.name or HIDDEN} from-{applied.direction} vpn {vpns}"
    yield from [f" policy-group {applied.group}"] if applied.group else []
    yield from (f" {keyword} {HIDDEN}" for keyword in policy.unknown)
    if lists := dict(_lists(policy)):
        yield " lists"
    for name, values in lists.items():
        yield f"  data-prefix-list {name}"
        yield from (f"   ip-prefix {prefix}" for span in values for prefix in prefixes(span))
    for sequence in policy.sequences[:-1]:
        yield f" sequence {sequence.number}"
        yield from (f"  {line}" for line in sequence.lines)
    yield f" default-action {policy.sequences[-1].action}"


def _lists(policy: Policy) -> Iterator[tuple[str, Spans]]:
    for sequence in policy.sequences:
        match = sequence.condition
        for words in (line.removeprefix("match ").split() for line in sequence.lines):
            if isinstance(match, Match) and words[0] in ("source-data-prefix-list", "destination-data-prefix-list"):
                values = match.sources if words[0].startswith("source") else match.destinations
                yield from [(" ".join(words[1:]), values)] if values and isinstance(values, tuple) else []


def read_applied(text: str) -> tuple[Applied, ...]:
    found = []
    for block in config_tree(text).children:
        head, _, vpns = block.line.rpartition(" vpn ")
        keyword, *name, origin = head.split()
        rules = Node("", [line for line in block.children if not line.starts(*_PLACE)])
        policy = read_policy(
            " ".join(name), "data_policy" if keyword == "data-policy" else "app_route", rules, prefix_lists([block])
        )
        direction, group = ORIGINS[origin.removeprefix("from-")], block.after("policy-group") or ""
        found.append(Applied(policy, (), numbers(vpns.split()), direction, group=group))
    return tuple(found)
