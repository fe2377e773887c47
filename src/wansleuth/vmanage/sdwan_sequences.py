"""The sequences that SD-WAN access lists and centralized policies share, from their CLI form."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from wansleuth.network.policy import (
    DEFAULT,
    DSCP_NUMBERS,
    PROTOCOL_NUMBERS,
    TCP_AND_UDP,
    Action,
    Match,
    Policy,
    PolicyKind,
    Sequence,
    Treatment,
)
from wansleuth.network.spans import Spans, addresses, numbers, only
from wansleuth.vmanage.config_tree import Node

PrefixLists = Mapping[str, Spans]

MATCH_KEYWORDS = (
    *("(source|destination)-(ip|ipv6|port|data-prefix-list|data-ipv6-prefix-list)", "protocol", "next-header"),
    *("dscp", "traffic-class", "packet-length", "plp", "class", "tcp", "icmp6?-msg", "(dns-)?app-list"),
)
_BOOKKEEPING = ("count", "log", "cflowd")
# These mark, police, copy or optimise a packet, or prefer a tunnel for it. None stops it or gives it another way.
_HARMLESS = (
    *(*_BOOKKEEPING, "dscp", "traffic-class", "class", "forwarding-class", "policer", "mirror", "encap"),
    *("tcp-optimization", "dre-optimization", "service-node-group", "appqoe-optimization"),
    *("loss-protect", "loss-protection", "loss-protect-fec", "loss-protect-pkt-dup", "loss-correction"),
    *("sla-class", "backup-sla-preferred-color", "preferred-color", "preferred-color-group", "fallback-to-best-path"),
    *("preferred-remote-color", "local-tloc", "local-tloc-list", "color", "cloud-probe"),
)
_REDIRECTS = (
    *("next-hop", "next-hop-ipv6", "tloc", "tloc-list", "service", "service-chain", "vpn"),
    *("redirect-dns", "cloud-saas"),
)
_SIG = ("sig", "sse")
# These say more about a line of one of the kinds above.
_QUALIFIERS = (
    *("restrict", "strict", "local", "fallback", "next-hop-loose", "sig-action", "fallback-to-routing"),
    *("remote-color-restrict", "sse-action"),
)
_STEERING = (*_REDIRECTS, *_SIG, *_QUALIFIERS, "nat")
ACTION_KEYWORDS = ("set", *_HARMLESS, *_STEERING)
_LABELS = ("description", "sequence-name", "seq-name")
_NAT_WORDS = ("use-vpn", "pool", "fallback", "source-dia-pool", "source-dia-interface")
_EVERY_ADDRESS = ["0.0.0.0/0"]
# What is in a DNS message cannot be told, but no other traffic is one.
_DNS_PORTS = {"dns request": "destination_ports", "dns response": "source_ports"}


def prefix_lists(policies: Iterable[Node]) -> dict[str, Spans]:
    """One that cannot be read whole is left out, and a match on it stays opaque."""
    found = {}
    for lists in (lists for policy in policies for lists in policy.under("lists")):
        for node in lists.under("data-prefix-list", "data-ipv6-prefix-list"):
            lines = node.under("ip-prefix", "ipv6-prefix")
            with suppress(ValueError):
                if not node.unknown("ip-prefix", "ipv6-prefix", *_LABELS):
                    found[" ".join(node.words[1:])] = addresses(word for line in lines for word in line.words[1:])
    return found


def read_policy(name: str, kind: PolicyKind, node: Node, lists: PrefixLists) -> Policy:
    """Dropping is the default of a sequence's action, and of the default action once there are sequences."""
    numbered: dict[int, Node] = {}
    unknown = list(node.unknown("sequence", "default-action", *_LABELS))
    for child in node.under("sequence"):
        number = "".join(child.words[1:])
        if number.isdecimal() and len(number) < 10:
            # A number that is entered again adds to what it held.
            numbered.setdefault(int(number), Node(child.line)).children.extend(child.children)
        else:
            unknown.append("sequence")
    found = [_sequence(str(number), numbered[number], kind, lists) for number in sorted(numbered)]
    default = node.after("default-action") or ("drop" if found else "accept")
    if kind == "app_route":
        default = "accept"
    elif default not in ("accept", "drop"):
        unknown.append("default-action")
    last = Sequence(DEFAULT, "drop" if default == "drop" else "accept")
    return Policy(name, kind, (*found, last), unknown=tuple(unknown))


def _sequence(number: str, node: Node, kind: PolicyKind, lists: PrefixLists) -> Sequence:
    conditions = [words for one in node.under("match") for words in (one.words[1:], *_words_below(one))]
    match = read_match(conditions, lists)
    stray = node.unknown("match", "action", *_LABELS)
    lines = [line for action in node.under("action") for line in _action_lines(action)]
    accepts = kind == "app_route" or any(one.words[1:2] == ["accept"] for one in node.under("action"))
    treatment = _treatment(lines, tuple(_carried(node)), stray)
    sla = next((words[1] for words in lines if words[0] == "sla-class" and words[1:]), "")
    return Sequence(number, _action(lines) if accepts else "drop", match, node.body(), sla, treatment)


