"""What, other than an interface's filter, uses a config's IOS lists. An edit to a list changes each of its uses."""

from collections.abc import Collection, Iterator

from wansleuth.vmanage.config_tree import Node

# In these lines a word that is also a list's name defines that list, binds it to an interface, or names something else.
_NO_USES = (
    *("ip access-list", "access-list", "ip access-group", "description", "remark", "hostname", "banner", "name"),
    *("zone security", "zone-pair", "zone-member", "class-map", "policy-map", "class", "service-policy", "count"),
    *("route-map", "ip policy route-map", "ip prefix-list", "match ip address prefix-list", "match class-map"),
    *("ip dhcp pool", "vrf", "object-group", "group-object", "data-prefix-list", "parameter-map", "inspect"),
    *("source-data-prefix-list", "destination-data-prefix-list", "ip route", "username"),
)
# A number means all sorts of things, and is a list's only in a line that has one of these words.
_BEFORE_A_NUMBER = frozenset(
    {"access-class", "access-group", "list", "distribute-list", "offset-list", "community", "address", "access"}
    | {"acl", "access-list", "redirect-list", "group-list", "boundary", "rp-address", "rx", "any", "ipv4", "filter"}
)
_NAMED_BLOCKS = ("class-map", "route-map", "line", "interface", "router", "crypto map")


def list_uses(root: Node, names: Collection[str]) -> dict[str, tuple[str, ...]]:
    """Each use goes by its block's title, or by its keyword alone, since the rest of such a line may be a secret."""
    found: dict[str, dict[str, None]] = {}
    for block in root.children:
        for line in () if block.starts("ip access-list") else (block, *block.descendants()):
            for name in _lists_in(line, names):
                found.setdefault(name, {})[_title(block)] = None
    return {name: tuple(uses) for name, uses in found.items()}


def _lists_in(line: Node, names: Collection[str]) -> Iterator[str]:
    words = line.words
    for place, word in enumerate(words):
        if not place or word not in names or line.starts(*_NO_USES):
            continue
        if not word.isdecimal() or (_BEFORE_A_NUMBER.intersection(words[:place]) and words[place - 1] != "vrf"):
            yield word


def _title(block: Node) -> str:
    if block.starts("class-map"):
        return f"class-map {block.words[-1]}"
    if block.starts("route-map"):
        return " ".join(block.words[:2])
    if block.starts("snmp-server community", "snmp-server group"):
        return " ".join(block.words[:2])
    return " ".join(block.words[:4]) if block.starts(*_NAMED_BLOCKS) else block.keyword
