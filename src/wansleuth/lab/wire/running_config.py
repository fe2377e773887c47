"""An edge's running configuration. Centralized policy is not part of it."""

from collections.abc import Iterator

from wansleuth.lab.fabric import Edge, Lan
from wansleuth.lab.rules import PROTOCOL_NUMBERS, Match
from wansleuth.lab.topology import SIG_TUNNEL, Topology
from wansleuth.lab.wire.ios_policy import classic_acl, zone_firewall

PLANTED_SECRETS = ("$9$plantedAdminHash", "planted-snmp-community", "planted-tacacs-key", "planted-preshared-key")
"""Strings in every configuration, outside its policy sections, that must never leave a client."""


def running_config(topology: Topology, name: str) -> str:
    edge = topology.edges[name]
    admin, snmp, tacacs, preshared = PLANTED_SECRETS
    region = [] if edge.region is None else [f" region {edge.region}"]
    sections = [
        ["system", f" system-ip             {edge.system_ip}", f" site-id               {edge.site}", *region],
        [f"hostname {name}", f"username admin privilege 15 secret 9 {admin}"],
        *(list(_vrf(edge, vpn)) for vpn in sorted({lan.vpn for lan in edge.lans.values()})),
        list(_static_routes(topology, edge)),
        list(_nat_pools(edge)),
        *(classic_acl(title, acl) for title, acl in edge.acls.items() if acl.classic),
        list(zone_firewall(edge.firewall, {lan.zone for lan in edge.lans.values() if lan.zone}))
        if edge.firewall
        else [],
        list(_interfaces(topology, name)),
        ["tacacs server CENTRAL", " address ipv4 192.0.2.49", f" key 7 {tacacs}"],
        ["crypto ikev2 keyring SIG", " peer PROVIDER", f"  pre-shared-key {preshared}", " !"],
        [f"snmp-server community {snmp} RO"],
        list(_sdwan(edge)),
        list(_policy(edge)),
    ]
    return "".join("\n".join([*lines, "!", ""]) for lines in sections if lines)


def _vrf(edge: Edge, vpn: int) -> Iterator[str]:
    yield from (f"vrf definition {vpn}", f" rd 1:{vpn}")
    if leaked := [leak.from_vpn for leak in edge.leaks if leak.to_vpn == vpn]:
        yield " address-family ipv4"
        yield from (f"  route-replicate from vrf {source} unicast connected" for source in leaked)
        yield from ("  exit-address-family", " !")


def _nat_pools(edge: Edge) -> Iterator[str]:
    for number, pool in edge.nat_pools.items():
        first = next(iter(pool.prefix.hosts()))
        yield f"ip nat pool natpool{number} {first} {first} prefix-length {pool.prefix.prefixlen}"
        yield f"ip nat inside source list global-list pool natpool{number} vrf {pool.vpn} match-in-vrf overload"


def _static_routes(topology: Topology, edge: Edge) -> Iterator[str]:
    for route in edge.routes:
        target = f"vrf {route.vpn} {route.prefix.network_address} {route.prefix.netmask}"
        if route.via == "internet":
            yield f"ip nat route {target} global"
        elif route.via == "sig":
            yield f"ip sdwan route vrf {route.vpn} {route.prefix} service sig"
        elif route.via not in topology.edges:
            yield f"ip route {target} {'Null0' if route.via == 'discard' else route.via}"


def _bindings(edge: Edge, lan: Lan, *, classic: bool) -> list[str]:
    sides = (("in", lan.acl_in), ("out", lan.acl_out))
    return [f"{acl} {side}" for side, acl in sides if acl and edge.acls[acl].classic == classic]


def _interfaces(topology: Topology, name: str) -> Iterator[str]:
    edge = topology.edges[name]
    for color, port in edge.wan_interfaces().items():
        yield from (
            f"interface {port}",
            " no shutdown",
            f" ip address {topology.wan_address(name, color)} 255.255.255.252",
        )
        yield from [" ip nat outside"] if edge.nat and color == edge.internet_color() else []
        yield from (f" service-policy output {shaper.policy}" for key, shaper in edge.shapers.items() if key == color)
        yield "exit"
    rules = (rule for _, policy in topology.data_policies(name) for rule in policy.sequences.values())
    if any(rule.action == "sig" for rule in rules) or any(route.via == "sig" for route in edge.routes):
        source = edge.wan_interfaces()[edge.internet_color()]
        yield from (f"interface {SIG_TUNNEL}", " no shutdown", f" ip unnumbered {source}", f" tunnel source {source}")
        yield from (" tunnel mode ipsec ipv4", " tunnel vrf multiplexing", "exit")
    for port, lan in edge.lans.items():
        yield from (
            f"interface {port}",
            f" description {lan.description}",
            " no shutdown",
            f" vrf forwarding {lan.vpn}",
        )
        yield f" ip address {lan.address.ip} {lan.address.netmask}"
        yield from [f" zone-member security {lan.zone}"] if lan.zone and edge.firewall else []
        yield from (f" ip access-group {binding}" for binding in _bindings(edge, lan, classic=True))
        yield "exit"


def _sdwan(edge: Edge) -> Iterator[str]:
    yield "sdwan"
    for color, port in edge.wan_interfaces().items():
        yield from (f" interface {port}", "  tunnel-interface", "   encapsulation ipsec", f"   color {color} restrict")
        yield from ("  exit", " exit")
    for port, lan in edge.lans.items():
        if bindings := _bindings(edge, lan, classic=False):
            yield from (f" interface {port}", *(f"  access-list {binding}" for binding in bindings), " exit")
    for chain in edge.service_chains:
        yield from (f" service-chain {chain}", "  service firewall", "   sequence 1", "  !", " !")
    yield from (" omp", "  no shutdown", " !")


def _policy(edge: Edge) -> Iterator[str]:
    acls = {name: acl for name, acl in edge.acls.items() if not acl.classic}
    yield from ("policy", " app-visibility", " flow-visibility")
    rules = [rule for acl in acls.values() for rule in acl.sequences.values()]
    if lists := {name: prefixes for rule in rules for name, prefixes in rule.prefix_lists().items()}:
        yield " lists"
        for name, prefixes in sorted(lists.items()):
            yield from (f"  data-prefix-list {name}", *(f"   ip-prefix {prefix}" for prefix in prefixes), "  !")
        yield " !"
    for name, acl in acls.items():
        yield f" access-list {name}"
        for number, rule in sorted(acl.sequences.items()):
            yield f"  sequence {number}"
            if lines := [f"    {key:<16} {value}" for key, value in _match_lines(rule).items() if value]:
                yield from ("   match", *lines, "   !")
            yield from (f"   action {rule.action}", f"    count seq_{number}")
            settings = {"dscp": rule.set_dscp, "service-chain": rule.service_chain}
            if lines := [f"     {key} {value}" for key, value in settings.items() if value is not None]:
                yield from ("    set", *lines, "    !")
            yield from ("   !", "  !")
        yield from (f"  default-action {acl.default}", " !")


def _match_lines(rule: Match) -> dict[str, str | None]:
    return {
        "source-ip": None if rule.source_list else " ".join(map(str, rule.source)),
        "source-data-prefix-list": rule.source_list,
        "destination-ip": None if rule.destination_list else " ".join(map(str, rule.destination)),
        "destination-data-prefix-list": rule.destination_list,
        "source-port": " ".join(rule.source_port),
        "destination-port": " ".join(rule.destination_port),
        "protocol": str(PROTOCOL_NUMBERS[rule.protocol]) if rule.protocol else None,
        "dscp": None if rule.dscp is None else str(rule.dscp),
    }
