"""One flow with all that is known about it, as the rules see it."""

import re
from dataclasses import dataclass
from typing import Any

from wansleuth.diagnosis import fate
from wansleuth.diagnosis.drops import Drop, drops_of
from wansleuth.diagnosis.finding import Finding, Kind
from wansleuth.network.evidence import Evidence
from wansleuth.network.flow import Direction, End, Flow, Hop, PolicyMatch
from wansleuth.network.packet import Feature, Snapshot
from wansleuth.network.policy import DEFAULT

# The Manager's own threshold for a drop worth an event, in percent.
_NOTABLE_RATE = 5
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
        edge = self.evidence.inventory.edges.get(router.system_ip)
        return edge.name if edge and router.name == router.system_ip else router.name

    def report(self, drop: Drop, **changes: Any) -> Finding:
        """The plain finding for a drop, which a rule may sharpen."""
        facts = {"cause": drop.cause, "rate": f"{drop.rate:g}" if drop.rate else "", **changes.pop("facts", {})}
        plain: dict[str, Any] = {
            "fatal": not self.worked or drop.kind in _BLOCKS,
            "variant": drop.variant,
            "evidence": drop.evidence,
        }
        return self.finding(changes.pop("kind", drop.kind), drop.router, drop.direction, facts=facts, **plain | changes)

    def policy(self, feature: Feature | None) -> tuple[str | None, str | None]:
        """The name and sequence of the policy that a feature applied, as far as it says."""
        if feature is None:
            return None, None
        key = feature.policy
        name = key.name if key else _policy_name(feature.get("policy name"), self.flow.policies)
        return name, sequence_name(feature.get("seq") or (key.sequence if key else None))


def traced(flow: Flow, evidence: Evidence, snapshots: tuple[Snapshot, ...]) -> Traced:
    worked = fate.worked(flow)
    found = drops_of(flow, snapshots)
    heavy = [drop for drop in found if (drop.rate or 0) >= 50]
    # In a flow that failed, a drop is stray only beside a heavy one, or if the other packets are known to have passed.
    excusable = [drop for drop in found if worked or (drop not in heavy and (heavy or drop.rate))]
    drops = tuple(drop for drop in found if not (drop in excusable and _stray(drop, flow)))
    blocked = any(drop.kind in _BLOCKS and not drop.rate for drop in drops)
    return Traced(flow, evidence, snapshots, drops, worked and not blocked)


def sequence_name(given: str | None) -> str | None:
    if given and given.lower() == DEFAULT:
        return DEFAULT
    return given or None


def _stray(drop: Drop, flow: Flow) -> bool:
    """Any flow may lose the odd packet: to ARP, to path MTU discovery, to a firewall as they close."""
    if drop.packets is None and drop.rate is None:
        return drop.kind not in _BLOCKS or fate.established(flow)
    sent = flow.packets(drop.direction)
    packets = drop.packets if drop.packets is not None else round((drop.rate or 0) * sent / 100)
    rate = drop.rate or 100 * packets / max(sent, 1)
    if rate < 1:
        return True
    if drop.kind == "qos_drop":
        hops = flow.hops(drop.direction)
        return packets < 3 and not (flow.flagged("qos_congested") or any(hop.queue and hop.queue.full for hop in hops))
    if drop.kind == "mtu_drop":
        return packets <= 3 or (packets <= 10 and rate < _NOTABLE_RATE)
    return sent > 0 and (packets <= 1 or (packets <= 2 and rate < _NOTABLE_RATE))


def _policy_name(shown: str, matched: tuple[PolicyMatch, ...]) -> str | None:
    """A router shows `<policy>-<VPN list> (CG:n)`, and both names may hold hyphens."""
    full = re.sub(r"\s*\(CG:\s*\d+\)$", "", shown)
    cuts = [(full[: hyphen.start()], full[hyphen.end() :]) for hyphen in re.finditer("-", full)]
    known = {policy.name for policy in matched}
    if not cuts or full in known or full == shown:
        return full or None
    return next((name for name, vpns in cuts if name in known or name.startswith(f"_{vpns}_")), cuts[-1][0])
