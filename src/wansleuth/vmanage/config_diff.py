"""How one config differs from another, by block. Only lines that may be shown are told in full."""

from collections.abc import Iterator
from dataclasses import dataclass

from wansleuth.network.config_change import TOPICS, ChangedBlock, ChangedLine, Topic
from wansleuth.vmanage.config_tree import Node
from wansleuth.vmanage.shown_lines import is_hidden

# These only hold other blocks.
_CONTAINERS = ("policy", "sdwan", "lists")
_TOPICS: dict[Topic, tuple[str, ...]] = {
    "policy": (
        *("ip access-list", "access-list", "ipv6 access-list", "data-prefix-list", "data-ipv6-prefix-list"),
        *("object-group", "class-map", "policy-map", "zone", "zone-pair", "data-policy", "app-route-policy"),
        *("ip access-group", "zone-member", "ip port-map", "service-policy", "service-chain", "service"),
    ),
    "routing": (
        *("ip route", "ip nat", "ip sdwan", "ip prefix-list", "route-map", "router", "vrf", "omp", "ip policy"),
        *("shutdown", "no shutdown", "ip address", "tunnel-interface", "region", "site-id", "system-ip"),
    ),
}
# A change to one of these is somebody's doing. Most other hidden lines that come and go are defaults, spelled out.
_DELIBERATE = (
    *("banner", "username", "enable", "snmp-server", "tacacs", "tacacs-server", "radius", "radius-server", "crypto"),
    *("ntp", "logging", "key", "parameter-map", "utd", "track", "endpoint-tracker", "ip dhcp", "ip sla", "event"),
)
_MOST_BLOCKS = 12
_MOST_LINES = 30


@dataclass(frozen=True)
class Difference:
    """A line with all below it, under the blocks of `path`. It is only in the `old` config, the `new`, or changed."""

    path: tuple[str, ...]
    old: Node | None
    new: Node | None

    @property
    def node(self) -> Node:
        node = self.new or self.old
        assert node is not None
        return node


def differences(old: Node, new: Node, path: tuple[str, ...] = ()) -> Iterator[Difference]:
    """Of two trees that `shown_lines` made. Order counts only where the router keeps it."""
    before, after = _by_identity(old), _by_identity(new)
    if path == ("sdwan",):
        # An interface stands here only while it has a line, so what comes or goes is that line.
        for key in [key for key in (*before, *after) if key[0].startswith("interface ")]:
            before.setdefault(key, Node(key[0]))
            after.setdefault(key, Node(key[0]))
    moved = _moved(before, after, old)
    for key, node in before.items():
        if key not in after or key in moved:
            yield Difference(path, node, None)
    for key, node in after.items():
        if key not in before or key in moved:
            yield Difference(path, None, node)
        elif node.children != before[key].children:
            yield from differences(before[key], node, (*path, node.line))


def _by_identity(parent: Node) -> dict[tuple[str, int], Node]:
    """A block that stands twice is one. A container that a config lacks is the same as an empty one."""
    found: dict[tuple[str, int], Node] = {}
    for node in parent.children:
        merged = found.setdefault((node.line, node.fingerprint), Node(node.line, [], node.fingerprint))
        merged.children.extend(node.children)
    if parent.line in ("", "policy"):
        for title in _CONTAINERS:
            found.setdefault((title, 0), Node(title))
    return found


def _moved(
    before: dict[tuple[str, int], Node], after: dict[tuple[str, int], Node], parent: Node
) -> set[tuple[str, int]]:
    """The classes of a policy map, and the entries of a list that has no numbers, which changed places."""

    def ordered(one: dict[tuple[str, int], Node], other: dict[tuple[str, int], Node]) -> list[tuple[str, int]]:
        keeps_order = (
            key for key in one if parent.starts("policy-map") or one[key].starts("access-list", "permit", "deny")
        )
        keys = [key for key in keeps_order if key in other and parent.line != "policy"]
        # Each old numbered list has an order of its own.
        return sorted(keys, key=lambda key: key[0].split()[1:2] if key[0].startswith("access-list") else [])

    return {key for key, other in zip(ordered(before, after), ordered(after, before), strict=True) if key != other}


def changed_blocks(old: Node, new: Node) -> tuple[ChangedBlock, ...]:
    """Policy and routing come first, and noise last."""
    grouped: dict[tuple[Topic, str], list[Difference]] = {}
    for difference in differences(old, new):
        topic, path = topic_of(difference), _inner(difference.path)
        title = path[0] if path and topic != "noise" else ""
        grouped.setdefault((topic, title), []).append(difference)
    ranked = sorted(grouped, key=lambda key: TOPICS.index(key[0]))
    blocks = [_block(topic, title, grouped[topic, title]) for topic, title in ranked]
    kept, rest = blocks[:_MOST_BLOCKS], blocks[_MOST_BLOCKS:]
    if rest:
        kept.append(ChangedBlock(rest[0].topic, "", (), sum(len(block.lines) + block.left_out for block in rest)))
    return tuple(kept)


def _inner(path: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(line for line in path if line not in _CONTAINERS)


def topic_of(difference: Difference) -> Topic:
    node, outermost = difference.node, Node(_inner((*difference.path, difference.node.line))[0])
    topic = next((topic for one in (outermost, node) for topic, starts in _TOPICS.items() if one.starts(*starts)), None)
    if not is_hidden(node.line):
        return topic or ("interface" if outermost.starts("interface") else "hidden")
    if topic == "policy" and difference.path:
        return topic
    in_a_known_block = difference.path and outermost.starts("interface", "router", "route-map")
    return "hidden" if in_a_known_block or node.starts(*_DELIBERATE) else "noise"


def _block(topic: Topic, title: str, found: list[Difference]) -> ChangedBlock:
    lines: list[ChangedLine] = []
    context: tuple[str, ...] = ()
    for difference in found:
        path = _inner(difference.path)[1:] if title else ()
        if path != context:
            lines += [ChangedLine(" ", " " * depth + line) for depth, line in enumerate(path)]
            context = path
        node, indent = difference.node, " " * len(path)
        for text in (node.line, *(f" {line}" for line in node.body())):
            lines.append(ChangedLine("+" if difference.new else "-", indent + text))
    return ChangedBlock(topic, title, tuple(lines[:_MOST_LINES]), len(lines[_MOST_LINES:]))
