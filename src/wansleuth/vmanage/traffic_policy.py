"""A policy group's traffic policy as a data policy and an app-route policy, by way of their CLI form."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from wansleuth.network.edge_policy import Applied
from wansleuth.network.policy import Match, Sequence
from wansleuth.network.spans import Spans, addresses, numbers, spans
from wansleuth.vmanage import wire
from wansleuth.vmanage.central_policy import Listed, cli_word, value_words
from wansleuth.vmanage.config_tree import Node
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.policy_text import ORIGINS
from wansleuth.vmanage.sdwan_sequences import read_policy

_DEEPEST = 12
_SLA_ACTIONS = ("sla-class", "backup-sla-preferred-color")
_RENAMED = {"nat-pool": "nat pool", "dia-pool": "source-dia-pool", "dia-interface": "source-dia-interface"}


def unwrapped(value: Any, depth: int = 0) -> Any:
    """Each value comes as `{optionType, value}`. A variable's value differs by router, so it becomes None."""
    if depth > _DEEPEST:
        return None
    if isinstance(value, list):
        return [unwrapped(item, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value
    if "optionType" not in value:
        return {key: unwrapped(item, depth + 1) for key, item in value.items()}
    if value["optionType"] == "variable":
        return None
    # An option that is left at its default has no value.
    return unwrapped(value.get("value", False), depth + 1)


def parcel_data(parcel: Any) -> tuple[str, wire.Json]:
    """A parcel's name, and its values."""
    payload = wire.record(wire.record(parcel).get("payload"))
    return wire.text(payload.get("name")), wire.record(unwrapped(payload.get("data")))


def read_data_prefixes(reply: Any) -> dict[str, Listed]:
    """By id."""
    found = {}
    for parcel in wire.rows(reply):
        name, data = parcel_data(parcel)
        values: Spans = ()
        entries = map(wire.record, wire.items(data.get("entries")))
        with suppress(ValueError):
            values = addresses(f"{entry.get('ipv4Address')}/{entry.get('ipv4PrefixLength')}" for entry in entries)
        found[wire.text(parcel.get("parcelId"))] = Listed(name, values)
    return found


def read_vpn_names(reply: Any) -> Iterator[tuple[str, int]]:
    """A traffic policy names its VPNs as the configuration groups' service profiles do."""
    for name, data in map(parcel_data, wire.rows(reply)):
        if (number := wire.integer(data.get("vpnId"))) is not None:
            yield name, number


def target_vpns(parcel: Any) -> list[str]:
    return [wire.text(name) for name in wire.items(wire.record(parcel_data(parcel)[1].get("target")).get("vpn"))]


def read_traffic_policy(
    parcel: Any, group: str, lists: Mapping[str, Listed], vpn_numbers: Mapping[str, set[int]]
) -> tuple[Applied, Applied]:
    """Raises ManagerError if it cannot be told where it applies."""
    name, data = parcel_data(parcel)
    direction = ORIGINS.get(wire.text(wire.record(data.get("target")).get("direction")))
    vpns = spans(span for target in target_vpns(parcel) for span in _vpn(target, vpn_numbers))
    if direction is None or not vpns or not isinstance(data.get("sequences", []), list):
        raise ManagerError("malformed", f"traffic policy {name} does not say where it applies")
    sequences = [_sequence(wire.record(row), lists) for row in data.get("sequences", [])]
    # Rules that only choose tunnels come with no default action, and then nothing is dropped.
    unstated = "accept" if all(map(_only_chooses_tunnels, sequences)) else ""
    default = Node(f"default-action {wire.text(data.get('dataDefaultAction')) or unstated or 'unstated'}")
    prefixes = {listed.name: listed.values for listed in lists.values()}
    both = read_policy(name, "data_policy", Node("", [*sequences, default]), prefixes)
    sla_only = {node.words[-1] for node in sequences if _only_chooses_tunnels(node)}
    data_rules = (_as_data_rule(rule, rule.number in sla_only) for rule in both.sequences)
    with_sla = [node for node in sequences if any(line.starts(*_SLA_ACTIONS) for line in node.descendants())]
    app_route = read_policy(name, "app_route", Node("", with_sla), prefixes)
    return (
        Applied(replace(both, sequences=tuple(data_rules)), (), vpns, direction, group=group),
        Applied(app_route, (), vpns, group=group),
    )


def _vpn(target: str, vpn_numbers: Mapping[str, set[int]]) -> Spans:
    found = vpn_numbers.get(target) or ({int(target)} if target.isdecimal() else set())
    if len(found) != 1:
        raise ManagerError("malformed", f"I cannot tell which VPN it calls {target}")
    return numbers(map(str, found))


def _only_chooses_tunnels(sequence: Node) -> bool:
    [action] = sequence.under("action")
    chooses = any(action.under(*_SLA_ACTIONS))
    return chooses and action.line != "action drop" and not action.unknown(*_SLA_ACTIONS, "count", "log")


def _as_data_rule(rule: Sequence, sla_only: bool) -> Sequence:
    """Whether a rule that only chooses a tunnel also stands in the data policy, ahead of its drops, is not known."""
    rule = replace(rule, action="accept") if rule.action == "strict" else rule
    if sla_only and isinstance(rule.condition, Match):
        return replace(rule, action="accept", condition=replace(rule.condition, opaque=("sla-class",)))
    return rule


def _sequence(row: wire.Json, lists: Mapping[str, Listed]) -> Node:
    entries = wire.items(wire.record(row.get("match")).get("entries"))
    conditions = [_condition(key, value, lists) for entry in entries for key, value in wire.record(entry).items()]
    if wire.text(row.get("sequenceIpType")) == "ipv6":
        conditions = [Node("source-ipv6 ::/0")]
    actions = [line for action in wire.items(row.get("actions")) for line in _actions(wire.record(action))]
    base = wire.text(row.get("baseAction")) or "unstated"
    if base == "unstated" and any(line.starts(*_SLA_ACTIONS) for line in actions):
        base = "accept"
    number = wire.identifier(row.get("sequenceId"))
    return Node(f"sequence {number}", [Node("match", conditions), Node(f"action {base}", actions)])


def _condition(key: str, value: Any, lists: Mapping[str, Listed]) -> Node:
    listed = lists.get(wire.text(wire.record(value).get("refId")))
    return Node(" ".join([cli_word(key) or "field", *([listed.name] if listed else value_words(value))]))


def _actions(action: wire.Json) -> Iterator[Node]:
    for keyword, value in _given(action):
        if keyword in ("set", "sla-class"):
            parts = [line for one in wire.records(value) for line in _actions(one)]
            yield Node(keyword, [line for line in parts if not line.starts("sla-name")])
        elif keyword == "nat":
            yield from (Node(f"nat {_line(word, one)}") for word, one in _given(wire.record(value)))
        elif keyword in ("local-tloc-list", "preferred-remote-color"):
            yield Node(keyword, list(_actions(wire.record(value))))
        else:
            yield Node(_line(keyword, value))


def _given(values: wire.Json) -> Iterator[tuple[str, Any]]:
    return ((cli_word(key) or "field", value) for key, value in values.items() if value is not False)


def _line(keyword: str, value: Any) -> str:
    kind = wire.record(value).get("type")
    return " ".join([_RENAMED.get(keyword, keyword), *value_words(kind or value)])
