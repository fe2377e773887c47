"""Centralized policy from its CLI text. The controller ignores indentation, so keywords alone give the structure."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import zip_longest

from wansleuth.network.edge_policy import Applied, CentralPolicy, ControlRule, Origin
from wansleuth.network.policy import PolicyKind
from wansleuth.network.spans import Spans, addresses, numbers
from wansleuth.vmanage.config_tree import Node, config_tree
from wansleuth.vmanage.control_policy import control_rules
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.sdwan_sequences import PrefixLists, prefix_lists, read_policy

ORIGINS: dict[str, Origin] = {"service": "service", "tunnel": "tunnel", "all": "all"}

_KINDS: dict[str, PolicyKind] = {"data-policy": "data_policy", "app-route-policy": "app_route"}
# These definitions do nothing by themselves, or the routing table shows what they do.
_PASSED_OVER = (
    *("sla-class", "policer", "mirror", "cflowd-template", "vpn-membership", "app-probe-class", "class-map"),
    *("log-frequency", "app-visibility", "flow-visibility", "implicit-acl-logging", "access-list", "route-policy"),
    *("zone", "zone-pair", "zone-based-policy", "qos-map", "qos-scheduler", "rewrite-rule"),
)
_LISTS = (
    *("site-list", "vpn-list", "region-list", "prefix-list", "ipv6-prefix-list", "data-prefix-list", "app-list"),
    *("data-ipv6-prefix-list", "color-list", "tloc-list", "community-list", "expanded-community-list"),
    *("ext-community-list", "as-path-list", "preferred-color-group", "port-list", "fqdn-list", "local-domain-list"),
)
_PLACES = ("site-list", "region-list", "region")
# For each kind of block, the keywords that belong to it, and the kind of block that each opens.
_GRAMMAR: dict[str, dict[str, str]] = {
    "top": {"policy": "policy", "apply-policy": "apply"},
    "policy": dict.fromkeys(_PASSED_OVER, "other")
    | {"lists": "lists", "data-policy": "by_vpn", "app-route-policy": "by_vpn", "control-policy": "control"},
    "lists": dict.fromkeys(_LISTS, "other"),
    "by_vpn": {"vpn-list": "sequences"},
    "sequences": {"sequence": "sequence", "default-action": ""},
    "sequence": {"match": "other", "action": "action"},
    "action": dict.fromkeys(("sla-class", "policer", "mirror"), ""),
    "control": {"sequence": "control_sequence", "default-action": ""},
    "control_sequence": {"match": "other", "action": "other"},
    "apply": dict.fromkeys(_PLACES, "other"),
    "other": {},
}
# `sla-class`, `policer` and `mirror` are both actions and definitions. A definition goes on with one of these.
_DEFINING = (
    *("loss", "latency", "jitter", "app-probe-class", "fallback-best-tunnel"),
    *("rate", "burst", "exceed", "remote-dest"),
)
_REFERS_TO_NOTHING = "the active CLI policy refers to something that it does not define"


def keyword_tree(text: str) -> Node:
    """A line goes to the innermost open block that knows its keyword. If none does, it goes to the innermost."""
    lines = [Node(node.line.removeprefix("viptela-policy:")) for node in config_tree(text).descendants()]
    root = Node("")
    open_blocks = [("top", root)]
    for node, following in zip_longest(lines, lines[1:]):
        keyword = "".join(node.words[:1])
        defines = following is not None and following.starts(*_DEFINING)
        knowing = [
            depth
            for depth, (kind, _) in enumerate(open_blocks)
            if keyword in _GRAMMAR[kind] and not (kind == "action" and defines)
        ]
        if knowing:
            del open_blocks[knowing[-1] + 1 :]
        kind, parent = open_blocks[-1]
        if keyword:
            parent.children.append(node)
        if opened := _GRAMMAR[kind].get(keyword):
            open_blocks.append((opened, node))
    return root


@dataclass(frozen=True)
class _Definitions:
    """`lists` has the numbers or addresses of each list that could be read whole, by its first line."""

    policies: Mapping[str, Node]
    lists: Mapping[str, Spans]
    prefixes: PrefixLists


def read_cli_policy(text: str) -> CentralPolicy:
    """Raises ManagerError for a text that yields no policy, which is not the same as having none."""
    root = keyword_tree(text)
    policies = list(root.under("policy"))
    sections = list(root.under("apply-policy"))
    places = [place for section in sections for place in section.under(*_PLACES)]
    if not policies or not any(place.children for place in places):
        raise ManagerError("malformed", "the text of the active CLI policy applies nothing that I can read")
    defined: dict[str, Node] = {}
    for node in (node for policy in policies for node in policy.under(*_KINDS, "control-policy")):
        defined.setdefault(node.line, Node(node.line)).children.extend(node.children)
    definitions = _Definitions(defined, dict(_lists(policies)), prefix_lists(policies))
    applied: list[Applied] = []
    control: list[ControlRule] = []
    gaps: list[tuple[Spans, str]] = [
        ((), _not_understood(keyword)) for section in sections for keyword in section.unknown(*_PLACES)
    ]
    for place in places:
        sites: Spans = ()
        try:
            sites, regions = _where(place, definitions)
            known = (*_KINDS, "control-policy", "cflowd-template", "vpn-membership")
            gaps += [(sites, _not_understood(keyword)) for keyword in place.unknown(*known)]
            applied += [one for line in place.under(*_KINDS) for one in _applied(line, sites, regions, definitions)]
            control += [rule for line in place.under("control-policy") for rule in _control(line, sites, definitions)]
        except (LookupError, ValueError):
            gaps.append((sites, _REFERS_TO_NOTHING))
    return CentralPolicy(tuple(applied), tuple(control), tuple(gaps))


def _not_understood(keyword: str) -> str:
    return f"its apply-policy has a line that I do not understand: {keyword}"


def _lists(policies: list[Node]) -> Iterator[tuple[str, Spans]]:
    merged: dict[str, Node] = {}
    for node in (one for policy in policies for lists in policy.under("lists") for one in lists.children):
        merged.setdefault(node.line, Node(node.line)).children.extend(node.children)
    for title, node in merged.items():
        with suppress(ValueError, LookupError):
            if node.starts("prefix-list") and not node.unknown("ip-prefix"):
                yield title, addresses(line.words[1] for line in node.children)
            elif node.children and not node.unknown("site-id", "vpn", "region-id"):
                values = (word for line in node.children for word in line.line.replace(",", " ").split()[1:])
                yield title, numbers(values)


def _where(place: Node, definitions: _Definitions) -> tuple[Spans, Spans]:
    """Its sites and its regions, one of which is empty."""
    if place.starts("site-list"):
        return definitions.lists[place.line], ()
    return (), definitions.lists[place.line] if place.starts("region-list") else numbers(place.words[1:])


def _applied(line: Node, sites: Spans, regions: Spans, definitions: _Definitions) -> Iterator[Applied]:
    keyword, name, *origin = line.words
    direction = ORIGINS["".join(origin).removeprefix("from-") or "service"]
    definition = definitions.policies[f"{keyword} {name}"]
    if not any(definition.under("vpn-list")):
        raise LookupError(name)
    merged: dict[str, Node] = {}
    for vpns in definition.under("vpn-list"):
        merged.setdefault(vpns.line, Node(vpns.line)).children.extend(vpns.children)
    for title, vpns in merged.items():
        policy = read_policy(name, _KINDS[keyword], vpns, definitions.prefixes)
        policy = replace(policy, unknown=(*policy.unknown, *definition.unknown("vpn-list", "description")))
        yield Applied(policy, sites, definitions.lists[title], direction, vpns.words[-1], regions)


def _control(line: Node, sites: Spans, definitions: _Definitions) -> Iterator[ControlRule]:
    _, name, side = line.words
    for rule in control_rules(name, definitions.policies[f"control-policy {name}"], definitions.lists):
        yield replace(rule, side="in" if side == "in" else "out", sites=sites)
