"""Application-aware routing: which tunnel an edge picks towards a peer."""

from wansleuth.lab import features
from wansleuth.lab.journey import Visit
from wansleuth.lab.rules import AppRouteRule, Packet, SlaClass, first_match
from wansleuth.lab.topology import Topology, Tunnel


def choose_tunnel(topology: Topology, visit: Visit, peer: str, packet: Packet, hashed: str | None) -> Tunnel | None:
    """Pick a tunnel and note why in `visit`. None is a strict policy's drop. `hashed` is the color that ECMP picks."""
    scenario, edge = topology.scenario, topology.edges[visit.edge]
    tunnels = [tunnel for tunnel in topology.tunnels(visit.edge, peer) if tunnel.up]
    tunnels.sort(key=lambda tunnel: tunnel.color != hashed)
    for definition, policy in scenario.app_route_policies.items():
        if not policy.covers(edge.site, edge.region, packet.vpn):
            continue
        sequence, rule = first_match(policy.sequences, packet)
        tunnel, outcome = _by_sla(tunnels, rule, scenario.sla_classes[rule.sla]) if rule else (tunnels[0], "any")
        name = policy.device_name(definition)
        index = list(scenario.sla_classes).index(rule.sla) + 1 if rule else 0
        color = tunnel.color if tunnel else None
        visit.ingress_features.append(
            features.app_route(packet.vpn, f"{name}-{policy.vpn_list}", sequence, rule, index, color, outcome)
        )
        visit.policy_keys += [f"app_route+{name}+{sequence or 'Default'}", f"app_route+{name}"]
        if rule:
            visit.decision = "AAR policy"
            if outcome in ("any", "backup"):
                visit.flags |= {"sla_violated", "sla_violated_bfd"}
            # Whether a fallback raises a flag is unknown, so each personality takes one of the two possibilities.
            elif outcome == "fallback" and scenario.release == "20.18":
                visit.flags.add("sla_violated_bfd")
        return tunnel
    return tunnels[0]


def _by_sla(tunnels: list[Tunnel], rule: AppRouteRule, sla: SlaClass) -> tuple[Tunnel | None, str]:
    if compliant := [tunnel for tunnel in tunnels if tunnel.meets(sla)]:
        preferred = next((tunnel for tunnel in compliant if tunnel.color == rule.preferred_color), None)
        return (preferred, "preferred") if preferred else (compliant[0], "met")
    if rule.otherwise == "strict":
        return None, "strict"
    if rule.otherwise == "fallback":
        return min(tunnels, key=lambda tunnel: (tunnel.loss, tunnel.latency, tunnel.jitter)), "fallback"
    backup = next((tunnel for tunnel in tunnels if tunnel.color == rule.backup_color), None)
    return (backup, "backup") if backup else (tunnels[0], "any")
