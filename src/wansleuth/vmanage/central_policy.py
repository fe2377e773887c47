"""Centralized policy as types, from the policy builder's JSON or from CLI text."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from wansleuth.network.policy import DEFAULT, Applied, Policy, Sequence
from wansleuth.network.spans import Spans, addresses, numbers, spans
from wansleuth.vmanage import wire
from wansleuth.vmanage.config_tree import Node, config_tree
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.sdwan_sequences import action_of, prefix_lists, read_match, read_sequences

Kind = Literal["data_policy", "app_route"]
Direction = Literal["service", "tunnel", "all"]

_KINDS: dict[str, Kind] = {"data": "data_policy", "approute": "app_route"}
_DIRECTIONS: dict[str, Direction] = {"tunnel": "tunnel", "all": "all"}
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
_VALUE = re.compile(r"[^\s,]+")


@dataclass(frozen=True)
class Listed:
    """One of the builder's lists. `values` are its sites, VPNs or addresses, and empty if they cannot be read."""

    name: str
    values: Spans = ()


@dataclass(frozen=True)
class Assembled:
    """Where the active policy puts one definition."""

    id: str
    kind: Kind
    sites: Spans
    vpns: Spans
    direction: Direction
    vpn_list: str


def read_lists(reply: Any) -> dict[str, Listed]:
    """By id."""
    found = {}
    for row in wire.rows(reply):
        entries, values = wire.records(row.get("entries")), spans(())
        with suppress(ValueError):
            values = addresses(word for entry in entries for word in _words(entry.get("ipPrefix")))
            values = values or numbers(
                word for entry in entries for word in _words(entry.get("siteId", entry.get("vpn")))
            )
        found[wire.text(row.get("listId"))] = Listed(wire.text(row.get("name")), values)
    return found


def _words(value: Any) -> list[str]:
    """A list of ports can be longer than a line of text may be."""
    values = value if isinstance(value, list) else [value]
    return [wire.text(word) for one in values if type(one) in (str, int) for word in _VALUE.findall(str(one))]


def assembled_parts(definition: Any) -> list[tuple[Kind, wire.Json]]:
    parts = wire.records(wire.record(definition).get("assembly"))
    return [(kind, part) for part in parts if (kind := _KINDS.get(wire.text(part.get("type")).lower()))]


def read_assembly(definition: Any, lists: Mapping[str, Listed]) -> Iterator[Assembled]:
    """Raises if it cannot be told where some part applies."""
    for kind, part in assembled_parts(definition):
        for entry in wire.records(part.get("entries")):
            sites, vpns = (_referred(entry.get(key), lists) for key in ("siteLists", "vpnLists"))
            direction = _DIRECTIONS.get(wire.text(entry.get("direction")).lower().removeprefix("from-"), "service")
            where = (spans(span for one in listed for span in one.values) for listed in (sites, vpns))
            yield Assembled(
                wire.text(part.get("definitionId")), kind, next(where), next(where), direction, vpns[0].name
            )


def _referred(ids: Any, lists: Mapping[str, Listed]) -> list[Listed]:
    found = [lists.get(wire.text(id), Listed("")) for id in wire.items(ids)]
    if not found or not all(one.values for one in found):
        raise ManagerError("malformed", "a site list or VPN list of the active policy cannot be read")
    return found


def read_definition(reply: Any, kind: Kind, lists: Mapping[str, Listed] | None = None) -> Policy:
    """A match on a list that is not among `lists` stays opaque."""
    data, app_route = wire.record(reply), kind == "app_route"
    rows = [row for row in wire.records(data.get("sequences")) if wire.integer(row.get("sequenceId")) is not None]
    rows.sort(key=lambda row: wire.integer(row["sequenceId"]) or 0)
    sequences = [_sequence(row, lists or {}, app_route) for row in rows]
    drops = not app_route and wire.text(wire.record(data.get("defaultAction")).get("type")).lower() != "accept"
    return Policy(wire.text(data.get("name")), kind, (*sequences, Sequence(DEFAULT, "drop" if drops else "accept")))


def _sequence(row: wire.Json, lists: Mapping[str, Listed], app_route: bool) -> Sequence:
    lines, prefixes = [], {}
    for entry in wire.records(wire.record(row.get("match")).get("entries")):
        key, words = _cli_word(entry.get("field")) or "match", _words(entry.get("value"))
        if "ref" in entry:
            listed = lists.get(wire.text(entry["ref"])) or Listed(wire.text(entry.get("listName")))
            words, prefixes[listed.name] = listed.name.split(), listed.values
        lines.append([key, *words])
    if wire.text(row.get("sequenceIpType")).lower() == "ipv6" or any("ipv6" in line[0] for line in lines):
        lines.insert(0, ["source-ipv6", "::/0"])
    keywords, sla = {_cli_word(row.get("baseAction"))}, ""
    for action in wire.records(row.get("actions")):
        parameters = wire.records(action.get("parameter")) or [wire.record(action.get("parameter"))]
        # `useVpn` has the value 0, which is not "false".
        given = [
            one
            for one in parameters
            if wire.text(one.get("value")).lower() != "false" and one.get("value") is not False
        ]
        keywords |= {_cli_word(action.get("type")), *(_cli_word(one.get("field")) for one in given)}
        named = (lists.get(wire.text(one.get("ref"))) for one in parameters if one.get("field") == "name")
        sla = next((one.name for one in named if one), sla)
    outcome = action_of(keywords, app_route=app_route)
    body = "match", *(f" {' '.join(line)}" for line in lines), f"action {outcome}"
    return Sequence(wire.identifier(row["sequenceId"]), outcome, read_match(lines, prefixes), body, sla)


def _cli_word(field: Any) -> str:
    """`sourceDataPrefixList` as `source-data-prefix-list`."""
    return _HUMP.sub("-", wire.text(field)).lower()


def read_cli_policy(text: str) -> Iterator[Applied]:
    """Raises if it cannot be told where some part applies."""
    root = config_tree(text)
    policies = list(root.under("policy"))
    prefixes = prefix_lists(policies)
    lists = {one.line: one for policy in policies for holder in policy.under("lists") for one in holder.children}
    defined = {node.line: node for policy in policies for node in policy.under("data-policy", "app-route-policy")}
    try:
        for sites in (sites for section in root.under("apply-policy") for sites in section.under("site-list")):
            for line in sites.under("data-policy", "app-route-policy"):
                keyword, name, *origin = line.words
                kind: Kind = "data_policy" if keyword == "data-policy" else "app_route"
                direction = _DIRECTIONS.get("".join(origin).removeprefix("from-"), "service")
                for vpns in defined[f"{keyword} {name}"].under("vpn-list"):
                    policy = Policy(name, kind, read_sequences(vpns, prefixes, app_route=kind == "app_route"))
                    yield Applied(policy, _ids(lists[sites.line]), _ids(lists[vpns.line]), direction, vpns.words[-1])
    except (LookupError, ValueError):
        raise ManagerError("malformed", "the active CLI policy refers to something that it does not define") from None


def _ids(node: Node) -> Spans:
    return numbers(word for line in node.under("site-id", "vpn") for word in _words(line.words[1:]))
