"""One packet's way through one edge: its features in order, each of which may drop it."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from ipaddress import IPv4Address
from typing import NoReturn

from wansleuth.lab import features
from wansleuth.lab.fabric import Traffic
from wansleuth.lab.journey import Direction, Drop, Feature, Port, Visit
from wansleuth.lab.path_choice import choose_tunnel
from wansleuth.lab.rules import DataPolicy, DataRule, Firewall, Packet, first_match
from wansleuth.lab.topology import SIG_TUNNEL, NextHop, Topology

QUEUE_CAUSES = {"tail": "TailDrop", "wred": "Wred", "policer": "QosPolicing"}
FULL_SIZE_SHARE = 30


class _Dropped(Exception):
    pass


@dataclass
class Leg:
    """One direction of a flow. `sessions` are the edges that saw its first packet.

    `translated` has the edge that gave the request a pool's address, and the address that it had.
    """

    topology: Topology
    traffic: Traffic
    direction: Direction
    packet: Packet
    color: str | None
    sessions: Collection[str] = ()
    visits: list[Visit] = field(default_factory=list)
    translated: tuple[str, IPv4Address] | None = None


class Crossing:
    def __init__(self, leg: Leg, visit: Visit) -> None:
        self.leg, self.visit = leg, visit
        self.topology, self.scenario = leg.topology, leg.topology.scenario
        self.edge = leg.topology.edges[visit.edge]
        self.features: list[Feature] = visit.ingress_features
        self._ingress_vpn = leg.packet.vpn
        self._rule = DataRule()

    def run(self) -> None:
        try:
            self._receive()
            hop = self._steer()
            self.features = self.visit.egress_features
            self._firewall()
            self._transmit(hop)
        except _Dropped:
            return

    def _drop(self, cause: str, *, code: int | None = None, counted: bool = True) -> NoReturn:
        self.visit.drops.append(Drop(cause, code=code, counted=counted))
        self.features.append(features.drop_report(cause, self.visit))
        raise _Dropped

    def _lose(self, drop: Drop) -> None:
        """Packet detail is a snapshot of the first packet, so a drop in mid-flow leaves only a counter."""
        if drop.total:
            self._drop(drop.cause, code=drop.code)
        self.visit.drops.append(drop)

    def _receive(self) -> None:
        leg, port = self.leg, self.visit.ingress
        if port.kind == "tunnel":
            self.features.append(self._tunnel_feature(port, sending=False))
            if (tunnel := leg.visits[-1].tunnel) and tunnel.replayed:
                self._lose(Drop("IpsecInput", tunnel.replayed))
        else:
            self.features.append(
                features.feature("Ingress Report", {"Input": port.interface, "VPN ID": leg.packet.vpn})
            )
        if port.kind == "lan":
            self._acl("IN", port.interface, self.edge.lans[port.interface].acl_in)
        if port.kind == "internet":
            outside = self.topology.wan_address(self.visit.edge, port.color)
            self.features.append(features.nat(leg.packet, outside, outbound=False))
        self.features.append(features.cef(leg.packet))
        for discard in self.edge.discards:
            if discard.matches(leg.packet):
                self._lose(Drop(discard.cause, discard.percent, discard.packets, discard.code))
        if any(visit.edge == self.visit.edge for visit in leg.visits):
            self._drop("IpTtlExceeded")
        if port.kind == "lan":
            self.features.append(features.nbar("unknown" if leg.traffic.classified_late else leg.packet.app))

    def _acl(self, side: str, interface: str, name: str | None) -> None:
        if name is None:
            return
        acl = self.edge.acls[name]
        sequence, rule = first_match(acl.sequences, self.leg.packet)
        dropped = (rule.action if rule else acl.default) == "drop"
        if acl.classic:
            if dropped:
                self._drop("Ipv4Acl")
            return
        marking = rule.set_dscp if rule else None
        action = "DROP" if dropped else "ACCEPT" if marking is None else "SET_DSCP"
        detail = features.sdwan_acl(side, interface, sequence, action, bare=self.scenario.acl_detail == "bare")
        self.features.append(detail)
        if self.scenario.acl_detail == "named":
            self.visit.feature_keys[detail[0]] = f"acl+{name}+{sequence or 'Default'}"
        if dropped:
            hidden = self.scenario.summary_hides_acl_out and side == "OUT" and self.leg.direction == "upstream"
            self._drop("SdwanAclDrop", counted=not hidden)
        if marking is not None:
            self.leg.packet = replace(self.leg.packet, dscp=marking)
            self.visit.treatments.append(f"dscp {marking}")
        if rule and rule.service_chain:
            self._through_service(rule.service_chain)

    def _through_service(self, chain: str) -> None:
        """What the service drops, the edge does not count."""
        self.visit.treatments.append(f"service chain {chain}")
        service = self.edge.service_chains.get(chain)
        if service and self.leg.packet.destination_port in service.blocked_ports:
            self.visit.drops.append(Drop("ServiceChain", counted=False))
            raise _Dropped

    def _data_policy(self) -> str:
        origin = {"lan": "service", "tunnel": "tunnel"}.get(self.visit.ingress.kind)
        packet = self.leg.packet
        for name, policy in self.topology.data_policies(self.visit.edge):
            if origin and packet.vpn in policy.vpns and policy.direction in (origin, "all"):
                sequence, rule = first_match(policy.sequences, packet)
                self._rule = rule or DataRule(action=policy.default)
                action, side = self._rule.action, "IN" if origin == "service" else "OUT"
                title = f"{name}-{policy.vpn_list}" if isinstance(policy, DataPolicy) else name
                self.features.append(features.data_policy(side, packet.vpn, title, sequence, action))
                self.visit.policy_keys += [f"data_policy+{name}+{sequence or 'Default'}", f"data_policy+{name}"]
                break
        if self._rule.action == "nat" and not self.edge.nat:
            return "accept" if self._rule.fallback else "drop"
        return self._rule.action

    def _steer(self) -> NextHop | None:
        """Choose the egress port. The route is returned unless a data policy overrode routing."""
        visit, leg = self.visit, self.leg
        action = self._data_policy()
        if action == "drop" or (action == "sig" and not self.edge.sig_up):
            self._drop("SdwanDataPolicyDrop")
        if action == "nat" and leg.packet.destination.packed == b"\xff" * 4:
            self._drop("Ipv4RoutingErr")
        if self._rule.service_chain:
            self._through_service(self._rule.service_chain)
        if leg.packet.answer and leg.translated and leg.translated[0] == visit.edge:
            leg.packet, leg.translated = replace(leg.packet, destination=leg.translated[1]), None
        if action != "accept":
            visit.decision = "data policy"
            visit.egress = Port("sig", SIG_TUNNEL) if action == "sig" else self._internet_port()
            return None
        hop = self.topology.route(visit.edge, leg.packet.vpn, leg.packet.destination, leg.sessions)
        if hop is None:
            self._drop("Ipv4NoRoute")
        if hop.kind == "discard":
            self._drop("Ipv4Null0")
        if hop.kind == "overlay":
            self._choose_tunnel(hop)
        elif hop.kind == "lan":
            visit.egress = Port("lan", hop.interface)
            leg.packet = replace(leg.packet, vpn=self.edge.lans[hop.interface].vpn)
        else:
            visit.egress = Port("sig", SIG_TUNNEL) if hop.kind == "sig" else self._internet_port()
        return hop

    def _choose_tunnel(self, hop: NextHop) -> None:
        visit, only = self.visit, self._rule.only_color
        tunnel = choose_tunnel(self.topology, visit, hop.peer, self.leg.packet, only or self.leg.color)
        if tunnel is None or only not in (None, tunnel.color):
            self._drop("SdwanDataPolicyDrop")
        visit.tunnel = tunnel
        visit.egress = Port("tunnel", self.edge.wan_interfaces()[tunnel.color], tunnel.color, hop.peer)
        self.features.append(self._tunnel_feature(visit.egress, sending=True))

    def _internet_port(self) -> Port:
        color = self.edge.internet_color()
        return Port("internet", self.edge.wan_interfaces()[color], color)

    def _tunnel_feature(self, port: Port, *, sending: bool) -> Feature:
        vpn, direction = self.leg.packet.vpn, self.leg.direction
        return features.forwarding(self.topology, self.visit.edge, port, vpn, direction, sending=sending)

    def _zone(self, firewall: Firewall, port: Port) -> str:
        """Empty for none."""
        if port.kind in ("internet", "sig"):
            return "OUTSIDE" if firewall.outside else ""
        lan = self.edge.lans[port.interface] if port.kind == "lan" else None
        return (lan and lan.zone) or firewall.zone_of(lan.vpn if lan else self._ingress_vpn)

    def _firewall(self) -> None:
        firewall, leg, visit = self.edge.firewall, self.leg, self.visit
        if firewall is None or visit.egress is None:
            return
        zones, pairs = (self._zone(firewall, visit.ingress), self._zone(firewall, visit.egress)), firewall.zone_pairs()
        if not any(zones) or (zones[0] == zones[1] and zones not in pairs):
            return
        # An answer follows its request's rule if that inspects. Otherwise it needs a rule of its own.
        request = pairs.get(zones[::-1]) if leg.packet.answer else None
        followed = request if request and request[1].decide(leg.packet.reply())[1] == "inspect" else None
        pair, policy = followed or pairs.get(zones) or ("", None)
        sequence, action = policy.decide(leg.packet.reply() if followed else leg.packet) if policy else (None, "drop")
        stateless = visit.edge not in leg.sessions if followed else leg.packet.protocol == "tcp"
        cause, reason = None, None
        if policy is None:
            cause, reason = "FirewallInvalidZone", "Firewall invalid zone"
        elif action == "drop":
            cause, reason = "FirewallPolicy", "Policy drop:classify result"
        elif action == "inspect" and leg.packet.answer and stateless:
            cause, reason = "FirewallNotInitiator", "Not a session initiator"
        self.features.append(features.zone_firewall(pair, policy, sequence, reason, visit, leg.packet.vpn))
        if policy:
            rule_name = f"Rule{sequence}" if sequence else "Default"
            visit.policy_keys += [f"zbfw+{policy.name}", f"zbfw+{policy.name}+{rule_name}"]
        if cause:
            self._drop(cause)
        if policy and sequence and action == "inspect" and (profile := policy.sequences[sequence].profile):
            visit.treatments.append(f"profile {profile}")
        if firewall.inspection and action == "inspect":
            visit.flags.add("utd_diverted")
            visit.policy_keys.append(f"utd_inspection+{firewall.inspection.profile}")
            self.features.append(features.feature("UTD Inspection", {"Action": "Divert", "Context ID": 1}))
            if leg.packet.domain in firewall.inspection.blocked_domains:
                visit.flags |= {"security_alert", "urlf_blocking"}
                self._drop("Utd")

    def _transmit(self, hop: NextHop | None) -> None:
        visit, packet, port = self.visit, self.leg.packet, self.visit.egress
        assert port is not None
        if port.kind == "lan":
            self._acl("OUT", port.interface, self.edge.lans[port.interface].acl_out)
            neighbour = self.scenario.hosts.get((hop and hop.router) or packet.destination)
            if neighbour and not neighbour.answers_arp:
                self._drop("Ipv4NoAdj")
        if port.kind == "internet":
            outside = self.topology.wan_address(visit.edge, port.color)
            self.features.append(features.nat(packet, outside, outbound=True, failed=self.edge.nat_exhausted))
            if self.edge.nat_exhausted:
                self._drop("NatIn2out")
            visit.flags.add("nat_translated")
        if visit.tunnel and hop:
            self._translate()
            label = self.topology.label(hop.peer, packet.vpn, hop.prefix)
            self.leg.packet = replace(self.leg.packet, vpn=label)
            if packet.size > visit.tunnel.mtu:
                self._lose(Drop("MplsFragReq", FULL_SIZE_SHARE))
            peer = self.topology.wan_address(port.peer, port.color)
            lines: dict[str, object] = {"Result": "IPSEC_RESULT_SA", "Action": "ENCRYPT", "Peer Addr": peer}
            self.features.append(features.feature("IPSec", lines))
        self._queue(port.color)
        self.features.append(features.feature("Transmit Report", {"Output": port.interface}))

    def _translate(self) -> None:
        pool, packet = self.edge.nat_pools.get(self._rule.nat_pool or 0), self.leg.packet
        if pool and pool.vpn == packet.vpn and not (packet.answer or self.leg.translated):
            self.leg.translated = self.visit.edge, packet.source
            self.leg.packet = replace(packet, source=next(iter(pool.prefix.hosts())))
            self.visit.treatments.append(f"nat pool {self._rule.nat_pool}")
            self.visit.flags.add("nat_translated")

    def _queue(self, color: str) -> None:
        shaper = self.visit.shaper = next((found for key, found in self.edge.shapers.items() if key == color), None)
        if shaper is None:
            return
        self.visit.policy_keys.append(f"qos+qosMap+{shaper.policy}")
        self.features.append(
            features.feature("QOS", {"Direction": "Egress", "Action": "FWD", "Queue ID": "131 (0x83)"})
        )
        if shaper.load_mbps > shaper.rate_mbps:
            self._lose(Drop(QUEUE_CAUSES[shaper.discipline], 100 * (1 - shaper.rate_mbps / shaper.load_mbps)))
            if shaper.discipline != "policer":
                self.visit.flags.add("qos_congested")
