"""Centralized policy from the policy builder's JSON. A definition is put into its CLI form, and read as such."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from wansleuth.network.edge_policy import ControlRule, Origin
from wansleuth.network.policy import Policy, Side
from wansleuth.network.spans import Spans, addresses, numbers, spans
from wansleuth.vmanage import wire
from wansleuth.vmanage.config_tree import Node
from wansleuth.vmanage.control_policy import control_rules
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.policy_text import ORIGINS
from wansleuth.vmanage.sdwan_sequences import read_policy

Kind = Literal["data_policy", "app_route"]

KINDS: dict[str, Kind] = {"data": "data_policy", "approute": "app_route"}
# The routing tables show what the first three do, and the last only reports flows.
_HARMLESS_PARTS = ("hubandspoke", "mesh", "vpnmembershipgroup", "cflowd")
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
_VALUE = re.compile(r"[^\s,]+")
_NUMBERED = ("siteId", "vpn", "regionId")


@dataclass(frozen=True)
class Listed:
    """One of the builder's lists. `values` are its sites, VPNs or addresses, and empty if they cannot be read."""

    name: str
    values: Spans = ()


@dataclass(frozen=True)
class Assembled:
    """Where the active policy puts one definition. `type` is the definition's, in lower case."""

    id: str
    type: str
    sites: Spans
    regions: Spans
    vpns: Spans
    vpn_list: str
    direction: str

    @property
    def origin(self) -> Origin:
        if (origin := ORIGINS.get(self.direction.removeprefix("from-") or "service")) is None:
            raise ManagerError("malformed", f"the active policy has the direction {self.direction}")
        return origin

    @property
    def side(self) -> Side:
        return "in" if self.direction == "in" else "out"


def read_lists(reply: Any) -> dict[str, Listed]:
    """By id."""
    found = {}
    for row in wire.rows(reply):
        entries, values = wire.records(row.get("entries")), spans(())
        prefixes = [value_words(entry.get("ipPrefix")) for entry in entries]
        ids = [[word for key in _NUMBERED for word in value_words(entry.get(key))] for entry in entries]
        with suppress(ValueError):
            if all(prefixes):
                values = addresses(word for words in prefixes for word in words)
            elif all(ids):
                values = numbers(word for words in ids for word in words)
        found[wire.text(row.get("listId"))] = Listed(wire.text(row.get("name")), values)
    return found


def value_words(value: Any) -> list[str]:
    """A list of ports can be longer than a line of text may be."""
    values = value if isinstance(value, list) else [value]
    return [wire.text(word) for one in values if type(one) in (str, int) for word in _VALUE.findall(str(one))]


def cli_word(field: Any) -> str:
    """`sourceDataPrefixList` as `source-data-prefix-list`."""
    return _HUMP.sub("-", wire.text(field)).lower()


def assembled_parts(definition: Any) -> list[wire.Json]:
    """Those that may bear on a packet."""
    parts = wire.records(wire.record(definition).get("assembly"))
    return [part for part in parts if wire.text(part.get("type")).lower() not in _HARMLESS_PARTS]


def read_assembly(parts: list[wire.Json], lists: Mapping[str, Listed]) -> Iterator[Assembled]:
    """Raises if it cannot be told where some part applies."""
    for part in parts:
        id, type = wire.text(part.get("definitionId")), wire.text(part.get("type")).lower()
        if type not in (*KINDS, "control"):
            raise ManagerError("malformed", f"the active policy has a part of the type {type}")
        for entry in wire.records(part.get("entries")):
            sites, vpns = _referred(entry.get("siteLists"), lists), _referred(entry.get("vpnLists"), lists)
            regions = _referred(entry.get("regionLists"), lists)
            with suppress(ValueError):
                regions.append(Listed("", numbers(value_words(entry.get("regionIds")))))
            if not (sites or _joined(regions)) or not (vpns or type == "control"):
                raise _unreadable_list()
            vpn_list, direction = vpns[0].name if vpns else "", wire.text(entry.get("direction")).lower()
            yield Assembled(id, type, _joined(sites), _joined(regions), _joined(vpns), vpn_list, direction)


