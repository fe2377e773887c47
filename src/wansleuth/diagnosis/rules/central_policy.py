"""Drops by centralized policy. A router gives one cause for a data policy's drop and for a strict SLA's."""

from collections.abc import Iterator
from dataclasses import replace

from wansleuth.diagnosis.drops import Drop
from wansleuth.diagnosis.finding import Finding
from wansleuth.diagnosis.traced import Traced, sequence_name
from wansleuth.network.flow import PolicyMatch
from wansleuth.network.packet import Feature
from wansleuth.network.policy import DEFAULT, Policy, is_named, is_shortened


def policy_drops(traced: Traced) -> Iterator[Finding]:
    for finding in _drops(traced):
        kind = "app_route" if finding.kind == "sla_strict_drop" else "data_policy"
        names = [one.name for one in _definitions(traced, kind, finding.policy) if is_shortened(finding.policy or "")]
        full = {"definitions" if names[1:] else "definition": ", ".join(names[:4])} if names else {}
        yield replace(finding, facts=finding.facts | full)


def _drops(traced: Traced) -> Iterator[Finding]:
    for drop in traced.dropped("data_policy_drop") + traced.dropped("sla_strict_drop"):
        snapshots = [drop.snapshot] if drop.snapshot else []
        steering = next(filter(None, (snapshot.last("APP", "ROUTE") for snapshot in snapshots)), None)
        data = next(filter(None, (snapshot.last("DATA", "POLICY") for snapshot in snapshots)), None)
        if steering and (drop.kind == "sla_strict_drop" or _found_no_tunnel(steering, drop)):
            yield _strict(traced, drop, steering)
        elif data:
            name, sequence = traced.policy(data, "data_policy")
            action = data.get("action")
            sig = "SIG" in action.upper() or "sig" in _actions(traced, PolicyMatch("data_policy", name or "", sequence))
            evidence = ", ".join(filter(None, [drop.evidence, action]))
            yield traced.report(drop, policy=name, sequence=sequence, variant="sig" if sig else "", evidence=evidence)
        else:
            yield _from_matches(traced, drop)


def _found_no_tunnel(feature: Feature, drop: Drop) -> bool:
    if reason := feature.get("tunnel match reason").upper():
        return "STRICT" in reason or "NONE" in reason
    undetermined = feature.get("sla strict").lower() == "yes" and "undetermined" in feature.get("actual color").lower()
    return undetermined or feature is drop.decider


def _strict(traced: Traced, drop: Drop, feature: Feature) -> Finding:
    name, sequence = traced.policy(feature, "app_route")
    evidence = ", ".join(filter(None, [feature.get("tunnel match reason"), drop.evidence]))
    facts = {"sla": feature.get("req sla").partition(" (")[0], "tunnels": _quality(traced, drop)}
    return traced.report(drop, kind="sla_strict_drop", policy=name, sequence=sequence, evidence=evidence, facts=facts)


def _from_matches(traced: Traced, drop: Drop) -> Finding:
    """Without packet detail, the policies that the flow matched and their definitions say which is likelier."""
    data, steering = (_matches(traced, kind) for kind in ("data_policy", "app_route"))
    dropping = [match for match in data if "drop" in _actions(traced, match)]
    to_sig = [match for match in data if "sig" in _actions(traced, match)]
    strict = [match for match in steering if "strict" in _actions(traced, match)]
    # What no definition clears stays under suspicion.
    data, steering = ([match for match in kind if not _actions(traced, match)] for kind in (data, steering))
    steering = [match for match in steering if match.sequence != DEFAULT]
    missed = traced.flow.flagged("sla_violated") or traced.flow.flagged("sla_violated_bfd")
    if drop.kind == "sla_strict_drop" or (not dropping and (strict or steering) and (missed or not (data or to_sig))):
        facts = {"tunnels": _quality(traced, drop)}
        proven = drop.kind == "sla_strict_drop" and not (strict or steering)
        return traced.report(drop, kind="sla_strict_drop", proven=proven, facts=facts, **_only(strict or steering))
    unsure = not (dropping or to_sig) and (strict or steering or not traced.flow.policies)
    variant = "sig" if to_sig and not dropping else "or_strict" if unsure else ""
    return traced.report(drop, proven=False, variant=variant, **_only(dropping or to_sig or data))


def _matches(traced: Traced, kind: str) -> list[PolicyMatch]:
    """The Manager lists a policy both with its sequence and without."""
    matches = [
        PolicyMatch(kind, one.name, sequence_name(one.sequence)) for one in traced.flow.policies if one.kind == kind
    ]
    sequenced = {match.name for match in matches if match.sequence}
    return [match for match in matches if match.sequence or match.name not in sequenced]


def _definitions(traced: Traced, kind: str, name: str | None) -> list[Policy]:
    """Of whole names the longest is meant. Of those that fit a shortened one, any may be."""
    fitting = [one for one in traced.evidence.definitions if one.kind == kind and is_named(name or "", one.name)]
    return fitting if is_shortened(name or "") else sorted(fitting, key=lambda one: len(one.name))[-1:]


def _actions(traced: Traced, match: PolicyMatch) -> tuple[str, ...]:
    sequences = (one.sequence(match.sequence) for one in _definitions(traced, match.kind, match.name))
    return tuple(sequence.action for sequence in sequences if sequence)


def _only(matches: list[PolicyMatch]) -> dict[str, str | None]:
    """Each router on the path adds its own match, so a name is given only when no other competes."""
    names, sequences = {match.name for match in matches}, {match.sequence for match in matches}
    return {
        "policy": matches[0].name if len(names) == 1 else None,
        "sequence": matches[0].sequence if len(names) == len(sequences) == 1 else None,
    }


def _quality(traced: Traced, drop: Drop) -> str:
    """BFD's view of the tunnels towards the far host's site."""
    flow, inventory = traced.flow, traced.evidence.inventory
    host = flow.destination if drop.direction == "upstream" else flow.source
    peers = {port.system_ip for port in inventory.connected(host, flow.vpn)}
    tunnels = [tunnel for tunnel in traced.evidence.quality.get(drop.router.system_ip, ()) if tunnel.peer in peers]
    shown = {
        tunnel.local_color: f"{tunnel.local_color} {tunnel.loss:g}% {tunnel.latency_ms:g} ms"
        for tunnel in tunnels
        if tunnel.local_color and tunnel.loss is not None and tunnel.latency_ms is not None
    }
    return ", ".join(list(shown.values())[:4])
