"""From a trace or a prediction to what a write-up says of it. Pure."""

from collections.abc import Iterator
from dataclasses import replace

from wansleuth.diagnosis import fate
from wansleuth.diagnosis.finding import BLOCKS, Diagnosis, Finding
from wansleuth.facts.prediction import Prediction
from wansleuth.facts.write_up import CircuitFault, Effect, Incident, Nature, Symptom
from wansleuth.network.inventory import Inventory, network
from wansleuth.network.trace import Scope

# By kind or by kind.variant. Whatever is not listed is a matter of the equipment.
_NATURES: dict[str, Nature] = {
    **dict.fromkeys(BLOCKS, "blocked"),
    "data_policy_drop.sig": "no_path",
    "no_route": "no_path",
    "routing_loop": "no_path",
    "firewall_state_drop.asymmetric": "no_path",
    "next_hop_unresolved": "server",
    "tunnel_down": "line_down",
    "wan_loss": "poor_line",
    "wan_loss.all_colors": "equipment",
    "high_latency": "poor_line",
    "sla_violation": "poor_line",
    "sla_strict_drop": "poor_line",
    "qos_drop": "busy",
    "mtu_drop": "large",
    "no_reply": "server",
    "no_reply.internet": "internet",
    "connection_reset": "server",
}


def site_name(site: str | None, inventory: Inventory) -> str:
    """The site's own name, or else its id. The Manager calls a site that nobody named SITE_10."""
    names = (edge.site_name for edge in inventory.sites.get(site or "", ()))
    return next((name for name in names if name and name.upper() != f"SITE_{site}"), site or "")


def nature_of(kind: str, variant: str) -> Nature:
    return _NATURES.get(f"{kind}.{variant}") or _NATURES.get(kind, "equipment")


def of_traffic(incident: Incident, scope: Scope | None, inventory: Inventory) -> Incident:
    """The incident, with who is affected and what they use."""
    if scope is None:
        return incident
    ports = inventory.connected(scope.destination, scope.vpn) if scope.destination else []
    far = scope.toward or next((inventory.site_of(port.system_ip) for port in ports), None)
    service = scope.name or scope.application or ""
    return replace(incident, site=site_name(scope.site, inventory), far_site=site_name(far, inventory), service=service)


def of_diagnosis(diagnosis: Diagnosis, before: Diagnosis | None, inventory: Inventory) -> Incident:
    over = bool(diagnosis.verdict == "healthy" and before and before.causes)
    faulty = before if before and over else diagnosis
    cause = next(iter([*faulty.causes, *faulty.untried]), None)
    effect: Effect = "none" if diagnosis.verdict == "healthy" else "unknown"
    incident = Incident("trace", effect, seen_at=diagnosis.read_at)
    if cause:
        effect = "suffers" if not cause.fatal else "partly" if faulty.worked or cause.kind == "mtu_drop" else "fails"
        incident = replace(incident, effect=effect, nature=nature_of(cause.kind, cause.variant), sure=cause.proven)
    if cause and faulty.unexercised:
        incident = replace(incident, effect="unknown")
    incident = of_traffic(replace(incident, over=over, until=faulty.read_at if over else None), faulty.scope, inventory)
    last = fate.last_edge(faulty.witness) if faulty.witness and incident.nature != "internet" else None
    far = inventory.site_of(last.system_ip) if last else None
    if far and not incident.far_site and far != (faulty.scope.site if faulty.scope else None):
        return replace(incident, far_site=site_name(far, inventory))
    return incident


def unreached_sites(diagnosis: Diagnosis, inventory: Inventory) -> list[str]:
    """Those to which the trace found no tunnel or no route, as it would if they were down."""
    sites: list[str | None] = []
    for cause in diagnosis.causes:
        if cause.kind == "tunnel_down":
            peers = cause.facts.get("peer", "").split(", ")
            sites += (edge.site for edge in inventory.edges.values() if edge.name in peers)
        elif cause.kind == "no_route" and cause.variant != "discard" and (host := cause.facts.get("host")):
            sites += (inventory.site_of(port.system_ip) for port in inventory.connected(host, cause.facts.get("vpn")))
    return list(filter(None, dict.fromkeys(sites)))


def of_prediction(prediction: Prediction, inventory: Inventory) -> Incident:
    incident = Incident(
        "prediction", "none" if prediction.outcome == "allowed" else "unknown", seen_at=prediction.read_at
    )
    if prediction.outcome == "blocked":
        block = prediction.blocks[0]
        effect: Effect = "partly" if prediction.verdict.partly else "fails"
        incident = replace(incident, effect=effect, nature=nature_of(block.kind, block.variant))
        if lost := next((one for one in prediction.verdict.doubts if one.reason == "site_unreachable"), None):
            site = next((edge.site for edge in inventory.edges.values() if edge.name in lost.device.split(", ")), None)
            incident = replace(incident, nature="site_down", down_site=site_name(site, inventory))
    return of_traffic(incident, prediction.scope, inventory)


def traced_circuits(diagnosis: Diagnosis, inventory: Inventory) -> Iterator[CircuitFault]:
    for finding in diagnosis.findings:
        if not finding.aside and (symptom := _symptom(finding)):
            figures = {key: _number(finding.facts.get(key)) for key in ("rate", "latency", "jitter", "packets")}
            hops = diagnosis.witness.hops(finding.direction) if diagnosis.witness else ()
            ends = (hop.remote for hop in hops if hop.local and hop.local.system_ip == finding.system_ip)
            peers = [peer for peer in finding.facts.get("peer", "").split(", ") if peer]
            far_color = next((end.color for end in ends if end and end.name in peers), None)
            yield CircuitFault(
                symptom,
                site_name(inventory.site_of(finding.system_ip), inventory),
                outside_name(finding.device),
                finding.color or finding.facts.get("colors", ""),
                peers=tuple(filter(None, map(outside_name, peers))),
                peer_count=len(peers),
                peer_color=far_color if far_color and far_color != finding.color and symptom != "down" else "",
                one_way=None if symptom == "down" else (outside_name(finding.device), outside_name("".join(peers))),
                traced=True,
                # The rate of a dead tunnel is of the router's own drops.
                loss=None if symptom == "down" else figures["rate"],
                latency_ms=figures["latency"],
                jitter_ms=figures["jitter"],
                packets=int(figures["packets"] or 0) or None,
                since=diagnosis.trace.entry_time / 1000 if diagnosis.trace else None,
                earlier=True,
                until=diagnosis.read_at,
            )


def outside_name(router: str | None) -> str:
    """A router that the Manager knows no name for goes by its system IP, which is not for outsiders."""
    return "" if not router or network(router) else router


def _symptom(finding: Finding) -> Symptom | None:
    if finding.kind == "tunnel_down" and finding.variant != "lookup":
        return "down"
    if finding.kind == "sla_violation":
        return "quality"
    if finding.kind == "wan_loss" and not finding.variant:
        return "loss"
    return "latency" if finding.kind == "high_latency" and not finding.variant else None


def _number(text: str | None) -> float | None:
    return float(text) if text else None
