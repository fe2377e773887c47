"""Walks traffic from its client to its server and back."""

from dataclasses import replace
from ipaddress import IPv4Address, IPv4Network

from wansleuth.lab.fabric import Host, Traffic
from wansleuth.lab.forwarding import Crossing, Leg
from wansleuth.lab.journey import Journey, Port, Visit
from wansleuth.lab.rules import Packet
from wansleuth.lab.topology import Topology

FIRST_CLIENT_PORT = 49152
# IKE and DHCP send from ports of their own.
OWN_PORTS = {500: 500, 4500: 4500, 67: 67, 68: 67}
UNROUTED_ON_THE_INTERNET = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")


def client_port(traffic: Traffic, usual: int = FIRST_CLIENT_PORT) -> int:
    return OWN_PORTS.get(traffic.port, usual) if traffic.protocol == "udp" else usual


def walk(topology: Topology, traffic: Traffic) -> Journey | None:
    """None means that the traffic reaches no edge, so that no trace can see it."""
    hosts = topology.scenario.hosts
    client, server = hosts.get(traffic.source, Host()), hosts.get(traffic.destination, Host())
    first = traffic.edge or client.gateway or topology.gateway(traffic.vpn, traffic.source)
    entry = _lan_port(topology, first, traffic.vpn, traffic.source) if first else None
    if first is None or entry is None:
        return None
    packet = Packet(
        traffic.vpn,
        traffic.source,
        traffic.destination,
        traffic.protocol,
        client_port(traffic),
        traffic.port,
        traffic.dscp,
        traffic.app,
        traffic.domain,
        traffic.size,
    )
    request = Leg(topology, traffic, "upstream", packet, traffic.color)
    upstream = _travel(request, first, entry)
    last, refused = upstream[-1], traffic.port in server.closed_ports
    silent = server.silent or traffic.port in server.silent_ports or (refused and traffic.protocol == "udp")
    if not last.forwarded or last.egress is None or silent or traffic.one_way:
        return Journey(traffic, upstream, [])
    back: Port | None = last.egress
    if last.egress.kind != "lan":
        if any(traffic.destination in IPv4Network(prefix) for prefix in UNROUTED_ON_THE_INTERNET):
            back = None
    elif server.gateway:
        back = _lan_port(topology, server.gateway, request.packet.vpn, traffic.destination)
    if back is None:
        return Journey(traffic, upstream, [])
    color = traffic.return_color or last.ingress.color
    answer, sessions = replace(request.packet.reply(), dscp=traffic.dscp), {visit.edge for visit in upstream}
    leg = Leg(topology, traffic, "downstream", answer, color, sessions, translated=request.translated)
    return Journey(traffic, upstream, _travel(leg, server.gateway or last.edge, back), refused)


def _lan_port(topology: Topology, name: str, vpn: int, address: IPv4Address) -> Port | None:
    if topology.edges[name].reachable:
        for route_vpn, hop in topology.local_routes(name):
            if route_vpn == vpn and hop.kind == "lan" and address in hop.prefix:
                return Port("lan", hop.interface)
    return None


def _travel(leg: Leg, edge: str, port: Port) -> list[Visit]:
    while True:
        visit = Visit(edge, port)
        Crossing(leg, visit).run()
        leg.visits.append(visit)
        if visit.tunnel is None or not visit.forwarded:
            return leg.visits
        edge, color = visit.tunnel.receiver, visit.tunnel.color
        port = Port("tunnel", leg.topology.edges[edge].wan_interfaces()[color], color, visit.edge)
