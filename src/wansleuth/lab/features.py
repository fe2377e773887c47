"""The text that each forwarding feature leaves in a packet's detail."""

from ipaddress import IPv4Address

from wansleuth.lab.journey import Direction, Feature, Port, Visit
from wansleuth.lab.rules import PROTOCOL_NUMBERS, AppRouteRule, Packet, PolicyMap
from wansleuth.lab.topology import Topology

COLOR_IDS = {"mpls": 2, "metro-ethernet": 3, "biz-internet": 4, "public-internet": 5, "lte": 6, "private1": 17}
DATA_ACTIONS = {"accept": "NONE", "drop": "POL_DROP", "nat": "REDIRECT_NAT", "sig": "REDIRECT_SIG"}
# Filled in when a flow is read: one walk serves every trace and every flow of its traffic.
TRACE_ID, FLOW_ID = "<trace id>", "<flow id>"


def feature(name: str, lines: dict[str, object]) -> Feature:
    return name, "\n".join(f"{key:<12} : {value}" for key, value in lines.items())


def vrf(vpn: int) -> int:
    """The router's internal table index, which is not the VPN's number."""
    return vpn % 7 + 2


def drop_report(cause: str, visit: Visit) -> Feature:
    output = visit.egress.interface if visit.egress else "<unknown>"
    return feature("DROP_REPORT", {"Drop Cause": cause, "Input": visit.ingress.interface, "Output": output})


def cef(packet: Packet) -> Feature:
    lines: dict[str, object] = {"Source": packet.source, "Destination": packet.destination}
    return feature("CEF Forwarding", {**lines, "Protocol": PROTOCOL_NUMBERS[packet.protocol]})


def nbar(app: str) -> Feature:
    state = "Not final" if app == "unknown" else "Final"
    return feature("NBAR", {"Packet number in flow": 1, "Classification state": state, "Classification name": app})


def sdwan_acl(side: str, interface: str, sequence: int | None, action: str, *, bare: bool) -> Feature:
    lines: dict[str, object] = {"Interface": interface, "CG": 3}
    if not bare:
        lines |= {
            "Seq": sequence or "Default",
            "Policy Flags": "0x1" if action == "DROP" else "0x100",
            "Action": action,
        }
    return feature(f"SDWAN ACL {side}", lines)


def data_policy(side: str, vpn: int, name: str, sequence: int | None, action: str) -> Feature:
    return feature(
        f"SDWAN Data Policy {side}",
        {
            "VPN ID": vpn,
            "VRF": vrf(vpn),
            "Policy Name": f"{name} (CG:1)",
            "Seq": sequence or "Default",
            "DNS Flags": "(0x0) NONE",
            "Policy Flags": "0x0" if action == "accept" else "0x10",
            "Action": DATA_ACTIONS[action],
        },
    )


def app_route(
    vpn: int,
    name: str,
    sequence: int | None,
    rule: AppRouteRule | None,
    sla_index: int,
    color: str | None,
    outcome: str,
) -> Feature:
    """`outcome` is a key of the reasons below."""
    reasons = {
        "preferred": "MATCHED_SLA_AND_PREF_ENCAP_COLOR",
        "met": "MATCHED_SLA_AND_COLOR_ANY_ENCAP",
        "fallback": "MATCHED_SLA_AND_COLOR_ANY_ENCAP",
        "backup": "MATCHED_DEFAULT_SLA_AND_BKUP_PREF_COLOR",
        "any": "MATCHED_DEFAULT_SLA_AND_ANY_ENCAP_COLOR",
        "strict": "MATCHED_NONE_SLA_STRICT",
    }
    required = f"{rule.sla} ({sla_index})" if rule else "__all_tunnels__ (0)"
    preferred = rule and (rule.backup_color if outcome == "backup" else rule.preferred_color)
    return feature(
        "SDWAN App Route Policy",
        {
            "VPN ID": vpn,
            "VRF": vrf(vpn),
            "Policy Name": f"{name} (CG:2)",
            "Seq": sequence or "Default",
            "Req SLA": required,
            "Act SLA": required if outcome in ("preferred", "met", "fallback") else "__all_tunnels__ (0)",
            "Policy Flags": "0x21" if rule else "0x0",
            "Fallback to best Path": "yes" if outcome == "fallback" else "no",
            "SLA Strict": "Yes" if rule and rule.otherwise == "strict" else "No",
            "Actual Color": f"{color} ({COLOR_IDS.get(color, 9)})" if color else "Undetermined (0)",
            "Preferred Color": f"{preferred}  ({1 << COLOR_IDS.get(preferred, 9):#x})" if preferred else "none  (0x0)",
            "Tunnel Match Reason": reasons[outcome],
        },
    )


def forwarding(topology: Topology, edge: str, port: Port, vpn: int, direction: Direction, *, sending: bool) -> Feature:
    lines = [
        "SDWAN adj OCE:" if sending else "SDWAN lookup OCE:",
        f"{'Output' if sending else 'Input':<12} : {port.interface}",
        "Hash Value   : 0",
        "Encap        : ipsec",
        "SLA          : 0",
        f"SDWAN VPN    : {vpn}",
        "SDWAN Proto  : MDATA",
        f"{'Out' if sending else 'In '} Label    : {1000 + vrf(vpn)}",
        f"Local Color  : {port.color}",
        f"Remote Color : {port.color}",
        "SDWAN Session Info",
        f"  SRC IP       : {topology.wan_address(edge, port.color)}",
        f"  DST IP       : {topology.wan_address(port.peer, port.color)}",
        f"  Remote System IP : {topology.edges[port.peer].system_ip}",
        "MDATA type   : NWPI_TYPE(0x2)",
        f"NWPI trace id : {TRACE_ID}",
        f"NWPI flow id  : {FLOW_ID}",
        f"NWPI dir      : {direction.capitalize()}",
    ]
    return "SDWAN Forwarding", "\n".join(lines)


def zone_firewall(
    pair: str, policy: PolicyMap | None, sequence: int | None, reason: str | None, visit: Visit, vpn: int
) -> Feature:
    lines: dict[str, object] = {"Action": "Drop", "Reason": reason} if reason else {"Action": "Fwd"}
    lines |= {
        "Zone-pair name": pair,
        "Class-map name": policy.class_name(sequence) if policy else "",
        "Policy    name": policy.name if policy else "",
        "Input interface": visit.ingress.interface,
        "Egress interface": visit.egress.interface if visit.egress else "",
        "Input  VPN ID": vpn,
        "Output VPN ID": vpn,
        "Input  VRF ID:Name": f"{vrf(vpn)}:{vpn}",
        "Output VRF ID:Name": f"{vrf(vpn)}:{vpn}",
    }
    return feature("ZBFW", lines)


def nat(packet: Packet, outside: IPv4Address, *, outbound: bool, failed: bool = False) -> Feature:
    lines: dict[str, object] = {
        "VRFID": vrf(packet.vpn),
        "Protocol": packet.protocol.upper(),
        "Direction": "IN to OUT" if outbound else "OUT to IN",
        "From": "DIA INTERFACE",
    }
    if failed:
        return feature("NAT", {**lines, "Action": "Drop", "Steps": ""})
    old, new = (packet.source, outside) if outbound else (outside, packet.destination)
    action, steps = ("Translate Source", "SESS-CREATE") if outbound else ("Translate Destination", "SESS-FOUND")
    return feature("NAT", {**lines, "Action": action, "Steps": steps, "Old Address": old, "New Address": new})
