"""A config's route maps, read as policy routing."""

from collections.abc import Iterable, Mapping

from wansleuth.network.policy import DEFAULT, Action, Combined, Condition, Match, Policy, Sequence, Treatment
from wansleuth.vmanage.config_tree import Node

_MARKS = ("set ip dscp", "set ip precedence", "set ip tos", "set ip df", "set ip qos-group", "set dscp")
_STEERS = ("set ip", "set interface", "set default", "set vrf", "set global")
_DISCARDS = "set interface Null0"
_FIRST_NUMBER = "10"


def read_route_maps(root: Node, acls: Iterable[Policy]) -> dict[str, Policy]:
    """What no entry permits is routed as usual."""
    by_name = {acl.name: acl for acl in acls}
    entries: dict[str, list[Sequence]] = {}
    for node in root.under("route-map"):
        number = node.words[-1] if len(node.words) == 4 and node.words[-1].isdecimal() else _FIRST_NUMBER
        if node.words[1:]:
            entries.setdefault(node.words[1], []).append(_entry(number[:10], node, by_name))
    routed = Sequence(DEFAULT, "accept")
    return {
        name: Policy(name, "route_map", (*sorted(found, key=lambda entry: int(entry.number)), routed))
        for name, found in entries.items()
    }


def _entry(number: str, node: Node, acls: Mapping[str, Policy]) -> Sequence:
    conditions = tuple(_condition(line, acls) for line in node.under("match"))
    sets = [] if node.words[2:3] == ["deny"] else list(node.under("set"))
    steering = tuple(line.line for line in sets if line.starts(*_STEERS) and not line.starts(*_MARKS))
    unknown = node.unknown("match", "description", *_MARKS, *_STEERS)
    action: Action = "drop" if steering == (_DISCARDS,) else "redirect" if steering else "accept"
    condition = Combined(True, conditions) if conditions else Match()
    return Sequence(number, action, condition, node.body(), treatment=Treatment(steering=steering, unknown=unknown))


def _condition(line: Node, acls: Mapping[str, Policy]) -> Condition:
    names = line.words[3:]
    if line.starts("match ip address") and names and all(name in acls for name in names):
        return Combined(False, tuple(acls[name] for name in names))
    return Match(opaque=(" ".join(line.words[1:]),))
