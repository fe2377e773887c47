"""An edge's running config as types."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from wansleuth.network.edge_policy import ConfigText, EdgePolicy, NextHop
from wansleuth.network.inventory import full_interface, network
from wansleuth.network.policy import Policy
from wansleuth.network.spans import Spans, extent, numbers
from wansleuth.vmanage.config_tree import Node, config_tree
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.global_features import read_features
from wansleuth.vmanage.interface_lines import interface_nodes, is_shut, read_bindings, read_interfaces, vpn_of
from wansleuth.vmanage.ios_acls import ios_acls
from wansleuth.vmanage.list_uses import list_uses
from wansleuth.vmanage.nat_lines import read_pools, read_translations
from wansleuth.vmanage.route_maps import read_route_maps
from wansleuth.vmanage.sdwan_sequences import prefix_lists, read_policy
from wansleuth.vmanage.shown_lines import shown_lines
from wansleuth.vmanage.zone_firewall import read_zone_pairs, read_zones, unknown_in_zones

_CORE_REGION = "0"


def without_secrets(root: Node) -> ConfigText:
    """Raises ManagerError for a text that is no router's config."""
    if not any(root.under("interface")):
        raise ManagerError("malformed", "the config text has no interface")
    filters = {binding.acl for binding in read_bindings(root) if binding.classic}
    return ConfigText("\n".join(shown_lines(root).body()), list_uses(root, filters) if filters else {})


def parse_config(text: str) -> EdgePolicy:
    return read_config(config_tree(text))


def read_config(root: Node) -> EdgePolicy:
    classic = ios_acls(root)
    named = root.under("ip access-list", "class-map", "policy-map", "zone-pair")
    routes = (*_connected(root), *_static(root))
    sig_tunnels = (one for one in root.under("interface") if any(one.under("tunnel vrf multiplexing")))
    return EdgePolicy(
        acls=(*_sdwan_acls(root), *classic),
        bindings=tuple(read_bindings(root)),
        interfaces=tuple(read_interfaces(root, read_route_maps(root, classic))),
        zones=read_zones(root),
        zone_pairs=read_zone_pairs(root, classic),
        unknown_in_zones=unknown_in_zones(root),
        routes=routes,
        names=frozenset(word for node in named for word in node.words),
        pools=read_pools(root),
        translations=tuple(read_translations(root)),
        regions=_regions(root),
        offers_service=any(any(sdwan.under("service", "service-chain")) for sdwan in root.under("sdwan")),
        features=tuple(read_features(root)),
        has_sig=any(sig_tunnels) or any(route.kind == "sig" for route in routes),
    )


def _sdwan_acls(root: Node) -> Iterator[Policy]:
    policies = list(root.under("policy"))
    lists = prefix_lists(policies)
    merged: dict[str, Node] = {}
    for node in (node for policy in policies for node in policy.under("access-list", "ipv6 access-list")):
        merged.setdefault(node.line, Node(node.line)).children.extend(node.children)
    for title, node in merged.items():
        acl = read_policy(title.partition("access-list ")[2], "acl", node, lists)
        yield replace(acl, ipv6=title.startswith("ipv6"))


def _regions(root: Node) -> Spans | None:
    """A border router is in the core region too."""
    if not any(root.under("system")):
        return None
    holders = (one for top in root.under("system", "region") for one in (top, *top.descendants()))
    lines = [*holders, *root.under("secondary-region", "role")]
    regions = [line.words[-1] for line in lines if line.starts("region", "secondary-region")]
    regions += [_CORE_REGION for line in lines if line.line == "role border-router"]
    try:
        return numbers(regions)
    except ValueError:
        return None


def _connected(root: Node) -> Iterator[NextHop]:
    for name, node in interface_nodes([root]).items():
        for line in () if is_shut(node) else node.under("ip address"):
            if network(prefix := "/".join(line.words[2:4])):
                yield NextHop(vpn_of(node), extent(prefix), "lan", name)


def _static(root: Node) -> Iterator[NextHop]:
    """A line that cannot be read is passed over, because the routing table has its route."""
    for node in root.under("ip route vrf", "ip nat route vrf", "ip sdwan route vrf"):
        with suppress(ValueError):
            vpn, prefix, *way = node.line.partition(" vrf ")[2].split()
            if "/" not in prefix:
                mask, *way = way
                prefix = f"{prefix}/{mask}"
            yield _static_route(NextHop(vpn, extent(prefix), "other"), node.words[1], way)


def _static_route(route: NextHop, command: str, way: list[str]) -> NextHop:
    if command == "nat":
        return replace(route, kind="internet")
    if way[:2] in (["service", "sig"], ["service", "sse"]):
        return replace(route, kind="sig")
    if way[:1] == ["Null0"]:
        return replace(route, kind="discard")
    if command == "sdwan" or "global" in way or not way:
        return route
    interface = None if network(way[0]) else full_interface(way[0])
    via = tuple(word for word in way[:2] if network(word) and "." in word)
    return replace(route, kind="lan", interface=interface, via=via)
