"""A running config as a tree, cut down to the lines that say which traffic an ACL drops."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

# From the top level down. Whatever no pattern names is left behind, and with it every secret.
_Keep = dict[str, "_Keep"]
_SEQUENCE: _Keep = {r"match( .*)?": {r"(?!description|remark).*": {}}, r"action \w+": {}}
_POLICY_LINES: _Keep = {
    r"sdwan": {r"interface \S+": {r"(ipv6 )?access-list \S+ (in|out)": {}}},
    r"policy": {
        r"(ipv6 )?access-list \S+": {r"sequence \d+": _SEQUENCE, r"default-action \w+": {}},
        r"lists": {r"data(-ipv6)?-prefix-list \S+": {r"ip(v6)?-prefix .*": {}}},
    },
    r"interface \S+": {r"ip access-group \S+ (in|out)": {}},
    r"ip access-list (standard|extended) \S+": {r"(\d+ )?(permit|deny) .*": {}},
    r"access-list \d+ (permit|deny) .*": {},
}


@dataclass
class Node:
    line: str
    children: list["Node"] = field(default_factory=list)

    @property
    def words(self) -> list[str]:
        return self.line.split()

    def under(self, *starts: str) -> Iterator["Node"]:
        """The children whose line starts with one of these words or phrases."""
        return (child for child in self.children if any(f"{child.line} ".startswith(f"{start} ") for start in starts))


def config_tree(config: str) -> Node:
    # hier-config raises on duplicate lines and on unclosed banners, and real configs have both.
    root = Node("")
    path = [(-1, root)]
    for raw in config.splitlines():
        line = " ".join(raw.replace('"', "").split())
        if not line or line.startswith("!") or line == "exit":
            continue
        indent = len(raw) - len(raw.lstrip())
        while path[-1][0] >= indent:
            path.pop()
        node = Node(line)
        path[-1][1].children.append(node)
        path.append((indent, node))
    return root


def policy_sections(config: str) -> str:
    if "<br" in config or "&nbsp;" in config:
        config = html.unescape(re.sub(r"<br\s*/?>", "\n", config))
    return "\n".join(_kept(config_tree(config), _POLICY_LINES, 0))


def _kept(parent: Node, patterns: _Keep, depth: int) -> Iterator[str]:
    for node in parent.children:
        below = next((below for pattern, below in patterns.items() if re.fullmatch(pattern, node.line)), None)
        if below is None:
            continue
        lines = list(_kept(node, below, depth + 1))
        if lines or node.words[0] not in ("interface", "sdwan", "lists"):
            yield " " * depth + node.line
            yield from lines
