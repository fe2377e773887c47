"""The lines that take back a change to a config, piece by piece."""

from collections.abc import Iterator
from dataclasses import dataclass

from wansleuth.vmanage.config_diff import Difference, differences, topic_of
from wansleuth.vmanage.config_tree import Node, config_tree
from wansleuth.vmanage.shown_lines import is_hidden

Lines = tuple[str, ...]

# Entering one of these replaces it, and `no` would leave a default that may differ.
_REPLACED = ("default-action", "inspect", "pass", "drop", "shutdown", "no shutdown")
# A definition does nothing once the line that names it is gone, and a router refuses to delete one that is in use.
_DEFINITIONS = (
    "ip access-list",
    "access-list",
    "class-map",
    "policy-map",
    "object-group",
    "route-map",
    "zone",
    "data-prefix-list",
)


@dataclass(frozen=True)
class Piece:
    """What one line or sequence under `path` was, and what it is. Either may be missing."""

    path: tuple[str, ...]
    was: Node | None
    now: Node | None

    @property
    def turned(self) -> "Piece":
        return Piece(self.path, self.now, self.was)


def pieces(before: str, after: str, current: str) -> list[Piece]:
    """The change's pieces that concern policy or routing, can be pasted, and have not been changed again since."""
    old, new, present = map(config_tree, (before, after, current))
    found: dict[tuple[str, ...], Piece] = {}
    for difference in differences(old, new):
        if topic_of(difference) in ("policy", "routing"):
            path, slot = _place(difference)
            found[*path, slot] = Piece(path, _find(old, path, slot), _find(new, path, slot))
    return [
        piece
        for (*path, slot), piece in found.items()
        if _can_be_pasted(piece) and _find(present, tuple(path), slot) == piece.now
    ]


def _place(difference: Difference) -> tuple[tuple[str, ...], str]:
    """A sequence merges with what is entered under its number, so it is replaced as a whole."""
    for depth, line in enumerate(difference.path):
        if line.startswith("sequence "):
            return difference.path[:depth], line
    return difference.path, _slot(difference.node)


def _slot(node: Node) -> str:
    """Two lines with the same slot cannot both stand in one block."""
    if node.words[0].isdecimal() or node.starts("default-action"):
        return node.words[0]
    if node.starts("inspect", "pass", "drop"):
        return "action"
    return "shutdown" if node.starts("shutdown", "no shutdown") else node.line


def _find(root: Node, path: tuple[str, ...], slot: str) -> Node | None:
    parents = [root]
    for line in path:
        parents = [child for parent in parents for child in parent.children if child.line == line]
    return next((child for parent in parents for child in parent.children if _slot(child) == slot), None)


def _can_be_pasted(piece: Piece) -> bool:
    """A class or an entry with no number would come back at the end, and not in its place."""
    nodes = [node for node in (piece.was, piece.now) if node]
    if piece.was == piece.now or any(is_hidden(line) for node in nodes for line in (node.line, *node.body())):
        return False
    binds = nodes[0].words[-1] in ("in", "out")
    if piece.was is None and nodes[0].starts(*_DEFINITIONS) and not binds:
        return False
    unnumbered = nodes[0].starts("permit", "deny") or (nodes[0].starts("access-list") and not piece.path)
    return not unnumbered and not (piece.was and piece.was.starts("class"))


def undo_lines(chosen: list[Piece]) -> Lines:
    """What was deleted comes back first, since the other lines may name it."""
    lines: list[str] = []
    path: tuple[str, ...] = ()
    for piece in sorted(chosen, key=lambda piece: (not _restores_a_definition(piece), piece.was is not None)):
        if piece.path != path:
            path = piece.path
            lines += [" " * depth + line for depth, line in enumerate(path)]
        lines += [" " * len(path) + line for line in _lines(piece)]
    return tuple(lines)


def _restores_a_definition(piece: Piece) -> bool:
    return bool(piece.was and piece.was.children and piece.was.starts(*_DEFINITIONS))


def _lines(piece: Piece) -> Iterator[str]:
    if piece.now and not (piece.was and piece.now.starts(*_REPLACED)):
        yield f"no {piece.now.words[0] if piece.now.words[0].isdecimal() else piece.now.line}"
    if piece.was:
        yield piece.was.line
        yield from (f" {line}" for line in piece.was.body())
