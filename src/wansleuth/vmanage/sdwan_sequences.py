"""The sequences that SD-WAN access lists and centralized policies share, from their CLI form."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from wansleuth.network.policy import DEFAULT, DSCP_NUMBERS, PROTOCOL_NUMBERS, TCP_AND_UDP, Action, Match, Sequence
from wansleuth.network.spans import Spans, addresses, numbers
from wansleuth.vmanage.config_tree import Node

PrefixLists = Mapping[str, Spans]

_REDIRECTS = frozenset({"next-hop", "tloc", "tloc-list", "service", "service-chain", "vpn", "redirect-dns"})


def prefix_lists(policies: Iterable[Node]) -> dict[str, Spans]:
    """One that cannot be read is left out, and a match on it stays opaque."""
    found = {}
    for lists in (lists for policy in policies for lists in policy.under("lists")):
        for node in lists.under("data-prefix-list", "data-ipv6-prefix-list"):
            lines = node.under("ip-prefix", "ipv6-prefix")
            with suppress(ValueError):
                found[node.words[-1]] = addresses(word for line in lines for word in line.words[1:])
    return found


def read_sequences(node: Node, lists: PrefixLists, *, app_route: bool = False) -> tuple[Sequence, ...]:
    """Dropping is the default of a sequence's action, and of the default action once there are sequences."""
    numbered = [child for child in node.under("sequence") if child.words[-1].isdecimal() and len(child.line) < 20]
    found = []
    for child in sorted(numbered, key=lambda child: int(child.words[-1])):
        lines = [words for one in child.under("match") for words in (one.words[1:], *(c.words for c in one.children))]
        actions = [line.split() for one in child.under("action") for line in (one.line, *one.body())]
        sla = next((line[line.index("sla-class") + 1 :] for line in actions if "sla-class" in line), [])
        action = action_of({word for line in actions for word in _keywords(line)}, app_route=app_route)
        found.append(Sequence(child.words[-1], action, read_match(lines, lists), child.body(), "".join(sla[:1])))
    default = node.after("default-action") or ("drop" if found else "accept")
    return *found, Sequence(DEFAULT, "drop" if default == "drop" and not app_route else "accept")


def _keywords(line: list[str]) -> list[str]:
    """A counter or a class may be called anything, even `accept`."""
    return line if line[0] == "nat" or "sla-class" in line else line[:2] if line[0] in ("action", "set") else line[:1]


def action_of(words: set[str], *, app_route: bool) -> Action:
    if app_route:
        return "strict" if "strict" in words else "accept"
    if "drop" in words or "accept" not in words:
        return "drop"
    return (
        "sig"
        if words & {"sig", "sse"}
        else "nat"
        if "use-vpn" in words
        else "redirect"
        if words & _REDIRECTS
        else "accept"
    )


def read_match(lines: Iterable[list[str]], lists: PrefixLists) -> Match:
    match = Match()
    for words in filter(None, lines):
        try:
            match = _narrowed(match, words[0], [word for word in words[1:] if word not in ("[", "]")], lists)
        except (ValueError, LookupError):
            match = replace(match, opaque=(*match.opaque, " ".join(words)))
    ported = match.source_ports or match.destination_ports
    return replace(match, protocols=TCP_AND_UDP) if ported and not match.protocols else match


def _narrowed(match: Match, key: str, values: list[str], lists: PrefixLists) -> Match:
    """Raises for a line that we cannot evaluate."""
    end, _, what = key.partition("-")
    if key in ("protocol", "next-header", "dscp"):
        field, names = ("dscps", DSCP_NUMBERS) if key == "dscp" else ("protocols", PROTOCOL_NUMBERS)
        found = numbers(str(names.get(value.lower(), value)) for value in values)
    elif end not in ("source", "destination"):
        raise ValueError(key)
    elif what == "port":
        field, found = f"{end}_ports", numbers(values)
    else:
        listed = what.endswith("prefix-list")
        field, found = f"{end}s", lists[" ".join(values)] if listed else addresses(values if what[:2] == "ip" else ())
    # How a prefix and a list for the same end combine is not known.
    if not found or getattr(match, field):
        raise ValueError(key)
    return replace(match, **{field: found})  # type: ignore[arg-type]
