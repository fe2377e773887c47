"""A config's interfaces. Each of their lines is understood, or harmless, or named as unknown."""

from collections.abc import Iterator, Mapping

from wansleuth.network.edge_policy import Binding, Interface
from wansleuth.network.inventory import full_interface
from wansleuth.network.policy import TRANSPORT_VPN, Policy
from wansleuth.vmanage.config_tree import Node

_UNDERSTOOD = (
    *("vrf forwarding", "ip vrf forwarding", "ip address", "shutdown", "zone-member security", "ip access-group"),
    *("ip nat inside", "ip nat outside", "ip policy route-map", "service-policy"),
)
# None of these stops a routed IPv4 packet, or changes its way other than through the routing table.
_HARMLESS = {
    "turned off": ("no",),
    "labels": ("description", "bandwidth", "delay", "load-interval", "logging", "snmp", "history", "macro"),
    "the link": (
        *("negotiation", "speed", "duplex", "media-type", "mtu", "encapsulation", "mac-address", "carrier-delay"),
        *("keepalive", "hold-queue", "flowcontrol", "plim", "dampening", "power", "mop", "cdp", "lldp", "udld"),
        *("channel-group", "lacp", "port-channel", "load-balancing", "switchport", "spanning-tree", "storm-control"),
        *("autostate", "vlan", "vlan-id", "ethernet", "macsec", "mka", "fec", "pulse-time", "clock", "serial"),
        *("dialer", "dialer-group", "ppp", "pppoe", "pppoe-client", "pvc", "atm", "dsl", "peer", "backup"),
    ),
    "neighbours and gateways": (
        *("arp", "ip arp", "ip proxy-arp", "ip local-proxy-arp", "ip redirects", "ip unreachables", "ip mask-reply"),
        *("vrrp", "standby", "glbp", "fhrp", "ip irdp", "ip unnumbered", "ip broadcast-address", "ip device"),
    ),
    "DHCP and DNS": ("ip helper-address", "ip dhcp", "ip ddns", "ip dns", "ip directed-broadcast", "ntp", "ptp"),
    "routing protocols": (
        *("ip ospf", "ospfv3", "ip rip", "ip router", "isis", "bfd", "ip summary-address", "ip authentication"),
        *("ip hello-interval", "ip hold-time", "ip split-horizon", "ip next-hop-self", "ip bandwidth-percent"),
    ),
    "multicast and IPv6": ("ip pim", "ip igmp", "ip multicast", "ip mfib", "ipv6", "nat64", "nat66"),
    "sizes": ("ip mtu", "ip tcp", "ip virtual-reassembly", "ip clear-dont-fragment"),
    "visibility": (
        *("ip nbar", "ip flow", "ip accounting", "performance", "et-analytics", "endpoint-tracker", "ip route-cache"),
        *("ip load-sharing", "ip cef", "qos", "auto"),
    ),
    # A packet is only ever walked in by the interface that the route to its source leaves by.
    "the check of the source's route": ("ip verify unicast",),
    # What lies at a tunnel's far end is past the router, like any next hop.
    "tunnels": ("tunnel", "ip nhrp"),
}
_KNOWN = (*_UNDERSTOOD, *(line for lines in _HARMLESS.values() for line in lines))
# The lines of `tunnel-interface` decide which tunnels come up, and the routing table shows the result.
_KNOWN_UNDER_SDWAN = (
    *("access-list", "ipv6", "tunnel-interface", "no", "tloc-extension", "tloc-extension-gre-from", "rewrite-rule"),
    *("tloc-extension-gre-to", "bandwidth-upstream", "bandwidth-downstream", "qos-adaptive", "qos-map", "policer"),
    *("auto-bandwidth-detect", "iperf-server", "tunnel-options", "service-chain", "description"),
)
_DEEPEST_QOS = 4


def interface_nodes(parents: list[Node]) -> dict[str, Node]:
    """By full name. An interface that is entered twice has the lines of both."""
    found: dict[str, Node] = {}
    for node in (node for parent in parents for node in parent.under("interface")):
        name = full_interface("".join(node.words[1:2]))
        found.setdefault(name, Node(node.line)).children.extend(node.children)
    return found


def vpn_of(interface: Node) -> str:
    return interface.after("vrf forwarding") or interface.after("ip vrf forwarding") or TRANSPORT_VPN


def is_shut(interface: Node) -> bool:
    return [line.line for line in interface.under("shutdown", "no shutdown")][-1:] == ["shutdown"]


def read_bindings(root: Node) -> Iterator[Binding]:
    for parents in (list(root.under("sdwan")), [root]):
        for name, interface in interface_nodes(parents).items():
            for line in _binding_lines(interface):
                if binding := _binding(name, line):
                    yield binding


def _binding_lines(interface: Node) -> Iterator[Node]:
    for holder in (interface, *interface.under("tunnel-interface")):
        yield from holder.under("access-list", "ipv6 access-list", "ip access-group")


def _binding(interface: str, line: Node) -> Binding | None:
    *words, side = line.words
    name = " ".join(words[1:] if words[:1] == ["access-list"] else words[2:])
    if not name or side not in ("in", "out"):
        return None
    return Binding(name, interface, "in" if side == "in" else "out", words[0] == "ip", words[0] == "ipv6")


def read_interfaces(root: Node, route_maps: Mapping[str, Policy]) -> Iterator[Interface]:
    under_sdwan = interface_nodes(list(root.under("sdwan")))
    qos_maps = {node.words[1]: node for node in root.under("policy-map") if len(node.words) == 2}
    for name, node in interface_nodes([root]).items():
        sdwan = under_sdwan.get(name, Node(""))
        tunnel = next(sdwan.under("tunnel-interface"), None)
        unknown = [*node.unknown(*_KNOWN), *sdwan.unknown(*_KNOWN_UNDER_SDWAN), *_not_followed(node, qos_maps)]
        unknown += [line.keyword for one in (node, sdwan) for line in _binding_lines(one) if not _binding(name, line)]
        yield Interface(
            name,
            vpn_of(node),
            zone=node.after("zone-member security"),
            transport=tunnel is not None or any(node.under("tunnel mode sdwan")),
            nat_outside=vpn_of(node) == TRANSPORT_VPN and any(node.under("ip nat outside")) and not is_shut(node),
            color=((tunnel and tunnel.after("color")) or "").partition(" ")[0],
            route_map=route_maps.get(node.after("ip policy route-map") or ""),
            unknown=tuple(dict.fromkeys(unknown)),
            shut=is_shut(node),
        )


def _not_followed(interface: Node, qos_maps: Mapping[str, Node]) -> Iterator[str]:
    if vpn_of(interface) != TRANSPORT_VPN and any(interface.under("ip nat outside")):
        yield "ip nat outside"
    for line in interface.under("service-policy"):
        other_type = line.words[1:2] == ["type"] and line.words[2:3] != ["performance-monitor"]
        if other_type:
            yield "service-policy type"
        elif _may_drop(line.words[-1], qos_maps):
            yield f"service-policy {line.words[-1]} (drop)"


def _may_drop(name: str, qos_maps: Mapping[str, Node], depth: int = 0) -> bool:
    """Whether a QoS policy drops by class. Its queues and policers drop only what is above a rate."""
    if name not in qos_maps:
        return False
    for line in qos_maps[name].descendants():
        if line.starts("drop") or "conform-action drop" in line.line:
            return True
        if line.starts("service-policy") and (depth == _DEEPEST_QOS or _may_drop(line.words[-1], qos_maps, depth + 1)):
            return True
    return False
