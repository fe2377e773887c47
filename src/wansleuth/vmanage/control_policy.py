"""The sequences of a control policy that do something which a routing table does not show."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from wansleuth.network.edge_policy import ControlRule
from wansleuth.network.policy import DEFAULT
from wansleuth.network.spans import Spans, numbers
from wansleuth.vmanage.config_tree import Node

# These choose, hide or redirect routes, or export them to another VPN. The routing tables hold the result.
_SHOWN_BY_ROUTES = (
    *("accept", "reject", "preference", "omp-tag", "community", "community-additive", "additive", "affinity"),
    *("affinity-group-number", "tloc", "tloc-list", "tloc-action", "color", "encap", "export-to", "vpn", "vpn-list"),
)
_NARROWING = {
    "site-list": "origins",
    "site-id": "origins",
    "vpn-list": "vpns",
    "vpn": "vpns",
    "prefix-list": "prefixes",
}


def control_rules(name: str, policy: Node, lists: Mapping[str, Spans]) -> Iterator[ControlRule]:
    """`lists` is keyed by the line that names a list. That an earlier sequence may take a route first is ignored."""
    for keyword in policy.unknown("sequence", "default-action", "description"):
        yield ControlRule(name, DEFAULT, keyword)
    for sequence in policy.under("sequence"):
        keywords = [*sequence.unknown("match", "action", "description"), *_unseen_actions(sequence)]
        if keywords:
            yield _narrowed(ControlRule(name, sequence.words[-1], keywords[0]), sequence, lists)


def _unseen_actions(sequence: Node) -> Iterator[str]:
    for action in sequence.under("action"):
        for words in (action.words[2:], *(line.words for line in action.descendants())):
            line = Node(" ".join(words[1:] if words[:1] == ["set"] else words))
            if line.line and not line.starts(*_SHOWN_BY_ROUTES):
                yield line.keyword


def _narrowed(rule: ControlRule, sequence: Node, lists: Mapping[str, Spans]) -> ControlRule:
    """A condition that cannot be read is left out, so the rule holds for more routes and never for fewer."""
    for line in (line for match in sequence.under("match") for line in match.descendants()):
        keyword = line.words[0]
        with suppress(LookupError, ValueError):
            values = lists[line.line] if keyword.endswith("-list") else numbers(line.words[1:])
            rule = replace(rule, **{_NARROWING[keyword]: values})  # type: ignore[arg-type]
    return rule
