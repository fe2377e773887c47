"""An edge's interfaces: those of its scenario, and the tunnels and spare ports that every real router has too."""

from dataclasses import dataclass
from ipaddress import IPv4Interface

from wansleuth.lab.topology import Topology
from wansleuth.lab.wire.envelope import Json

COUNTERS = ("errors", "kbps", "pps", "packets", "drops", "octets")
NO_ADDRESS = IPv4Interface("0.0.0.0/0")
# Nothing is plugged into the first, and the second is shut down.
SPARE_PORTS = ("GigabitEthernet0/7/6", "GigabitEthernet0/7/7")
FIRST_SIG_TUNNEL = 100001


@dataclass(frozen=True)
class Port:
    """`default_kbps` is the bandwidth that IOS XE gives it unless told otherwise. A WAN port has a `color`."""

    name: str
    vpn: int = 0
    address: IPv4Interface = NO_ADDRESS
    description: str = ""
    up: bool = True
    enabled: bool = True
    color: str = ""
    default_kbps: float = 1e6


def ports_of(topology: Topology, name: str) -> list[Port]:
    edge, router = topology.edges[name], topology.scenario.router(name)
    ports = [Port(port, lan.vpn, lan.address, lan.description, lan.up) for port, lan in edge.lans.items()]
    for color, port in edge.wan_interfaces().items():
        address = IPv4Interface((int(topology.wan_address(name, color)), 30))
        if color == router.pppoe:
            ports += [Port(port), Port("Dialer1", 0, address, color, color=color, default_kbps=56)]
        else:
            ports.append(Port(port, 0, address, color, color=color))
    ports += [Port(tunnel, up=edge.sig_up, default_kbps=100) for tunnel in sig_interfaces(topology, name)]
    # Every edge has this address, in a VPN that carries no user traffic.
    ports.append(Port("Loopback65528", 65528, IPv4Interface("192.168.1.1/32")))
    if name in topology.scenario.edges:
        ports += [Port(f"Tunnel{number}", default_kbps=100) for number in range(1, len(edge.colors) + 1)]
        ports += [Port(SPARE_PORTS[0], up=False), Port(SPARE_PORTS[1], up=False, enabled=False)]
        ports.append(Port("NVI0", default_kbps=56))
    return ports


def sig_interfaces(topology: Topology, name: str) -> list[str]:
    """An edge has an active and a backup tunnel if anything in the scenario speaks of its SIG."""
    edge = topology.edges[name]
    rules = (rule for _, policy in topology.data_policies(name) for rule in policy.sequences.values())
    used = any(rule.action == "sig" for rule in rules) or any(route.via == "sig" for route in edge.routes)
    has_sig = used or topology.scenario.router(name).sig or not edge.sig_up
    return [f"Tunnel{FIRST_SIG_TUNNEL + number}" for number in range(2)] if has_sig else []


def interfaces(topology: Topology, name: str) -> list[Json]:
    slow = topology.scenario.router(name).half_duplex
    return [_row(index, port, half=port.name in slow) for index, port in enumerate(ports_of(topology, name), 1)]


def _row(index: int, port: Port, *, half: bool) -> Json:
    ethernet = port.name.startswith("GigabitEthernet")
    link = (
        {"negotiated-port-speed": "speed-1gb", "negotiated-duplex-mode": "half-duplex" if half else "full-duplex"}
        if ethernet and port.up
        else {}
    )
    return {
        "ifname": port.name,
        "ifindex": str(index),
        "vpn-id": str(port.vpn),
        "ip-address": str(port.address.ip),
        "ipv4-subnet-mask": str(port.address.netmask),
        "description": port.description,
        "if-admin-status": "if-state-up" if port.enabled else "if-state-down",
        "if-oper-status": "if-oper-state-ready" if port.up else "if-oper-state-lower-layer-down",
        "interface-type": "iana-iftype-ethernet-csmacd",
        "hwaddr": f"02:00:00:00:00:{index:02x}",
        "mtu": "1500",
        "speed-mbps": int(port.default_kbps // 1000),
        "num-flaps": "0",
        "ipv4-tcp-adjust-mss": "0",
        **{f"{way}-{counter}": 0 for way in ("rx", "tx") for counter in COUNTERS},
        **link,
        # These count from the last reboot, and say nothing about today.
        **({"rx-errors": 412, "rx-drops": 90211, "num-flaps": "3"} if port.color else {}),
    }


def sig_tunnels(topology: Topology) -> list[Json]:
    return [
        {
            "vdevice-name": topology.device_id(name),
            "vdevice-host-name": name,
            "site-id": str(edge.site),
            "tunnel-if-name": tunnel,
            "provider": "Umbrella",
            "ha-pair": role,
            "device-state": "Up" if edge.sig_up else "Down",
            "sig-state": "UP" if edge.sig_up else "DOWN",
        }
        for name, edge in topology.scenario.edges.items()
        for tunnel, role in zip(sig_interfaces(topology, name), ("active", "backup"), strict=False)
    ]
