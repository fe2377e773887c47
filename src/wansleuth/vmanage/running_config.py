"""An edge's running config as types. The rest of it, with its secrets, ends here."""

from collections.abc import Iterator
from contextlib import suppress

from wansleuth.network.inventory import full_interface, network
from wansleuth.network.policy import Binding, EdgePolicy, Interface, NextHop, Policy
from wansleuth.network.spans import extent
from wansleuth.vmanage.config_tree import Node
from wansleuth.vmanage.ios_acls import ios_acls
from wansleuth.vmanage.sdwan_sequences import prefix_lists, read_sequences
from wansleuth.vmanage.zone_firewall import read_zone_pairs, read_zones


def read_config(root: Node) -> EdgePolicy:
    policies, classic = list(root.under("policy")), ios_acls(root)
    lists = prefix_lists(policies)
    acls = [
        Policy(node.line.partition("access-list ")[2], "acl", read_sequences(node, lists), node.words[0] == "ipv6")
        for policy in policies
        for node in policy.under("access-list", "ipv6 access-list")
    ]
    named = root.under("ip access-list", "class-map", "policy-map")
    return EdgePolicy(
        acls=(*acls, *classic),
        bindings=tuple(_bindings(root)),
        interfaces=tuple(_interfaces(root)),
        zones=read_zones(root),
        zone_pairs=read_zone_pairs(root, classic),
        routes=(*_connected(root), *_static(root)),
        names=frozenset(node.words[-1] for node in named),
    )


def _name(interface: Node) -> str:
    return full_interface("".join(interface.words[1:2]))


def _bindings(root: Node) -> Iterator[Binding]:
    for parent in (*root.under("sdwan"), root):
        for interface in parent.under("interface"):
            for holder in (interface, *interface.under("tunnel-interface")):
                for line in holder.under("access-list", "ipv6 access-list", "ip access-group"):
                    *words, side = line.words
                    name = " ".join(words[1 if words[:1] == ["access-list"] else 2 :])
                    if name and side in ("in", "out"):
                        kind = words[0] == "ip", words[0] == "ipv6"
                        yield Binding(name, _name(interface), "in" if side == "in" else "out", *kind)


def _vpn(interface: Node) -> str:
    return interface.after("vrf forwarding") or interface.after("ip vrf forwarding") or "0"


def _interfaces(root: Node) -> Iterator[Interface]:
    tunnelled = (one for sdwan in root.under("sdwan") for one in sdwan.under("interface"))
    transports = {_name(one) for one in tunnelled if any(one.under("tunnel-interface"))}
    for node in root.under("interface"):
        transport = _name(node) in transports or any(node.under("tunnel mode sdwan"))
        zone = node.after("zone-member security")
        yield Interface(_name(node), _vpn(node), zone, transport, any(node.under("ip nat outside")))


def _connected(root: Node) -> Iterator[NextHop]:
    for node in root.under("interface"):
        for line in () if any(node.under("shutdown")) else node.under("ip address"):
            if network(prefix := "/".join(line.words[2:4])):
                yield NextHop(_vpn(node), extent(prefix), "lan", _name(node))


def _static(root: Node) -> Iterator[NextHop]:
    for node in root.under("ip route vrf", "ip nat route vrf", "ip sdwan route vrf"):
        with suppress(ValueError):
            vpn, address, mask, *way = node.line.partition(" vrf ")[2].split()
            subnet = extent(f"{address}/{mask}")
            if node.words[1] == "nat":
                yield NextHop(vpn, subnet, "internet")
            elif way[:1] == ["Null0"]:
                yield NextHop(vpn, subnet, "discard")
            elif node.words[1] == "sdwan" or "global" in way or not way:
                yield NextHop(vpn, subnet, "other")
            else:
                interface = None if network(way[0]) else full_interface(way[0])
                yield NextHop(
                    vpn, subnet, "lan", interface, tuple(word for word in way[:2] if network(word) and "." in word)
                )
