"""An edit as configuration lines, and the lines that undo it."""

import re
from collections.abc import Iterable, Iterator

from wansleuth.network.edge_policy import ZonePair
from wansleuth.network.inventory import Network
from wansleuth.network.policy import LAST_PORT, PROTOCOL_NUMBERS, Match, Sequence, Wildcard
from wansleuth.network.spans import Spans, prefixes
from wansleuth.policy.edit import Edit, NoFix
from wansleuth.policy.notation import number_words

Lines = tuple[str, ...]

_PROTOCOL_NAMES = {number: name for name, number in PROTOCOL_NUMBERS.items()}
# People paste these into a router, where some characters start a comment, a pipe, help or another command.
_INERT = re.compile(r"[^\x00-\x1f\x7f-\U0010ffff?;|!#`'\"\\$]{1,300}")


def lines_of(edit: Edit, *, vpn_list: str = "", new_pair: ZonePair | None = None) -> tuple[Lines, Lines]:
    policy = edit.policy
    names = [policy.name, *(old.name for old, _ in edit.moved if policy.kind == "firewall")]
    if policy.kind == "firewall":
        change, undo = _firewall(edit, new_pair)
    elif policy.classic:
        change, undo = _ios(edit)
    else:
        change, undo = _sdwan(edit, vpn_list)
    odd = [name for name in names if " " in name] + [line for line in change + undo if not is_inert(line)]
    # Centralized policy is entered in a form, and its lines are never shown.
    if odd and policy.kind != "data_policy":
        raise NoFix("odd_name")
    return change, undo


def is_inert(line: str) -> bool:
    return bool(_INERT.fullmatch(line))


def _indented(lines: Iterable[str], depth: int = 1) -> Lines:
    return tuple(" " * depth + line for line in lines)


def _ios(edit: Edit) -> tuple[Lines, Lines]:
    change = [f"no {old.number}" for old, _ in edit.moved]
    standard = edit.policy.kind == "standard"
    for added, rule in zip(edit.added, edit.rules, strict=True):
        change.append(f"{added.number} permit {_ios_address(rule.sources) if standard else _ios_entry(rule)}")
    change += [f"{number} {old.lines[0]}" for old, number in edit.moved]
    undo = [f"no {number}" for number in _new_numbers(edit)] + [f"{old.number} {old.lines[0]}" for old, _ in edit.moved]
    head = f"ip access-list {edit.policy.kind} {edit.policy.name}"
    return (head, *_indented(change)), (head, *_indented(undo))


def _new_numbers(edit: Edit) -> list[str]:
    return [added.number for added in edit.added] + [number for _, number in edit.moved]


def _ios_entry(rule: Match) -> str:
    number = rule.protocols[0][0]
    words = (
        _PROTOCOL_NAMES.get(number, str(number)),
        *(_ios_address(rule.sources), _ios_ports(rule.source_ports)),
        *(_ios_address(rule.destinations), _ios_ports(rule.destination_ports)),
        "established" if rule.reply else "",
    )
    return " ".join(filter(None, words))


def _prefix(values: Spans | Wildcard) -> Network:
    assert isinstance(values, tuple), "our own rules have one prefix at each end"
    return next(prefixes(values[0]))


def _ios_address(values: Spans | Wildcard) -> str:
    subnet = _prefix(values)
    if subnet.num_addresses == 1:
        return f"host {subnet.network_address}"
    return f"{subnet.network_address} {subnet.hostmask}" if subnet.prefixlen else "any"


def _ios_ports(values: Spans) -> str:
    for low, high in values:
        return f"eq {low}" if low == high else f"gt {low - 1}" if high == LAST_PORT else f"range {low} {high}"
    return ""


def _sdwan(edit: Edit, vpn_list: str) -> tuple[Lines, Lines]:
    change = [f"no sequence {old.number}" for old, _ in edit.moved]
    for added, rule in zip(edit.added, edit.rules, strict=True):
        change += [f"sequence {added.number}", " match", *_indented(_match_lines(rule), 2)]
        change += _indented(added.treatment.lines or ["action accept"])
    change += [line for old, number in edit.moved for line in _entered(f"sequence {number}", old)]
    undo = [f"no sequence {number}" for number in _new_numbers(edit)]
    undo += [line for old, _ in edit.moved for line in _entered(f"sequence {old.number}", old)]
    name = edit.policy.name
    holder = (
        [f" access-list {name}"] if edit.policy.kind == "acl" else [f" data-policy {name}", f"  vpn-list {vpn_list}"]
    )
    return ("policy", *holder, *_indented(change, len(holder) + 1)), (
        "policy",
        *holder,
        *_indented(undo, len(holder) + 1),
    )


def _entered(head: str, sequence: Sequence) -> Lines:
    return head, *_indented(sequence.lines)


def _match_lines(rule: Match) -> Iterator[str]:
    yield f"source-ip {_prefix(rule.sources)}"
    yield f"destination-ip {_prefix(rule.destinations)}"
    numbers = {"source-port": rule.source_ports, "destination-port": rule.destination_ports, "protocol": rule.protocols}
    yield from (f"{key} {' '.join(number_words(values))}" for key, values in numbers.items() if values)


def _firewall(edit: Edit, new_pair: ZonePair | None) -> tuple[Lines, Lines]:
    [added] = edit.added
    acl, class_map = f"ip access-list extended {added.name[:-2]}acl", f"class-map type inspect match-all {added.name}"
    policy_map = f"policy-map type inspect {edit.policy.name}"
    classes = [f"no class type inspect {old.name}" for old, _ in edit.moved]
    classes += [f"class type inspect {added.name}", *_indented(added.treatment.lines or [added.action])]
    classes += [line for old, _ in edit.moved for line in _entered(f"class type inspect {old.name}", old)]
    entries = (f" {10 * place} permit {_ios_entry(rule)}" for place, rule in enumerate(edit.rules, 1))
    change = acl, *entries, class_map, f" match access-group name {acl.split()[-1]}", policy_map, *_indented(classes)
    if new_pair is None:
        return change, (policy_map, f" no class type inspect {added.name}", f"no {class_map}", f"no {acl}")
    pair = f"zone-pair security {new_pair.name} source {new_pair.source} destination {new_pair.destination}"
    joined = " class class-default", "  drop", pair, f" service-policy type inspect {edit.policy.name}"
    undo = f"no zone-pair security {new_pair.name}", f"no {policy_map}", f"no {class_map}", f"no {acl}"
    return (*change, *joined), undo