def _words_below(node: Node) -> Iterator[list[str]]:
    return (line.words for line in node.descendants())


def _action_lines(action: Node) -> Iterator[list[str]]:
    """One action in each, however they were spread over lines."""
    first = action.words[2:] if action.words[1:2] in (["accept"], ["drop"]) else action.words[1:]
    for words in (first, *_words_below(action)):
        rest = [word for word in (words[1:] if words[:1] == ["set"] else words) if word not in ("[", "]")]
        # The word after a keyword may be a name, and a counter may be called anything.
        while rest and rest[0] in _HARMLESS and (later := [n for n in range(2, len(rest)) if rest[n] in _STEERING]):
            yield rest[: later[0]]
            rest = rest[later[0] :]
        if rest:
            yield rest


def _carried(sequence: Node) -> Iterator[str]:
    """A counter would count other traffic too, so a new sequence does not take it over."""
    for action in sequence.under("action"):
        kept = Node("", [child for child in action.children if not child.starts("count")])
        yield action.line
        yield from (f" {line}" for line in kept.body())


def _action(lines: list[list[str]]) -> Action:
    keywords = {words[0] for words in lines}
    if keywords.intersection(_SIG):
        return "sig"
    if keywords.intersection(_REDIRECTS):
        return "redirect"
    if any(words[0] == "nat" and "use-vpn" in words for words in lines):
        return "nat"
    return "strict" if keywords & {"strict", "remote-color-restrict"} else "accept"


def _treatment(lines: list[list[str]], carried: tuple[str, ...], stray: tuple[str, ...]) -> Treatment:
    unknown = [Node(" ".join(words)).keyword for words in lines if words[0] not in ACTION_KEYWORDS]
    nat = [words[1:] for words in lines if words[0] == "nat"]
    if any(not words or words[0] not in _NAT_WORDS or "bypass" in words for words in nat):
        unknown.append("nat")
    keywords = {words[0] for words in lines}
    colors: tuple[str, ...] = ()
    if "restrict" in keywords and not keywords.intersection(_REDIRECTS):
        colors = _local_colors(lines)
        unknown += [] if colors else ["restrict"]
    return Treatment(
        lines=carried,
        steering=(*(" ".join(words) for words in lines if words[0] in _STEERING), *colors),
        unknown=tuple(dict.fromkeys((*stray, *unknown))),
        pool=next((words[1] for words in nat if words[:1] == ["pool"] and words[1:]), ""),
        colors=colors,
        fallback="fallback" in keywords or any("fallback" in words for words in nat),
    )


def _local_colors(lines: list[list[str]]) -> tuple[str, ...]:
    if not any(words[0] in ("local-tloc", "local-tloc-list") for words in lines):
        return ()
    listed = (words[words.index("color") + 1 :] for words in lines if "color" in words)
    return tuple(color for words in listed for color in words[: [*words, "encap"].index("encap")])


def read_match(lines: Iterable[list[str]], lists: PrefixLists) -> Match:
    """A line that cannot be evaluated makes the match opaque, and the other lines still narrow it."""
    narrowed: dict[str, list[tuple[Spans, str]]] = {}
    opaque: list[str] = []
    # The Manager's preview adds `source-ip 0.0.0.0/0` beside a list, so such lines come last and count only alone.
    for words in sorted(filter(None, lines), key=lambda words: words[1:] == _EVERY_ADDRESS):
        try:
            field, values = _field(words[0], [word for word in words[1:] if word not in ("[", "]")], lists)
        except (ValueError, LookupError):
            opaque.append(" ".join(words))
            if " ".join(words) not in _DNS_PORTS:
                continue
            field, values = _DNS_PORTS[" ".join(words)], only(53)
        if words[1:] != _EVERY_ADDRESS or field not in narrowed:
            narrowed.setdefault(field, []).append((values, " ".join(words)))
    # How two lines for the same field combine is not known.
    opaque += [line for found in narrowed.values() if found[1:] for _, line in found]
    fields = {field: found[0][0] for field, found in narrowed.items() if not found[1:]}
    match = replace(Match(opaque=tuple(opaque)), **fields)  # type: ignore[arg-type]
    ported = match.source_ports or match.destination_ports
    return replace(match, protocols=TCP_AND_UDP) if ported and not match.protocols else match


def _field(key: str, values: list[str], lists: PrefixLists) -> tuple[str, Spans]:
    """The field of a Match that a line narrows, and its values. Raises for a line that cannot be evaluated."""
    end, _, what = key.partition("-")
    if key in ("protocol", "next-header", "dscp"):
        field, names = ("dscps", DSCP_NUMBERS) if key == "dscp" else ("protocols", PROTOCOL_NUMBERS)
        found = numbers(str(names.get(value.lower(), value)) for value in values)
    elif end not in ("source", "destination"):
        raise ValueError(key)
    elif what == "port":
        field, found = f"{end}_ports", numbers(values)
    elif what in ("data-prefix-list", "data-ipv6-prefix-list"):
        field, found = f"{end}s", lists[" ".join(values)]
    else:
        field, found = f"{end}s", addresses(values if what in ("ip", "ipv6") else ())
    if not found:
        raise ValueError(key)
    return field, found
