"""One flow with all that is known about it, as the rules see it."""

import re
from dataclasses import dataclass, replace
from typing import Any

from wansleuth.diagnosis import fate
from wansleuth.diagnosis.drops import Drop, drops_of
from wansleuth.diagnosis.finding import Finding, Kind
from wansleuth.network.edge_policy import EdgePolicy
from wansleuth.network.evidence import Evidence, Gap
from wansleuth.network.flow import Direction, End, Flow, Hop, PolicyMatch
from wansleuth.network.inventory import full_interface, network
from wansleuth.network.packet import Feature, Snapshot
from wansleuth.network.policy import DEFAULT, DSCP_NUMBERS, PROTOCOL_NUMBERS, is_shortened
from wansleuth.network.spans import addresses, only
from wansleuth.policy.packets import ANY_PORT, ANY_PROTOCOL, Packets

# The Manager's own threshold for a drop worth an event, in percent.
_NOTABLE_RATE = 5
_PER_VPN_LIST = ("data_policy", "app_route")
# These drop every packet that they match.
_BLOCKS: frozenset[Kind] = frozenset(
    {"acl_drop", "data_policy_drop", "sla_strict_drop", "firewall_drop", "security_block", "no_route", "routing_loop"}
)


@dataclass(frozen=True, slots=True)
class Traced:
    """`drops` leaves out stray ones. `snapshots` are a like flow's when this one was not opened."""

    flow: Flow
    evidence: Evidence
    snapshots: tuple[Snapshot, ...]
    drops: tuple[Drop, ...]
    worked: bool

    @property
    def opened(self) -> bool:
        return self.flow.key in self.evidence.details

    def dropped(self, kind: Kind) -> list[Drop]:
        return [drop for drop in self.drops if drop.kind == kind]

    def config(self, router: End) -> EdgePolicy | None:
        """None if it was not read, or has changed since the trace."""
        outdated = Gap("config_changed", self.evidence.inventory.name_of(router.system_ip)) in self.evidence.gaps
        return None if outdated else self.evidence.policies.get(router.system_ip)

    def packet(self, direction: Direction) -> Packets | None:
        """The flow's packet, as policies see it. What the Manager left out may be anything."""
        flow, dscp = self.flow, (self.flow.dscp or "").lower()
        if not (network(flow.source) and network(flow.destination)):
            return None
        number = PROTOCOL_NUMBERS.get(flow.protocol)
        ports = (only(port) if port else ANY_PORT for port in (flow.source_port, flow.port))
        ends = addresses([flow.source]), addresses([flow.destination])
        request = Packets(*ends, only(number) if number else ANY_PROTOCOL, next(ports), next(ports))
        if direction == "downstream":
            return request.turned()
        # Once the server has answered, the client's packets count as established too.
        marking = int(dscp) if dscp.isdecimal() else DSCP_NUMBERS.get(dscp)
        return replace(request, dscp=marking, reply=None if flow.downstream else False)

    def leaving(self, router: End, direction: Direction) -> Hop | None:
        hops = self.flow.hops(direction)
        return next((hop for hop in hops if hop.local and hop.local.system_ip == router.system_ip), None)

    def at(self, router: End, direction: Direction) -> list[Snapshot]:
        return [
            snapshot for snapshot in self.snapshots if snapshot.on(router) and snapshot.direction in (None, direction)
        ]

    def finding(self, kind: Kind, router: End, direction: Direction, evidence: str, **rest: Any) -> Finding:
        flow = self.flow
        host = flow.destination if direction == "upstream" else flow.source
        about = {"host": host, "client": flow.source, "vpn": flow.vpn, "port": flow.port, **rest.pop("facts", {})}
        facts = {key: str(value) for key, value in about.items() if value}
        where = router.system_ip, self.name(router), direction
        return Finding(kind, *where, evidence, flows=(flow.key,), facts=facts, **rest)

    def name(self, router: End) -> str:
        edge = self.evidence.inventory.edge(router.system_ip)
        return edge.name if edge and router.name == router.system_ip else router.name

    def report(self, drop: Drop, **changes: Any) -> Finding:
        """The plain finding for a drop, which a rule may sharpen."""
        facts = {"cause": drop.cause, "rate": f"{drop.rate:g}" if drop.rate else "", **changes.pop("facts", {})}
        plain: dict[str, Any] = {
            "fatal": not self.worked or drop.kind in _BLOCKS,
            # Packet detail shows one packet, and says nothing of the rest unless a policy or a route dropped it.
            "proven": bool(drop.rate or drop.packets or drop.kind in _BLOCKS or not fate.one_way(self.flow)),
            "variant": drop.variant,
            "evidence": drop.evidence,
        }
        return self.finding(changes.pop("kind", drop.kind), drop.router, drop.direction, facts=facts, **plain | changes)

    def policy(self, feature: Feature | None, kind: str) -> tuple[str | None, str | None]:
        """The name and sequence of the policy that a feature applied. The flow's keys of that kind fill in the rest."""
        if feature is None:
            return None, None
        key, matched = feature.policy, [policy for policy in self.flow.policies if policy.kind == kind]
        shown = feature.get("policy name") or feature.get("acl name")
        name, suffixed = re.subn(r"\s*\(CG:\s*\d+\)$", "", shown)
        name = key.name if key else _without_vpn_list(name, matched) if suffixed and kind in _PER_VPN_LIST else name
        names = {policy.name for policy in matched}
        name = name or (names.pop() if len(names) == 1 else "")
        sequences = {
            policy.sequence for policy in ([key] if key else matched) if policy.name == name and policy.sequence
        }
        sequence = feature.get("seq") or feature.get("sequence") or (sequences.pop() if len(sequences) == 1 else None)
        return name or None, sequence_name(sequence)

    @property
    def last_edge(self) -> End | None:
        """The router that sent the flow out of the fabric, by the hop rows or else by packet detail."""
        router = fate.last_edge(self.flow)
        for last in [] if router else self.flow.routers("upstream")[-1:]:
            sent = [snapshot for snapshot in self.at(last, "upstream") if snapshot.feature("TRANSMIT")]
            # Into a tunnel, SDWAN Forwarding comes after the first feature.
            if sent and not any(one.named("IPSEC") or one.named("SDWAN", "FORWARDING") for one in sent[0].features[1:]):
                return last
        return router


