"""A config's zones, zone pairs and inspect maps, as types."""

import re
from collections.abc import Iterable
from functools import cache

from wansleuth.network.edge_policy import ZonePair
from wansleuth.network.policy import (
    DEFAULT,
    PROTOCOL_NUMBERS,
    TCP_AND_UDP,
    Action,
    Combined,
    Condition,
    Match,
    Policy,
    Sequence,
    Treatment,
    rule_number,
)
from wansleuth.network.spans import Spans, numbers, only, size
from wansleuth.vmanage.config_tree import Node

# The firewall tells these protocols by their port, unless the config has an `ip port-map` for them.
_TCP_PORTS = {"ftp": 21, "ssh": 22, "telnet": 23, "smtp": 25, "http": 80, "pop3": 110, "imap": 143, "https": 443}
_BY_PORT = {name: Match(protocols=only(6), destination_ports=only(port)) for name, port in _TCP_PORTS.items()}
_BY_PORT["dns"] = Match(protocols=TCP_AND_UDP, destination_ports=only(53))
_PAIR = re.compile(r"zone-pair security (.+) source (\S+) destination (\S+)")
_MOST_NESTED = 3
_MOST_VPNS = 1000


def read_zones(root: Node) -> dict[str, str]:
    """By VPN."""
    zones: dict[str, str] = {}
    for zone in root.under("zone security"):
        for line in zone.under("vpn"):
            for low, high in _vpns(line):
                zones |= {str(vpn): zone.words[-1] for vpn in range(low, high + 1)}
    return zones


def unknown_in_zones(root: Node) -> tuple[str, ...]:
    """Any such line may put an interface into another zone, or two zones under another policy."""
    zones = list(root.under("zone security"))
    unknown = [keyword for zone in zones for keyword in zone.unknown("vpn", "description", "protection")]
    unknown += ["vpn" for zone in zones for line in zone.under("vpn") if not _vpns(line)]
    unknown += ["zone-pair" for node in root.under("zone-pair") if not _PAIR.fullmatch(node.line)]
    return tuple(dict.fromkeys(unknown))


def _vpns(line: Node) -> Spans:
    try:
        found = numbers(line.line.replace(",", " ").split()[1:])
    except ValueError:
        return ()
    return found if size(found) <= _MOST_VPNS else ()


def read_zone_pairs(root: Node, acls: Iterable[Policy]) -> tuple[ZonePair, ...]:
    classes = _Classes(root, acls)
    maps = {" ".join(node.words[3:]): node for node in root.under("policy-map type inspect")}
    # Pairs that share a map share one Policy.
    policy_named = cache(lambda name: _policy(name, maps[name], classes) if name in maps else None)
    return tuple(
        ZonePair(
            pair[1],
            pair[2],
            pair[3],
            policy_named(node.after("service-policy type inspect")),
            node.unknown("service-policy type inspect", "description"),
        )
        for node in root.under("zone-pair")
        if (pair := _PAIR.fullmatch(node.line))
    )


def _policy(name: str, node: Node, classes: "_Classes") -> Policy:
    rules, default = [], Sequence(DEFAULT, "drop")
    for child in node.under("class"):
        title = child.line.removeprefix("class ").removeprefix("type inspect ")
        action, treatment = _action(child), _treatment(child)
        if title == "class-default":
            default = Sequence(DEFAULT, action, lines=child.body(), treatment=treatment)
        else:
            rules.append(Sequence(rule_number(title), action, classes.condition(title), child.body(), title, treatment))
    return Policy(name, "firewall", (*rules, default), unknown=node.unknown("class", "description"))


def _action(node: Node) -> Action:
    words = {line.words[0] for line in node.children}
    if "inspect" in words:
        return "inspect_apps" if "service-policy" in words else "inspect"
    return "pass" if "pass" in words else "drop"


def _treatment(node: Node) -> Treatment:
    """A parameter map after `inspect` may hand the traffic to IPS or URL filtering."""
    steering = tuple(line.line for line in node.under("inspect", "service-policy") if line.words[1:])
    unknown = node.unknown("inspect", "pass", "drop", "service-policy", "log", "police", "description")
    return Treatment(node.body(), steering, unknown)


class _Classes:
    def __init__(self, root: Node, acls: Iterable[Policy]) -> None:
        self._maps = {node.words[-1]: node for node in root.under("class-map type inspect")}
        self._acls = {acl.name: acl for acl in acls}
        self._remapped = {node.words[2] for node in root.under("ip port-map") if node.words[2:]}

    def condition(self, name: str, depth: int = 0) -> Condition:
        node = self._maps.get(name)
        lines = list(node.under("match")) if node and depth < _MOST_NESTED else []
        if not node or not lines:
            return Match(opaque=(f"class-map {name}",))
        if unknown := node.unknown("match", "description"):
            return Match(opaque=unknown)
        return Combined("match-any" not in node.words, tuple(self._line(line.words[1:], depth) for line in lines))

    def _line(self, words: list[str], depth: int) -> Condition:
        kind, name = " ".join(words[:-1]), "".join(words[-1:])
        if kind in ("access-group name", "access-group") and name in self._acls:
            return self._acls[name]
        if kind == "class-map":
            return self.condition(name, depth + 1)
        if words == ["any"]:
            return Match()
        if kind == "protocol" and name in ("tcp", "udp", "icmp"):
            return Match(protocols=only(PROTOCOL_NUMBERS[name]))
        if kind == "protocol" and name in _BY_PORT and name not in self._remapped:
            return _BY_PORT[name]
        return Match(opaque=(" ".join(words),))