def _referred(ids: Any, lists: Mapping[str, Listed]) -> list[Listed]:
    found = [lists.get(wire.text(id), Listed("")) for id in wire.items(ids)]
    if not all(one.values for one in found):
        raise _unreadable_list()
    return found


def _unreadable_list() -> ManagerError:
    return ManagerError("malformed", "a site list, region list or VPN list of the active policy cannot be read")


def _joined(lists: list[Listed]) -> Spans:
    return spans(span for one in lists for span in one.values)


def read_definition(reply: Any, kind: Kind, lists: Mapping[str, Listed] | None = None) -> Policy:
    """A match on a list that is not among `lists` stays opaque."""
    data, writer = wire.record(reply), _CliWriter(lists or {})
    node = writer.definition(data)
    prefixes = {line.partition(" ")[2]: values for line, values in writer.used.items() if "prefix-list" in line}
    return read_policy(wire.text(data.get("name")), kind, node, prefixes)


def read_control(reply: Any, part: Assembled, lists: Mapping[str, Listed]) -> Iterator[ControlRule]:
    data, writer = wire.record(reply), _CliWriter(lists)
    node = writer.definition(data)
    for rule in control_rules(wire.text(data.get("name")), node, writer.used):
        yield replace(rule, side=part.side, sites=part.sites)


class _CliWriter:
    """`used` gets the values of each list that a line names, by that line."""

    def __init__(self, lists: Mapping[str, Listed]) -> None:
        self._lists = lists
        self.used: dict[str, Spans] = {}

    def definition(self, data: wire.Json) -> Node:
        default = wire.text(wire.record(data.get("defaultAction")).get("type")).lower() or "drop"
        sequences = [self._sequence(wire.record(row)) for row in wire.items(data.get("sequences"))]
        return Node("", [*sequences, Node(f"default-action {default}")])

    def _sequence(self, row: wire.Json) -> Node:
        entries = wire.items(wire.record(row.get("match")).get("entries"))
        conditions = [self._line(wire.record(entry)) for entry in entries]
        if wire.text(row.get("sequenceIpType")).lower() == "ipv6":
            conditions = [Node("source-ipv6 ::/0")]
        actions = [line for action in wire.items(row.get("actions")) for line in self._action(wire.record(action))]
        action = Node(f"action {cli_word(row.get('baseAction'))}".strip(), actions)
        return Node(f"sequence {wire.identifier(row.get('sequenceId'))}", [Node("match", conditions), action])

    def _action(self, action: wire.Json) -> Iterator[Node]:
        keyword, parameter = cli_word(action.get("type")) or "action", action.get("parameter")
        given = wire.records(parameter) or list(filter(None, [wire.record(parameter)]))
        # `useVpn` has the value 0, which is not "false".
        lines = [self._line(one) for one in given if str(one.get("value")).lower() != "false"]
        if keyword == "set":
            yield Node("set", lines)
        elif keyword == "nat":
            yield from (Node(f"nat {line.line}") for line in lines)
        elif keyword == "sla-class":
            named = "".join(line.line.removeprefix("name") for line in lines if line.starts("name"))
            yield Node(f"sla-class{named}", [line for line in lines if not line.starts("name")])
        else:
            yield Node(" ".join([keyword, *value_words(parameter)]))

    def _line(self, entry: wire.Json) -> Node:
        keyword, value = cli_word(entry.get("field")) or "field", entry.get("value")
        if "ref" in entry:
            listed = self._lists.get(wire.text(entry["ref"])) or Listed(wire.text(entry.get("listName")))
            line = " ".join([keyword, *listed.name.split()])
            self.used |= {line: listed.values} if listed.values else {}
            return Node(line)
        if not isinstance(value, dict):
            return Node(" ".join([keyword, *value_words(value)]))
        # The builder writes `restrict` with an empty value, which means that it is set.
        keys = (key for key in value if value[key] is not None and str(value[key]).lower() != "false")
        parts = (" ".join([cli_word(key) or "field", *value_words(value[key])]) for key in keys)
        if keyword in ("local-tloc-list", "local-tloc"):
            return Node(keyword, list(map(Node, parts)))
        return Node(" ".join([keyword, *parts]))
