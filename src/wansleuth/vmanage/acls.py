"""The ACLs in a config's policy sections, SD-WAN and classic, as types."""

from contextlib import suppress
from dataclasses import replace
from ipaddress import IPv4Address
from typing import Any

from wansleuth.network.inventory import network
from wansleuth.network.policy import DEFAULT, PROTOCOL_NUMBERS, Acl, AclSequence, Binding, EdgePolicy, PortRanges
from wansleuth.vmanage.config_tree import Node, config_tree

_PORT_NAMES = {
    "ftp-data": 20, "ftp": 21, "ssh": 22, "telnet": 23, "smtp": 25, "tacacs": 49, "domain": 53, "bootps": 67,
    "bootpc": 68, "tftp": 69, "www": 80, "pop3": 110, "ntp": 123, "snmp": 161, "snmptrap": 162, "bgp": 179,
    "https": 443, "isakmp": 500, "syslog": 514,
}  # fmt: skip
_PORT_OPERATORS = ("eq", "neq", "gt", "lt", "range")
_LAST_PORT = 65535


def read_policy(sections: str) -> EdgePolicy:
    root = config_tree(sections)
    policies = list(root.under("policy"))
    prefix_lists = {
        node.words[-1]: tuple(word for line in node.children for word in line.words[1:])
        for policy in policies
        for lists in policy.under("lists")
        for node in lists.children
    }
    acls = [_acl(node, prefix_lists) for policy in policies for node in policy.under("access-list", "ipv6 access-list")]
    bindings = [
        Binding(line.words[-2], interface.words[-1], "in" if line.words[-1] == "in" else "out", parent is root)
        for parent in (*root.under("sdwan"), root)
        for interface in parent.under("interface")
        for line in interface.under("access-list", "ipv6 access-list", "ip access-group")
    ]
    return EdgePolicy((*acls, *_classic_acls(root)), tuple(bindings))


def _acl(node: Node, prefix_lists: dict[str, tuple[str, ...]]) -> Acl:
    numbered = [child for child in node.under("sequence") if child.words[-1].isdecimal()]
    sequences = [_sequence(child, prefix_lists) for child in sorted(numbered, key=lambda child: int(child.words[-1]))]
    # Dropping is the default of both the default action and a sequence's action.
    default = AclSequence(DEFAULT, drops=not any(node.under("default-action accept")))
    return Acl(node.words[-1], (*sequences, default), ipv6=node.words[0] == "ipv6")


def _sequence(node: Node, prefix_lists: dict[str, tuple[str, ...]]) -> AclSequence:
    sequence = AclSequence(node.words[-1], drops=not any(node.under("action accept")))
    for match in node.under("match"):
        for words in filter(None, [match.words[1:], *(line.words for line in match.children)]):
            try:
                sequence = replace(sequence, **_condition(words[0], words[1:], prefix_lists))
            except (ValueError, LookupError):
                sequence = replace(sequence, opaque=(*sequence.opaque, " ".join(words)))
    return sequence


def _condition(key: str, values: list[str], prefix_lists: dict[str, tuple[str, ...]]) -> dict[str, Any]:
    """Raises for a line that we cannot evaluate."""
    values = [value for value in values if value not in ("[", "]")]
    end, _, what = key.partition("-")
    if key in ("protocol", "next-header", "dscp") and values:
        return {"dscps" if key == "dscp" else "protocols": tuple(map(int, values))}
    if end not in ("source", "destination") or not values:
        raise ValueError(key)
    if what == "port":
        return {f"{end}_ports": tuple((int(value.split("-")[0]), int(value.split("-")[-1])) for value in values)}
    prefixes = prefix_lists[values[0]] if what.endswith("prefix-list") else tuple(values) if what[:2] == "ip" else ()
    if not prefixes or None in map(network, prefixes):
        raise ValueError(key)
    return {f"{end}s": prefixes}


def _classic_acls(root: Node) -> list[Acl]:
    entries: dict[str, list[list[str]]] = {}
    for node in root.under("ip access-list"):
        entries.setdefault(node.words[-1], []).extend(line.words for line in node.children)
    for node in root.under("access-list"):
        entries.setdefault(node.words[1], []).append(node.words[2:])
    return [
        Acl(name, (*(_entry(words, place) for place, words in enumerate(lines, 1)), AclSequence(DEFAULT, True)), True)
        for name, lines in entries.items()
        # An empty classic ACL permits everything.
        if lines
    ]


def _entry(words: list[str], place: int) -> AclSequence:
    number, words = (words[0], words[1:]) if words[0].isdecimal() else (str(place * 10), words)
    entry = AclSequence(number, drops=words[0] == "deny")
    rest = [word for word in words[1:] if word not in ("log", "log-input")]
    with suppress(ValueError, LookupError):
        if rest[0] in ("any", "host") or "." in rest[0]:
            entry = replace(entry, sources=_take_address(rest))
        else:
            name = rest.pop(0)
            entry = replace(entry, protocols=() if name == "ip" else (PROTOCOL_NUMBERS.get(name) or int(name),))
            entry = replace(entry, sources=_take_address(rest), source_ports=_take_ports(rest))
            entry = replace(entry, destinations=_take_address(rest), destination_ports=_take_ports(rest))
        if not rest:
            return entry
    return replace(entry, opaque=(" ".join(words[1:]),))


def _take_address(words: list[str]) -> tuple[str, ...]:
    first = words.pop(0)
    if first == "any":
        return ()
    address = IPv4Address(words.pop(0) if first == "host" else first)
    wildcard = int(IPv4Address(words.pop(0))) if first != "host" and words and "." in words[0] else 0
    if wildcard & (wildcard + 1):
        raise ValueError("a wildcard with holes is no prefix")
    return (f"{address}/{32 - wildcard.bit_length()}",)


def _take_ports(words: list[str]) -> PortRanges:
    if not words or words[0] not in _PORT_OPERATORS:
        return ()
    operator, ports = words.pop(0), []
    while words and (words[0].isdecimal() or words[0] in _PORT_NAMES):
        word = words.pop(0)
        ports.append(_PORT_NAMES.get(word) or int(word))
    below, above = (0, ports[0] - 1), (ports[0] + 1, _LAST_PORT)
    ranges = {"neq": (below, above), "lt": (below,), "gt": (above,), "range": ((ports[0], ports[-1]),)}
    return ranges.get(operator) or tuple((port, port) for port in ports)
