"""A running config as a tree, and cut down to the lines that say which traffic a filter drops."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

# From the top level down. Whatever no pattern names is left behind, and with it every secret.
_Keep = dict[str, "_Keep"]
_ANY_BUT_PROSE: _Keep = {r"(?!description|remark).*": {}}
_SEQUENCE: _Keep = {r"match( .*)?": _ANY_BUT_PROSE, r"action \w+": {}}
_POLICY_LINES: _Keep = {
    r"sdwan": {r"interface \S+": {r"(ipv6 )?access-list \S+ (in|out)": {}}},
    r"policy": {
        r"(ipv6 )?access-list \S+": {r"sequence \d+": _SEQUENCE, r"default-action \w+": {}},
        r"lists": {r"data(-ipv6)?-prefix-list \S+": {r"ip(v6)?-prefix .*": {}}},
    },
    r"interface \S+": {r"ip access-group \S+ (in|out)": {}, r"zone-member security \S+": {}, r"vrf forwarding \S+": {}},
    r"ip access-list (standard|extended) \S+": {r"(\d+ )?(permit|deny) .*": {}},
    r"access-list \d+ (permit|deny) .*": {},
    r"object-group (network|service) \S+": _ANY_BUT_PROSE,
    r"class-map type inspect( match-(all|any))? \S+": {r"match .*": {}},
    r"policy-map type inspect \S+": {
        r"class( type inspect)? \S+": {r"(inspect|pass|drop|service-policy)( \S+){0,2}": {}}
    },
    r"zone security \S+": {r"vpn [\d, -]+": {}},
    r"zone-pair security \S+ source \S+ destination \S+": {r"service-policy type inspect \S+": {}},
}
_BANNER = re.compile(r"^( *banner \S+) (\^C|\x03)(?s:.{0,20000}?)\2", re.MULTILINE)
_DEEPEST = 12
_PLAIN_WORD = re.compile(r"[a-z][a-z0-9-]{1,30}")
_SAY_LITTLE = ("no", "ip", "ipv6", "match", "set")

HIDDEN = "…"


@dataclass
class Node:
    """A line whose values were hidden has a `fingerprint` of them, by which a change shows. It is never stored."""

    line: str
    children: list["Node"] = field(default_factory=list)
    fingerprint: int = 0

    @property
    def words(self) -> list[str]:
        return self.line.split()

    @property
    def keyword(self) -> str:
        """The command without its values, which may be secret: `ip wccp`. A sequence number is passed over."""
        kept: list[str] = []
        words = self.words
        for word in words[1:4] if words[0].isdecimal() else words[:3]:
            if not _PLAIN_WORD.fullmatch(word):
                break
            kept.append(word)
            if word not in _SAY_LITTLE:
                break
        return " ".join(kept) or HIDDEN

    def starts(self, *phrases: str) -> bool:
        return self.line in phrases or self.line.startswith(tuple(f"{phrase} " for phrase in phrases))

    def under(self, *starts: str) -> Iterator["Node"]:
        """The children whose line starts with one of these words or phrases."""
        spaced = tuple(f"{start} " for start in starts)
        return (child for child in self.children if child.line.startswith(spaced) or child.line in starts)

    def unknown(self, *known: str) -> tuple[str, ...]:
        """The keywords of the children that start with none of these words or phrases."""
        spaced = tuple(f"{start} " for start in known)
        return tuple(dict.fromkeys(one.keyword for one in self.children if not f"{one.line} ".startswith(spaced)))

    def descendants(self) -> Iterator["Node"]:
        for child in self.children:
            yield child
            yield from child.descendants()

    def after(self, start: str) -> str | None:
        """The rest of the first child that starts with this."""
        return next((child.line[len(start) + 1 :] for child in self.under(start)), None)

    def body(self) -> tuple[str, ...]:
        """The lines below, indented."""
        return tuple(line for child in self.children for line in (child.line, *(f" {one}" for one in child.body())))


def config_tree(config: str) -> Node:
    # hier-config raises on duplicate lines and on unclosed banners, and real configs have both.
    if "<br" in config or "&nbsp;" in config:
        config = html.unescape(re.sub(r"<br\s*/?>", "\n", config))
    root = Node("")
    path = [(-1, root)]
    for raw in _BANNER.sub(r"\1", config, count=10).splitlines():
        line = " ".join(raw.replace('"', "").split())
        if not line or line.startswith("!") or line in ("exit", "exit-address-family"):
            continue
        indent = len(raw) - len(raw.lstrip())
        while path[-1][0] >= indent or len(path) > _DEEPEST:
            path.pop()
        node = Node(line)
        path[-1][1].children.append(node)
        path.append((indent, node))
    # The Manager's stored versions may be wrapped in one such line.
    root.children = [one for node in root.children for one in (node.children if node.line == "config" else [node])]
    return root


def policy_sections(root: Node) -> str:
    """All that a capture keeps of a config."""
    return "\n".join(_kept(root, _POLICY_LINES, 0))


def _kept(parent: Node, patterns: _Keep, depth: int) -> Iterator[str]:
    for node in parent.children:
        below = next((below for pattern, below in patterns.items() if re.fullmatch(pattern, node.line)), None)
        if below is None:
            continue
        lines = list(_kept(node, below, depth + 1))
        if lines or node.words[0] not in ("interface", "sdwan", "lists"):
            yield " " * depth + node.line
            yield from lines
