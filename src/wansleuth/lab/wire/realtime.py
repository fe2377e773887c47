"""What an edge answers when the Manager asks it for its state."""

from collections.abc import Iterator

from wansleuth.lab.topology import NextHop, Topology, Tunnel
from wansleuth.lab.wire.envelope import Json
from wansleuth.lab.wire.inventory import CONTROLLERS


def stamped(topology: Topology, name: str, rows: list[Json], now: float) -> list[Json]:
    address = topology.device_id(name)
    stamp = {"vdevice-name": address, "vdevice-host-name": name, "lastupdated": int(now * 1000)}
    return [{**row, **stamp, "vdevice-dataKey": f"{address}-{index}"} for index, row in enumerate(rows)]


def _vpns(topology: Topology, name: str) -> set[int]:
    return {lan.vpn for lan in topology.edges[name].lans.values()}


def routes(topology: Topology, name: str) -> list[Json]:
    edge, vpns = topology.edges[name], _vpns(topology, name)
    table = {(vpn, hop.prefix): hop for vpn, hop in topology.local_routes(name)}
    for vpn, prefix in topology.advertised:
        if vpn in vpns and (vpn, prefix) not in table and (learnt := topology.omp_route(name, vpn, prefix)):
            table[vpn, prefix] = learnt
    underlay = str(topology.wan_address(name, edge.colors[0]) - 1)
    return [
        _route("default", "0.0.0.0/0", "static", underlay, None),
        _route("65528", "192.168.1.1/32", "direct", None, None),
        *(_route(str(lan.vpn), f"{lan.address.ip}/32", "direct", None, None) for lan in edge.lans.values() if lan.up),
        *(
            _route(str(vpn), str(hop.prefix), hop.protocol, *_next_hop(topology, hop))
            for (vpn, _), hop in table.items()
        ),
    ]


def _next_hop(topology: Topology, hop: NextHop) -> tuple[str | None, str | None]:
    if hop.kind == "overlay":
        return str(topology.edges[hop.peer].system_ip), "Sdwan-system-intf"
    if hop.kind in ("lan", "sig"):
        return (str(hop.router), None) if hop.router else ("0.0.0.0", hop.interface)
    # A healthy route to the internet through NAT prints Null0, as a discard route does.
    return "0.0.0.0", "Null0"


def _route(instance: str, prefix: str, protocol: str, address: str | None, interface: str | None) -> Json:
    row = {
        "routing-instance-name": instance,
        "route-destination-prefix": prefix,
        "route-source-protocol": "rt-ext:omp" if protocol == "omp" else protocol,
        "route-route-preference": {"direct": "0", "static": "1", "omp": "251"}[protocol],
        "route-metric": "0",
        "protocol-type": "direct",
        "protocol-name": "0",
        "rib-default-rib": "false",
        "rib-address-family": "ipv4",
        "router-id": "0.0.0.0",
    }
    if address:
        row |= {"next-hop-next-hop-address": address, "next-hop-next-hop-address-list": address}
    return row | {"next-hop-outgoing-interface": interface} if interface else row


def omp_routes(topology: Topology, name: str) -> list[Json]:
    edge, vpns, rows = topology.edges[name], _vpns(topology, name), []
    own = {(vpn, hop.prefix) for vpn, hop in topology.local_routes(name) if hop.protocol != "omp"}
    for (vpn, prefix), advertisers in topology.advertised.items():
        if vpn not in vpns:
            continue
        paths = [(name, name, str(color), "C Red R") for color in edge.colors] if name in advertisers else []
        for originator in topology.originators(name, vpn, prefix):
            tloc = topology.towards(name, originator)
            # A route that loses to one of the edge's own is received and resolved, but not installed.
            status = "R" if (vpn, prefix) in own else "C I R"
            paths += [(originator, tloc, t.color, status if t.up else "Inv U") for t in topology.tunnels(name, tloc)]
        rows += [
            {
                "vpn-id": str(vpn),
                "prefix": str(prefix),
                "originator": str(topology.edges[originator].system_ip),
                "site-id": str(topology.edges[originator].site),
                "ip": str(topology.edges[tloc].system_ip),
                "from-peer": "0.0.0.0" if originator == name else CONTROLLERS["vsmart"],
                "color": color,
                "encap": "ipsec",
                "status": status,
            }
            for originator, tloc, color, status in paths
        ]
    return rows


