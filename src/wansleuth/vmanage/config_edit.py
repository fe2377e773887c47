"""What a config's text becomes when lines are pasted into the router. A fix is checked by reading that text."""

from collections.abc import Iterable

from wansleuth.vmanage.config_tree import Node, config_tree

_IOS_LIST = ("ip access-list standard", "ip access-list extended")
# A line that starts so takes the place of the one before it.
_SINGLE = ("default-action", "action", "inspect", "pass", "drop")
_CLASS_ACTIONS = ("inspect", "pass", "drop")
_SWITCH = ("shutdown", "no shutdown")
_LAST_CLASS = "class class-default"


def with_lines(text: str, lines: Iterable[str]) -> str:
    """The lines are indented as in a config. A `no` line takes away the line or block that it names."""
    root = config_tree(text)
    for pasted in config_tree("\n".join(lines)).children:
        if pasted.starts(*_IOS_LIST):
            _edit_list(root, pasted)
        else:
            _merge(root, pasted)
    return "\n".join(root.body())


def _merge(parent: Node, pasted: Node) -> None:
    if pasted.line in _SWITCH:
        parent.children = [*(one for one in parent.children if one.line not in _SWITCH), pasted]
        return
    if pasted.starts("no"):
        gone = _title(Node(pasted.line.removeprefix("no ")))
        parent.children = [one for one in parent.children if not f"{_title(one)} ".startswith(f"{gone} ")]
        return
    same = [one for one in parent.children if _title(one) == _title(pasted)]
    # A config may hold a block twice, and its parser reads the two as one.
    target = Node(pasted.line, [child for one in same for child in one.children])
    if same:
        parent.children[parent.children.index(same[0])] = target
        parent.children = [one for one in parent.children if one is target or _title(one) != _title(pasted)]
    else:
        _add(parent, target)
    for child in pasted.children:
        _merge(target, child)


def _add(parent: Node, node: Node) -> None:
    if node.starts(*_SINGLE):
        rivals = _CLASS_ACTIONS if node.starts(*_CLASS_ACTIONS) else node.words[:1]
        parent.children = [one for one in parent.children if not one.starts(*rivals)]
    parent.children.append(node)
    parent.children.sort(key=lambda one: one.line == _LAST_CLASS)


def _title(node: Node) -> str:
    """A router prints a firewall's class with its type or without."""
    return node.line.replace("class type inspect ", "class ")


def _edit_list(root: Node, pasted: Node) -> None:
    """An old numbered list is edited by its name too. Entries with no number count in tens."""
    name = " ".join(pasted.words[3:])
    blocks = [one for one in root.under(*_IOS_LIST) if one.words[3:] == pasted.words[3:]]
    old_style = list(root.under(f"access-list {name} permit", f"access-list {name} deny"))
    lines = [line.words for block in blocks for line in block.children] + [line.words[2:] for line in old_style]
    entries: list[tuple[int, str]] = []
    for words in (words for words in lines if "remark" not in words[:2]):
        if words[0].isdecimal():
            entries.append((int(words[0]), " ".join(words[1:])))
        else:
            entries.append((entries[-1][0] + 10 if entries else 10, " ".join(words)))
    for line in pasted.children:
        first, _, rest = line.line.partition(" ")
        if first == "no":
            entries = [entry for entry in entries if entry[0] != int(rest)]
        else:
            place = next((place for place, entry in enumerate(entries) if entry[0] > int(first)), len(entries))
            entries.insert(place, (int(first), rest))
    replaced = {id(one) for one in (*blocks, *old_style)}
    root.children = [one for one in root.children if id(one) not in replaced]
    root.children.append(Node(pasted.line, [Node(f"{number} {entry}") for number, entry in entries]))