def traced(flow: Flow, evidence: Evidence, snapshots: tuple[Snapshot, ...]) -> Traced:
    worked = fate.worked(flow)
    snapshots = tuple(one if one.direction else replace(one, direction=_direction(one, flow)) for one in snapshots)
    found = drops_of(flow, snapshots)
    heavy = [drop for drop in found if (drop.rate or 0) >= 50]
    # In a flow that failed, a drop is stray only beside a heavy one, or if the other packets are known to have passed.
    excusable = [drop for drop in found if worked or (drop not in heavy and (heavy or drop.rate))]
    drops = tuple(drop for drop in found if not (drop in excusable and _stray(drop, flow, bool(heavy))))
    return Traced(flow, evidence, snapshots, drops, worked and all(drop.rate or drop.packets for drop in drops))


def sequence_name(given: str | None) -> str | None:
    return DEFAULT if given and given.lower() in (DEFAULT, "65535") else given or None


def _direction(snapshot: Snapshot, flow: Flow) -> Direction | None:
    """A packet from a LAN starts with an Ingress Report, and one from a tunnel with SDWAN Forwarding."""
    routers, first = flow.routers("upstream"), snapshot.features[0]
    if len(routers) < 2 or not (snapshot.on(routers[0]) or snapshot.on(routers[-1])):
        return None
    if snapshot.on(routers[0]):
        return "downstream" if first.named("SDWAN", "FORWARDING") else None
    way = flow.exit(routers[-1].system_ip, "upstream")
    lan = (way.interface if way else None) or routers[-1].lan_interface
    return "downstream" if first.named("INGRESS") and lan in (None, full_interface(first.get("input"))) else None


def _stray(drop: Drop, flow: Flow, beside_heavy: bool) -> bool:
    """Any flow may lose the odd packet: to ARP, to path MTU discovery, to a firewall as it closes."""
    if drop.packets is None and drop.rate is None:
        passed = fate.answered(flow) if drop.direction == "upstream" else fate.established(flow)
        return (passed or beside_heavy) and (drop.kind not in _BLOCKS or flow.packets("downstream") >= 4)
    sent = flow.packets(drop.direction)
    packets = drop.packets if drop.packets is not None else round((drop.rate or 0) * sent / 100)
    rate = drop.rate or 100 * packets / max(sent, 1)
    if rate < 1:
        return True
    if drop.kind == "qos_drop":
        hops = flow.hops(drop.direction)
        return packets < 3 and not (flow.flagged("qos_congested") or any(hop.queue and hop.queue.full for hop in hops))
    if drop.kind == "mtu_drop":
        return (packets <= 3 and rate < 20) or (packets <= 10 and rate < _NOTABLE_RATE)
    if drop.kind == "firewall_state_drop" and fate.established(flow) and flow.flagged("tcp_flow_reset"):
        return packets <= 5
    if drop.kind in _BLOCKS and rate >= 2 * _NOTABLE_RATE:
        return False
    return sent > 0 and (packets <= 1 or (packets <= 3 and rate < _NOTABLE_RATE))


def _without_vpn_list(shown: str, matched: list[PolicyMatch]) -> str:
    """A router shows `<policy>-<VPN list>`, and both names may hold hyphens."""
    cuts = [(shown[: hyphen.start()], shown[hyphen.end() :]) for hyphen in re.finditer("-", shown)]
    known = {policy.name for policy in matched}
    if not cuts or shown in known:
        return shown
    sure = [name for name, vpns in cuts if name in known or name.startswith(f"_{vpns}_") or is_shortened(name)]
    return (sure or [name for name, vpns in cuts if vpns.lower().startswith("vpn")] or [cuts[-1][0]])[0]