def arp(topology: Topology, name: str) -> list[Json]:
    """The edge's own addresses, and the hosts that have traffic or that the scenario describes. Others are silent."""
    edge, scenario = topology.edges[name], topology.scenario
    entries = [(lan.vpn, lan.address.ip, port, "interface") for port, lan in edge.lans.items() if lan.up]
    hosts = {(t.vpn, address) for t in scenario.traffic.values() for address in (t.source, t.destination)}
    hosts |= {(vpn, address) for vpn in _vpns(topology, name) for address in scenario.hosts}
    for vpn, address in sorted(hosts):
        host, port = scenario.hosts.get(address), edge.lan_holding(vpn, address)
        if port and (host is None or host.answers_arp):
            entries.append((vpn, address, port, "dynamic"))
    rows: list[Json] = [
        {
            "address": str(address),
            "hardware": f"02:00:{address.packed.hex(':')}",
            "interface": port,
            "vpn-id": str(vpn),
            "mode": f"ios-arp-mode-{mode}",
        }
        for vpn, address, port, mode in entries
    ]
    gateway = topology.wan_address(name, edge.colors[0]) - 1
    uplink = {"address": str(gateway), "hardware": f"02:00:{gateway.packed.hex(':')}", "mode": "ios-arp-mode-dynamic"}
    # A VPN with no entries still has a row.
    return [
        *rows,
        uplink | {"interface": edge.wan_interfaces()[edge.colors[0]], "vpn-id": "Default"},
        {"vpn-id": "65528"},
    ]


def _tunnels(topology: Topology, name: str) -> Iterator[Tunnel]:
    return (tunnel for peer in topology.peers(name) for tunnel in topology.tunnels(name, peer))


def bfd_sessions(topology: Topology, name: str) -> list[Json]:
    return [
        {
            "system-ip": str(topology.edges[tunnel.receiver].system_ip),
            "site-id": str(topology.edges[tunnel.receiver].site),
            "src-ip": str(topology.wan_address(name, tunnel.color)),
            "local-color": tunnel.color,
            "color": tunnel.color,
            "proto": "ipsec",
            "state": "up" if tunnel.up else "down",
            "transitions": 0 if tunnel.up else 1,
        }
        for tunnel in _tunnels(topology, name)
    ]


def bfd_history(topology: Topology, name: str) -> list[Json]:
    return [{key: row[key] for key in ("system-ip", "color", "state")} for row in bfd_sessions(topology, name)]


def sla_classes(topology: Topology, name: str) -> list[Json]:
    named = enumerate(topology.scenario.sla_classes.items(), 1)
    everything = {"name": "__all_tunnels__", "index": 0, "loss": 0, "latency": 0, "jitter": 0}
    return [everything, *({"name": title, "index": index, **sla.model_dump()} for index, (title, sla) in named)]


def control_connections(topology: Topology, name: str) -> list[Json]:
    colors = [color for color in topology.edges[name].colors if not topology.links.circuit_down(name, color)]
    return [
        {"peer-type": kind, "peer-host-name": kind, "system-ip": CONTROLLERS[kind], "local-color": color, "state": "up"}
        for kind, over in (("vsmart", colors), ("vmanage", colors[:1]))
        for color in over
    ]


def acl_associations(topology: Topology, name: str) -> list[Json]:
    edge = topology.edges[name]
    bound = {acl for lan in edge.lans.values() for acl in (lan.acl_in, lan.acl_out) if acl}
    return [{"name": acl} for acl in sorted(bound) if not edge.acls[acl].classic]
